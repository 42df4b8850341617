package textform

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A rowModel is what the rows of a text look like, judged from its last ones.
type rowModel struct {
	width int
	marks []rune
}

func modelOf(rows []span) rowModel {
	m := rowModel{width: len(rows[len(rows)-1])}
	for _, row := range slices.Backward(rows) {
		for _, c := range row {
			if len(m.marks) < 2 && !m.isMark(c) {
				m.marks = append(m.marks, fold(c.r))
			}
		}
		if len(row) != m.width || len(m.marks) == 2 {
			break
		}
	}
	return m
}

func (m rowModel) isMark(c char) bool { return slices.Contains(m.marks, fold(c.r)) }

// wordy reports whether cells hold more different letters than a row could, even with a slip.
func wordy(cells span) bool {
	var letters []rune
	for _, c := range cells {
		if len(letters) < 3 && unicode.IsLetter(c.r) && !slices.Contains(letters, fold(c.r)) {
			letters = append(letters, fold(c.r))
		}
	}
	return len(letters) == 3
}

// isProse reports whether a line is safe to skip. One that might be a row with a slip in it, or
// with a note beside it, is not: reading it as a row gives an error, and skipping it another board.
func (m rowModel) isProse(line span) bool {
	marks, run, lone := 0, 0, 0
	for _, field := range fields(line) {
		found := field.count(m.isMark)
		marks += found
		if len(field) == 1 {
			lone += found
		}
		run += len(field)
		if found < len(field) {
			run = 0
		}
		if run >= max(m.width, 2) {
			return false
		}
	}
	// A spreadsheet's row with #REF! or NaN in a cell is mostly letters, and still a row.
	if lone > 0 && len(line.trim(anySeparators).split(columnBreaks)) == m.width && m.width > 1 || lone > 1 && 2*lone >= m.width {
		return false
	}
	cells := symbols(line)
	comment := line.trim(padding)[0].in("#%/")
	worded := slices.ContainsFunc(cells, func(c char) bool { return unicode.IsLetter(c.r) })
	nearWidth := len(cells) >= m.width-1 && len(cells) <= m.width+1
	return 2*marks < len(cells) && (wordy(cells) || (comment || worded) && !nearWidth && len(m.marks) == 2)
}

// A sizeLine gives the two sides, in either order.
type sizeLine struct {
	a, b int
	at   char
}

var sizePattern = regexp.MustCompile(`^([1-9]\d{0,2})(?:(?:[ ,;\t"]+| *[xX×] *)([1-9]\d{0,2}))?$`)

func (s *sizeLine) fits(width, height int) bool {
	return s != nil && (s.a == width && s.b == height || s.a == height && s.b == width)
}

// number reads a size that is given as a number or as text. Anything else is 0.
func number(value any) int {
	n, _ := strconv.ParseUint(fmt.Sprint(value), 10, 31)
	return int(n)
}

// readSize returns nil unless line is a size, and could not as well be a row.
func (m rowModel) readSize(line span, rowsBelow int) *sizeLine {
	line = line.trim(anySeparators)
	match := sizePattern.FindStringSubmatch(line.String())
	if match == nil {
		return nil
	}
	size := &sizeLine{a: number(match[1]), b: number(cmp.Or(match[2], match[1])), at: line[0]}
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
	model, last := modelOf(rows), rows[len(rows)-1][0].line
	for ; len(lines) > 0 && lines[0][0].line < last; lines = lines[1:] {
		if g.size == nil {
			for rows[0][0].line <= lines[0][0].line {
				rows = rows[1:]
			}
			g.size = model.readSize(lines[0], len(rows))
			if g.size != nil {
				continue
			}
		}
		if !model.isProse(lines[0]) {
			break
		}
	}
	return lines
}
