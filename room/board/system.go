package board

import "slices"

// A system is the linear algebra of one rule and size, or of one wiring.
//
// Once the presses of the top row (on a torus, the top two) are chosen, every other press is
// forced: a light can then only be put out from the row below it. So the unknowns are just that
// "seed", and the equations say that the "residue", the lights that this chase leaves, is zero.
// That holds for the pattern of Cross. Under any other, or a wiring, a band finds the seed and chases.
//
// A set of presses that changes nothing is "quiet". The quiet sets form a space of dimension
// nullity, and adding each of them to one solution gives all the solutions.
type system struct {
	circuit  Circuit // without districts
	shape    Shape   // zero under a wiring
	band     *band
	dark     *Board // the layout of every vector of cells
	seedRows int
	residues *echelon // residue → the seed that leaves it on a dark board

	quiet      []vector // the seeds of a basis of the quiet sets, or with a band the whole sets
	coverWords int
	covers     vector // for each position, which of the basis's sets hold it
}

// newSystem returns the system of a board, or the one that its districts share.
func newSystem(c Circuit, width, height int) (*system, error) {
	if err := c.Check(width, height); err != nil {
		return nil, err
	}
	if c.District != 0 {
		c, width, height = Circuit{Rule: c.Rule}, c.District, c.District
	}
	shape := c.Rule.shape()
	switch {
	case c.Wiring != nil:
		return newWiredSystem(c, c.Wiring, false), nil
	case !shape.ToCorner && shape.Pattern != crossPattern:
		return newWiredSystem(c, uniformWiring(pattern(shape.Pattern), width, height), false), nil
	}
	s := &system{circuit: c, shape: shape, dark: New(width, height), seedRows: 1}
	if shape.ToCorner {
		return s, nil
	}
	if shape.Wraps {
		s.seedRows = 2
	}
	seedWords := s.seedRows * s.dark.stride
	s.residues = newEchelon(seedWords, seedWords)
	presses := s.newSet()
	for y := range s.seedRows {
		for x := range width {
			clear(s.residues.tag)
			s.residues.tag.flip(s.dark.position(x, y))
			copy(presses, s.residues.tag)
			s.chase(presses, s.dark.words)
			s.residue(s.residues.key, presses, s.dark.words)
			if !s.residues.insert() {
				s.quiet = append(s.quiet, slices.Clone(s.residues.tag))
			}
		}
	}
	s.findCovers()
	return s, nil
}

func (s *system) nullity() int   { return len(s.quiet) }
func (s *system) area() int      { return s.dark.width * s.dark.height }
func (s *system) newSet() vector { return make(vector, len(s.dark.words)) }

func (s *system) row(set vector, y int) vector {
	return set[y*s.dark.stride:][:s.dark.stride]
}

// cover says which sets of the quiet basis hold the cell at a position.
func (s *system) cover(position int) vector {
	return s.covers[position*s.coverWords:][:s.coverWords]
}

// leftLit writes to out the lights of one row after the presses in it and in one row beside it.
func (s *system) leftLit(out, lights, presses, beside vector) {
	last, end := len(out)-1, (s.dark.width-1)%wordBits
	var carry uint64
	if s.shape.Wraps {
		carry = presses[last] >> end
	}
	for i, word := range presses[:last] {
		out[i] = lights[i] ^ beside[i] ^ word ^ (word<<1 | carry) ^ (word>>1 | presses[i+1]<<63)
		carry = word >> 63
	}
	word := presses[last]
	out[last] = (lights[last] ^ beside[last] ^ word ^ (word<<1 | carry) ^ word>>1) & lowBits(end+1)
	if s.shape.Wraps {
		out[last] ^= presses[0] & 1 << end
	}
}

func (s *system) above(presses vector, y int) vector {
	if y == 0 {
		return s.row(s.dark.words, 0)
	}
	return s.row(presses, y-1)
}

