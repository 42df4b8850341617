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
	// Wiring is that of the circuit which the board was made for, if it has one.
	Wiring *Wiring `json:",omitempty"`
}

// Generate makes a board of the given par. With par 0 it picks a proven one that suits the size, and
// always succeeds. The same arguments give the same board on every platform.
func Generate(ctx context.Context, rule Rule, width, height, par int, seed uint64) (Puzzle, error) {
	return Circuit{Rule: rule}.Generate(ctx, width, height, par, seed)
}

// Generate is [Generate], but fails for a wiring in which no press toggles anything.
//
// With districts, par is the sum of theirs, which rise toward the centre. Pressing whatever darkens most clears
// none of them, wherever the rule, the side and the par allow that.
func (c Circuit) Generate(ctx context.Context, width, height, par int, seed uint64) (Puzzle, error) {
	if par < 0 {
		return Puzzle{}, fmt.Errorf("par must be at least 1, not %d", par)
	}
	s, err := newSystem(c, width, height)
	if err != nil {
		return Puzzle{}, err
	}
	if c.District != 0 {
		return c.generateCity(ctx, s, width, height, par, newDice(seed))
	}
	if par > 0 {
		return s.generate(ctx, par, newDice(seed))
	}
	idle, _ := s.countIdle()
	// One press that is not idle always makes a board of par exactly 1.
	for par = max(1, min((width+height)*3/4, (width*height-idle)/3)); ; par = par * 3 / 4 {
		puzzle, err := s.generate(ctx, par, newDice(seed))
		if puzzle.Exact || par == 1 || err != nil && !errors.Is(err, ErrParUnreachable) {
			return puzzle, err
		}
	}
}

// generate tops a shortest solution up to par with random presses, until that leaves no shorter one.
func (s *system) generate(ctx context.Context, par int, d dice) (Puzzle, error) {
	size := fmt.Sprintf("%d×%d %s", s.dark.width, s.dark.height, s.circuit.Name())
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
			if missing > 0 && !presses.has(int(position)) && !s.idle(int(position)) {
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
			return Puzzle{Board: b, Par: par, Exact: exact, Wiring: s.circuit.Wiring}, nil
		}
		presses = shortest
	}
	return Puzzle{}, fmt.Errorf("%w: few %s boards, if any, need %d presses", ErrParUnreachable, size, par)
}

// parLimit bounds par from above: a cell in any quiet set is pressed by just half of the solutions.
func (s *system) parLimit() int {
	covered := 0
	for y := range s.dark.height {
		for x := range s.dark.width {
			if s.cover(s.dark.position(x, y)).weight() > 0 {
				covered++
			}
		}
	}
	idle, _ := s.countIdle()
	return s.area() - idle - covered + covered/2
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
