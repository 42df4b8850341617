package room

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"
)

// cell packs a position on a board of up to 256 a side.
type cell uint16

func cellAt(x, y int) cell { return cell(y<<8 | x) }

func (c cell) xy() (x, y int) { return int(c & 0xff), int(c >> 8) }

// cellSet is a bitmap in memory and a list in a snapshot, where most are sparse.
type cellSet []uint64

func (s *cellSet) flip(c cell) {
	word := int(c / 64)
	if missing := word + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[word] ^= 1 << (c % 64)
	for last := len(*s) - 1; last >= 0 && (*s)[last] == 0; last-- {
		*s = (*s)[:last]
	}
}

func (s cellSet) has(c cell) bool { return int(c/64) < len(s) && s[c/64]>>(c%64)&1 == 1 }

func (s *cellSet) add(c cell) {
	if !s.has(c) {
		s.flip(c)
	}
}

func (s cellSet) cells() []cell {
	var list []cell
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, cell(i*64+bits.TrailingZeros64(word)))
		}
	}
	return list
}

func (s cellSet) MarshalJSON() ([]byte, error) { return json.Marshal(s.cells()) }

func (s *cellSet) UnmarshalJSON(data []byte) error {
	var list []cell
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, c := range list {
		s.flip(c)
	}
	return nil
}

// timeline is a round's presses, each as ms since the start, seat and cell, in 8 little-endian bytes.
type timeline []byte

const timelineStep = 8

func (t timeline) length() int { return len(t) / timelineStep }

func (t timeline) add(ms int64, seat int, at cell) timeline {
	t = binary.LittleEndian.AppendUint32(t, uint32(min(ms, math.MaxInt32)))
	t = binary.LittleEndian.AppendUint16(t, uint16(seat))
	return binary.LittleEndian.AppendUint16(t, uint16(at))
}

// list gives [ms, seat, x, y] for up to limit presses from an index on.
func (t timeline) list(from, limit int) [][4]int {
	end := min(t.length(), from+limit)
	presses := make([][4]int, 0, max(0, end-from))
	for i := from; i < end; i++ {
		step := t[i*timelineStep:]
		x, y := cell(binary.LittleEndian.Uint16(step[6:])).xy()
		presses = append(presses, [4]int{int(binary.LittleEndian.Uint32(step)), int(binary.LittleEndian.Uint16(step[4:])), x, y})
	}
	return presses
}
