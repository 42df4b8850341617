package main

import (
	"fmt"
	"runtime/debug"
)

// version is set by a release's -ldflags "-X main.version=…".
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println("lightsout", buildVersion())
	return err
}

// buildVersion is the release's version, or else the one that the Go toolchain recorded.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
