package textform

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// endOfFile is what DOS tools append.
const endOfFile = 0x1a

// decode makes UTF-8, or UTF-16 with its byte order mark, into text with one kind of line end, space and quote.
func decode(data []byte) (span, error) {
	if len(data) > MaxBytes {
		return nil, Nowhere.Refuse(CodeTooLarge, "the text is longer than the limit of 1 MiB").Because("text")
	}
	// The decoders never fail: they mark what they cannot read.
	source, _, _ := transform.String(utf.BOMOverride(encoding.Nop.NewDecoder()), string(data))
	source = strings.ReplaceAll(source, "\r\n", "\n")
	text, at := make(span, 0, utf8.RuneCountInString(source)), Place{line: 1}
	for _, r := range source {
		if r == endOfFile || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		at.column++
		c := char{plain(r), at}
		if c.r < ' ' && !c.in("\n\t") {
			return nil, at.Refuse(CodeMalformed, "this is not a text file: save the board as plain text or CSV").Because("not_text")
		}
		text = append(text, c)
		if c.r == '\n' {
			at = Place{line: at.line + 1}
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
	case r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianFullwidth:
		return width.LookupRune(r).Narrow()
	default:
		return r
	}
}
