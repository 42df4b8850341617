package groups

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/lightsout/lightsout/server/internal/compete"
)

// namesakeNumber is what group.name adds.
var namesakeNumber = regexp.MustCompile(` \(\d+\)$`)

// wordsOf is what is left of a name without case, accents, punctuation and order: "Müller, Zoë" is "zoe muller".
func wordsOf(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Diacritic) || r == '\'' || r == '’' {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(namesakeNumber.ReplaceAllString(name, ""))))
	words := strings.FieldsFunc(plain, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	slices.Sort(words)
	return words
}

func sameName(a, b string) bool { return slices.Equal(wordsOf(a), wordsOf(b)) }

// exactMatch gives the first free place with that name, or nil.
func (g *group) exactMatch(name string) *compete.Member {
	for _, m := range g.Members {
		if m.Player == "" && sameName(m.Name, name) {
			return m
		}
	}
	return nil
}

// matches gives the place that each newcomer most likely means, by their id. No two get the same free one, and a whole
// name goes before a part of one. A place that is taken is a match too, since its member may have lost their device.
func (g *group) matches() map[string]*compete.Member {
	words, promised := map[*compete.Member][]string{}, map[*compete.Member]bool{}
	for _, m := range g.Members {
		words[m] = wordsOf(m.Name)
	}
	matches := map[string]*compete.Member{}
	for _, whole := range []bool{true, false} {
		for _, n := range g.Waiting {
			typed := wordsOf(n.Name)
			fitting := slices.DeleteFunc(slices.Clone(g.Members), func(m *compete.Member) bool {
				return promised[m] || !containsAll(words[m], typed) || whole && len(words[m]) != len(typed)
			})
			if matches[n.Player] != nil || len(fitting) == 0 || !whole && len(fitting) > 1 {
				continue
			}
			match := fitting[max(0, slices.IndexFunc(fitting, func(m *compete.Member) bool { return m.Player == "" }))]
			matches[n.Player], promised[match] = match, match.Player == ""
		}
	}
	return matches
}

func containsAll(words, part []string) bool {
	return len(part) > 0 && !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(words, word) })
}
