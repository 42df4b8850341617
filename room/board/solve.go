package board

import (
	"context"
	"errors"
)

const (
	// exactNullity is the greatest nullity at which every solution is counted if need be.
	exactNullity = 24
	// quickNullity is the greatest at which counting them all is cheaper than a guess and its proof.
	quickNullity = 12
)

// ErrUnsolvable is returned by functions that need a board which can be cleared.
var ErrUnsolvable = errors.New("the board cannot be solved")

// A Solution is what [Solve] found out about a board.
type Solution struct {
	// Solvable is whether any presses clear the board.
	Solvable bool
	// Nullity is k, where each solvable board of this rule and size has 2^k solutions.
	// Holes are not counted.
	Nullity int
	// Presses clear the board in any order. They are listed in reading order, and their number is par.
	Presses []Cell
	// Exact is whether no solution is shorter than Presses. If not, par is an upper bound.
	Exact bool
	// Proof, for an unsolvable board, is a set of cells of which every press toggles an even number, and an odd
	// number is lit, so one stays lit. Under a [Rule], pressing them all changes nothing.
	Proof []Cell
}

// Solve finds the fewest presses that clear b, or a proof that none do. The result is exact
// whenever the nullity is at most 24, and beyond that when par is small for the board's size.
//
// A call allocates less than 8 MiB and keeps none of it. The error is that of [Rule.Check] or ctx.
func Solve(ctx context.Context, rule Rule, b *Board) (Solution, error) {
	return Circuit{Rule: rule}.Solve(ctx, b)
}

// Solve is [Solve]. With districts it is always exact, and a proof lies within one of them.
func (c Circuit) Solve(ctx context.Context, b *Board) (Solution, error) {
	s, err := systemFor(ctx, c, b)
	if err != nil {
		return Solution{}, err
	}
	if c.District != 0 {
		return c.solveDistricts(ctx, s, b)
	}
	return s.solve(ctx, b)
}

func (s *system) solve(ctx context.Context, b *Board) (Solution, error) {
	// An idle press doubles the solutions, but no shortest one holds it.
	idle, holes := s.countIdle()
	nullity := s.nullity() + idle - holes
	presses := s.solveAny(b.words)
	if presses == nil {
		return Solution{Nullity: nullity, Proof: b.cells(s.checks().proof(b))}, nil
	}
	presses, exact, err := s.shorten(ctx, b, presses)
	if err != nil {
		return Solution{}, err
	}
	return Solution{Solvable: true, Nullity: nullity, Presses: b.cells(presses), Exact: exact}, nil
}

func systemFor(ctx context.Context, c Circuit, b *Board) (*system, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return newSystem(c, b.width, b.height)
}

// shorten returns the shortest solution of b that it can find, given any one, and whether that
// is proven the shortest.
func (s *system) shorten(ctx context.Context, b *Board, presses vector) (vector, bool, error) {
	if s.nullity() == 0 {
		return presses, true, nil
	}
	if s.nullity() > quickNullity {
		guess := newGuesser(s)
		presses = guess.improve(ctx, b, presses, guessTrials)
		if proven := guess.proves(ctx, presses); proven || s.nullity() > exactNullity {
			return presses, proven, ctx.Err()
		}
	}
	best, err := s.shortest(ctx, presses, 1)
	if err != nil {
		return nil, false, err
	}
	shortest := s.newSet()
	s.shift(shortest, presses, vector{best[0].choice})
	return shortest, true, nil
}

// proof returns the smallest set of the quiet basis that holds an odd number of b's lights.
func (s *system) proof(b *Board) vector {
	var best vector
	set, choice := s.newSet(), make(vector, s.coverWords)
	for i := range s.syndrome(b.words).ones() {
		clear(choice)
		choice.flip(i)
		s.shift(set, s.dark.words, choice)
		if best == nil || set.weight() < best.weight() {
			best = append(best[:0], set...)
		}
	}
	return best
}
