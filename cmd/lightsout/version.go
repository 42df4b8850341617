package main

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// release is the newest heading of CHANGELOG.md.
const release = "v0.3.0"

// version is set by an archive's -ldflags "-X main.version=…".
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println(versionLine())
	return err
}

func versionLine() string { return "lightsout " + buildVersion() }

// buildVersion is the archive's version, or that of the tag which the Go toolchain recorded, or else the release's.
func buildVersion() string {
	if version != "" {
		return version
	}
	// Without a tag the toolchain records "(devel)", or a commit after v0.0.0.
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") && !strings.HasPrefix(info.Main.Version, "v0.0.0") {
		return info.Main.Version
	}
	return release
}
