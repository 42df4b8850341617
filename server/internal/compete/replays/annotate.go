package replays

import (
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// annotateBudget bounds the solver's work on one replay.
const annotateBudget = 2 * time.Second

// Annotate adds a replay's Solution, ToGo, Percent and Wasted, and gives the progress after its last press. It leaves out
// what two seconds of work do not reach.
func Annotate(ctx context.Context, replay *protocol.Replay) (last board.Progress, err error) {
	budget, cancel := context.WithTimeout(ctx, annotateBudget)
	defer cancel()
	last, err = annotate(budget, replay)
	if errors.Is(err, context.DeadlineExceeded) {
		return board.Progress{}, ctx.Err()
	}
	return last, err
}

func annotate(ctx context.Context, replay *protocol.Replay) (last board.Progress, err error) {
	start, err := board.FromRows(replay.Board)
	if err != nil {
		return last, err
	}
	circuit, err := board.NewCircuit(replay.Rule, start.Width(), start.Height(), replay.District, replay.Wiring)
	if err != nil {
		return last, err
	}
	solution, err := circuit.Solve(ctx, start)
	if err != nil {
		return last, err
	}
	for _, cell := range solution.Presses {
		replay.Solution = append(replay.Solution, [2]int{cell.X, cell.Y})
	}

	meters, exact := map[int]*board.Meter{}, solution.Exact
	toGo, percent := make([]int, len(replay.Presses)), make([]int, len(replay.Presses))
	var wasted []int
	for i, press := range replay.Presses {
		if err := ctx.Err(); err != nil {
			return last, err
		}
		whose := 0
		if replay.Mode == protocol.Race {
			whose = press[1]
		}
		if meters[whose] == nil {
			meters[whose], err = circuit.NewMeter(ctx, start, replay.Goal == protocol.FewestPresses)
			if err != nil {
				return last, err
			}
		}
		if verdict := meters[whose].Press(press[2], press[3]); verdict.Wasted {
			wasted = append(wasted, i)
		}
		last = meters[whose].Progress()
		toGo[i], percent[i] = last.ToGo, last.Share().Percent()
		exact = meters[whose].Exact()
	}
	replay.ToGo, replay.ToGoExact = toGo, exact
	replay.Percent, replay.Wasted = percent, wasted
	return last, nil
}
