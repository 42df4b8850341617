package board

import (
	"slices"
	"strings"
	"unicode"
)

// A rowModel is what the rows of a text look like, judged from its last ones.
type rowModel struct {
	width int
	marks []rune
}

// modelOf takes rows with or without their separators.
func modelOf(rows []span) rowModel {
	widthOf := func(row span) int { return len(row) - row.count(anySeparators) }
	m := rowModel{width: widthOf(rows[len(rows)-1])}
	for _, row := range slices.Backward(rows) {
		for _, c := range row {
			if len(m.marks) < 2 && !separatorSet.has(c) && !m.isMark(c) {
				m.marks = append(m.marks, fold(c.rune()))
			}
		}
		if len(m.marks) == 2 || widthOf(row) != m.width {
			break
		}
	}
	return m
}

func (m rowModel) isMark(c char) bool { return slices.Contains(m.marks, fold(c.rune())) }

// wordy reports whether cells hold more different letters than a row could, even with a slip.
func wordy(cells span) bool {
	letters := make([]rune, 0, 2)
	var seen [16]rune // spares most of the look-ups in Unicode's tables
	for _, c := range cells {
		r := c.rune()
		if r < 'A' || seen[r&15] == r {
			continue
		}
		if seen[r&15] = r; unicode.IsLetter(r) && !slices.Contains(letters, fold(r)) {
			if len(letters) == 2 {
				return true
			}
			letters = append(letters, fold(r))
		}
	}
	return false
}

// hasWords is wordy for a text, whose cells may be spelt out.
func hasWords(text span) bool { return wordy(text) && spelt(text) == nil }

// isProse reports whether a line is safe to skip. One that might be a row with a slip in it, or
// with a note beside it, is not: reading it as a row gives an error, and skipping it another board.
func (m rowModel) isProse(line span) bool {
	cells, marks, run, lone, worded := 0, 0, 0, 0, false
	for _, field := range fields(line) {
		found := 0
		for _, c := range field {
			if worded = worded || unicode.IsLetter(c.rune()); m.isMark(c) {
				found++
			}
		}
		cells += len(field)
		if marks += found; len(field) == 1 {
			lone += found
		}
		if run += len(field); found < len(field) {
			run = 0
		}
		if run >= max(m.width, 2) {
			return false
		}
	}
	// A spreadsheet's row with #REF! or NaN in a cell is mostly letters, and still a row.
	if lone > 0 && line.trim(anySeparators).countParts(columnBreaks) == m.width && m.width > 1 || lone > 1 && 2*lone >= m.width {
		return false
	}
	comment := line.trim(padding)[0].in("#%/")
	nearWidth := cells >= m.width-1 && cells <= m.width+1
	return 2*marks < cells && (hasWords(line) || (comment || worded) && !nearWidth && len(m.marks) == 2)
}

// A sizeLine gives the two sides, in either order.
type sizeLine struct {
	a, b int
	at   char
}

// matchSize reads 5, 5 4, 5,4 or 5×4.
func matchSize(line span) *sizeLine {
	a, rest := line.run(digits)
	b := a
	if times := rest.skip(" "); times.startsIn("xX×") {
		b, rest = times[1:].skip(" ").run(digits)
	} else if len(rest) > 0 {
		b, rest = rest.skip(" ,;\t\"").run(digits)
	}
	if len(rest) > 0 || max(len(a), len(b)) > 3 || !a.startsIn(digits[1:]) || !b.startsIn(digits[1:]) {
		return nil
	}
	return &sizeLine{a: a.number(), b: b.number(), at: line[0]}
}

func (s *sizeLine) fits(width, height int) bool {
	return s != nil && (s.a == width && s.b == height || s.a == height && s.b == width)
}

// readSize returns nil unless line is a size, and could not as well be a row.
func (m rowModel) readSize(line span, rowsBelow int) *sizeLine {
	line = line.trim(anySeparators)
	size := matchSize(line)
	if size == nil {
		return nil
	}
	parts, cells := fields(line), symbols(line)
	rowShaped := len(parts) == 1 || allSingle(parts)
	binary := strings.Trim(cells.String(), "01") == ""
	marked := binary || !slices.ContainsFunc(cells, func(c char) bool { return !m.isMark(c) })
	if rowShaped && marked && (len(cells) == m.width || !size.fits(m.width, rowsBelow)) {
		return nil
	}
	return size
}

// skipHeading drops the titles, comments and size line that open lines, and notes the size.
func (g *grid) skipHeading(lines, rows []span) []span {
	model, last := modelOf(rows), rows[len(rows)-1][0].line()
	for ; len(lines) > 0 && lines[0][0].line() < last; lines = lines[1:] {
		if g.size == nil {
			for rows[0][0].line() <= lines[0][0].line() {
				rows = rows[1:]
			}
			if g.size = model.readSize(lines[0], len(rows)); g.size != nil {
				continue
			}
		}
		if !model.isProse(lines[0]) {
			break
		}
	}
	return lines
}
