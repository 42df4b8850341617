// Package text cleans what people type, so that it can be shown beside other people's words.
// Any script and any emoji passes; what would hide, reorder or overrun its neighbours does not.
package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lightsout/lightsout/protocol"
)

// maxMarks is the longest run of combining marks and joiners that is kept. Burmese and Tibetan
// syllables and the tags of a flag fit; a tower of accents does not.
const maxMarks = 7

const (
	maxTitleLength    = 60
	maxFullNameLength = 40
)

// maxRawBytes spares the work of cleaning a text that no message could have carried.
const maxRawBytes = protocol.MaxMessageBytes

// Name cleans a player's name. An error is a *protocol.Error that names the cause.
func Name(raw string) (string, error) { return clean("a name", raw, protocol.MaxNameLength) }

// FitName is Name for one that its owner cannot be asked to mend. It is cut to length, and empty if nothing of it would show.
func FitName(raw string) string {
	cleaned, _ := clean("a name", strings.ToValidUTF8(raw[:min(len(raw), maxRawBytes)], ""), maxRawBytes)
	letters := []rune(cleaned)
	if len(letters) > protocol.MaxNameLength {
		return strings.TrimSpace(string(letters[:protocol.MaxNameLength-1])) + "…"
	}
	return cleaned
}

// FullName is Name for a member of a group, whose name may come from a roster.
func FullName(raw string) (string, error) { return clean("a name", raw, maxFullNameLength) }

// Chat cleans a line of chat. An error is a *protocol.Error that names the cause.
func Chat(raw string) (string, error) { return clean("a message", raw, protocol.MaxChatLength) }

// Title cleans the title of a game, a list or a group. An error is a *protocol.Error that names the cause.
func Title(raw string) (string, error) { return clean("a title", raw, maxTitleLength) }

// OptionalTitle is Title that lets a blank one pass as none.
func OptionalTitle(raw string) (string, error) {
	if strings.TrimSpace(raw) == "" {
		return "", nil
	}
	return Title(raw)
}

func clean(what, raw string, limit int) (string, error) {
	if len(raw) > maxRawBytes {
		return "", refuse("%s can have at most %d characters", what, limit).Because("too_long", "max", limit)
	}
	if !utf8.ValidString(raw) {
		return "", refuse("%s must be valid UTF-8", what)
	}
	words := strings.Fields(strings.Map(disarm, raw))
	cleaned := trimMarks(norm.NFC.String(strings.Join(words, " ")))
	if !strings.ContainsFunc(cleaned, visible) {
		return "", refuse("%s needs at least one visible character", what).Because("blank")
	}
	if length := utf8.RuneCountInString(cleaned); length > limit {
		return "", refuse("%s can have at most %d characters, and this has %d", what, limit, length).Because("too_long", "max", limit)
	}
	return cleaned, nil
}

// disarm turns control characters into spaces, and drops those that steer the text around them.
func disarm(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return ' '
	case unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point),
		r == '\ufeff', r >= '\ufff9' && r <= '\ufffb': // the byte order mark, and annotation brackets
		return -1
	default:
		return r
	}
}

func trimMarks(s string) string {
	run := 0
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.M, unicode.Cf) {
			run++
		} else {
			run = 0
		}
		if run > maxMarks {
			return -1
		}
		return r
	}, s)
}

func visible(r rune) bool {
	const blankBraille = '\u2800'
	return r != blankBraille && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}

func refuse(format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: protocol.BadText, Message: fmt.Sprintf(format, args...)}
}
