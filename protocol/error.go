package protocol

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Error is a failure with its cause. An HTTP error's body is {"error": Error}.
type Error struct {
	Code Code `json:"code"`
	// Message is English, for programmers and logs.
	Message string `json:"message"`
	// Reason tells the causes of one code apart. With Values, it lets a client word the failure by itself.
	Reason string `json:"reason,omitempty"`
	Values Values `json:"values,omitempty"`
}

// Errorf makes an error whose message is formatted as by [fmt.Sprintf].
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

// Because returns a copy of the error with a reason, and with values given as a name, its number or string, and so on.
func (e *Error) Because(reason string, values ...any) *Error {
	explained := &Error{Code: e.Code, Message: e.Message, Reason: reason}
	if len(values) > 0 {
		named := map[string]any{}
		for pair := range slices.Chunk(values, 2) {
			named[fmt.Sprint(pair[0])] = pair[len(pair)-1]
		}
		text, _ := json.Marshal(named) // numbers and strings always encode
		explained.Values = Values(text)
	}
	return explained
}

// Values is a flat JSON object of numbers and strings, or empty. It is kept as text, so that an [Error] is comparable.
type Values string

// MarshalJSON writes the object.
func (v Values) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(v, "{}")), nil }

// UnmarshalJSON keeps the object's text.
func (v *Values) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*v = Values(data)
	}
	return nil
}

// Err is the failure that a refused or an error message reports.
func (m Message) Err() *Error {
	return &Error{Code: m.Code, Message: m.Message, Reason: m.Reason, Values: m.Values}
}
