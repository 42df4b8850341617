package board

import "context"

// A Meter follows one player's presses to go and [Progress] from their presses alone. It is not safe for concurrent use.
type Meter struct {
	tracker  *Tracker
	gauge    *Gauge
	progress Progress
}

// NewMeter starts from a copy of b, as [Circuit.NewTracker] does. [Progress] says what fewest means.
func (c Circuit) NewMeter(ctx context.Context, b *Board, fewest bool) (*Meter, error) {
	tracker, err := c.NewTracker(ctx, b)
	if err != nil {
		return nil, err
	}
	m := &Meter{tracker: tracker, gauge: newGauge(c, tracker.system)}
	m.progress = m.gauge.Begin(tracker.position(), fewest)
	return m, nil
}

// Press applies a press, which must be on the board.
func (m *Meter) Press(x, y int) Verdict {
	m.tracker.Press(x, y)
	return m.gauge.Follow(&m.progress, Cell{x, y}, m.tracker.position())
}

// Progress is as of the last press.
func (m *Meter) Progress() Progress { return m.progress }

// Exact is [Tracker.Exact].
func (m *Meter) Exact() bool { return m.tracker.Exact() }

// Quick is [Tracker.Quick].
func (m *Meter) Quick() bool { return m.tracker.Quick() }

// position shares the tracker's memory, and so is good until its next press.
func (t *Tracker) position() Position {
	now := Position{Lights: t.board, ToGo: t.toGo}
	if t.presses != nil {
		solution := *t.board
		solution.words = t.presses
		solution.count = t.presses.weight()
		now.Solution = &solution
	}
	return now
}
