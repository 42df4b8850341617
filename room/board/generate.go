package board

import (
	"context"
	"errors"
	"fmt"
)

const (
	// generateWork bounds a search for a par, in steps of a few nanoseconds.
	generateWork = 1 << 24
	minAttempts  = 2
	maxAttempts  = 20_000
)

// ErrParUnreachable is wrapped by the error of [Generate] when it finds no board of the par asked for.
var ErrParUnreachable = errors.New("no board of that par was found")

// A Puzzle is a board that can be solved and is not dark.
type Puzzle struct {
	Board *Board
	// Par presses clear the board.
	Par int
	// Exact is whether fewer presses are proven not to.
	Exact bool
}

// Generate makes a board of the given par. With par 0 it picks a proven one that suits the size, and
// always succeeds. The same arguments give the same board on every platform.
func Generate(ctx context.Context, rule Rule, width, height, par int, seed uint64) (Puzzle, error) {
	if par < 0 {
		return Puzzle{}, fmt.Errorf("par must be at least 1, not %d", par)
	}
	s, err := newSystem(rule, width, height)
	if err != nil {
		return Puzzle{}, err
	}
	if par > 0 {
		return s.generate(ctx, par, newDice(seed))
	}
	// This ends, since one press always makes a board of par exactly 1.
	for par = max(1, min((width+height)*3/4, width*height/3)); ; par = par * 3 / 4 {
		puzzle, err := s.generate(ctx, par, newDice(seed))
		if puzzle.Exact || err != nil && !errors.Is(err, ErrParUnreachable) {
			return puzzle, err
		}
	}
}

// generate tops a shortest solution up to par with random presses, until that leaves no shorter one.
func (s *system) generate(ctx context.Context, par int, d dice) (Puzzle, error) {
	size := fmt.Sprintf("%d×%d %s", s.dark.width, s.dark.height, s.rule)
	if limit := s.parLimit(); par > limit {
		return Puzzle{}, fmt.Errorf("%w: no %s board needs more than %d presses", ErrParUnreachable, size, limit)
	}
	presses := s.newSet()
	for range s.attempts() {
		if err := ctx.Err(); err != nil {
			return Puzzle{}, err
		}
		missing := par - presses.weight()
		for _, position := range d.shuffled(s.dark) {
			if missing > 0 && !presses.has(int(position)) {
				presses.flip(int(position))
				missing--
			}
		}
		b := s.lightsOf(presses)
		// Start from the board alone, as Solve does, so that the two agree.
		shortest, exact, err := s.shorten(ctx, b, s.solveAny(b.words))
		if err != nil {
			return Puzzle{}, err
		}
		if shortest.weight() >= par {
			return Puzzle{Board: b, Par: par, Exact: exact}, nil
		}
		presses = shortest
	}
	return Puzzle{}, fmt.Errorf("%w: few %s boards, if any, need %d presses", ErrParUnreachable, size, par)
}

// parLimit bounds par from above: a cell in any quiet set is pressed by just half of the solutions.
func (s *system) parLimit() int {
	covered := 0
	for position := range len(s.dark.words) * wordBits {
		if s.cover(position).weight() > 0 {
			covered++
		}
	}
	return s.area() - covered + covered/2
}

func (s *system) attempts() int {
	cost := 16 * s.area()
	if s.nullity() <= exactNullity {
		cost += 1 << s.nullity()
	}
	if s.nullity() > quickNullity {
		cost += 2 * guessTrials * s.nullity() * s.nullity() * s.coverWords
	}
	return min(max(generateWork/cost, minAttempts), maxAttempts)
}
