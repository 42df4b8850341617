package board

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
)

// A char is a character and where it stood, so that any later stage can point at it.
type char struct {
	r            rune
	line, column int32
}

// A span is a run of text, or the cells of a row.
type span []char

func (s span) String() string {
	var text strings.Builder
	for _, c := range s {
		text.WriteRune(c.r)
	}
	return text.String()
}

func (c char) in(set string) bool { return strings.ContainsRune(set, c.r) }

func (s span) hasAny(set string) bool {
	return slices.ContainsFunc(s, func(c char) bool { return c.in(set) })
}

func (s span) count(is func(char) bool) int {
	return len(s) - len(slices.DeleteFunc(slices.Clone(s), is))
}

// without drops the pattern's one group from each of its matches.
func (s span) without(pattern *regexp.Regexp) (kept span) {
	source, from := s.String(), 0
	for _, match := range pattern.FindAllStringSubmatchIndex(source, -1) {
		kept = append(kept, s[:utf8.RuneCountInString(source[from:match[2]])]...)
		s, from = s[utf8.RuneCountInString(source[from:match[3]]):], match[3]
	}
	return append(kept, s...)
}

// split returns the runs between separators, leaving out empty ones.
func (s span) split(separators string) []span {
	var parts []span
	start := 0
	for i := range len(s) + 1 {
		if i < len(s) && !s[i].in(separators) {
			continue
		}
		if i > start {
			parts = append(parts, s[start:i:i])
		}
		start = i + 1
	}
	return parts
}

func (s span) trim(set string) span {
	for len(s) > 0 && s[0].in(set) {
		s = s[1:]
	}
	for len(s) > 0 && s[len(s)-1].in(set) {
		s = s[:len(s)-1]
	}
	return s
}

// decode makes UTF-8 or UTF-16 into text with one kind of line end, space and quote.
func decode(data []byte) (span, error) {
	if len(data) > MaxTextBytes {
		return nil, refuse(CodeTooLarge, nowhere, "the text is longer than the limit of 1 MiB").because("text")
	}
	// Without a byte order mark, the zero half of an ASCII character gives UTF-16 away.
	if len(data)%2 == 0 && len(data) > 0 && (data[0] == 0 || data[1] == 0 || min(data[0], data[1]) >= 0xfe) {
		data, _ = utf.UTF16(utf.Endianness(data[0] != 0), utf.UseBOM).NewDecoder().Bytes(data) // marks what it cannot read
	}
	runes := bytes.Runes(data)
	text, at := make(span, 0, len(runes)), char{line: 1}
	for i, r := range runes {
		const endOfFile = 0x1a // which DOS tools append
		if r == '\n' && i > 0 && runes[i-1] == '\r' || r == endOfFile || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		at.r = plain(r)
		at.column++
		if at.r < ' ' && !at.in("\n\t") {
			return nil, refuse(CodeMalformed, at, "this is not a text file: save the board as plain text or CSV").because("not_text")
		}
		text = append(text, at)
		if at.r == '\n' {
			at = char{line: at.line + 1}
		}
	}
	return text, nil
}

// plain undoes what word processors and input methods do to ASCII.
func plain(r rune) rune {
	switch {
	case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
		return '\n'
	case r != '\t' && unicode.IsSpace(r):
		return ' '
	case strings.ContainsRune("'`‘’“”„", r):
		return '"'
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

// checkBulk bounds the work of the later stages, which keep a record for each piece of the text.
func checkBulk(text span) error {
	// The largest board, with a pair of brackets for each row and room for comments.
	const maxPieces = MaxSide * (MaxSide + 16)
	pieces, inPiece := 0, false
	for _, c := range text {
		separator := c.in(anySeparators)
		if c.in(openers) || !separator && !inPiece {
			pieces++
		}
		if inPiece = !separator; pieces > maxPieces {
			return refuse(CodeTooLarge, c, "the text has more cells than the largest board, which is %d a side", MaxSide).because("board", "max", MaxSide)
		}
	}
	return nil
}

func isBlank(line span) bool { return len(line.trim(anySeparators)) == 0 }

func isBreak(c char) bool { return c.in(columnBreaks) }

var (
	// fence matches a Markdown fence, whose backticks are quotes by then. Any other word after it may be a row.
	fence       = regexp.MustCompile(`(?m)^ *((?:"""|~~~)+ ?(?i:json[5c]?|te?xt|plain|[ct]sv|py|python|[jt]s|javascript|c|go|md|sh)?) *$`)
	booleanCell = regexp.MustCompile(`^(?i:(true|on|yes)|false|off|no)$`)
	decimalCell = regexp.MustCompile(`^(?:(1)|0)(?:\.0*)?(?:[eE][+-]?0+)?$`)
)

// fields splits text at separators. Cells that programs spell out, such as True or 1.0, become digits.
func fields(text span) []span {
	parts := text.split(anySeparators)
	if allSingle(parts) {
		return parts
	}
	if digits := asDigits(parts, booleanCell); digits != nil {
		return digits
	}
	// Alone or between slashes, "1." is a row of two cells.
	if len(parts) > 1 && !text.hasAny("/") {
		if digits := asDigits(parts, decimalCell); digits != nil {
			return digits
		}
	}
	return parts
}

// asDigits rewrites every part as a digit, 1 where the pattern's group matches, or returns nil.
func asDigits(parts []span, pattern *regexp.Regexp) []span {
	var digits []span
	for _, part := range parts {
		match := pattern.FindStringSubmatch(part.String())
		if match == nil {
			return nil
		}
		digit := char{'0', part[0].line, part[0].column}
		if match[1] != "" {
			digit.r = '1'
		}
		digits = append(digits, span{digit})
	}
	return digits
}

// symbols is text without its separators.
func symbols(text span) span { return slices.Concat(fields(text)...) }

func allSingle(parts []span) bool {
	return !slices.ContainsFunc(parts, func(part span) bool { return len(part) != 1 })
}
