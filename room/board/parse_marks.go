package board

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	dots = ".·"
	// White squares are dark beside a colour, as in a chat's light theme. Beside black they may be either.
	blackEmoji  = "⬛⚫◼◾"
	whiteEmoji  = "⬜⚪◻◽"
	brightEmoji = "🟨🟡💡🟧🟠🟩🟢⭐🌕"

	noMark rune = -1
)

// fold makes the two cases of a letter one mark.
func fold(r rune) rune { return unicode.ToUpper(r) }

// A tally counts one mark.
type tally struct {
	first char
	count int
}

// findMarks returns the one or two marks that the rows use.
func findMarks(rows []span) ([]rune, error) {
	var tallies []tally
	var known memo
	places := map[rune]rune{}
	place := func(r rune) rune {
		i, found := places[fold(r)]
		if !found {
			i = rune(len(tallies))
			places[fold(r)], tallies = i, append(tallies, tally{})
		}
		return i
	}
	for _, row := range rows {
		for _, c := range row {
			if c.rune() == utf8.RuneError {
				return nil, refuse(CodeMalformed, c, "this character is neither UTF-8 nor UTF-16: save the board in one of them").because("encoding")
			}
			i := known.of(c.rune(), place)
			if tallies[i].count++; tallies[i].count == 1 {
				tallies[i].first = c
			}
		}
	}
	if len(tallies) > 2 {
		return nil, thirdMark(tallies)
	}
	return slices.Sorted(maps.Keys(places)), nil
}

// thirdMark takes 0 and 1 for the true marks if both are there, and otherwise the commonest two.
func thirdMark(tallies []tally) error {
	take := func(i int) char {
		tallies[i].count = 0
		return tallies[i].first
	}
	commonest := func() int {
		return slices.Index(tallies, slices.MaxFunc(tallies, func(a, b tally) int { return a.count - b.count }))
	}
	find := func(r rune) int { return slices.IndexFunc(tallies, func(t tally) bool { return t.first.rune() == r }) }
	var a, b char
	if zero, one := find('0'), find('1'); zero >= 0 && one >= 0 {
		a, b = take(zero), take(one)
	} else {
		a = take(commonest())
		b = take(commonest())
	}
	third := take(commonest())
	return refuse(CodeThirdMark, third, "%q is a third mark beside %q and %q, but a cell is either lit or dark", third.rune(), a.rune(), b.rune()).because("mark", "mark", string(third.rune()))
}

// litMark says which of the marks is lit, or noMark if none is.
func litMark(marks []rune, option string) (rune, error) {
	is := strings.ContainsRune
	switch {
	case option != "":
		return namedMark(marks, option)
	case len(marks) == 1 && is("0"+dots+blackEmoji, marks[0]):
		return noMark, nil
	case len(marks) == 1 && is("1*"+brightEmoji, marks[0]):
		return marks[0], nil
	case len(marks) == 1:
		err := refuse(CodeLitAmbiguous, nowhere, "every cell is %q: if that is lit, say so with --lit %[1]q", marks[0])
		err.Marks = []string{string(marks[0])}
		return 0, err
	}
	for i, lit := range marks {
		dark := marks[1-i]
		if dark == '0' && lit == '1' || is(dots, dark) && !is("0"+dots, lit) || is(blackEmoji+whiteEmoji, dark) && is(brightEmoji, lit) {
			return lit, nil
		}
	}
	err := refuse(CodeLitAmbiguous, nowhere, "either %q or %q could be the lit mark: name it with --lit %[1]q or --lit %[2]q", marks[0], marks[1])
	err.Marks = []string{string(marks[0]), string(marks[1])}
	return 0, err
}

func namedMark(marks []rune, option string) (rune, error) {
	text, err := decode([]byte(option))
	if err != nil || len(text) != 1 {
		return 0, refuse(CodeBadOption, nowhere, "--lit takes one character, not %.20q", option).because("lit")
	}
	lit := fold(text[0].rune())
	if len(marks) == 2 && !slices.Contains(marks, lit) {
		return 0, refuse(CodeBadOption, nowhere, "--lit is %q, but the marks are %q and %q", text[0].rune(), marks[0], marks[1]).because("lit")
	}
	return lit, nil
}
