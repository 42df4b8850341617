package records

import (
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// annotateBudget bounds the solver's work on one replay.
	annotateBudget = 2 * time.Second
	// replayUnit is the bytes in which replays are weighed. A duel with its index entries fits in one.
	replayUnit = 4096
)

// A storedReplay is removed by the sweeper, together with the index entries that lead to it.
type storedReplay struct {
	Replay  protocol.Replay `json:"replay"`
	Expires int64           `json:"expires"`
	Weight  int             `json:"weight"`
	Best    bool            `json:"best,omitempty"`
	// Series is the id of the rated series that this round ended.
	Series string `json:"series,omitempty"`
	// Standings are an event's, at that Revision. Replay then has only their id.
	Standings *protocol.Scoreboard `json:"standings,omitempty"`
	Revision  int                  `json:"revision,omitempty"`
}

func weightOf(replay *protocol.Replay) int {
	const overhead, perPlayer, perPress, perPattern = 1024, 400, 22, 4
	return 1 + (overhead+replay.Width*replay.Height+perPlayer*len(replay.Players)+perPress*len(replay.Presses)+perPattern*len(replay.Wiring))/replayUnit
}

func (r *storedReplay) save(t *txn.Txn) {
	t.Put(replayKey(r.Replay.ID), r, 0)
	replayIndex.add(t, r.Replay.ID, r.Weight, r.Expires, r.Best || r.Replay.Rated || r.Replay.Daily != "" || r.Replay.Challenge != "" || r.Standings != nil)
}

// Replay loads a replay, without what Annotate adds. Its refusals are a
// *protocol.Error: not_found, or forbidden for a daily board's before its day is over.
func (s *Service) Replay(ctx context.Context, id string) (protocol.Replay, error) {
	missing := notFound("there is no such replay; it may have expired").Because("replay")
	if !wellFormed(id) || isStandingsID(id) {
		return protocol.Replay{}, missing
	}
	stored, err := txn.ReadOne[storedReplay](ctx, s.table, replayKey(id))
	switch {
	case err != nil:
		return protocol.Replay{}, err
	case stored == nil:
		return protocol.Replay{}, missing
	case s.secret(stored.Replay.Daily):
		return protocol.Replay{}, (&protocol.Error{Code: protocol.Forbidden, Message: "replays of the daily board stay hidden until the day ends, at midnight UTC"}).
			Because("daily_replay")
	}
	return stored.Replay, nil
}

// secret reports whether the daily board of a date can still be attempted. It is false for an empty date.
func (s *Service) secret(daily string) bool { return daily >= Date(s.now()) }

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
			if trackers[whose], err = circuit.NewTracker(ctx, start); err != nil {
				return err
			}
		}
		toGo[i], exact = trackers[whose].Press(press[2], press[3]), trackers[whose].Exact()
	}
	replay.ToGo, replay.ToGoExact = toGo, exact
	return nil
}
