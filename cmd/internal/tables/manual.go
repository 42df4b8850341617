package main

import (
	"fmt"
	"reflect"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// english writes 1000 as 1,000.
var english = message.NewPrinter(language.English)

func updateManual(text string) (string, error) {
	return replaceParts(text,
		tablePart("settings", func(s settings.Setting) bool { return !s.HouseRule && !s.OnlyForEvents() }),
		tablePart("house rules", func(s settings.Setting) bool { return s.HouseRule && !s.OnlyForEvents() }),
	)
}

func updateEventsManual(text string) (string, error) {
	return replaceParts(text, tablePart("settings", settings.Setting.OnlyForEvents))
}

// tablePart is the table of some settings, which stands below a comment that names it.
func tablePart(name string, belongs func(settings.Setting) bool) part {
	rows := []string{"| setting | modes | values | default | meaning |", "|---|---|---|---|---|"}
	for _, s := range settings.All() {
		if belongs(s) {
			cells := []string{"`" + s.Name + "`", modesCell(s), byMode(s, valuesCell), byMode(s, defaultCell), s.About}
			rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
		}
	}
	return part{"<!-- go generate writes the table of " + name + ". -->\n\n", "\n\n", strings.Join(rows, "\n")}
}

func modesCell(s settings.Setting) string {
	var names []string
	for _, mode := range s.Modes {
		switch {
		case mode == protocol.Event && s.InEvent == settings.ByRound:
			names = append(names, "playlist")
		case mode == protocol.Event && s.InEvent == settings.AtOpening:
			names = append(names, "new event")
		default:
			names = append(names, string(mode))
		}
	}
	return strings.Join(names, ", ")
}

// byMode gives a cell's usual text, and then that of each mode in which it differs.
func byMode(s settings.Setting, cell func(settings.Setting, settings.Values) string) string {
	texts := []string{cell(s, s.Values)}
	for _, mode := range s.Modes {
		if text := cell(s, s.ValuesIn(mode)); text != texts[0] {
			texts = append(texts, fmt.Sprintf("%s: %s", mode, text))
		}
	}
	return strings.Join(texts, "; ")
}

func valuesCell(s settings.Setting, values settings.Values) string {
	var choices []string
	for _, choice := range values.Named() {
		choices = append(choices, inProse(choice))
	}
	switch {
	case choices != nil:
		return strings.Join(choices, ", ")
	case s.Type().Kind() == reflect.Bool:
		return "true, false"
	case !values.IsRange():
		return "an array"
	case values.Max == settings.Unbounded:
		return english.Sprintf("from %d", values.Min)
	case values.OrZero:
		return english.Sprintf("0 for none, or %d to %d", values.Min, values.Max)
	default:
		return english.Sprintf("%d to %d", values.Min, values.Max)
	}
}

func defaultCell(s settings.Setting, values settings.Values) string {
	if s.Unset != "" {
		return s.Unset
	}
	return inProse(defaultOf(s, values))
}

func defaultOf(s settings.Setting, values settings.Values) any {
	if values.Default == nil {
		return reflect.Zero(s.Type()).Interface()
	}
	return values.Default
}

func inProse(value any) string {
	if word, isWord := value.(string); isWord {
		return "`" + word + "`"
	}
	return english.Sprint(value)
}
