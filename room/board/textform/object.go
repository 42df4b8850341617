package textform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// An object is a board in JSON with what is stated beside it, as in a room or a solver's answer.
type object struct {
	Board, Wiring                 json.RawMessage
	Rule, Width, Height, District any
}

// Stated is what a JSON object says of its board's circuit, unchecked.
type Stated struct {
	// Rule is in lower case, and empty if there is none.
	Rule     string
	Wiring   json.RawMessage
	District int
}

func (o *object) beside() Stated {
	rule := strings.ToLower(strings.TrimSpace(fmt.Sprint(cmp.Or(o.Rule, ""))))
	return Stated{Rule: rule, Wiring: o.Wiring, District: number(o.District)}
}

// unwrap narrows a text to its board, if it is an object.
func (o *object) unwrap(text span) (span, error) {
	if !text.hasAny("{") {
		return text, nil
	}
	strict := text.without(remark).without(trailingComma)
	source := strict.String()
	if !strings.HasPrefix(strings.TrimSpace(source), "{") {
		return text, nil
	}
	isObject := json.Unmarshal([]byte(source), o) == nil
	if !isObject {
		return text, nil
	}
	if o.Board == nil {
		return nil, Nowhere.Refuse(CodeEmpty, `this JSON object has no "board"`)
	}
	before, _, _ := strings.Cut(source, string(o.Board))
	return strict[utf8.RuneCountInString(before):][:utf8.RuneCount(o.Board)], nil
}
