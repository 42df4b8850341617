package textform

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A char is a character and where it stood, so that any later stage can point at it.
type char struct {
	r rune
	Place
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

func (s span) count(is func(char) bool) (n int) {
	for _, c := range s {
		if is(c) {
			n++
		}
	}
	return n
}

// without drops the pattern's one group from each of its matches.
func (s span) without(pattern *regexp.Regexp) span {
	source, from := s.String(), 0
	matches := pattern.FindAllStringSubmatchIndex(source, -1)
	if matches == nil {
		return s
	}
	kept := make(span, 0, len(s))
	for _, match := range matches {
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
