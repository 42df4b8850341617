package heat

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
)

// Tracking is what it takes to keep a run's progress up. Its times count from the round's start.
type Tracking struct {
	// Solution has a light for each press of one that clears the run's board: the start board's, plus the presses since.
	Solution *board.Board
	Progress board.Progress
	// GainedMS is when the run last came further than it had been.
	GainedMS  int64
	PressedMS int64
}

func (t Tracking) clone() Tracking {
	if t.Solution != nil {
		t.Solution = t.Solution.Clone()
	}
	return t
}

// Track has a run that has just entered keep its progress, from a solution of the start board.
func (h *Heat) Track(r *Run, solution []board.Cell) {
	since := max(0, h.elapsed())
	r.ToGo = len(solution)
	r.Tracking = Tracking{Solution: board.New(r.Board.Width(), r.Board.Height()), GainedMS: since, PressedMS: since}
	for _, press := range solution {
		r.Tracking.Solution.Toggle(press.X, press.Y)
	}
	r.Tracking.Progress = h.Gauge().Begin(r.position(), h.game.Config.Goal == protocol.FewestPresses)
}

func (r *Run) position() board.Position {
	return board.Position{Lights: r.Board, Solution: r.Tracking.Solution, ToGo: r.ToGo}
}

func (h *Heat) trackPress(r *Run, at cells.Cell) {
	t := &r.Tracking
	x, y := at.XY()
	t.Solution.Toggle(x, y)
	t.PressedMS = h.elapsed()
	r.ToGo = 0
	if !r.Board.Dark() {
		r.ToGo = h.Gauge().ToGo(t.Solution)
	}
	if verdict := h.Gauge().Follow(&t.Progress, board.Cell{X: x, Y: y}, r.position()); verdict.Gained {
		t.GainedMS = t.PressedMS
	}
	r.Progress = t.Progress.Share()
}

// Gauge counts the presses to go on this heat's board.
func (h *Heat) Gauge() *board.Gauge {
	if h.gauge == nil {
		h.gauge = h.game.Circuit().NewGauge(h.game.Config.Width, h.game.Config.Height)
	}
	return h.gauge
}
