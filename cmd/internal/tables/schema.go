package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/room/settings"
)

// shared are the settings with a definition of their own, to which other messages and openapi.yaml refer.
var shared = []string{"mode", "rule", "district", "goal", "scoring"}

// lists has the types of the settings that are neither a flag, a number nor a word.
var lists = map[string]struct{ schema, javaScript string }{
	"wiring":   {`"$ref": "#/$defs/wiring"`, "number[]"},
	"board":    {`"$ref": "#/$defs/board"`, "string[]"},
	"bots":     {`"type": "array", "items": {"$ref": "#/$defs/level"}`, "Level[]"},
	"playlist": {`"type": "array", "items": {"$ref": "#/$defs/playlist_item"}`, "PlaylistItem[]"},
}

var markdownLink = regexp.MustCompile(`\[([^\]]+)\]\([^)]+\)`)

// updateSchema writes the settings that may be asked for, those that a room shows, and the shared definitions.
func updateSchema(text string) (string, error) {
	var asked, shown []string
	var parts []part
	for _, s := range settings.All() {
		keywords := keywordsOf(s)
		if slices.Contains(shared, s.Name) {
			parts = append(parts, part{fmt.Sprintf("\n    %q: {", s.Name), "},\n", keywords})
			keywords = fmt.Sprintf(`"$ref": "#/$defs/%s"`, s.Name)
		}
		about := markdownLink.ReplaceAllString(s.About, "$1")
		asked = append(asked, fmt.Sprintf(`        %q: {%s, "description": %s}`, s.Name, keywords, literal(about)))
		if s.ConfigField() != nil {
			shown = append(shown, fmt.Sprintf(`        %q: {%s}`, shownName(s), keywords))
		}
	}
	const opening = "\",\n      \"properties\": {\n"
	return replaceParts(text, append(parts,
		part{"go generate writes these properties." + opening, "\n      }", strings.Join(asked, ",\n")},
		part{"go generate writes the properties above id." + opening, ",\n        \"id\"", strings.Join(shown, ",\n")},
	)...)
}

// keywordsOf describes the values that a setting may have in any mode.
func keywordsOf(s settings.Setting) string {
	switch {
	case s.Choices != nil:
		return `"enum": ` + literal(s.Named())
	case s.Type().Kind() == reflect.Bool:
		return `"type": "boolean"`
	case !s.IsRange():
		return lists[s.Name].schema
	}
	least, most := s.Min, s.Max
	for _, values := range s.In {
		least, most = min(least, values.Min), max(most, values.Max)
	}
	if s.OrZero {
		least = 0
	}
	if most == settings.Unbounded {
		return fmt.Sprintf(`"type": "integer", "minimum": %d`, least)
	}
	return fmt.Sprintf(`"type": "integer", "minimum": %d, "maximum": %d`, least, most)
}

func shownName(s settings.Setting) string {
	name, _, _ := strings.Cut(s.ConfigField().Tag.Get("json"), ",")
	return name
}

// literal writes a flag, a number, a word or a list of them, as JSON and JavaScript both read it.
func literal(value any) string {
	if reflect.TypeOf(value).Kind() == reflect.Slice {
		return "[" + strings.Join(literals(value), ", ") + "]"
	}
	text, _ := json.Marshal(value) // fails on none of these
	return string(text)
}

// literals writes each item of a slice.
func literals(slice any) (texts []string) {
	for _, item := range reflect.ValueOf(slice).Seq2() {
		texts = append(texts, literal(item.Interface()))
	}
	return texts
}
