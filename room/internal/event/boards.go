package event

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

const (
	// A racer is idle after so long without a press, and stuck after so long without progress.
	idleMS  = 15_000
	stuckMS = 20_000

	boardsAPage = 24
)

// watched is a racer as the host's pages sort them.
type watched struct {
	*entrant
	playing, stuck, idle bool
}

// stuckFirst otherwise leaves racers in their order, so that a page does not shuffle at every press.
func stuckFirst(a, b watched) int {
	if order := cmp.Or(run.TrueFirst(a.run.Ranked(), b.run.Ranked()), run.TrueFirst(a.stuck, b.stuck)); order != 0 {
		return order
	}
	if a.stuck {
		return cmp.Compare(a.run.Tracking.GainedMS, b.run.Tracking.GainedMS)
	}
	return cmp.Or(run.TrueFirst(a.idle, b.idle), run.TrueFirst(a.playing, b.playing))
}

// Boards gives one page of racers at a time, for the host alone. A page past the end is the last.
func (ev *Event) Boards(page int, now int64) protocol.Boards {
	round := &ev.game.Round
	boards := protocol.Boards{Round: round.Number, Exact: ev.Heat.Gauge().Exact(), Racers: []protocol.RacerBoard{}}
	var field []watched
	for _, e := range ev.entrantsWho(isInField) {
		w := watched{entrant: e, playing: round.Phase == protocol.Playing && e.run.Going()}
		w.idle = w.playing && round.Elapsed(now)-e.run.Tracking.PressedMS >= idleMS
		w.stuck = w.playing && !w.idle && round.Elapsed(now)-e.run.Tracking.GainedMS >= stuckMS
		if w.stuck {
			boards.Stuck++
		}
		if w.idle {
			boards.Idle++
		}
		field = append(field, w)
	}
	slices.SortStableFunc(field, stuckFirst)
	boards.Pages = max(1, (len(field)+boardsAPage-1)/boardsAPage)
	boards.Page = min(max(page, 1), boards.Pages)
	for _, w := range field[(boards.Page-1)*boardsAPage : min(boards.Page*boardsAPage, len(field))] {
		boards.Racers = append(boards.Racers, ev.racerBoard(w))
	}
	return boards
}

func (ev *Event) racerBoard(w watched) protocol.RacerBoard {
	shown := protocol.RacerBoard{FieldRacer: ev.fieldRacer(w.entrant), ID: w.ID, Stuck: w.stuck, Idle: w.idle}
	shown.Points, _ = run.Totals(ev.limitsMS(), w.Rounds)
	if w.run != nil && ev.game.Round.HasBegun() {
		shown.Board, shown.Presses, shown.ToGo = w.run.Board.Rows(), w.run.Presses, w.run.ToGo
		shown.Progress = w.run.ShownPercent(ev.game.Config.Goal)
		shown.TooFast = ev.tooFast(w.entrant)
	}
	return shown
}
