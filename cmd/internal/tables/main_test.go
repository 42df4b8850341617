package main

import (
	"strings"
	"testing"
)

func TestTheFilesAreUpToDate(t *testing.T) {
	for path := range outputs {
		if current, updated, err := update(path); err != nil {
			t.Errorf("%s: %v", path, err)
		} else if current != updated {
			t.Errorf("%s does not follow the tables: run go generate ./...", path)
		}
	}
}

func TestAStalePartIsWrittenAgain(t *testing.T) {
	for path, stale := range map[string][2]string{
		"docs/protocol.schema.json":          {`"rule": {"enum": ["cross"`, `"rule": {"enum": ["knight"`},
		"docs/developing/protocol.md":        {"| `hints` | race |", "| `hints` | coop |"},
		"docs/developing/events-protocol.md": {"| `teams` | new event |", "| `teams` | event |"},
	} {
		_, fresh, err := update(path)
		if err != nil || !strings.Contains(fresh, stale[0]) {
			t.Fatalf("%s lacks %s: %v", path, stale[0], err)
		}
		if mended, err := outputs[path](strings.Replace(fresh, stale[0], stale[1], 1)); err != nil || mended != fresh {
			t.Errorf("%s keeps %s: %v", path, stale[1], err)
		}
		if _, err := outputs[path](strings.ReplaceAll(fresh, "go generate writes", "")); err == nil {
			t.Errorf("%s was accepted without its marks", path)
		}
	}
}
