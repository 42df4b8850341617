package board

import (
	"context"
	"math/rand/v2"
	"slices"
)

// guessTrials is how many information sets Solve tries.
const guessTrials = 16

// dice draws from a fixed algorithm, so that a seed means the same on every platform and release.
type dice struct{ source *rand.PCG }

func newDice(seed uint64) dice { return dice{rand.NewPCG(seed, 0x6c69676874736f75)} }

// below returns a number from 0 to n-1.
func (d dice) below(n int) int { return int((d.source.Uint64() >> 32) * uint64(n) >> 32) }

// shuffled returns the position of every cell, in random order.
func (d dice) shuffled(b *Board) []int32 {
	positions := make([]int32, b.width*b.height)
	for i := range positions {
		j := d.below(i + 1)
		positions[i] = positions[j]
		positions[j] = int32(b.position(i%b.width, i/b.width))
	}
	return positions
}

// A guesser looks for short solutions where there are too many to count.
//
// An information set is nullity cells with independent covers. Exactly one solution presses none of
// them, and a short solution is likely to be that one, above all if the cells lie where the board is dark.
type guesser struct {
	*system
	dice   dice
	chosen *echelon // the information set: cover → whether the known solution presses the cell
}

func newGuesser(s *system) *guesser {
	return &guesser{system: s, dice: newDice(0), chosen: newEchelon(s.coverWords, 1)}
}

func (g *guesser) complete() bool { return g.chosen.rank == g.nullity() }

func (g *guesser) choose(position int, presses vector) {
	copy(g.chosen.key, g.cover(position))
	g.chosen.tag[0] = presses.bit(position)
	g.chosen.insert()
}

// improve returns a solution of b that is no longer than presses. It stops early if ctx ends.
func (g *guesser) improve(ctx context.Context, b *Board, presses vector, trials int) vector {
	best, weight := slices.Clone(presses), presses.weight()
	other, choice := g.newSet(), make(vector, g.coverWords)
	try := func() bool {
		g.shift(other, best, choice)
		w := other.weight()
		if w >= weight {
			return false
		}
		best, other, weight = other, best, w
		return true
	}
	calm := g.calm(b)
	for range trials {
		if ctx.Err() != nil {
			return best
		}
		g.chooseSet(calm, best)
		g.chosen.backSubstitute(choice)
		try()
	}
	for improved := true; improved && ctx.Err() == nil; {
		improved = false
		for i := range g.nullity() {
			clear(choice)
			choice.flip(i)
			improved = try() || improved
		}
	}
	return best
}

// chooseSet picks an information set: from the calm cells, then from any, and to finish for
// certain from the seed, which fixes a solution.
func (g *guesser) chooseSet(calm []int32, presses vector) {
	g.chosen.reset()
	b, patience := g.dark, 8*g.nullity()
	for i := 0; i < min(patience, len(calm)) && !g.complete(); i++ {
		g.choose(int(calm[g.dice.below(len(calm))]), presses)
	}
	for i := 0; i < patience && !g.complete(); i++ {
		g.choose(b.position(g.dice.below(b.width), g.dice.below(b.height)), presses)
	}
	for i := 0; !g.complete(); i++ {
		g.choose(b.position(i%b.width, i/b.width), presses)
	}
}

// calm lists the cells whose press would put out no light, ignoring wrapped edges and the seams
// between words: it only steers the guesses.
func (g *guesser) calm(b *Board) []int32 {
	calm := g.newSet()
	for i, word := range b.words {
		near := word | word<<1 | word>>1
		if i >= b.stride {
			near |= b.words[i-b.stride]
		}
		if i+b.stride < len(b.words) {
			near |= b.words[i+b.stride]
		}
		calm[i] = ^near
		if (i+1)%b.stride == 0 {
			calm[i] &= lowBits((b.width-1)%wordBits + 1)
		}
	}
	positions := make([]int32, 0, calm.weight())
	for position := range calm.ones() {
		positions = append(positions, int32(position))
	}
	return positions
}

// proves reports whether it can show that no solution is shorter than presses. Every other solution
// presses a cell of each information set that this one avoids, so it looks for as many such sets,
// disjoint, as there are presses.
func (g *guesser) proves(ctx context.Context, presses vector) bool {
	needed := presses.weight()
	if needed <= 1 {
		// Only a dark board has a shorter solution, and no single press is quiet.
		return true
	}
	if needed*(g.nullity()+1) > g.area() {
		return false
	}
	g.chosen.reset()
	for _, position := range g.dice.shuffled(g.dark) {
		if presses.has(int(position)) {
			continue
		}
		g.choose(int(position), presses)
		if !g.complete() {
			continue
		}
		needed--
		if needed == 0 || ctx.Err() != nil {
			break
		}
		g.chosen.reset()
	}
	return needed == 0
}
