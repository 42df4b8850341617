package main

import (
	"math/bits"
	"slices"

	"github.com/lightsout/lightsout/room/board"
)

// A set has a bit for each cell of a board of at most 64, row by row.
type set uint64

func (s set) has(cell int) bool { return s>>cell&1 == 1 }
func (s set) size() int         { return bits.OnesCount64(uint64(s)) }
func (s set) first() int        { return bits.TrailingZeros64(uint64(s)) }

func (s set) cells() (cells []int) {
	for ; s != 0; s &= s - 1 {
		cells = append(cells, s.first())
	}
	return cells
}

// A field is a board without its lights: a size, and what each press does.
type field struct {
	circuit       board.Circuit
	width, height int
	// open are the cells that are not holes.
	open set
	// toggles has the lights that each cell's press toggles, and reachedBy the presses that toggle each light.
	toggles, reachedBy []set
	// pivots has, for a light, some presses and what they toggle, of which that light is the first.
	pivots [64]struct{ lights, presses set }
	quiet  []set
}

func newField(circuit board.Circuit, width, height int) *field {
	f := &field{circuit: circuit, width: width, height: height, toggles: make([]set, width*height), reachedBy: make([]set, width*height)}
	for press := range f.toggles {
		if circuit.Wiring.Hole(press%width, press/width) {
			continue
		}
		f.open |= 1 << press
		b := board.New(width, height)
		circuit.Press(b, press%width, press/width)
		f.toggles[press] = marked(b.Rows(), '1')
		for _, light := range f.toggles[press].cells() {
			f.reachedBy[light] |= 1 << press
		}
		if lights, presses := f.reduce(f.toggles[press], 1<<press); lights == 0 {
			f.quiet = append(f.quiet, presses)
		} else {
			f.pivots[lights.first()].lights = lights
			f.pivots[lights.first()].presses = presses
		}
	}
	return f
}

// reduce clears lights from the first on, for as long as there is a pivot, and adds what that takes to presses.
func (f *field) reduce(lights, presses set) (left, made set) {
	for lights != 0 && f.pivots[lights.first()].lights != 0 {
		pivot := f.pivots[lights.first()]
		lights ^= pivot.lights
		presses ^= pivot.presses
	}
	return lights, presses
}

// shortestSolutions is empty if the lights cannot be cleared.
func (f *field) shortestSolutions(lights set) []set {
	left, presses := f.reduce(lights, 0)
	if left != 0 {
		return nil
	}
	all, par := []set{presses}, presses.size()
	for _, quiet := range f.quiet {
		for _, solution := range all {
			all = append(all, solution^quiet)
			par = min(par, (solution ^ quiet).size())
		}
	}
	return slices.DeleteFunc(all, func(solution set) bool { return solution.size() > par })
}

func (f *field) toggledBy(presses set) (lights set) {
	for ; presses != 0; presses &= presses - 1 {
		lights ^= f.toggles[presses.first()]
	}
	return lights
}

// rim is the cells along the four edges.
func (f *field) rim() (rim set) {
	for cell := range f.toggles {
		if x, y := cell%f.width, cell/f.width; x == 0 || y == 0 || x == f.width-1 || y == f.height-1 {
			rim |= 1 << cell
		}
	}
	return rim
}

// A turn mirrors or rotates a field.
type turn int

const (
	leftRight turn = 1 << iota
	topBottom
	// transpose is for square fields only.
	transpose

	halfTurn    = leftRight | topBottom
	quarterTurn = leftRight | transpose
)

// turns lists every way to lay the field onto itself.
func (f *field) turns() []turn {
	all := []turn{0, leftRight, topBottom, halfTurn, transpose, quarterTurn, topBottom | transpose, halfTurn | transpose}
	if f.width != f.height {
		return all[:4]
	}
	return all
}

func (f *field) turned(s set, t turn) (image set) {
	for ; s != 0; s &= s - 1 {
		x, y := s.first()%f.width, s.first()/f.width
		if t&leftRight != 0 {
			x = f.width - 1 - x
		}
		if t&topBottom != 0 {
			y = f.height - 1 - y
		}
		if t&transpose != 0 {
			x, y = y, x
		}
		image |= 1 << (y*f.width + x)
	}
	return image
}

func (f *field) rows(lights set) []string {
	b := board.New(f.width, f.height)
	for _, cell := range lights.cells() {
		b.Toggle(cell%f.width, cell/f.width)
	}
	return b.Rows()
}

// marked is the cells of a drawing that have a mark.
func marked(rows []string, mark rune) (s set) {
	for y, row := range rows {
		for x, each := range row {
			if each == mark {
				s |= 1 << (y*len(row) + x)
			}
		}
	}
	return s
}
