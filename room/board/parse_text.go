package board

import (
	"slices"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
)

// decode makes UTF-8 or UTF-16 into text with one kind of line end, space and quote.
func decode(data []byte) (span, error) {
	if len(data) > MaxTextBytes {
		return nil, refuse(CodeTooLarge, nowhere, "the text is longer than the limit of 1 MiB").because("text")
	}
	// Without a byte order mark, the zero half of an ASCII character gives UTF-16 away.
	if len(data)%2 == 0 && len(data) > 0 && (data[0] == 0 || data[1] == 0 || min(data[0], data[1]) >= 0xfe) {
		data, _ = utf.UTF16(utf.Endianness(data[0] != 0), utf.UseBOM).NewDecoder().Bytes(data) // marks what it cannot read
	}
	text, at, previous := make(span, 0, utf8.RuneCount(data)), nextLine, rune(0)
	var plains memo
	for len(data) > 0 {
		raw, size := utf8.DecodeRune(data)
		r, secondHalf := plains.of(raw, plain), raw == '\n' && previous == '\r'
		if data, previous = data[size:], raw; r == invisible || secondHalf {
			continue
		}
		at += nextColumn
		text = append(text, at.holding(r))
		if r == '\n' {
			at = char(at.line()+1) * nextLine
		} else if r < ' ' && r != '\t' {
			return nil, refuse(CodeMalformed, at, "this is not a text file: save the board as plain text or CSV").because("not_text")
		}
	}
	return text, nil
}

// A memo remembers what a function made of the last few runes, since a board has few different ones and Unicode's
// tables are slow. The function must give 0 for 0.
type memo [128]struct{ key, value rune }

func (m *memo) of(r rune, f func(rune) rune) rune {
	known := &m[r&127]
	if known.key != r {
		known.key, known.value = r, f(r)
	}
	return known.value
}

const invisible rune = -1

// plain undoes what word processors and input methods do to ASCII.
func plain(r rune) rune {
	const endOfFile = 0x1a // which DOS tools append
	switch r {
	case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return '\n'
	case '\'', '`', '‘', '’', '“', '”', '„':
		return '"'
	}
	switch {
	case r == endOfFile || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return invisible
	case r != '\t' && unicode.IsSpace(r):
		return ' '
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	default:
		return r
	}
}

const (
	padding       = " \""
	columnBreaks  = ",;\t|" // two of these in a row enclose an empty cell
	anySeparators = padding + columnBreaks + "/\n"
)

var paddingSet, breakSet, separatorSet = setOf(padding), setOf(columnBreaks), setOf(anySeparators)

// checkBulk bounds the work of the later stages, which keep a record for each piece of the text.
func checkBulk(text span) error {
	// The largest board, with a pair of brackets for each row and room for comments.
	const maxPieces = MaxSide * (MaxSide + 16)
	pieces, inPiece := 0, false
	for _, c := range text {
		separator := separatorSet.has(c)
		if openerSet.has(c) || !separator && !inPiece {
			pieces++
		}
		if inPiece = !separator; pieces > maxPieces {
			return refuse(CodeTooLarge, c, "the text has more cells than the largest board, which is %d a side", MaxSide).because("board", "max", MaxSide)
		}
	}
	return nil
}

func isBlank(line span) bool {
	return !slices.ContainsFunc(line, func(c char) bool { return !separatorSet.has(c) })
}

// An emptyRow is where a blank line with column breaks starts. It holds their number in place of a rune.
type emptyRow char

func (row emptyRow) breaks() int { return int(char(row).rune()) }

// sortLines returns the lines that are not blank, and the blank ones that may be a spreadsheet's rows.
func sortLines(text span) (filled []span, empty []emptyRow) {
	filledCount, emptyCount := 0, 0
	for line := range text.parts("\n") {
		if !isBlank(line) {
			filledCount++
		} else if slices.ContainsFunc(line, breakSet.has) {
			emptyCount++
		}
	}
	filled, empty = make([]span, 0, filledCount), make([]emptyRow, 0, emptyCount)
	for line := range text.parts("\n") {
		if !isBlank(line) {
			filled = append(filled, line)
		} else if breaks := line.count(columnBreaks); breaks > 0 {
			empty = append(empty, emptyRow(line[0].holding(rune(breaks))))
		}
	}
	return filled, empty
}

// fields splits text at separators. Cells that programs spell out, such as True or 1.0, become digits.
func fields(text span) []span {
	if cells := spelt(text); cells != nil {
		return slices.AppendSeq(make([]span, 0, len(cells)), slices.Chunk(cells, 1))
	}
	parts := make([]span, 0, text.countParts(anySeparators))
	for part := range text.parts(anySeparators) {
		parts = append(parts, part)
	}
	return parts
}

// spelt returns a digit for each cell if text spells them all out, and otherwise nil.
func spelt(text span) span {
	if cells := asDigits(text, booleanDigit); cells != nil {
		return cells
	}
	// Alone or between slashes, "1." is a row of two cells.
	if text.hasAny(".eE") && !text.hasAny("/") {
		if cells := asDigits(text, decimalDigit); len(cells) > 1 {
			return cells
		}
	}
	return nil
}

// asDigits rewrites every part of text as a digit, or returns nil if digitOf gives 0 for one.
func asDigits(text span, digitOf func(span) rune) (cells span) {
	for part := range text.parts(anySeparators) {
		digit := digitOf(part)
		if digit == 0 {
			return nil
		}
		cells = append(cells, part[0].holding(digit))
	}
	return cells
}

func booleanDigit(cell span) rune {
	switch {
	case cell.spells("true", "on", "yes"):
		return '1'
	case cell.spells("false", "off", "no"):
		return '0'
	default:
		return 0
	}
}

// decimalDigit reads 0 and 1, also as 1., 1.00 or 1.0e+00.
func decimalDigit(cell span) rune {
	rest := cell[1:]
	if fraction, found := rest.cutPrefix("."); found {
		rest = fraction.skip("0")
	}
	if len(rest) > 1 && rest.startsIn("eE") {
		if rest = rest[1:]; len(rest) > 1 && rest.startsIn("+-") {
			rest = rest[1:]
		}
		rest = rest.skip("0")
	}
	if len(rest) > 0 || !cell.startsIn("01") {
		return 0
	}
	return cell[0].rune()
}

// symbols is text without its separators.
func symbols(text span) span { return joined(fields(text)) }

func allSingle(parts []span) bool {
	return !slices.ContainsFunc(parts, func(part span) bool { return len(part) != 1 })
}
