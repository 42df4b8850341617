package textform

import (
	"regexp"
	"slices"
)

// findGrid sets titles, comments and a size line aside, and reads the rest as rows.
func findGrid(lines []span) (*grid, error) {
	if start := slices.IndexFunc(lines, opensArray); start >= 0 {
		g, err := readArray(lines[start:])
		if err != nil {
			return nil, err
		}
		if rest := g.skipHeading(lines[:start], g.rows); len(rest) > 0 {
			return nil, severalBoards(g.rows[0][0])
		}
		return g, nil
	}
	var likely []span // the rows from which to learn what a row looks like
	for _, line := range lines {
		if cells := symbols(line); !wordy(cells) {
			likely = append(likely, cells)
		}
	}
	if len(likely) == 0 {
		return nil, noBoard(lines)
	}
	g, model := &grid{}, modelOf(likely)
	lines = g.skipHeading(lines, likely)
	for len(lines) > 0 && wordy(symbols(lines[len(lines)-1])) && model.isProse(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	switch len(lines) {
	case 0:
		return nil, noBoard(nil)
	case 1:
		return g, g.readOneLine(lines[0])
	default:
		return g, g.readLines(lines, model)
	}
}

func noBoard(lines []span) error {
	const advice = "give rows of 0 and 1, such as 110/011"
	if len(lines) == 0 {
		return Nowhere.Refuse(CodeEmpty, "there is no board, which needs at least one cell: "+advice)
	}
	return lines[0][0].Refuse(CodeEmpty, "there are words here but no board: "+advice)
}

func severalBoards(at char) error {
	return at.Refuse(CodeSeveralBoards, "a second board seems to start here: give one board at a time").Because("second")
}

// readOneLine reads a board whose rows, if it has several, are set apart within one line.
func (g *grid) readOneLine(line span) error {
	rowBreak := ""
	switch inner := line.trim(anySeparators); {
	case inner.hasAny("/"):
		rowBreak = "/"
	case inner.hasAny("|"):
		rowBreak = "|"
	case inner.hasAny(";") && (inner.hasAny(",\t") || len(fields(inner)) > len(inner.split(";"))):
		rowBreak = ";"
	}
	if err := checkNoEmptyCell(line); err != nil {
		return err
	}
	if rowBreak == "" {
		g.rows = fields(line)
		if allSingle(g.rows) {
			g.rows = []span{symbols(line)}
		}
		g.flat = len(g.rows) == 1
		return nil
	}
	for _, row := range line.trim(anySeparators).split(rowBreak) {
		if err := g.addRow(row); err != nil {
			return err
		}
	}
	return nil
}

// readLines reads a row from each line.
func (g *grid) readLines(lines []span, model rowModel) error {
	if err := checkEvenSpacing(lines); err != nil {
		return err
	}
	for i, line := range lines {
		if wordy(symbols(line)) && model.isProse(line) {
			return severalBoards(line[0])
		}
		if err := checkNoEmptyCell(line); err != nil {
			return err
		}
		inner := line.trim(anySeparators)
		if decimalCommas.MatchString(inner.String()) {
			inner = inner.without(decimals)
		}
		if inner.hasAny("/") && !wordy(symbols(inner)) && !inner.hasAny(columnBreaks) || mixesBreaks(inner) {
			return severalBoards(lines[max(i, 1)][0])
		}
		if i := slices.IndexFunc(inner, isRune('/')); i >= 0 {
			return inner[i].Refuse(CodeMalformed, "a slash parts rows within one line, but here the rows are lines").Because("slash")
		}
		if err := g.addRow(inner); err != nil {
			return err
		}
		if leadingBreaks(line) != leadingBreaks(lines[0]) {
			return emptyCell(line[0])
		}
		outer := line.trim(padding)
		g.gapped = g.gapped || inner[0].column != g.rows[0][0].column || outer[0].in(",;") || outer[len(outer)-1].in(",;")
	}
	return nil
}

// checkEvenSpacing allows blank lines between all rows, which is a habit, but not between some.
func checkEvenSpacing(lines []span) error {
	step := func(i int) int32 { return lines[i][0].line - lines[i-1][0].line }
	for i := 2; i < len(lines); i++ {
		if step(i) > step(1) {
			return severalBoards(lines[i][0])
		} else if step(i) < step(1) {
			return severalBoards(lines[1][0])
		}
	}
	return nil
}

// decimalCommas matches a row that a spreadsheet saved as 1,0;0,0.
var decimalCommas, decimals = regexp.MustCompile(`^[01],0+(?:[;\t][01],0+)+$`), regexp.MustCompile(`(,0+)`)

func (g *grid) addRow(text span) error {
	parts := fields(text)
	if len(parts) == 0 {
		return emptyCell(text[0])
	}
	if len(parts) > 1 && !allSingle(parts) {
		if len(parts[0]) > 1 && len(parts[0]) == len(parts[1]) && !wordy(parts[1]) {
			return severalBoards(parts[1][0])
		}
		at := parts[slices.IndexFunc(parts, func(part span) bool { return len(part) > 1 })]
		if !text.hasAny(columnBreaks) && len(parts[0]) > 1 {
			at = parts[1]
		}
		return at[0].Refuse(CodeMalformed, "%.20q does not fit this row, whose cells must be all together or all apart", at.String()).
			Because("spacing")
	}
	g.rows = append(g.rows, slices.Concat(parts...))
	return nil
}

func mixesBreaks(line span) bool {
	first := slices.IndexFunc(line, isBreak)
	return slices.ContainsFunc(line, func(c char) bool { return isBreak(c) && c.r != line[first].r })
}

// leadingBreaks counts the empty spreadsheet columns before a row.
func leadingBreaks(line span) int {
	return line[:slices.Index(line, line.trim(anySeparators)[0])].count(isBreak)
}

// checkEmptyRows allows a spreadsheet's rows of empty cells only as a margin. They may as well be dark rows if
// they lie between others, or if no cell is marked dark.
func (g *grid) checkEmptyRows(text span) error {
	width, top, bottom := len(g.rows[0]), g.rows[0][0].line, g.rows[len(g.rows)-1][0].line
	empty := slices.DeleteFunc(text.split("\n"), func(line span) bool { return !isBlank(line) || line.count(isBreak) < max(width-1, 1) })
	g.gapped = g.gapped || len(empty) > 0
	for _, line := range empty {
		if line[0].line > top && line[0].line < bottom {
			return emptyCell(line[0])
		}
	}
	return nil
}

func checkNoEmptyCell(line span) error {
	var previous rune
	for _, c := range line.trim(anySeparators) {
		if c.r == previous && c.in(columnBreaks+"/") {
			return emptyCell(c)
		}
		if !c.in(padding) {
			previous = c.r
		}
	}
	return nil
}

func emptyCell(at char) error {
	return at.Refuse(CodeMalformed, "a cell is empty: write dark cells as 0").Because("empty_cell")
}
