package board

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// blockBits sizes the table of one transform, so that it stays in the processor's nearest cache.
const blockBits = 12

// A candidate is a solution, named by the sets of the quiet basis that lead to it from a known one.
type candidate struct {
	choice uint64
	weight int
}

// A group is the cells that share a cover. They enter or leave a solution together.
type group struct {
	cover   uint32
	balance int32 // cells outside the known solution less cells inside it
}

// A ranking finds the solutions with the fewest presses, among all that the quiet patterns allow.
//
// The Walsh–Hadamard transform of the groups' balances is, at each choice, the area less twice that solution's
// weight. The ranking decides the choice's high bits one at a time, and transforms a block for the rest. Once a bit is
// decided, groups that differ only in it merge, and may cancel. No choice beats the sum of what is left of their
// balances, so most blocks are never reached when some solution is short.
type ranking struct {
	area, keep int
	best       []candidate
	bar        int32 // the balance that a solution must beat to be kept

	decisions []decision
	groups    []group // after the last decision
	block     []int32
}

// A decision fixes one bit of the choice.
type decision struct {
	bit int
	// pairs name the two groups that merge into each, without and with the bit. One that is missing is the last
	// balance, which stays 0.
	pairs    [][2]int32
	balances []int32
}

// shortest returns the keep shortest of all 2^nullity solutions in order, given one.
func (s *system) shortest(ctx context.Context, presses vector, keep int) ([]candidate, error) {
	if s.nullity() == 0 {
		return []candidate{{weight: presses.weight()}}, nil
	}
	r, low := ranking{area: s.area(), keep: keep, bar: math.MinInt32, groups: s.groups(presses)}, min(s.nullity(), blockBits)
	if low < s.nullity() {
		r.groups = merged(r.groups)
	}
	balances := make([]int32, len(r.groups)+1)
	for i, g := range r.groups {
		balances[i] = g.balance
	}
	for bit := s.nullity() - 1; bit >= low; bit-- {
		r.addDecision(bit)
	}
	r.block = make([]int32, 1<<low)
	r.search(ctx, r.decisions, balances, 0)
	r.trim()
	return r.best, ctx.Err()
}

var blocks = sync.Pool{New: func() any { return new([1 << blockBits]int32) }}

// leastWeight is the weight of what shortest would give first, for a nullity of up to blockBits. It runs at every press
// of an event, so it leaves no garbage.
func (s *system) leastWeight(presses vector) int {
	if s.nullity() == 0 {
		return presses.weight()
	}
	whole, _ := blocks.Get().(*[1 << blockBits]int32)
	defer blocks.Put(whole)
	block := whole[:1<<s.nullity()]
	clear(block)
	for y := range s.dark.height {
		for x := range s.dark.width {
			position := s.dark.position(x, y)
			block[s.covers[position]] += 1 - 2*int32(presses.bit(position))
		}
	}
	walshHadamard(block)
	return (s.area() - int(slices.Max(block))) / 2
}

func (s *system) groups(presses vector) []group {
	groups := make([]group, 0, s.area())
	for y := range s.dark.height {
		for x := range s.dark.width {
			position := s.dark.position(x, y)
			groups = append(groups, group{uint32(s.covers[position]), 1 - 2*int32(presses.bit(position))})
		}
	}
	return groups
}

// merged leaves one group for each cover, ordered so that at every decision those which merge are neighbours.
func merged(groups []group) []group {
	keys := make([]uint64, len(groups))
	for i, g := range groups {
		keys[i] = bits.Reverse64(uint64(g.cover)) | uint64(uint32(g.balance))
	}
	slices.Sort(keys)
	groups = groups[:0]
	for i, key := range keys {
		if i == 0 || key>>32 != keys[i-1]>>32 {
			groups = append(groups, group{cover: uint32(bits.Reverse64(key))})
		}
		groups[len(groups)-1].balance += int32(key)
	}
	return groups
}

func (r *ranking) addDecision(bit int) {
	missing, left := int32(len(r.groups)), r.groups[:0]
	pairs := make([][2]int32, 0, min(len(r.groups), 1<<bit))
	for i, g := range r.groups {
		if cover := g.cover &^ (1 << bit); i == 0 || cover != left[len(left)-1].cover {
			left, pairs = append(left, group{cover: cover}), append(pairs, [2]int32{missing, missing})
		}
		pairs[len(pairs)-1][g.cover>>bit] = int32(i)
	}
	r.groups, r.decisions = left, append(r.decisions, decision{bit, pairs, make([]int32, len(pairs)+1)})
}

// search goes through the choices in rising order, so the first of equally light solutions is kept.
func (r *ranking) search(ctx context.Context, decisions []decision, balances []int32, choice uint64) {
	if len(decisions) == 0 {
		r.weighBlock(balances, choice)
		return
	}
	for value := range int32(2) {
		if d := &decisions[0]; d.merge(balances, 1-2*value) > r.bar && ctx.Err() == nil {
			r.search(ctx, decisions[1:], d.balances, choice|uint64(value)<<d.bit)
		}
	}
}

// merge returns the greatest balance that the remaining bits could bring about.
func (d *decision) merge(balances []int32, sign int32) (most int32) {
	out := d.balances[:len(d.pairs)]
	for i, pair := range d.pairs {
		balance := balances[pair[0]] + sign*balances[pair[1]]
		out[i] = balance
		most += max(balance, -balance)
	}
	return most
}

func (r *ranking) weighBlock(balances []int32, high uint64) {
	clear(r.block)
	for i, g := range r.groups {
		r.block[g.cover] += balances[i]
	}
	walshHadamard(r.block)
	for i, balance := range r.block {
		if balance <= r.bar {
			continue
		}
		r.best = append(r.best, candidate{high | uint64(i), (r.area - int(balance)) / 2})
		if len(r.best) == 2*r.keep {
			r.trim()
			r.bar = int32(r.area - 2*r.best[r.keep-1].weight)
		}
	}
}

func (r *ranking) trim() {
	slices.SortFunc(r.best, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(a.choice, b.choice))
	})
	r.best = r.best[:min(r.keep, len(r.best))]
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
