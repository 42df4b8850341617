package settings

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/lightsout/lightsout/protocol"
)

// A row of the table finds its fields in protocol.Settings and protocol.Config by their name in JSON.
var (
	askedFields  = fieldsByName[protocol.Settings]()
	configFields = fieldsByName[protocol.Config]()
)

func fieldsByName[T any]() map[string]*reflect.StructField {
	fields := map[string]*reflect.StructField{}
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields[name] = &field
	}
	return fields
}

// Type is the type of the setting's values.
func (s Setting) Type() reflect.Type {
	field := askedFields[s.Name].Type
	if field.Kind() == reflect.Pointer {
		return field.Elem()
	}
	return field
}

// ConfigField is the setting's field in [protocol.Config]. It is nil for one that is acted on and not kept, such as board.
func (s Setting) ConfigField() *reflect.StructField { return configFields[cmp.Or(s.ShownAs, s.Name)] }

// askedIn gives the value that was asked for, unless the setting was left out.
func (s Setting) askedIn(asked *protocol.Settings) (value reflect.Value, given bool) {
	field := reflect.ValueOf(asked).Elem().FieldByIndex(askedFields[s.Name].Index)
	return reflect.Indirect(field), !field.IsZero()
}

func (s Setting) givenIn(asked *protocol.Settings) bool {
	_, given := s.askedIn(asked)
	return given
}

// fieldOf gives the field of a setting that is kept, to read or to set.
func (s Setting) fieldOf(c *protocol.Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByIndex(s.ConfigField().Index)
}

// take copies the setting into c, if it was asked for and is one that is kept.
func (s Setting) take(c *protocol.Config, asked *protocol.Settings) {
	if value, given := s.askedIn(asked); given && s.ConfigField() != nil {
		s.fieldOf(c).Set(value)
	}
}

// isDefault reports whether a value asks for nothing but the default.
func (s Setting) isDefault(value reflect.Value) bool {
	if s.Default != nil {
		return plain(value) == s.Default
	}
	return value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
}

// plain gives a value as the table writes it, where a word of any type is a string.
func plain(value reflect.Value) any {
	if value.Kind() == reflect.String {
		return value.String()
	}
	return value.Interface()
}
