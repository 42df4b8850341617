package inbound

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// CheckJSON refuses text that is not UTF-8 or nests too deeply, before any decoder sees it.
func CheckJSON(data []byte) error {
	if !utf8.Valid(data) {
		return errors.New("the text is not UTF-8")
	}
	depth, inString := 0, false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case inString && b == '\\':
			i++
		case b == '"':
			inString = !inString
		case inString:
		case b == '{' || b == '[':
			depth++
			if depth > MaxDepth {
				return fmt.Errorf("JSON may nest at most %d deep", MaxDepth)
			}
		case b == '}' || b == ']':
			depth--
		}
	}
	return nil
}

// Explain words an error from decoding the named field, or with no name a whole body, without Go's terms.
func Explain(name string, err error) error {
	mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	subject := "the body"
	if path := strings.Trim(name+"."+mistyped.Field, "."); path != "" {
		subject = "the field " + path
	}
	wanted := "an object"
	switch mistyped.Type.Kind() {
	case reflect.String:
		wanted = "a string"
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Int, reflect.Int64:
		wanted = "a whole number"
	case reflect.Uint64:
		wanted = "a whole number that is not negative"
	case reflect.Float64:
		wanted = "a number"
	case reflect.Slice, reflect.Array:
		wanted = "an array"
	}
	return fmt.Errorf("%s needs %s, not this %.40s", subject, wanted, mistyped.Value)
}