// chase fills in the presses that the seed at the start of presses forces.
func (s *system) chase(presses, lights vector) {
	above, row := s.above(presses, s.seedRows-1), s.row(presses, s.seedRows-1)
	if !s.shape.Wraps && s.dark.stride == 1 {
		// Most boards are no wider than a word, and then the whole chase runs in registers.
		above, row, mask := above[0], row[0], lowBits(s.dark.width)
		for y, lit := range lights[:len(lights)-1] {
			above, row = row, (lit^above^row^row<<1^row>>1)&mask
			presses[y+1] = row
		}
		return
	}
	for y := s.seedRows; y < s.dark.height; y++ {
		below := s.row(presses, y)
		s.leftLit(below, s.row(lights, y-1), row, above)
		above, row = row, below
	}
}

// residue writes to out what a chase leaves lit: the bottom row, and on a torus the top row.
func (s *system) residue(out, presses, lights vector) {
	bottom := s.dark.height - 1
	s.leftLit(s.row(out, 0), s.row(lights, bottom), s.row(presses, bottom), s.above(presses, bottom))
	if s.shape.Wraps {
		s.row(out, 0).add(s.row(presses, 0))
		s.leftLit(s.row(out, 1), s.row(lights, 0), s.row(presses, 0), s.row(presses, bottom))
		s.row(out, 1).add(s.row(presses, 1))
	}
}

// findCovers chases every set of the quiet basis at once, one to a bit.
func (s *system) findCovers() {
	s.coverWords = wordsFor(s.nullity())
	if s.nullity() == 0 {
		return
	}
	s.covers = make(vector, len(s.dark.words)*wordBits*s.coverWords)
	for i, seed := range s.quiet {
		for position := range seed.ones() {
			s.cover(position).flip(i)
		}
	}
	step := s.coverWords
	length := s.dark.width * step
	row := func(y int) vector { return s.covers[s.dark.position(0, y)*step:][:length] }
	for y := s.seedRows; y < s.dark.height; y++ {
		below, here := row(y), row(y-1)
		copy(below, here)
		below[step:].add(here[:length-step])
		below.add(here[step:])
		if y > 1 {
			below.add(row(y - 2))
		}
		if s.shape.Wraps {
			below.add(here[length-step:])
			below[length-step:].add(here[:step])
		}
	}
}

// solveAny returns some set of presses that clears the lights, or nil if there is none.
func (s *system) solveAny(lights vector) vector {
	if s.band != nil {
		return s.solveBand(lights)
	}
	if s.shape.ToCorner {
		return s.solveRect(lights)
	}
	presses := s.newSet()
	s.chase(presses, lights)
	clear(s.residues.tag)
	s.residue(s.residues.key, presses, lights)
	if s.residues.reduce() >= 0 {
		return nil
	}
	copy(presses, s.residues.tag)
	s.chase(presses, lights)
	return presses
}

// solveRect presses where the 2×2 block that reaches right and down has odd parity.
func (s *system) solveRect(lights vector) vector {
	presses := slices.Clone(lights)
	presses.add(lights[s.dark.stride:])
	for i := range presses {
		presses[i] ^= presses[i] >> 1
		if (i+1)%s.dark.stride != 0 {
			presses[i] ^= presses[i+1] << 63
		}
	}
	return presses
}

// shift writes to out the solution that differs from presses by the chosen sets of the basis.
func (s *system) shift(out, presses, choice vector) {
	if s.nullity() == 0 || s.band != nil {
		copy(out, presses)
		for i := range choice.ones() {
			out.add(s.quiet[i])
		}
		return
	}
	clear(out[:s.seedRows*s.dark.stride])
	for i := range choice.ones() {
		out.add(s.quiet[i])
	}
	s.chase(out, s.dark.words)
	out.add(presses)
}

// syndrome says which sets of the quiet basis hold an odd number of the lights.
// For the checks of a system, it is zero exactly when the lights can be cleared.
func (s *system) syndrome(lights vector) vector {
	odd := make(vector, s.coverWords)
	for position := range lights.ones() {
		odd.add(s.cover(position))
	}
	return odd
}

// lightsOf returns the board that a set of presses clears.
func (s *system) lightsOf(presses vector) *Board {
	b := s.dark.Clone()
	for _, c := range b.cells(presses) {
		s.circuit.Press(b, c.X, c.Y)
	}
	return b
}
