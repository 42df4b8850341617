package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// MaxTextBytes is the most that [Parse] reads.
const MaxTextBytes = 1 << 20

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

// The codes of a [ParseError].
const (
	CodeEmpty         = "empty"          // no board in the text
	CodeTooLarge      = "too_large"      // past MaxTextBytes or MaxSide
	CodeMalformed     = "malformed"      // not text, an open bracket, an empty cell, a broken Flip ID
	CodeLitAmbiguous  = "lit_ambiguous"  // set ParseOptions.Lit to one of ParseError.Marks
	CodeWidthNeeded   = "width_needed"   // set ParseOptions.Width
	CodeBadOption     = "bad_option"     // an option does not fit the text
	CodeRagged        = "ragged_rows"    // rows of different lengths
	CodeThirdMark     = "third_mark"     // more than two kinds of cell
	CodeSizeMismatch  = "size_mismatch"  // a size line that fits the rows neither way
	CodeSeveralBoards = "several_boards" // more than one board
	CodeUnknownRule   = "unknown_rule"   // the text states a rule that is none of ours
)

// A ParseError says why text is not one unambiguous board.
type ParseError struct {
	Code    string
	Message string
	// Line and Column count from 1, in characters. They are 0 if no one place is at fault.
	Line, Column int
	// Marks are the choices for [ParseOptions.Lit] when Code is [CodeLitAmbiguous].
	Marks []string
	// Reason tells the causes of one code apart, and Values are its figures: a name, its value, and so on.
	Reason string
	Values []any
}

func (e *ParseError) because(reason string, values ...any) *ParseError {
	e.Reason, e.Values = reason, values
	return e
}

