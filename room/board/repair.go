package board

import (
	"context"
	"slices"
)

const repairTrials = 16

// Repair returns a few lights whose toggling leaves b solvable and not dark: the fewest possible
// if one or two will do, and none if b is so already.
func Repair(ctx context.Context, rule Rule, b *Board) ([]Cell, error) {
	return Circuit{Rule: rule}.Repair(ctx, b)
}

// Repair is [Repair]. It lights no hole. With districts, it repairs each that cannot be solved.
func (c Circuit) Repair(ctx context.Context, b *Board) ([]Cell, error) {
	s, err := systemFor(ctx, c, b)
	if err != nil {
		return nil, err
	}
	if c.District == 0 {
		return s.checks().repair(ctx, b)
	}
	return c.eachDistrict(ctx, b, func(corner Cell, part *Board) ([]Cell, error) {
		if part.Dark() && (!b.Dark() || corner != Cell{}) {
			return nil, nil
		}
		return s.repair(ctx, part)
	})
}

func (s *system) repair(ctx context.Context, b *Board) ([]Cell, error) {
	syndrome := s.syndrome(b.words)
	if syndrome.weight() == 0 && !b.Dark() {
		return nil, nil
	}
	toggles := s.smallRepair(b, syndrome)
	if toggles == nil {
		toggles = s.largeRepair(ctx, b, syndrome)
	}
	return b.cells(toggles), ctx.Err()
}

// smallRepair looks for one cell, then two, whose covers add up to the syndrome.
func (s *system) smallRepair(b *Board, syndrome vector) vector {
	toggles, withCover, sum := s.newSet(), map[string][]int{}, make(vector, s.coverWords)
	var pair vector
	var own, rest []byte
	for y := range b.height {
		for x := range b.width {
			position := b.position(x, y)
			copy(sum, syndrome)
			sum.add(s.cover(position))
			if sum.weight() == 0 && (b.count != 1 || !b.Lit(x, y)) {
				toggles.flip(position)
				return toggles
			}
			if pair != nil {
				continue
			}
			own, rest = s.cover(position).appendBytes(own[:0]), sum.appendBytes(rest[:0])
			for _, partner := range withCover[string(rest)] {
				if b.count != 2 || !b.Lit(x, y) || !b.words.has(partner) {
					pair = s.newSet()
					pair.flip(position)
					pair.flip(partner)
					break
				}
			}
			// At most one partner would darken the board, so two are enough to remember.
			if len(withCover[string(own)]) < 2 {
				withCover[string(own)] = append(withCover[string(own)], position)
			}
		}
	}
	return pair
}

// largeRepair writes the syndrome as a sum of the covers of random cells, and keeps the shortest sum.
func (s *system) largeRepair(ctx context.Context, b *Board, syndrome vector) vector {
	// Trading every light for those of one press always works.
	single := s.dark.Clone()
	for i := 0; i < s.area() && single.Dark(); i++ {
		s.circuit.Press(single, i%b.width, i/b.width)
	}
	best := single.words
	best.add(b.words)

	d, sums := newDice(0), newEchelon(s.coverWords, s.coverWords+1)
	for trial := 0; trial < repairTrials && ctx.Err() == nil; trial++ {
		sums.reset()
		var chosen []int
		for _, position := range d.shuffled(b) {
			if len(chosen) == s.nullity() {
				break
			}
			copy(sums.key, s.cover(int(position)))
			clear(sums.tag)
			sums.tag.flip(len(chosen))
			if sums.insert() {
				chosen = append(chosen, int(position))
			}
		}
		copy(sums.key, syndrome)
		clear(sums.tag)
		sums.reduce()
		toggles := s.newSet()
		for i := range sums.tag.ones() {
			toggles.flip(chosen[i])
		}
		if toggles.weight() < best.weight() && !slices.Equal(toggles, b.words) {
			best = toggles
		}
	}
	return best
}
