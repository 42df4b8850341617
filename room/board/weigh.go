package board

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// blockBits sizes the table of one transform, so that it stays in the processor's nearest cache.
const blockBits = 13

// A candidate is a solution, named by the sets of the quiet basis that lead to it from a known one.
type candidate struct {
	choice uint64
	weight int
}

// A group is the cells that share a cover. They enter or leave a solution together.
type group struct {
	cover   uint64
	balance int32 // cells outside the known solution less cells inside it
}

// lightest weighs all 2^nullity solutions, given one, and returns the keep lightest in order.
//
// The Walsh–Hadamard transform of the groups' balances is, at each choice, the area less twice that
// solution's weight. It is taken a block at a time, so that memory does not grow with the nullity.
func (s *system) lightest(ctx context.Context, presses vector, keep int) ([]candidate, error) {
	if s.nullity() == 0 {
		return []candidate{{weight: presses.weight()}}, nil
	}
	groups, area := s.groups(presses), s.area()
	low := min(s.nullity(), blockBits)
	block := make([]int32, 1<<low)
	var best []candidate
	bar := int32(math.MinInt32) // the balance that a solution must beat to be kept
	trim := func() {
		slices.SortFunc(best, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(a.choice, b.choice))
		})
		best = best[:min(keep, len(best))]
	}
	for high := range uint64(1) << (s.nullity() - low) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clear(block)
		for _, g := range groups {
			block[g.cover&lowBits(low)] += g.balance * (1 - 2*int32(parity(g.cover>>low&high)))
		}
		walshHadamard(block)
		for i, balance := range block {
			if balance <= bar {
				continue
			}
			best = append(best, candidate{high<<low | uint64(i), (area - int(balance)) / 2})
			if len(best) == 2*keep {
				trim()
				bar = int32(area - 2*best[keep-1].weight)
			}
		}
	}
	trim()
	return best, nil
}

func (s *system) groups(presses vector) []group {
	// Merging cells pays only when there are many blocks to fill from them.
	merge := s.nullity() > blockBits
	groups, index := make([]group, 0, s.area()), map[uint64]int{}
	for y := range s.dark.height {
		for x := range s.dark.width {
			position := s.dark.position(x, y)
			g := group{s.covers[position], 1 - 2*int32(presses.bit(position))}
			if merge {
				if i, ok := index[g.cover]; ok {
					groups[i].balance += g.balance
					continue
				}
				index[g.cover] = len(groups)
			}
			groups = append(groups, g)
		}
	}
	return groups
}

// walshHadamard transforms a table whose length is a power of two, two levels to a pass.
func walshHadamard(table []int32) {
	span := 1
	if len(table) >= 4 {
		// The first pass has runs of one, for which slicing would cost more than the sums.
		for rest := table; len(rest) >= 4; rest = rest[4:] {
			rest[0], rest[1], rest[2], rest[3] = butterfly(rest[0], rest[1], rest[2], rest[3])
		}
		span = 4
	}
	for ; 4*span <= len(table); span *= 4 {
		for rest := table; len(rest) > 0; rest = rest[4*span:] {
			a, b, c, d := rest[:span], rest[span:][:span], rest[2*span:][:span], rest[3*span:][:span]
			for i := range a {
				a[i], b[i], c[i], d[i] = butterfly(a[i], b[i], c[i], d[i])
			}
		}
	}
	if span < len(table) {
		a, b := table[:span], table[span:][:span]
		for i := range a {
			a[i], b[i] = a[i]+b[i], a[i]-b[i]
		}
	}
}

func butterfly(a, b, c, d int32) (int32, int32, int32, int32) {
	a, b, c, d = a+b, a-b, c+d, c-d
	return a + c, b + d, a - c, b - d
}
