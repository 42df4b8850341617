package board

import (
	"iter"
	"slices"
	"strings"
)

// A char is a character and where it stood, so that any later stage can point at it. A text has up to a
// million, so each is one word: the rune, the column and the line, of fieldBits each.
type char uint64

const (
	fieldBits = 21
	fieldMask = 1<<fieldBits - 1

	nextColumn char = 1 << fieldBits
	nextLine   char = 1 << (2 * fieldBits)
)

func (c char) rune() rune  { return rune(c & fieldMask) }
func (c char) column() int { return int(c / nextColumn & fieldMask) }
func (c char) line() int   { return int(c / nextLine) }

// holding is another character in the same place.
func (c char) holding(r rune) char { return c&^fieldMask | char(r) }

func (c char) in(set string) bool { return strings.ContainsRune(set, c.rune()) }

// A charset is a set of ASCII characters, for loops in which char.in would be most of the work.
type charset [2]uint64

func setOf(members string) (set charset) {
	for _, b := range []byte(members) {
		set[b/64%2] |= 1 << (b % 64)
	}
	return set
}

func (set *charset) has(c char) bool { return c&fieldMask < 128 && set[c/64%2]>>(c%64)&1 != 0 }

// A span is a run of text, or the cells of a row. Spans share their memory, and the sets that their methods
// take are ASCII.
type span []char

func (s span) String() string {
	var text strings.Builder
	text.Grow(len(s))
	for _, c := range s {
		text.WriteRune(c.rune())
	}
	return text.String()
}

// run cuts off the longest start that is all of the set.
func (s span) run(members string) (run, rest span) {
	set, i := setOf(members), 0
	for i < len(s) && set.has(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

func (s span) skip(set string) span {
	_, rest := s.run(set)
	return rest
}

// from returns s from its first member of the set, or nothing.
func (s span) from(members string) span {
	set, i := setOf(members), 0
	for i < len(s) && !set.has(s[i]) {
		i++
	}
	return s[i:]
}

func (s span) trim(members string) span {
	s = s.skip(members)
	for set := setOf(members); len(s) > 0 && set.has(s[len(s)-1]); {
		s = s[:len(s)-1]
	}
	return s
}

func (s span) hasAny(set string) bool { return len(s.from(set)) > 0 }

func (s span) startsIn(set string) bool { return len(s) > 0 && s[0].in(set) }

// cutPrefix is [strings.CutPrefix] for an ASCII prefix.
func (s span) cutPrefix(prefix string) (rest span, found bool) {
	for i := range len(prefix) {
		if i == len(s) || s[i].rune() != rune(prefix[i]) {
			return s, false
		}
	}
	return s[len(prefix):], true
}

// spells reports whether s is one of the lower-case words, in any case.
func (s span) spells(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		if len(word) != len(s) {
			return false
		}
		for i, c := range s {
			if r, w := c.rune(), rune(word[i]); r != w && r != fold(w) && (r != 'ſ' || w != 's') {
				return false
			}
		}
		return true
	})
}

func (s span) count(members string) (n int) {
	set := setOf(members)
	for _, c := range s {
		if set.has(c) {
			n++
		}
	}
	return n
}

// number reads a few digits.
func (s span) number() (n int) {
	for _, c := range s {
		n = 10*n + int(c.rune()-'0')
	}
	return n
}

// parts yields the runs between separators, leaving out empty ones.
func (s span) parts(separators string) iter.Seq[span] {
	return func(yield func(span) bool) {
		set := setOf(separators)
		for part, rest := s.nextPart(&set); len(part) > 0 && yield(part); {
			part, rest = rest.nextPart(&set)
		}
	}
}

func (s span) nextPart(separators *charset) (part, rest span) {
	start := 0
	for start < len(s) && separators.has(s[start]) {
		start++
	}
	end := start
	for end < len(s) && !separators.has(s[end]) {
		end++
	}
	return s[start:end:end], s[end:]
}

func (s span) countParts(separators string) (n int) {
	for range s.parts(separators) {
		n++
	}
	return n
}

// lines yields each line with its line end.
func (s span) lines() iter.Seq[span] {
	return func(yield func(span) bool) {
		start := 0
		for i, c := range s {
			if c.rune() == '\n' || i == len(s)-1 {
				if !yield(s[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// joined copies only where there is more than one part.
func joined(parts []span) span {
	if len(parts) == 1 {
		return parts[0]
	}
	return slices.Concat(parts...)
}
