// Tables writes what follows from the table of rules in room/board and that of settings in room/settings: their parts of
// the protocol's schema and of the manual, and a module for the browser. Run it with go generate ./...
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

//go:generate go run .

// root is the repository's, as seen from this folder.
const root = "../../.."

// outputs has, for each file, a function that brings its text up to date.
var outputs = map[string]func(text string) (string, error){
	"docs/protocol.schema.json":          updateSchema,
	"docs/developing/protocol.md":        updateManual,
	"docs/developing/events-protocol.md": updateEventsManual,
	"web/client/protocol/tables.js":      func(string) (string, error) { return browserModule() },
}

func main() {
	for path := range outputs {
		_, updated, err := update(path)
		if err == nil {
			err = os.WriteFile(filepath.Join(root, path), []byte(updated), 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

// update gives a file's text as it is, and as it should be.
func update(path string) (current, updated string, err error) {
	data, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		return "", "", err
	}
	updated, err = outputs[path](string(data))
	return string(data), updated, err
}

// A part is the text that belongs between two marks of a file that is otherwise written by hand.
type part struct{ after, before, text string }

func replaceParts(text string, parts ...part) (string, error) {
	for _, p := range parts {
		head, rest, hasStart := strings.Cut(text, p.after)
		_, tail, hasEnd := strings.Cut(rest, p.before)
		if !hasStart || !hasEnd {
			return "", fmt.Errorf("found no place between %q and %q", p.after, p.before)
		}
		text = head + p.after + p.text + p.before + tail
	}
	return text, nil
}
