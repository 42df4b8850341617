package textform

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

// findMarks returns the one or two marks that the rows use.
func findMarks(rows []span) ([]rune, error) {
	var firsts span
	counts := map[rune]int{}
	for _, row := range rows {
		for _, c := range row {
			if c.r == utf8.RuneError {
				return nil, c.Refuse(CodeMalformed, "this character is neither UTF-8 nor UTF-16: save the board in one of them").
					Because("encoding")
			}
			counts[fold(c.r)]++
			if counts[fold(c.r)] == 1 {
				firsts = append(firsts, c)
			}
		}
	}
	// The rarest mark is the likeliest slip.
	slices.SortStableFunc(firsts, func(a, b char) int { return counts[fold(b.r)] - counts[fold(a.r)] })
	if len(firsts) > 2 {
		if a, b := slices.IndexFunc(firsts, isRune('0')), slices.IndexFunc(firsts, isRune('1')); a >= 0 && b >= 0 {
			firsts = span{firsts[a], firsts[b], firsts[slices.IndexFunc(firsts, func(c char) bool { return !c.in("01") })]}
		}
		return nil, firsts[2].Refuse(CodeThirdMark, "%q is a third mark beside %q and %q, but a cell is either lit or dark", firsts[2].r,
			firsts[0].r, firsts[1].r).
			Because("mark", "mark", string(firsts[2].r))
	}
	return slices.Sorted(maps.Keys(counts)), nil
}

func isRune(r rune) func(char) bool { return func(c char) bool { return c.r == r } }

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
		err := Nowhere.Refuse(CodeLitAmbiguous, "every cell is %q: if that is lit, say so with --lit %[1]q", marks[0])
		err.Marks = []string{string(marks[0])}
		return 0, err
	}
	for i, lit := range marks {
		dark := marks[1-i]
		if dark == '0' && lit == '1' || is(dots, dark) && !is("0"+dots, lit) || is(blackEmoji+whiteEmoji, dark) && is(brightEmoji, lit) {
			return lit, nil
		}
	}
	err := Nowhere.Refuse(CodeLitAmbiguous, "either %q or %q could be the lit mark: name it with --lit %[1]q or --lit %[2]q", marks[0],
		marks[1])
	err.Marks = []string{string(marks[0]), string(marks[1])}
	return 0, err
}

func namedMark(marks []rune, option string) (rune, error) {
	text, err := decode([]byte(option))
	if err != nil || len(text) != 1 {
		return 0, Nowhere.Refuse(CodeBadOption, "--lit takes one character, not %.20q", option).Because("lit")
	}
	lit := fold(text[0].r)
	if len(marks) == 2 && !slices.Contains(marks, lit) {
		return 0, Nowhere.Refuse(CodeBadOption, "--lit is %q, but the marks are %q and %q", text[0].r, marks[0], marks[1]).Because("lit")
	}
	return lit, nil
}
