package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

const flagRecords = "testdata/flags"

var record = flag.String("record", "", "keep this build's command line as "+flagRecords+"/`NAME`.txt, which must be new")

// TestCommandLineOnlyGrows holds the commands and flags to those of every earlier release.
func TestCommandLineOnlyGrows(t *testing.T) {
	current := commandLine(kong.Must(&cli{}, kong.Name("lightsout")).Model.Node)
	if *record != "" {
		path := filepath.Join(flagRecords, *record+".txt")
		if _, err := os.Stat(path); err == nil {
			t.Fatalf("%s exists, and a release's fixtures are never replaced", path)
		}
		if err := os.MkdirAll(flagRecords, 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.Join(current, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	releases, err := filepath.Glob(flagRecords + "/*.txt")
	if err != nil || len(releases) == 0 {
		t.Fatalf("%s holds no release: %v", flagRecords, err)
	}
	for _, path := range releases {
		promised, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(promised)) {
			if line = strings.TrimSpace(line); !slices.Contains(current, line) {
				t.Errorf("removed or changed since %s: %s", path, line)
			}
		}
	}
}

// commandLine has a line for each thing about a command that a script can depend on.
func commandLine(command *kong.Node) []string {
	name := command.FullPath()
	var needed, lines []string
	describe := func(subject string, value *kong.Value, traits ...string) {
		if value.Required {
			needed = append(needed, subject)
		}
		if value.IsBool() {
			traits = append(traits, "is a switch")
		} else {
			traits = append(traits, "takes a value")
		}
		if value.HasDefault {
			traits = append(traits, "defaults to "+value.Default)
		}
		if value.Enum != "" {
			for _, choice := range value.EnumSlice() {
				traits = append(traits, "may be "+choice)
			}
		}
		for _, trait := range traits {
			lines = append(lines, strings.TrimSpace(name+": "+subject+" "+trait))
		}
	}
	for i, argument := range command.Positional {
		describe("argument "+string(rune('1'+i)), argument)
	}
	for _, f := range command.Flags {
		var traits []string
		for _, env := range f.Envs {
			traits = append(traits, "reads $"+env)
		}
		if f.Short != 0 {
			traits = append(traits, "is also -"+string(f.Short))
		}
		describe("--"+f.Name, f.Value, traits...)
	}
	// A new flag that must be given would break scripts too.
	lines = append(lines, name+": needs ["+strings.Join(needed, ", ")+"]")
	if command.DefaultCmd != nil {
		lines = append(lines, name+": runs "+command.DefaultCmd.Name+" by default")
	}
	for _, child := range command.Children {
		lines = append(lines, commandLine(child)...)
	}
	return lines
}
