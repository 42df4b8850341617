package board

import "slices"

// A band is the elimination of any wiring. A light depends only on the presses around it, so the matrix is
// banded, and taking the lights in reading order eliminates most presses with no fill-in.
//
// Of the presses that a light is the first to depend on, it forces one, and the others join the seed. A light that
// forces none joins the residue. What is left is a small dense system from seed to residue, as under Cross.
type band struct {
	layout  *Board
	offsets [patternBits]int // from a cell's index to its neighbours'
	steps   []step           // one for each light
	seed    []int            // cells, by index
	// presses has a word for each cell and residue one for each of its lights, so that 64 chases run at once,
	// one to a bit.
	presses, residue []uint64
}

// A step is one light's equation. Its press forced, if it has one, is the sum of the light and the presses known.
type step struct{ known, forced pattern }

// newBand leaves out the presses that toggle nothing, unless told to keep them.
func newBand(w *Wiring, layout *Board, keepIdle bool) *band {
	area := len(w.patterns)
	b := &band{layout: layout, steps: make([]step, area), presses: make([]uint64, area)}
	for bit := range b.offsets {
		dx, dy := offsetOf(bit)
		b.offsets[bit] = dy*w.width + dx
	}
	met := make([]bool, area)
	for light := range b.steps {
		sources := w.sources(light%w.width, light/w.width)
		var forced pattern
		for p := sources; p != 0; p &= p - 1 {
			press := light + b.offsets[p.lowest()]
			if met[press] {
				continue
			}
			if forced != 0 {
				b.seed = append(b.seed, light+b.offsets[forced.lowest()])
			}
			met[press], forced = true, p&-p
		}
		b.steps[light] = step{sources &^ forced, forced}
		if forced == 0 {
			b.residue = append(b.residue, 0)
		}
	}
	for press := range met {
		if keepIdle && !met[press] {
			b.seed = append(b.seed, press)
		}
	}
	return b
}

// chase works out the presses and the residue of up to 64 seeds, the first of them on the given lights and the
// others on a dark board.
func (b *band) chase(lights vector, seeds ...vector) {
	for i, press := range b.seed {
		b.presses[press] = 0
		for lane, seed := range seeds {
			b.presses[press] |= seed.bit(i) << lane
		}
	}
	light, residue := 0, b.residue[:0]
	for y := range b.layout.height {
		for x := range b.layout.width {
			sum, step := lights.bit(b.layout.position(x, y)), b.steps[light]
			for p := step.known; p != 0; p &= p - 1 {
				sum ^= b.presses[light+b.offsets[p.lowest()]]
			}
			if step.forced == 0 {
				residue = append(residue, sum)
			} else {
				b.presses[light+b.offsets[step.forced.lowest()]] = sum
			}
			light++
		}
	}
}

func (b *band) readResidue(out vector, lane int) {
	clear(out)
	for i, word := range b.residue {
		out[i/wordBits] |= word >> lane & 1 << (i % wordBits)
	}
}

func (b *band) readPresses(lane int) vector {
	set, width := make(vector, len(b.layout.words)), b.layout.width
	for y := range b.layout.height {
		row := set[y*b.layout.stride:]
		for x, word := range b.presses[y*width:][:width] {
			row[x>>6] |= word >> lane & 1 << (x & 63)
		}
	}
	return set
}

// newWiredSystem is newSystem by way of a band.
func newWiredSystem(c Circuit, w *Wiring, keepIdle bool) *system {
	s := &system{circuit: c, shape: c.Rule.shape(), dark: New(w.width, w.height)}
	s.band = newBand(w, s.dark, keepIdle)
	s.residues = newEchelon(wordsFor(len(s.band.residue)), wordsFor(len(s.band.seed)))
	var units, quiet []vector
	for i := range s.band.seed {
		units = append(units, make(vector, len(s.residues.tag)))
		units[i].flip(i)
	}
	for seeds := range slices.Chunk(units, wordBits) {
		s.band.chase(s.dark.words, seeds...)
		for lane, seed := range seeds {
			s.band.readResidue(s.residues.key, lane)
			copy(s.residues.tag, seed)
			if !s.residues.insert() {
				quiet = append(quiet, slices.Clone(s.residues.tag))
			}
		}
	}
	s.coverWords = wordsFor(len(quiet))
	s.covers = make(vector, len(s.dark.words)*wordBits*s.coverWords)
	for seeds := range slices.Chunk(quiet, wordBits) {
		s.band.chase(s.dark.words, seeds...)
		for cell, word := range s.band.presses {
			s.cover(s.dark.position(cell%w.width, cell/w.width))[len(s.quiet)/wordBits] = word
		}
		for lane := range seeds {
			s.quiet = append(s.quiet, s.band.readPresses(lane))
		}
	}
	return s
}

func (s *system) solveBand(lights vector) vector {
	s.band.chase(lights)
	clear(s.residues.tag)
	s.band.readResidue(s.residues.key, 0)
	if s.residues.reduce() >= 0 {
		return nil
	}
	s.band.chase(lights, s.residues.tag)
	return s.band.readPresses(0)
}

// checks returns the system whose quiet sets are the sets of lights of which every press toggles an even number.
// Only a wiring's matrix can differ from its transpose in that.
func (s *system) checks() *system {
	if s.circuit.Wiring == nil {
		return s
	}
	return newWiredSystem(s.circuit, s.circuit.Wiring.transposed(), true)
}

// idle reports whether the press at a position toggles nothing. No solution here holds such a press.
func (s *system) idle(position int) bool {
	rowBits := s.dark.stride * wordBits
	return s.circuit.Wiring != nil && s.circuit.Wiring.targets(position%rowBits, position/rowBits) == 0
}

// countIdle counts the idle presses, and the holes among them.
func (s *system) countIdle() (idle, holes int) {
	w := s.circuit.Wiring
	for i := 0; w != nil && i < s.area(); i++ {
		if x, y := i%w.width, i/w.width; w.targets(x, y) == 0 {
			idle++
			if w.Hole(x, y) {
				holes++
			}
		}
	}
	return idle, holes
}
