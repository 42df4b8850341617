package board

import (
	"context"
	"math/rand/v2"
	"slices"
)

// Nobody stands for the owner of a cell that has none.
const Nobody = -1

// shareTries is how many ways of cutting a board are looked at.
const shareTries = 24

// Owners has the owner of each cell of a board, row by row. The cells of one owner are their share.
type Owners []int

// DealShares cuts a solvable board into connected shares for the players 0 to players-1, so that every solution has a
// press in each. If they are to be hidden, none of them has every light in sight. It gives nil if it finds no such cut.
func (c Circuit) DealShares(ctx context.Context, b *Board, players int, hidden bool, seed uint64) (Owners, error) {
	solution, err := c.Solve(ctx, b)
	if err != nil || len(solution.Presses) < players {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var best Owners
	for range shareTries {
		// Each share grows from a press of one solution. Other solutions may still avoid it.
		owners := slices.Repeat(Owners{Nobody}, b.width*b.height)
		for player, i := range random.Perm(len(solution.Presses))[:players] {
			owners[solution.Presses[i].Y*b.width+solution.Presses[i].X] = player
		}
		owners.Grow(b.width)
		if (best == nil || owners.smallestShare() > best.smallestShare()) && c.suits(b, owners, hidden && players > 1) {
			best = owners
		}
	}
	return best, ctx.Err()
}

func (c Circuit) suits(b *Board, owners Owners, hidden bool) bool {
	everything := c.Sight(b, make(Owners, len(owners)), 0).Count()
	for player := range owners.sizes() {
		if !c.NeedsShare(b, owners, player) || hidden && c.Sight(b, owners, player).Count() == everything {
			return false
		}
	}
	return true
}

// NeedsShare reports whether the others' cells alone cannot clear the board.
func (c Circuit) NeedsShare(b *Board, owners Owners, player int) bool {
	others := newEchelon(len(b.words), 0)
	for i, owner := range owners {
		if owner != player {
			copy(others.key, c.toggledBy(b, i).words)
			others.insert()
		}
	}
	copy(others.key, b.words)
	return others.reduce() >= 0
}

// Sight gives a board of b's size with a light wherever one of the player's cells toggles one.
func (c Circuit) Sight(b *Board, owners Owners, player int) *Board {
	sight := New(b.width, b.height)
	for i, owner := range owners {
		if owner != player {
			continue
		}
		for at, word := range c.toggledBy(b, i).words {
			sight.toggleWord(at, word&^sight.words[at])
		}
	}
	return sight
}

func (c Circuit) toggledBy(b *Board, cell int) *Board {
	toggled := New(b.width, b.height)
	c.Press(toggled, cell%b.width, cell/b.width)
	return toggled
}

// Within gives the lights that are lit on both boards, which are of one size.
func (b *Board) Within(sight *Board) *Board {
	both := New(b.width, b.height)
	for i, word := range b.words {
		both.toggleWord(i, word&sight.words[i])
	}
	return both
}

// sizes counts each owner's cells.
func (o Owners) sizes() []int {
	sizes := make([]int, slices.Max(o)+1)
	for _, owner := range o {
		if owner != Nobody {
			sizes[owner]++
		}
	}
	return sizes
}

func (o Owners) smallestShare() int { return slices.Min(o.sizes()) }

// Grow adds each cell that is nobody's to a share beside it. The smallest share goes first, and takes the cell that it
// surrounds most, which keeps shares even and compact. At least one cell must have an owner.
func (o Owners) Grow(width int) {
	for sizes := o.sizes(); slices.Contains(o, Nobody); {
		bestCell, bestOwner, bestRank := 0, Nobody, 0
		for cell, owner := range o {
			if owner != Nobody {
				continue
			}
			for _, near := range o.around(cell, width, crossPattern) {
				if near == Nobody {
					continue
				}
				const wholeNeighbourhood = 1<<patternBits - 1
				hold := len(slices.DeleteFunc(o.around(cell, width, wholeNeighbourhood), func(other int) bool { return other != near }))
				if rank := patternBits*sizes[near] - hold; bestOwner == Nobody || rank < bestRank {
					bestCell, bestOwner, bestRank = cell, near, rank
				}
			}
		}
		o[bestCell] = bestOwner
		sizes[bestOwner]++
	}
}

// around lists the owners of the cells that a pattern reaches from a cell.
func (o Owners) around(cell, width int, p pattern) []int {
	owners := make([]int, 0, patternBits)
	for p = p.within(width, len(o)/width, cell%width, cell/width); p != 0; p &= p - 1 {
		dx, dy := offsetOf(p.lowest())
		owners = append(owners, o[cell+dy*width+dx])
	}
	return owners
}
