// Package textform finds a board in text as people and programs write it. It knows how boards are spelt, and nothing
// of their rules: board.Parse makes a board of what it finds.
package textform

import (
	"slices"
)

const (
	// MaxBytes is the most that [Read] reads.
	MaxBytes = 1 << 20
	// MaxSide is the most rows, and the most cells in a row, that it returns.
	MaxSide = 256
)

// Options decide what the text itself leaves open.
type Options struct {
	// Lit is the mark of a lit cell. If empty, it is inferred where that is safe.
	Lit string
	// Width cuts one long row into rows. If 0, the text's own rows count.
	Width int
}

// A Form is what a text holds: a link, a Flip ID, or else rows.
type Form struct {
	Link *Link
	Flip *FlipID
	// Rows are of '1' (lit) and '0' (dark), top row first.
	Rows []string
	// Stated is what a JSON object says beside its rows.
	Stated Stated
}

// Read finds the one board in a text. Whatever can be read in two ways is refused. Every error is an [*Error].
func Read(data []byte, options Options) (Form, error) {
	if options.Width < 0 || options.Width > MaxSide {
		return Form{}, Nowhere.Refuse(CodeBadOption, "--width must be from 1 to %d, not %d", MaxSide, options.Width).
			Because("width_range", "max", MaxSide)
	}
	text, err := decode(data)
	if err != nil {
		return Form{}, err
	}
	var stated object
	text, err = stated.unwrap(text.without(fence))
	if err != nil {
		return Form{}, err
	}
	if err := checkBulk(text); err != nil {
		return Form{}, err
	}
	lines := slices.DeleteFunc(text.split("\n"), isBlank)
	if slices.ContainsFunc(lines, isFlipID) {
		id, err := readFlipID(lines)
		return Form{Flip: id}, err
	}
	// Beside anything that might be a row, a link is only a title.
	if !slices.ContainsFunc(lines, func(line span) bool { return !wordy(line) }) && link.MatchString(text.String()) {
		l, err := readLink(text)
		return Form{Link: l}, err
	}
	g, err := findGrid(lines)
	if err != nil {
		return Form{}, err
	}
	rows, err := g.lights(text, options, stated)
	return Form{Rows: rows, Stated: stated.beside()}, err
}
