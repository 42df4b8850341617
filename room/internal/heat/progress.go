package heat

import (
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
)

// Progress follows how near a run comes to a dark board. Its times count from the round's start.
type Progress struct {
	// Solution has a light for each press of one that clears the run's board: the start board's, plus the presses since.
	Solution *board.Board
	// Nearest is the fewest presses to go so far, and NearestMS when that was reached.
	Nearest   int
	NearestMS int64
	PressedMS int64
}

func (p Progress) clone() Progress {
	if p.Solution != nil {
		p.Solution = p.Solution.Clone()
	}
	return p
}

// Track has a run that has just entered keep its progress, from a solution of the start board.
func (h *Heat) Track(r *Run, solution []board.Cell) {
	since := max(0, h.elapsed())
	r.ToGo = len(solution)
	r.Progress = Progress{Solution: board.New(r.Board.Width(), r.Board.Height()), Nearest: r.ToGo, NearestMS: since, PressedMS: since}
	for _, press := range solution {
		r.Progress.Solution.Toggle(press.X, press.Y)
	}
}

func (h *Heat) trackProgress(r *Run, at cells.Cell) {
	progress := &r.Progress
	progress.Solution.Toggle(at.XY())
	progress.PressedMS = h.elapsed()
	r.ToGo = 0
	if !r.Board.Dark() {
		r.ToGo = h.Gauge().ToGo(progress.Solution)
	}
	if r.ToGo < progress.Nearest {
		progress.Nearest = r.ToGo
		progress.NearestMS = progress.PressedMS
	}
}

// Gauge counts the presses to go on this heat's board.
func (h *Heat) Gauge() *board.Gauge {
	if h.gauge == nil {
		h.gauge = h.game.Circuit().NewGauge(h.game.Config.Width, h.game.Config.Height)
	}
	return h.gauge
}
