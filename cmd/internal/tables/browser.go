package main

import (
	_ "embed"
	"reflect"
	"strings"
	"text/template"

	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/settings"
)

//go:embed tables.js.tmpl
var moduleTemplate string

func browserModule() (string, error) {
	module, err := template.New("tables.js").Funcs(template.FuncMap{
		"literal": literal, "union": union, "typeOf": typeOf, "configProperty": configProperty,
		"defaultOf": defaultOf, "isBounded": isBounded,
	}).Parse(moduleTemplate)
	if err != nil {
		return "", err
	}
	modes, forms := []any(nil), map[settings.Form][]string{}
	for _, s := range settings.All() {
		if s.Name == "mode" {
			modes = s.Choices
		}
		for _, form := range s.Forms {
			forms[form] = append(forms[form], s.Name)
		}
	}
	var text strings.Builder
	err = module.Execute(&text, map[string]any{
		"Rules": board.RuleNames(), "Shapes": board.Shapes(), "MaxSide": board.MaxSide, "MaxWiredSide": board.MaxWiredSide,
		"Settings": settings.All(), "Modes": modes, "Forms": forms,
	})
	return text.String(), err
}

func union(slice any) string { return strings.Join(literals(slice), " | ") }

func isBounded(s settings.Setting) bool { return s.IsRange() && s.Max != settings.Unbounded }

// typeOf is a setting's type in JSDoc.
func typeOf(s settings.Setting) string {
	switch s.Type().Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.Int:
		return "number"
	case reflect.String:
		return union(s.Named())
	default:
		return lists[s.Name].javaScript
	}
}

// configProperty is a setting's name in a room, in brackets if it may be left out.
func configProperty(s settings.Setting) string {
	if strings.Contains(s.ConfigField().Tag.Get("json"), ",omit") {
		return "[" + shownName(s) + "]"
	}
	return shownName(s)
}
