package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/lightsout/lightsout/room"
)

// testWaitsVariable lets the tests of this program shorten a room's time-outs, as in {"AbsenceMS":2000}.
const testWaitsVariable = "LIGHTSOUT_TEST_WAITS"

func readTestWaits(waits *room.Waits) error {
	text := os.Getenv(testWaitsVariable)
	if text == "" {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(waits); err != nil {
		return fmt.Errorf("%s: %w", testWaitsVariable, err)
	}
	return nil
}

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
