package board

import (
	"context"
	"slices"
)

const repairTrials = 16

// Repair returns a few lights whose toggling leaves b solvable and not dark: the fewest possible
// if one or two will do, and none if b is so already.
func Repair(ctx context.Context, rule Rule, b *Board) ([]Cell, error) {
	s, err := systemFor(ctx, rule, b)
	if err != nil {
		return nil, err
	}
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
	type key [2 * MaxSide / wordBits]uint64
	toggles, withCover := s.newSet(), map[key][]int{}
	var pair vector
	for y := range b.height {
		for x := range b.width {
			position := b.position(x, y)
			var own, rest key
			copy(own[:], s.cover(position))
			copy(rest[:], syndrome)
			vector(rest[:]).add(own[:])
			if rest == (key{}) && (b.count != 1 || !b.Lit(x, y)) {
				toggles.flip(position)
				return toggles
			}
			if pair != nil {
				continue
			}
			for _, partner := range withCover[rest] {
				if b.count != 2 || !b.Lit(x, y) || !b.words.has(partner) {
					pair = s.newSet()
					pair.flip(position)
					pair.flip(partner)
					break
				}
			}
			// At most one partner would darken the board, so two are enough to remember.
			if len(withCover[own]) < 2 {
				withCover[own] = append(withCover[own], position)
			}
		}
	}
	return pair
}

// largeRepair writes the syndrome as a sum of the covers of random cells, and keeps the shortest sum.
func (s *system) largeRepair(ctx context.Context, b *Board, syndrome vector) vector {
	// Trading every light for those of one press always works.
	corner := s.dark.Clone()
	corner.Press(s.rule, 0, 0)
	best := corner.words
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