// Error returns the message, after the place if there is one.
func (e *ParseError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// nowhere is the place of a fault in the text as a whole.
var nowhere char

func refuse(code string, at char, format string, args ...any) *ParseError {
	return &ParseError{Code: code, Message: fmt.Sprintf(format, args...), Line: at.line(), Column: at.column()}
}

// Parse reads one board as people and programs write it: rows of digits, marks or emoji, on one line
// or many, as a spreadsheet saves them, as an array literal, a link or a game ID of Simon Tatham's Flip,
// in UTF-8 or UTF-16, with or without a title and a size line. It never guesses: whatever can be
// read in two ways is refused. Every error is a [*ParseError].
func Parse(data []byte, options ParseOptions) (Parsed, error) {
	parsed, err := parse(data, options)
	if err == nil && !options.Wirings && (parsed.Wiring != nil || parsed.District != 0) {
		return Parsed{}, refuse(CodeUnknownRule, nowhere, "this board has a wiring or districts, which the caller did not ask for")
	}
	return parsed, err
}

func parse(data []byte, options ParseOptions) (Parsed, error) {
	if options.Width < 0 || options.Width > MaxSide {
		return Parsed{}, refuse(CodeBadOption, nowhere, "--width must be from 1 to %d, not %d", MaxSide, options.Width).because("width_range", "max", MaxSide)
	}
	text, err := decode(data)
	if err != nil {
		return Parsed{}, err
	}
	var stated object
	text, rule, err := stated.unwrap(dropFences(text))
	if err != nil {
		return Parsed{}, err
	}
	if err := checkBulk(text); err != nil {
		return Parsed{}, err
	}
	lines, empty := sortLines(text)
	if slices.ContainsFunc(lines, isFlipID) {
		return parseFlip(lines)
	}
	// Beside anything that might be a row, a link is only a title.
	if !slices.ContainsFunc(lines, func(line span) bool { return !wordy(line) }) {
		if first, rest := findLink(text); first.whole != nil {
			return parseLink(first, rest, text[len(text)-1])
		}
	}
	g, err := findGrid(text, lines)
	if err != nil {
		return Parsed{}, err
	}
	b, err := g.board(empty, options, stated)
	if err != nil {
		return Parsed{}, err
	}
	return stated.complete(Parsed{Board: b, Rule: rule})
}

// A grid is the cells found in a text, before their marks mean anything.
type grid struct {
	rows   []span
	flat   bool // the one row may be a whole board without row breaks
	gapped bool // blanks stood where cells might have
	size   *sizeLine
}

func (g *grid) board(empty []emptyRow, options ParseOptions, stated object) (*Board, error) {
	marks, err := findMarks(g.rows)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(g.checkEmptyRows(empty), g.wrap(options.Width, stated), g.checkShape(stated)); err != nil {
		return nil, err
	}
	if g.gapped && len(marks) == 1 {
		return nil, refuse(CodeMalformed, g.rows[0][0], "the only mark is %q, so blanks may be dark cells: write those as 0 or a dot", marks[0]).because("blanks")
	}
	lit, err := litMark(marks, options.Lit)
	if err != nil {
		return nil, err
	}
	b := New(len(g.rows[0]), len(g.rows))
	for y, row := range g.rows {
		for x, c := range row {
			if fold(c.rune()) == lit {
				b.Toggle(x, y)
			}
		}
	}
	return b, nil
}

// wrap applies the width option, or asks for it.
func (g *grid) wrap(width int, stated object) error {
	first := g.rows[0]
	if g.flat {
		width = cmp.Or(width, int(stated.Width))
	}
	side := int(math.Sqrt(float64(len(first))))
	switch {
	case width == 0 && g.flat && side >= 3 && side <= MaxSide && side*side == len(first) && !g.size.fits(len(first), 1):
		return refuse(CodeWidthNeeded, nowhere, "one row of %d cells may be a %d×%d board: give --width %d if so, or --width %d for one row",
			len(first), side, side, side, len(first)).because("square", "cells", len(first), "side", side)
	case width == 0 && g.flat && stated.Board != nil:
		return refuse(CodeWidthNeeded, nowhere, `this board is one row of %d cells: give its "width", or --width`, len(first))
	case width == 0 || width == len(first):
		return nil
	case len(g.rows) > 1:
		return refuse(CodeBadOption, first[0], "--width is %d, but this row has %d cells", width, len(first)).because("width", "width", width)
	case len(first)%width != 0:
		return refuse(CodeBadOption, first[0], "%d cells do not make whole rows of --width %d", len(first), width).because("width", "width", width)
	}
	if height := len(first) / width; height > MaxSide {
		return tooLarge(width, height)
	}
	g.rows = slices.Collect(slices.Chunk(first, width))
	return nil
}

func (g *grid) checkShape(stated object) error {
	width, height := len(g.rows[0]), len(g.rows)
	if i := slices.IndexFunc(g.rows, func(row span) bool { return len(row) != width }); i >= 0 {
		row := g.rows[i]
		at := row[min(width, len(row)-1)]
		if len(row) < width {
			at += nextColumn
		}
		return refuse(CodeRagged, at, "this row has %d cells, but the first has %d", len(row), width).because("row", "n", len(row), "width", width)
	}
	if width > MaxSide || height > MaxSide {
		return tooLarge(width, height)
	}
	if w, h := cmp.Or(int(stated.Width), width), cmp.Or(int(stated.Height), height); w != width || h != height {
		return refuse(CodeSizeMismatch, nowhere, "the object says %d by %d, but its board is %d wide and %d high", w, h, width, height).because("stated", "width", width, "height", height)
	}
	if g.size != nil && !g.size.fits(width, height) {
		return refuse(CodeSizeMismatch, g.size.at, "the size line says %d by %d, but the board is %d wide and %d high", g.size.a, g.size.b, width, height).because("stated", "width", width, "height", height)
	}
	return nil
}

func tooLarge(width, height int) error {
	advice := ""
	if height == 1 {
		advice = " (give --width to cut one long row into rows)"
	}
	return refuse(CodeTooLarge, nowhere, "the board is %d×%d, but the limit is %d a side%s", width, height, MaxSide, advice).because("board", "max", MaxSide)
}
