// Package board holds Lights Out boards and what can be known about them: the rules, a solver,
// a generator and a parser for the forms in which people write boards down.
//
// Everything here is deterministic. Functions keep no state between calls and do not change
// the boards they are given, so they are safe for concurrent use.
package board

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// A Cell is a place on a board: X from the left and Y from the top, both from 0.
// Its JSON form is [x,y].
type Cell struct{ X, Y int }

// MarshalJSON writes [x,y].
func (c Cell) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d]", c.X, c.Y), nil
}

// UnmarshalJSON reads [x,y].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return errors.New("a cell is two whole numbers, [x,y]")
	}
	c.X, c.Y = pair[0], pair[1]
	return nil
}

// A Board is a grid of lights. Its JSON form is that of [Board.Rows].
// Any number of goroutines may read a Board while none changes it.
type Board struct {
	width, height int
	stride        int    // words a row
	words         vector // bits past the end of a row stay zero
	count         int
}

// New returns a dark board. It panics unless both sides are from 1 to [MaxSide].
func New(width, height int) *Board {
	if err := checkSize(width, height); err != nil {
		panic("board: " + err.Error())
	}
	stride := wordsFor(width)
	return &Board{width: width, height: height, stride: stride, words: make(vector, stride*height)}
}

// FromRows reads rows of '1' (lit) and '0' (dark), top row first. [Parse] reads looser forms.
func FromRows(rows []string) (*Board, error) {
	if len(rows) == 0 {
		return nil, errors.New("a board needs at least one row")
	}
	if err := checkSize(len(rows[0]), len(rows)); err != nil {
		return nil, err
	}
	b := New(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, mark := range row {
			if mark != '0' && mark != '1' {
				return nil, fmt.Errorf("row %d, column %d: %q is neither 0 nor 1", y+1, x+1, mark)
			}
			if mark == '1' && x < b.width {
				b.Toggle(x, y)
			}
		}
		if len(row) != b.width {
			return nil, fmt.Errorf("row %d has %d cells, but row 1 has %d", y+1, len(row), b.width)
		}
	}
	return b, nil
}

// Width is the number of columns.
func (b *Board) Width() int { return b.width }

// Height is the number of rows.
func (b *Board) Height() int { return b.height }

// Count is the number of lit cells.
func (b *Board) Count() int { return b.count }

// Dark reports whether every light is off.
func (b *Board) Dark() bool { return b.count == 0 }

// Contains reports whether (x, y) is on the board.
func (b *Board) Contains(x, y int) bool {
	return x >= 0 && x < b.width && y >= 0 && y < b.height
}

// Lit reports whether the light at (x, y) is on. Off the board, it is not.
func (b *Board) Lit(x, y int) bool {
	return b.Contains(x, y) && b.words.has(b.position(x, y))
}

// Toggle flips the one light at (x, y), which must be on the board.
func (b *Board) Toggle(x, y int) {
	b.mustContain(x, y)
	b.toggleWord(y*b.stride+x/wordBits, 1<<(x%wordBits))
}

// Clone returns an independent copy.
func (b *Board) Clone() *Board {
	clone := *b
	clone.words = slices.Clone(b.words)
	return &clone
}

// Equal reports whether both boards have the same size and lights. Nil equals only nil.
func (b *Board) Equal(other *Board) bool {
	if b == nil || other == nil {
		return b == other
	}
	return b.width == other.width && slices.Equal(b.words, other.words)
}

// Rows returns a string of '1' (lit) and '0' (dark) for each row, top row first.
func (b *Board) Rows() []string {
	text := make([]byte, 0, b.width*b.height)
	for y := range b.height {
		text = b.appendRow(text, y)
	}
	all, rows := string(text), make([]string, b.height)
	for y := range rows {
		rows[y] = all[y*b.width : (y+1)*b.width]
	}
	return rows
}

// MarshalJSON writes the rows as an array of strings.
func (b *Board) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, (b.width+3)*b.height+2), '[')
	for y := range b.height {
		if y > 0 {
			text = append(text, ',')
		}
		text = append(b.appendRow(append(text, '"'), y), '"')
	}
	return append(text, ']'), nil
}

// UnmarshalJSON reads an array of strings as [FromRows] does.
func (b *Board) UnmarshalJSON(data []byte) error {
	var rows []string
	if err := json.Unmarshal(data, &rows); err != nil {
		return errors.New(`a board is an array of strings of 0 and 1, such as ["110","100"]`)
	}
	read, err := FromRows(rows)
	if err != nil {
		return err
	}
	*b = *read
	return nil
}

func (b *Board) appendRow(text []byte, y int) []byte {
	row := b.words[y*b.stride:]
	for x := range b.width {
		text = append(text, '0'+byte(row.bit(x)))
	}
	return text
}

func (b *Board) toggleWord(i int, mask uint64) {
	b.count += bits.OnesCount64(mask) - 2*bits.OnesCount64(b.words[i]&mask)
	b.words[i] ^= mask
}

func (b *Board) mustContain(x, y int) {
	if !b.Contains(x, y) {
		panic(fmt.Sprintf("board: (%d, %d) is outside %d×%d", x, y, b.width, b.height))
	}
}

// position is the index of a cell's bit in words, and in every vector laid out like it.
func (b *Board) position(x, y int) int { return y*b.stride*wordBits + x }

// cells lists the members of a vector laid out like words, in reading order.
func (b *Board) cells(set vector) []Cell {
	cells := make([]Cell, 0, set.weight())
	for y := range b.height {
		for i, word := range set[y*b.stride:][:b.stride] {
			for ; word != 0; word &= word - 1 {
				cells = append(cells, Cell{i*wordBits + bits.TrailingZeros64(word), y})
			}
		}
	}
	return cells
}
