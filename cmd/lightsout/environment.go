package main

import (
	"os"
	"path/filepath"
	"strings"
)

// dropEmptySettings makes an empty variable the same as none, which is what Compose's ${NAME:-} is meant as.
func dropEmptySettings() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "LIGHTSOUT_") && value == "" {
			_ = os.Unsetenv(name) // fails only for a malformed name
		}
	}
}

// expandHome reads a leading ~ as a shell does. No shell has seen it in --flag=~/name, or in a file of settings.
func expandHome(path string) string {
	rest, found := strings.CutPrefix(path, "~")
	home, err := os.UserHomeDir()
	if !found || err != nil || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	return filepath.Join(home, rest)
}
