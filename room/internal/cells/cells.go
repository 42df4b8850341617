// Package cells holds compact forms of a position on a board, of a set of those, and of a round's presses.
package cells

import (
	"encoding/json"
	"math/bits"
)

// Cell packs a position on a board of up to 256 a side.
type Cell uint16

// At gives the cell in column x and row y.
func At(x, y int) Cell { return Cell(y<<8 | x) }

// XY gives the cell's column and row.
func (c Cell) XY() (x, y int) { return int(c & 0xff), int(c >> 8) }

// Set is a bitmap in memory and a list in a snapshot, where most are sparse.
type Set []uint64

// Flip adds the cell if it is missing, and otherwise removes it.
func (s *Set) Flip(c Cell) {
	word := int(c / 64)
	if missing := word + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[word] ^= 1 << (c % 64)
	for last := len(*s) - 1; last >= 0 && (*s)[last] == 0; last-- {
		*s = (*s)[:last]
	}
}

// Has reports whether the cell is in the set.
func (s Set) Has(c Cell) bool { return int(c/64) < len(s) && s[c/64]>>(c%64)&1 == 1 }

// Add puts the cell into the set.
func (s *Set) Add(c Cell) {
	if !s.Has(c) {
		s.Flip(c)
	}
}

// List gives the cells, row by row.
func (s Set) List() []Cell {
	var list []Cell
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, Cell(i*64+bits.TrailingZeros64(word)))
		}
	}
	return list
}

// MarshalJSON writes the list.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(s.List()) }

// UnmarshalJSON reads the list.
func (s *Set) UnmarshalJSON(data []byte) error {
	var list []Cell
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, c := range list {
		s.Flip(c)
	}
	return nil
}
