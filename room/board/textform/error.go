package textform

import "fmt"

// The codes of an [Error].
const (
	CodeEmpty         = "empty"          // no board in the text
	CodeTooLarge      = "too_large"      // past MaxBytes or MaxSide
	CodeMalformed     = "malformed"      // not text, an open bracket, an empty cell, a broken Flip ID
	CodeLitAmbiguous  = "lit_ambiguous"  // set Options.Lit to one of Error.Marks
	CodeWidthNeeded   = "width_needed"   // set Options.Width
	CodeBadOption     = "bad_option"     // an option does not fit the text
	CodeRagged        = "ragged_rows"    // rows of different lengths
	CodeThirdMark     = "third_mark"     // more than two kinds of cell
	CodeSizeMismatch  = "size_mismatch"  // a size line that fits the rows neither way
	CodeSeveralBoards = "several_boards" // more than one board
	CodeUnknownRule   = "unknown_rule"   // the text states a rule that is none of ours
)

// An Error says why text is not one unambiguous board.
type Error struct {
	Code    string
	Message string
	// Line and Column count from 1, in characters. They are 0 if no one place is at fault.
	Line, Column int
	// Marks are the choices for [Options.Lit] when Code is [CodeLitAmbiguous].
	Marks []string
	// Reason tells the causes of one code apart, and Values are its figures: a name, its value, and so on.
	Reason string
	Values []any
}

// Because sets the reason and its values.
func (e *Error) Because(reason string, values ...any) *Error {
	e.Reason, e.Values = reason, values
	return e
}

// Error returns the message, after the place if there is one.
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// A Place is where a character stands, counted from 1. The zero Place is the text as a whole.
type Place struct{ line, column int32 }

// Refuse returns an error at this place.
func (p Place) Refuse(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), Line: int(p.line), Column: int(p.column)}
}

// Nowhere is the place of a fault in the text as a whole.
var Nowhere Place
