package board

import (
	"encoding/json"

	"github.com/lightsout/lightsout/room/board/textform"
)

// MaxTextBytes is the most that [Parse] reads.
const MaxTextBytes = textform.MaxBytes

// ParseOptions decide what the text itself leaves open.
type ParseOptions struct {
	// Lit is the mark of a lit cell. If empty, it is inferred where that is safe.
	Lit string
	// Width cuts one long row into rows. If 0, the text's own rows count.
	Width int
	// Wirings lets the text state a wiring or districts. Without it, they are refused as an unknown rule.
	Wirings bool
}

// Parsed is what [Parse] read.
type Parsed struct {
	Board *Board
	// Rule is empty unless the text states one, as a link and a Flip game ID do and a JSON object may.
	Rule Rule
	// Wiring is set in place of Rule if the text states one. District is the side that a JSON object states, or 0.
	// Both need [ParseOptions.Wirings].
	Wiring   *Wiring
	District int
}

// A ParseError says why text is not one unambiguous board.
type ParseError = textform.Error

// Parse reads one board as people and programs write it: rows of digits, marks or emoji, on one line
// or many, as a spreadsheet saves them, as an array literal, a link or a game ID of Simon Tatham's Flip,
// in UTF-8 or in UTF-16 with its byte order mark, with or without a title and a size line. It never guesses:
// whatever can be read in two ways is refused. Every error is a [*ParseError].
func Parse(data []byte, options ParseOptions) (Parsed, error) {
	parsed, err := parse(data, options)
	if err == nil && !options.Wirings && (parsed.Wiring != nil || parsed.District != 0) {
		return Parsed{}, textform.Nowhere.Refuse(textform.CodeUnknownRule,
			"this board has a wiring or districts, which the caller did not ask for")
	}
	return parsed, err
}

func parse(data []byte, options ParseOptions) (Parsed, error) {
	form, err := textform.Read(data, textform.Options{Lit: options.Lit, Width: options.Width})
	switch {
	case err != nil:
		return Parsed{}, err
	case form.Link != nil:
		return fromLink(form.Link)
	case form.Flip != nil:
		return fromFlipID(form.Flip)
	}
	b, err := FromRows(form.Rows)
	if err != nil {
		return Parsed{}, textform.Nowhere.Refuse(textform.CodeMalformed, "%v", err)
	}
	return withCircuit(b, form.Stated)
}

// withCircuit adds the rule, wiring and districts that a JSON object states.
func withCircuit(b *Board, stated textform.Stated) (_ Parsed, err error) {
	p := Parsed{Board: b, District: stated.District}
	switch {
	case stated.Rule == Wired || stated.Rule == "" && stated.Wiring != nil:
		p.Wiring, err = statedWiring(b, stated.Wiring)
		if err != nil {
			return Parsed{}, err
		}
	case stated.Rule != "":
		p.Rule, err = ParseRule(stated.Rule)
		if err != nil {
			return Parsed{}, textform.Nowhere.Refuse(textform.CodeUnknownRule, "%v", err)
		}
	}
	if p.District != 0 {
		if err := (Circuit{Cross, p.District, p.Wiring}).Check(b.width, b.height); err != nil {
			return Parsed{}, textform.Nowhere.Refuse(textform.CodeMalformed, "district: %v", err)
		}
	}
	return p, nil
}

func statedWiring(b *Board, array json.RawMessage) (*Wiring, error) {
	var patterns []int
	if err := json.Unmarshal(array, &patterns); err != nil {
		return nil, textform.Nowhere.Refuse(textform.CodeMalformed, `a wired board needs "wiring", an array of whole numbers`).
			Because("wiring")
	}
	w, err := NewWiring(b.width, b.height, patterns)
	if err != nil {
		return nil, textform.Nowhere.Refuse(textform.CodeMalformed, "wiring: %v", err).Because("wiring")
	}
	return w, nil
}
