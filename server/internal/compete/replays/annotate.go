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

// Annotate adds a replay's Solution and ToGo. It leaves out what two seconds of work do not reach.
func Annotate(ctx context.Context, replay *protocol.Replay) error {
	budget, cancel := context.WithTimeout(ctx, annotateBudget)
	defer cancel()
	err := annotate(budget, replay)
	if errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return err
}

func annotate(ctx context.Context, replay *protocol.Replay) error {
	start, err := board.FromRows(replay.Board)
	if err != nil {
		return err
	}
	circuit, err := board.NewCircuit(replay.Rule, start.Width(), start.Height(), replay.District, replay.Wiring)
	if err != nil {
		return err
	}
	solution, err := circuit.Solve(ctx, start)
	if err != nil {
		return err
	}
	for _, cell := range solution.Presses {
		replay.Solution = append(replay.Solution, [2]int{cell.X, cell.Y})
	}
	trackers, toGo, exact := map[int]*board.Tracker{}, make([]int, len(replay.Presses)), solution.Exact
	for i, press := range replay.Presses {
		if err := ctx.Err(); err != nil {
			return err
		}
		whose := 0
		if replay.Mode == protocol.Race {
			whose = press[1]
		}
		if trackers[whose] == nil {
			trackers[whose], err = circuit.NewTracker(ctx, start)
			if err != nil {
				return err
			}
		}
		toGo[i] = trackers[whose].Press(press[2], press[3])
		exact = trackers[whose].Exact()
	}
	replay.ToGo, replay.ToGoExact = toGo, exact
	return nil
}
