package textform

import (
	"bytes"
	"cmp"
	"math"
	"slices"
)

// A grid is the cells found in a text, before their marks mean anything.
type grid struct {
	rows   []span
	flat   bool // the one row may be a whole board without row breaks
	gapped bool // blanks stood where cells might have
	size   *sizeLine
}

func (g *grid) lights(text span, options Options, stated object) ([]string, error) {
	marks, err := findMarks(g.rows)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(g.checkEmptyRows(text), g.wrap(options.Width, stated), g.checkShape(stated)); err != nil {
		return nil, err
	}
	if g.gapped && len(marks) == 1 {
		return nil, g.rows[0][0].Refuse(CodeMalformed, "the only mark is %q, so blanks may be dark cells: write those as 0 or a dot",
			marks[0]).
			Because("blanks")
	}
	lit, err := litMark(marks, options.Lit)
	if err != nil {
		return nil, err
	}
	rows := make([]string, len(g.rows))
	for y, row := range g.rows {
		digits := bytes.Repeat([]byte("0"), len(row))
		for x, c := range row {
			if fold(c.r) == lit {
				digits[x] = '1'
			}
		}
		rows[y] = string(digits)
	}
	return rows, nil
}

// wrap applies the width option, or asks for it.
func (g *grid) wrap(width int, stated object) error {
	first := g.rows[0]
	if g.flat {
		width = cmp.Or(width, number(stated.Width))
	}
	side := int(math.Sqrt(float64(len(first))))
	switch {
	case width == 0 && g.flat && side >= 3 && side <= MaxSide && side*side == len(first) && !g.size.fits(len(first), 1):
		return Nowhere.Refuse(CodeWidthNeeded, "one row of %d cells may be a %d×%d board: give --width %d if so, or --width %d for one row",
			len(first), side, side, side, len(first)).Because("square", "cells", len(first), "side", side)
	case width == 0 && g.flat && stated.Board != nil:
		return Nowhere.Refuse(CodeWidthNeeded, `this board is one row of %d cells: give its "width", or --width`, len(first))
	case width == 0 || width == len(first):
		return nil
	case len(g.rows) > 1:
		return first[0].Refuse(CodeBadOption, "--width is %d, but this row has %d cells", width, len(first)).
			Because("width", "width", width)
	case len(first)%width != 0:
		return first[0].Refuse(CodeBadOption, "%d cells do not make whole rows of --width %d", len(first), width).
			Because("width", "width", width)
	}
	g.rows = slices.Collect(slices.Chunk(first, width))
	return nil
}

func (g *grid) checkShape(stated object) error {
	width, height := len(g.rows[0]), len(g.rows)
	if i := slices.IndexFunc(g.rows, func(row span) bool { return len(row) != width }); i >= 0 {
		row := g.rows[i]
		at := row[min(width, len(row)-1)]
		if len(row) < width {
			at.column++
		}
		return at.Refuse(CodeRagged, "this row has %d cells, but the first has %d", len(row), width).
			Because("row", "n", len(row), "width", width)
	}
	if width > MaxSide || height > MaxSide {
		advice := ""
		if height == 1 {
			advice = " (give --width to cut one long row into rows)"
		}
		return Nowhere.Refuse(CodeTooLarge, "the board is %d×%d, but the limit is %d a side%s", width, height, MaxSide, advice).
			Because("board", "max", MaxSide)
	}
	if w, h := cmp.Or(number(stated.Width), width), cmp.Or(number(stated.Height), height); w != width || h != height {
		return Nowhere.Refuse(CodeSizeMismatch, "the object says %d by %d, but its board is %d wide and %d high", w, h, width, height).
			Because("stated", "width", width, "height", height)
	}
	if g.size != nil && !g.size.fits(width, height) {
		return g.size.at.Refuse(CodeSizeMismatch, "the size line says %d by %d, but the board is %d wide and %d high", g.size.a, g.size.b,
			width, height).
			Because("stated", "width", width, "height", height)
	}
	return nil
}
