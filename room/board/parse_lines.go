package board

import (
	"cmp"
	"slices"
)

// findGrid sets titles, comments and a size line aside, and reads the rest as rows. It may write over the text.
func findGrid(text span, lines []span) (*grid, error) {
	for start, line := range lines {
		opening := arrayOpening(line)
		if opening == nil {
			continue
		}
		g, err := readArray(opening, lines[start+1:], text[slices.Index(text, line[0]):])
		if err != nil {
			return nil, err
		}
		if rest := g.skipHeading(lines[:start], g.rows); len(rest) > 0 {
			return nil, severalBoards(g.rows[0][0])
		}
		return g, nil
	}
	likely := make([]span, 0, len(lines)) // the rows from which to learn what a row looks like
	for _, line := range lines {
		if cells := spelt(line); cells != nil {
			likely = append(likely, cells)
		} else if !wordy(line) {
			likely = append(likely, line)
		}
	}
	if len(likely) == 0 {
		return nil, noBoard(lines)
	}
	g, model := &grid{}, modelOf(likely)
	lines = g.skipHeading(lines, likely)
	for len(lines) > 0 && hasWords(lines[len(lines)-1]) && model.isProse(lines[len(lines)-1]) {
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
		return refuse(CodeEmpty, nowhere, "there is no board, which needs at least one cell: "+advice)
	}
	return refuse(CodeEmpty, lines[0][0], "there are words here but no board: "+advice)
}

func severalBoards(at char) error {
	return refuse(CodeSeveralBoards, at, "a second board seems to start here: give one board at a time").because("second")
}

// readOneLine reads a board whose rows, if it has several, are set apart within one line.
func (g *grid) readOneLine(line span) error {
	rowBreak := ""
	switch inner := line.trim(anySeparators); {
	case inner.hasAny("/"):
		rowBreak = "/"
	case inner.hasAny("|"):
		rowBreak = "|"
	case inner.hasAny(";") && (inner.hasAny(",\t") || len(fields(inner)) > inner.countParts(";")):
		rowBreak = ";"
	}
	if err := checkNoEmptyCell(line); err != nil {
		return err
	}
	if rowBreak == "" {
		if g.rows = fields(line); allSingle(g.rows) {
			g.rows = []span{joined(g.rows)}
		}
		g.flat = len(g.rows) == 1
		return nil
	}
	g.rows = make([]span, 0, line.countParts(anySeparators))
	for row := range line.trim(anySeparators).parts(rowBreak) {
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
	g.rows = make([]span, 0, len(lines))
	margin := leadingBreaks(lines[0])
	for i, line := range lines {
		if hasWords(line) && model.isProse(line) {
			return severalBoards(line[0])
		}
		if err := checkNoEmptyCell(line); err != nil {
			return err
		}
		inner := withoutDecimalCommas(line.trim(anySeparators))
		if inner.hasAny("/") && !hasWords(inner) && !inner.hasAny(columnBreaks) || mixesBreaks(inner) {
			return severalBoards(lines[max(i, 1)][0])
		}
		if slash := inner.from("/"); len(slash) > 0 {
			return refuse(CodeMalformed, slash[0], "a slash parts rows within one line, but here the rows are lines").because("slash")
		}
		if err := g.addRow(inner); err != nil {
			return err
		}
		if leadingBreaks(line) != margin {
			return emptyCell(line[0])
		}
		outer := line.trim(padding)
		g.gapped = g.gapped || inner[0].column() != g.rows[0][0].column() || outer[0].in(",;") || outer[len(outer)-1].in(",;")
	}
	return nil
}

// checkEvenSpacing allows blank lines between all rows, which is a habit, but not between some.
func checkEvenSpacing(lines []span) error {
	step := func(i int) int { return lines[i][0].line() - lines[i-1][0].line() }
	for i := 2; i < len(lines); i++ {
		if step(i) > step(1) {
			return severalBoards(lines[i][0])
		} else if step(i) < step(1) {
			return severalBoards(lines[1][0])
		}
	}
	return nil
}

// withoutDecimalCommas makes 1;0 of a row that a spreadsheet saved as 1,0;0,0, and leaves any other as it is.
func withoutDecimalCommas(row span) span {
	var kept span
	for rest := row; rest.startsIn("01"); {
		zeros, found := rest[1:].cutPrefix(",0")
		next := zeros.skip("0")
		switch {
		case found && next.startsIn(";\t"):
			kept, rest = append(kept, rest[0], next[0]), next[1:]
		case found && len(next) == 0 && kept != nil:
			return append(kept, rest[0])
		default:
			return row
		}
	}
	return row
}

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
		return refuse(CodeMalformed, at[0], "%.20q does not fit this row, whose cells must be all together or all apart", at.String()).because("spacing")
	}
	g.rows = append(g.rows, joined(parts))
	return nil
}

func mixesBreaks(line span) bool {
	line = line.from(columnBreaks)
	return slices.ContainsFunc(line, func(c char) bool { return breakSet.has(c) && c.rune() != line[0].rune() })
}

// leadingBreaks counts the empty spreadsheet columns before a row.
func leadingBreaks(line span) int {
	margin, _ := line.run(anySeparators)
	return margin.count(columnBreaks)
}

// checkEmptyRows allows a spreadsheet's rows of empty cells only as a margin. They may as well be dark rows if
// they lie between others, if no cell is marked dark, or if the board would be square with them.
func (g *grid) checkEmptyRows(empty []emptyRow) error {
	width, top, bottom := len(g.rows[0]), g.rows[0][0].line(), g.rows[len(g.rows)-1][0].line()
	count, first, between := 0, nowhere, nowhere
	for _, row := range empty {
		if row.breaks() < width-1 {
			continue
		}
		at := char(row)
		if count, first = count+1, cmp.Or(first, at); at.line() > top && at.line() < bottom {
			between = cmp.Or(between, at)
		}
	}
	g.gapped = g.gapped || count > 0
	switch {
	case count > 0 && len(g.rows)+count == width:
		return emptyCell(first)
	case between != nowhere:
		return emptyCell(between)
	default:
		return nil
	}
}

func checkNoEmptyCell(line span) error {
	var previous rune
	for _, c := range line.trim(anySeparators) {
		if c.rune() == previous && (breakSet.has(c) || previous == '/') {
			return emptyCell(c)
		}
		if !paddingSet.has(c) {
			previous = c.rune()
		}
	}
	return nil
}

func emptyCell(at char) error {
	return refuse(CodeMalformed, at, "a cell is empty: write dark cells as 0").because("empty_cell")
}
