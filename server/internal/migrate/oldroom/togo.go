package oldroom

import "math/bits"

const (
	maxEventSide = 16
	// maxTriedPatterns bounds the work of one press to 4,096 combinations.
	maxTriedPatterns = 12
)

// SmallSet is a set of cells of an event's board, with bit 16·y + x for the cell at (x, y).
type SmallSet [maxEventSide * maxEventSide / 64]uint64

func (s *SmallSet) flip(x, y int) {
	bit := y*maxEventSide + x
	s[bit/64] ^= 1 << (bit % 64)
}

// Rows gives the set as the rows of a board of that size.
func (s *SmallSet) Rows(width, height int) []string {
	b := newBoard(width, height)
	for i := range b.lights {
		bit := i/width*maxEventSide + i%width
		b.lights[i] = s[bit/64]>>(bit%64)&1 == 1
	}
	return b.rows()
}

func (s *SmallSet) xor(other *SmallSet) {
	for i := range s {
		s[i] ^= other[i]
	}
}

func (s *SmallSet) size() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// first is the lowest bit of a set that is not empty.
func (s *SmallSet) first() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	return i*64 + bits.TrailingZeros64(s[i])
}

// quietPatterns is a basis of the sets of presses that together change nothing. Single presses that do nothing are
// kept apart, as a mask.
type quietPatterns struct {
	basis   []SmallSet
	useless SmallSet
}

func (r event) quietPatterns() *quietPatterns {
	if r.quiet != nil {
		return r.quiet
	}
	r.quiet = new(quietPatterns)
	type effect struct{ lights, presses SmallSet }
	width, height, pivots := r.Config.Width, r.Config.Height, map[int]effect{}
	for i := range width * height {
		var next effect
		next.presses.flip(i%width, i/width)
		pressed := newBoard(width, height)
		r.toggleLights(pressed, cellAt(i%width, i/width))
		for j, lit := range pressed.lights {
			if lit {
				next.lights.flip(j%width, j/width)
			}
		}
		for next.lights.size() > 0 {
			pivot, taken := pivots[next.lights.first()]
			if !taken {
				break
			}
			next.lights.xor(&pivot.lights)
			next.presses.xor(&pivot.presses)
		}
		switch {
		case pressed.dark():
			r.quiet.useless.xor(&next.presses)
		case next.lights.size() == 0:
			r.quiet.basis = append(r.quiet.basis, next.presses)
		default:
			pivots[next.lights.first()] = next
		}
	}
	return r.quiet
}

// shortest is the size of the solution's shortest form, or an upper bound if there are too many patterns to try.
func (q *quietPatterns) shortest(solution SmallSet) int {
	for i := range solution {
		solution[i] &^= q.useless[i]
	}
	tried, least := min(len(q.basis), maxTriedPatterns), solution.size()
	for _, pattern := range q.basis[tried:] {
		pattern.xor(&solution)
		if pattern.size() < least {
			solution, least = pattern, pattern.size()
		}
	}
	// In the order of a Gray code, each combination is one pattern away from the last.
	for step := uint(1); step < 1<<tried; step++ {
		solution.xor(&q.basis[bits.TrailingZeros(step)])
		least = min(least, solution.size())
	}
	return least
}
