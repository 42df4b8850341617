package board

import (
	"context"
	"iter"
)

// Corner is the top left cell of the district that holds (x, y). A board without districts is one district.
func (c Circuit) Corner(x, y int) Cell {
	if c.District == 0 {
		return Cell{}
	}
	return Cell{x - x%c.District, y - y%c.District}
}

// Corners yields the [Circuit.Corner] of each of b's districts, in reading order.
func (c Circuit) Corners(b *Board) iter.Seq[Cell] {
	side := c.District
	if side == 0 {
		side = MaxSide
	}
	return func(yield func(Cell) bool) {
		for y := 0; y < b.height; y += side {
			for x := 0; x < b.width; x += side {
				if !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}

// Done reports whether the district that holds (x, y) is dark. It does not allocate.
func (c Circuit) Done(b *Board, x, y int) bool {
	if c.District == 0 {
		return b.Dark()
	}
	corner := c.Corner(x, y)
	for row := range c.District {
		if b.run(corner.X, corner.Y+row, c.District) != 0 {
			return false
		}
	}
	return true
}

// Part returns a copy of the district that holds (x, y) as a board of its own, with the circuit of that board.
func (c Circuit) Part(b *Board, x, y int) (Circuit, *Board) {
	if c.District == 0 {
		return c, b.Clone()
	}
	part, corner := New(c.District, c.District), c.Corner(x, y)
	for row := range c.District {
		part.toggleWord(row, b.run(corner.X, corner.Y+row, c.District))
	}
	return Circuit{Rule: c.Rule}, part
}

// around gives the district that holds a cell, and its corner. Without districts that is b itself, and no copy.
func (c Circuit) around(b *Board, at Cell) (corner Cell, lights *Board) {
	if c.District == 0 {
		return Cell{}, b
	}
	_, part := c.Part(b, at.X, at.Y)
	return c.Corner(at.X, at.Y), part
}

// run returns the lights of a few cells from (x, y) rightwards, the first in the lowest bit.
func (b *Board) run(x, y, length int) uint64 {
	i, shift := y*b.stride+x/wordBits, x%wordBits
	lights := b.words[i] >> shift
	if shift+length > wordBits {
		lights |= b.words[i+1] << (wordBits - shift)
	}
	return lights & lowBits(length)
}

// overlay toggles the lights that are lit in a district's own board.
func (b *Board) overlay(part *Board, corner Cell) {
	for row, lights := range part.words {
		i, shift := (corner.Y+row)*b.stride+corner.X/wordBits, corner.X%wordBits
		b.toggleWord(i, lights<<shift)
		if shift+part.width > wordBits {
			b.toggleWord(i+1, lights>>(wordBits-shift))
		}
	}
}

// eachDistrict calls visit with a copy of each district, and gathers the cells that it returns in reading order.
func (c Circuit) eachDistrict(ctx context.Context, b *Board, visit func(corner Cell, part *Board) ([]Cell, error)) ([]Cell, error) {
	gathered := New(b.width, b.height)
	for corner := range c.Corners(b) {
		_, part := c.Part(b, corner.X, corner.Y)
		cells, err := visit(corner, part)
		if err != nil {
			return nil, err
		}
		for _, cell := range cells {
			gathered.Toggle(corner.X+cell.X, corner.Y+cell.Y)
		}
	}
	return b.cells(gathered.words), ctx.Err()
}

// solveDistricts solves each with the one system that they share.
func (c Circuit) solveDistricts(ctx context.Context, s *system, b *Board) (Solution, error) {
	whole := Solution{Solvable: true, Exact: true}
	presses, err := c.eachDistrict(ctx, b, func(corner Cell, part *Board) ([]Cell, error) {
		solution, err := s.solve(ctx, part)
		whole.Nullity += solution.Nullity
		if whole.Solvable && !solution.Solvable {
			whole.Solvable, whole.Exact = false, false
			for _, cell := range solution.Proof {
				whole.Proof = append(whole.Proof, Cell{corner.X + cell.X, corner.Y + cell.Y})
			}
		}
		return solution.Presses, err
	})
	if err != nil {
		return Solution{}, err
	}
	if whole.Solvable {
		whole.Presses = presses
	}
	return whole, nil
}
