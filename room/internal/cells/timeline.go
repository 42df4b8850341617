package cells

import (
	"encoding/binary"
	"math"
)

// Timeline is a list of presses, each as ms since the start, seat and cell, in 8 little-endian bytes. It is only ever
// appended to, so copies of a room can share what it holds.
type Timeline []byte

const stepBytes = 8

// Len counts the presses.
func (t Timeline) Len() int { return len(t) / stepBytes }

// Add gives the timeline with one more press.
func (t Timeline) Add(ms int64, seat int, at Cell) Timeline {
	t = binary.LittleEndian.AppendUint32(t, uint32(min(ms, math.MaxInt32)))
	t = binary.LittleEndian.AppendUint16(t, uint16(seat))
	return binary.LittleEndian.AppendUint16(t, uint16(at))
}

// List gives [ms, seat, x, y] for up to limit presses from an index on.
func (t Timeline) List(from, limit int) [][4]int {
	end := min(t.Len(), from+limit)
	presses := make([][4]int, 0, max(0, end-from))
	for i := from; i < end; i++ {
		step := t[i*stepBytes:]
		x, y := Cell(binary.LittleEndian.Uint16(step[6:])).XY()
		presses = append(presses, [4]int{int(binary.LittleEndian.Uint32(step)), int(binary.LittleEndian.Uint16(step[4:])), x, y})
	}
	return presses
}
