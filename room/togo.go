package room

import (
	"math/bits"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// A board's solutions differ by quiet patterns, which are sets of presses that together change nothing. So the
// solver's one solution of a round's start board, which travels in the opening, gives any racer's presses to go:
// add their presses to it, and take the shortest form.

// maxWeighedPatterns bounds the work of one press to 4,096 combinations.
const maxWeighedPatterns = 12

// smallSet is a set of cells of a playlist's board.
type smallSet [protocol.MaxPlaylistSide * protocol.MaxPlaylistSide / 64]uint64

func (s *smallSet) flip(x, y int) {
	bit := y*protocol.MaxPlaylistSide + x
	s[bit/64] ^= 1 << (bit % 64)
}

func (s *smallSet) xor(other *smallSet) {
	for i := range s {
		s[i] ^= other[i]
	}
}

func (s *smallSet) size() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// first is the lowest bit of a set that is not empty.
func (s *smallSet) first() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	return i*64 + bits.TrailingZeros64(s[i])
}

// quietPatterns is a basis of a circuit's. Those of a single press that does nothing are kept apart, as a mask.
type quietPatterns struct {
	basis   []smallSet
	useless smallSet
}

func findQuietPatterns(circuit board.Circuit, width, height int) *quietPatterns {
	type effect struct{ lights, presses smallSet }
	quiet, pivots := new(quietPatterns), map[int]effect{}
	for i := range width * height {
		var next effect
		next.presses.flip(i%width, i/width)
		pressed := board.New(width, height)
		circuit.Press(pressed, i%width, i/width)
		for j := range width * height {
			if pressed.Lit(j%width, j/width) {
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
		case pressed.Dark():
			quiet.useless.xor(&next.presses)
		case next.lights.size() == 0:
			quiet.basis = append(quiet.basis, next.presses)
		default:
			pivots[next.lights.first()] = next
		}
	}
	return quiet
}

func (q *quietPatterns) exact() bool { return len(q.basis) <= maxWeighedPatterns }

// shortest is the size of the solution's shortest form, or an upper bound unless the patterns are exact.
func (q *quietPatterns) shortest(solution smallSet) int {
	for i := range solution {
		solution[i] &^= q.useless[i]
	}
	weighed, least := min(len(q.basis), maxWeighedPatterns), solution.size()
	for _, pattern := range q.basis[weighed:] {
		if pattern.xor(&solution); pattern.size() < least {
			solution, least = pattern, pattern.size()
		}
	}
	// In the order of a Gray code, each combination is one pattern away from the last.
	for step := uint(1); step < 1<<weighed; step++ {
		solution.xor(&q.basis[bits.TrailingZeros(step)])
		least = min(least, solution.size())
	}
	return least
}
