package oldroom

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"
)

// Cell packs a position on a board of up to 256 a side.
type Cell uint16

func cellAt(x, y int) Cell { return Cell(y<<8 | x) }

// XY unpacks the position.
func (c Cell) XY() (x, y int) { return int(c & 0xff), int(c >> 8) }

// CellSet is a bitmap in memory and a list in a snapshot, where most are sparse.
type CellSet []uint64

func (s *CellSet) flip(c Cell) {
	word := int(c / 64)
	if missing := word + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[word] ^= 1 << (c % 64)
	for last := len(*s) - 1; last >= 0 && (*s)[last] == 0; last-- {
		*s = (*s)[:last]
	}
}

func (s CellSet) has(c Cell) bool { return int(c/64) < len(s) && s[c/64]>>(c%64)&1 == 1 }

func (s *CellSet) add(c Cell) {
	if !s.has(c) {
		s.flip(c)
	}
}

// Cells lists the set in reading order.
func (s CellSet) Cells() []Cell {
	var list []Cell
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, Cell(i*64+bits.TrailingZeros64(word)))
		}
	}
	return list
}

// MarshalJSON writes the list.
func (s CellSet) MarshalJSON() ([]byte, error) { return json.Marshal(s.Cells()) }

// UnmarshalJSON reads the list.
func (s *CellSet) UnmarshalJSON(data []byte) error {
	var list []Cell
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, c := range list {
		s.flip(c)
	}
	return nil
}

// Timeline is a round's presses, each as ms since the start, seat and cell, in 8 little-endian bytes.
type Timeline []byte

const timelineStep = 8

func (t Timeline) length() int { return len(t) / timelineStep }

func (t Timeline) add(ms int64, seat int, at Cell) Timeline {
	t = binary.LittleEndian.AppendUint32(t, uint32(min(ms, math.MaxInt32)))
	t = binary.LittleEndian.AppendUint16(t, uint16(seat))
	return binary.LittleEndian.AppendUint16(t, uint16(at))
}

// Presses gives [ms, seat, x, y] for each press.
func (t Timeline) Presses() [][4]int {
	presses := make([][4]int, t.length())
	for i := range presses {
		step := t[i*timelineStep:]
		x, y := Cell(binary.LittleEndian.Uint16(step[6:])).XY()
		presses[i] = [4]int{int(binary.LittleEndian.Uint32(step)), int(binary.LittleEndian.Uint16(step[4:])), x, y}
	}
	return presses
}
