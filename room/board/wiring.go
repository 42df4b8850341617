package board

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
)

const (
	// Wired is the name under which a [Wiring] stands in for a rule. It is no [Rule], since it needs data.
	Wired = "wired"
	// MaxWiredSide is the greatest width and the greatest height of a [Wiring].
	MaxWiredSide = 32
)

// A pattern is a set of cells in a 3×3 neighbourhood, with bit 3·(dy+1) + (dx+1) for the cell at (dx, dy).
type pattern uint16

const (
	patternBits = 9

	centreBit   pattern = 0b000_010_000
	fullPattern pattern = 0b111_111_111
)

func offsetOf(bit int) (dx, dy int) { return bit%3 - 1, bit/3 - 1 }

func (p pattern) lowest() int { return bits.TrailingZeros16(uint16(p)) }

// within drops the cells that lie off a board, for a pattern centred on (x, y).
func (p pattern) within(width, height, x, y int) pattern {
	if x == 0 {
		p &^= 0b001_001_001
	}
	if x == width-1 {
		p &^= 0b100_100_100
	}
	if y == 0 {
		p &^= 0b000_000_111
	}
	if y == height-1 {
		p &^= 0b111_000_000
	}
	return p
}

func (b *Board) togglePattern(p pattern, x, y int) {
	for p = p.within(b.width, b.height, x, y); p != 0; p &= p - 1 {
		dx, dy := offsetOf(p.lowest())
		b.Toggle(x+dx, y+dy)
	}
}

// A Wiring gives each cell its own pattern: the lights in its 3×3 neighbourhood that its press toggles.
// A cell that toggles nothing and that nothing toggles is a hole. A Wiring never changes.
type Wiring struct {
	width, height int
	patterns      []pattern
}

// NewWiring takes a number from 0 to 511 for each cell, row by row. Bit 3·(dy+1) + (dx+1) says that a press
// toggles the light at (x+dx, y+dy). Bits that point off the board are ignored.
func NewWiring(width, height int, patterns []int) (*Wiring, error) {
	if err := checkWiredSize(width, height); err != nil {
		return nil, err
	}
	if len(patterns) != width*height {
		return nil, fmt.Errorf("a %d×%d board needs %d numbers, not %d", width, height, width*height, len(patterns))
	}
	w := &Wiring{width, height, make([]pattern, len(patterns))}
	for i, p := range patterns {
		if p < 0 || p > int(fullPattern) {
			return nil, fmt.Errorf("row %d, column %d: %d is not from 0 to %d", i/width+1, i%width+1, p, fullPattern)
		}
		w.patterns[i] = pattern(p)
	}
	return w, nil
}

func checkWiredSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxWiredSide {
		return fmt.Errorf("a wired board is from 1 to %d a side, not %d×%d", MaxWiredSide, width, height)
	}
	return nil
}

func uniformWiring(p pattern, width, height int) *Wiring {
	return &Wiring{width, height, slices.Repeat([]pattern{p}, width*height)}
}

// Patterns returns the numbers that [NewWiring] takes, or nil for a nil wiring.
func (w *Wiring) Patterns() []int {
	if w == nil {
		return nil
	}
	patterns := make([]int, len(w.patterns))
	for i, p := range w.patterns {
		patterns[i] = int(p)
	}
	return patterns
}

// Hole reports whether the cell at (x, y), which must be on the board, is a hole. A nil wiring has none.
func (w *Wiring) Hole(x, y int) bool { return w != nil && w.targets(x, y) == 0 && w.sources(x, y) == 0 }

// targets are the lights that a cell's press toggles.
func (w *Wiring) targets(x, y int) pattern {
	return w.patterns[y*w.width+x].within(w.width, w.height, x, y)
}

// sources are the cells whose presses toggle a light.
func (w *Wiring) sources(x, y int) (found pattern) {
	for near := fullPattern.within(w.width, w.height, x, y); near != 0; near &= near - 1 {
		bit := near.lowest()
		dx, dy := offsetOf(bit)
		found |= w.patterns[(y+dy)*w.width+x+dx] >> (patternBits - 1 - bit) & 1 << bit
	}
	return found
}

// transposed swaps presses and lights.
func (w *Wiring) transposed() *Wiring {
	swapped := uniformWiring(0, w.width, w.height)
	for i := range swapped.patterns {
		swapped.patterns[i] = w.sources(i%w.width, i/w.width)
	}
	return swapped
}

type wiringJSON struct {
	Width    int   `json:"width"`
	Height   int   `json:"height"`
	Patterns []int `json:"patterns"`
}

// MarshalJSON writes an object with width, height and patterns.
func (w *Wiring) MarshalJSON() ([]byte, error) {
	return json.Marshal(wiringJSON{w.width, w.height, w.Patterns()})
}

// UnmarshalJSON reads what [Wiring.MarshalJSON] writes.
func (w *Wiring) UnmarshalJSON(data []byte) error {
	var stored wiringJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	read, err := NewWiring(stored.Width, stored.Height, stored.Patterns)
	if err == nil {
		*w = *read
	}
	return err
}

// GenerateWiring makes a wiring in which a cell toggles itself and up to four neighbours, and under which every
// board has exactly one solution. The same arguments give the same wiring on every platform.
func GenerateWiring(width, height int, seed uint64) (*Wiring, error) {
	if err := checkWiredSize(width, height); err != nil {
		return nil, err
	}
	w, d := uniformWiring(0, width, height), newDice(^seed)
	chosen := newEchelon(wordsFor(width*height), 0)
	for i := range w.patterns {
		// Each pattern must leave its own light as the pivot, which keeps the matrix invertible. One without
		// neighbours always does, so the tries end.
		for try := 0; chosen.rank == i; try++ {
			w.patterns[i] = d.pattern(fullPattern.within(width, height, i%width, i/width), 2+d.below(3)-try/8)
			clear(chosen.key)
			for p := w.patterns[i]; p != 0; p &= p - 1 {
				dx, dy := offsetOf(p.lowest())
				chosen.key.flip(i + dy*width + dx)
			}
			if chosen.reduce() == i {
				chosen.insert()
			}
		}
	}
	return w, nil
}

// pattern picks the centre and some neighbours among those allowed.
func (d dice) pattern(allowed pattern, neighbours int) pattern {
	p := centreBit
	for p != allowed && bits.OnesCount16(uint16(p)) <= neighbours {
		p |= 1 << d.below(patternBits) & allowed
	}
	return p
}
