package board

import (
	"cmp"
	"context"
)

const (
	// trackedNullity is the greatest nullity at which a Tracker is exact.
	trackedNullity = 20
	// trackedSolutions is how many of the shortest solutions an exact Tracker follows.
	trackedSolutions = 1024
	// cellsPerGuess spaces the guesses of an inexact Tracker, so that a press costs about the same at every size.
	cellsPerGuess = 256
)

// A Tracker follows how many presses a board is from dark while it is played, far more cheaply
// than solving it after each. It is not safe for concurrent use.
//
// A press makes every solution one longer or one shorter. So an exact Tracker follows only the
// shortest few, and recounts them all when one of the others could have overtaken those.
type Tracker struct {
	circuit Circuit
	system  *system
	board   *Board
	presses vector // some solution of board
	toGo    int

	gauge *Gauge // set with districts

	shortest []candidate
	others   int    // no solution outside shortest was shorter than this at the last count
	moved    *Board // the cells pressed an odd number of times since

	guesser    *guesser // set when inexact
	sinceGuess int
}

// NewTracker starts from a copy of b. It returns [ErrUnsolvable] if b cannot be cleared.
// A Tracker of a board up to 32×32 holds less than 100 KiB (1 MiB if wired), and the largest less than 6 MiB.
func NewTracker(ctx context.Context, rule Rule, b *Board) (*Tracker, error) {
	return Circuit{Rule: rule}.NewTracker(ctx, b)
}

// NewTracker is [NewTracker]. With districts it is exact, and solves only the one that is pressed.
func (c Circuit) NewTracker(ctx context.Context, b *Board) (*Tracker, error) {
	s, err := systemFor(ctx, c, b)
	if err != nil {
		return nil, err
	}
	t := &Tracker{circuit: c, system: s, board: b.Clone()}
	if c.District != 0 {
		solution, err := c.solveDistricts(ctx, s, b)
		if err != nil || !solution.Solvable {
			return nil, cmp.Or(err, ErrUnsolvable)
		}
		t.toGo = len(solution.Presses)
		t.gauge = newGauge(c, s)
		return t, nil
	}
	t.presses = s.solveAny(b.words)
	if t.presses == nil {
		return nil, ErrUnsolvable
	}
	if t.Exact() {
		err = t.recount(ctx)
	} else {
		t.guesser = newGuesser(s)
		t.presses, _, err = s.shorten(ctx, b, t.presses)
		t.toGo = t.presses.weight()
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Exact reports whether ToGo is always the board's par, which holds up to nullity 20 and so for
// every [Cross] board up to 32×32. Otherwise ToGo is an upper bound. It never changes.
func (t *Tracker) Exact() bool { return t.system.nullity() <= trackedNullity }

// Quick reports whether every Press takes only microseconds, because the Tracker follows all solutions. It never changes.
func (t *Tracker) Quick() bool {
	return t.circuit.District == 0 && t.Exact() && 1<<t.system.nullity() <= trackedSolutions
}

// ToGo is the number of presses that clear the board now. It is 0 exactly when the board is dark.
func (t *Tracker) ToGo() int { return t.toGo }

// Press applies a press, which must be on the board, and returns the new [Tracker.ToGo].
func (t *Tracker) Press(x, y int) (toGo int) {
	if c := t.circuit; c.District != 0 {
		t.toGo -= t.districtPar(x, y)
		c.Press(t.board, x, y)
		t.toGo += t.districtPar(x, y)
		return t.toGo
	}
	t.circuit.Press(t.board, x, y)
	position := t.board.position(x, y)
	if t.system.idle(position) {
		return t.toGo
	}
	t.presses.flip(position)
	if t.Exact() {
		t.moved.Toggle(x, y)
		t.follow(position)
	} else {
		t.estimate()
	}
	return t.toGo
}

// districtPar is the par of the district that holds (x, y).
func (t *Tracker) districtPar(x, y int) int {
	_, part := t.circuit.Part(t.board, x, y)
	return t.gauge.measure(t.system.solveAny(part.words))
}

func (t *Tracker) follow(position int) {
	cover, pressed := t.system.cover(position), t.presses.bit(position)
	t.toGo = t.system.area()
	for i := range t.shortest {
		c := &t.shortest[i]
		c.weight += 2*int(pressed^cover.dot(vector{c.choice})) - 1
		t.toGo = min(t.toGo, c.weight)
	}
	if len(t.shortest) < 1<<t.system.nullity() && t.toGo > t.others-t.moved.Count() {
		_ = t.recount(context.Background()) // fails only when its context ends
	}
}

func (t *Tracker) recount(ctx context.Context) error {
	shortest, err := t.system.shortest(ctx, t.presses, trackedSolutions)
	if err != nil {
		return err
	}
	t.shortest, t.moved = shortest, t.system.dark.Clone()
	t.toGo, t.others = shortest[0].weight, shortest[len(shortest)-1].weight
	return nil
}

func (t *Tracker) estimate() {
	t.sinceGuess++
	switch {
	case t.board.Dark():
		clear(t.presses)
	case t.sinceGuess*cellsPerGuess >= t.system.area():
		t.sinceGuess = 0
		t.presses = t.guesser.improve(context.Background(), t.board, t.presses, 1)
	}
	t.toGo = t.presses.weight()
}
