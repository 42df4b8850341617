package race

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/run"
)

// review ends the round, or names its winner while the others race on. It reports whether it announced either.
func (r *Race) review() (announced bool) {
	g := r.game
	if r.isOver() {
		r.finish(protocol.EndedByForfeit)
		return true
	}
	if g.Round.Winner != nil || g.Config.Goal != protocol.FirstToClear || r.Heat.Count(protocol.Cleared) == 0 || r.Heat.Undecided() {
		return false
	}
	g.Round.Winner = soleFirst(r.results())
	if g.Round.Winner == nil {
		return false
	}
	g.AnnounceState()
	return true
}

func (r *Race) isOver() bool {
	if r.game.Options.Attempt {
		// Nobody waits for a ghost.
		return !r.attempt().Going()
	}
	if r.Party != nil {
		return !r.partyIsWaiting()
	}
	going := r.Heat.Count("")
	if going != 1 {
		return going == 0
	}
	// The last racer plays on if there is a count of presses to beat, or if their clear may be on its way.
	hasCountToBeat := r.game.Config.Goal == protocol.FewestPresses && r.Heat.Count(protocol.Cleared) > 0
	return !hasCountToBeat && !r.Heat.Undecided()
}

// finish ends the round. The ending is the one to show if nobody cleared.
func (r *Race) finish(ending protocol.Ending) {
	g := r.game
	cleared := r.Heat.Count(protocol.Cleared) > 0
	if g.Options.Attempt {
		cleared = r.attempt().Cleared()
		r.finishGhost()
	}
	results := r.results()
	lastOneLeft := ending == protocol.EndedByForfeit && results[0].Status == ""
	if results[0].Status == protocol.Cleared || lastOneLeft {
		g.Round.Winner = soleFirst(results)
	}
	if r.Concealed() {
		// Each racer's version ran ahead by their own presses.
		for _, result := range results {
			g.V += uint64(result.Presses)
		}
	}
	if cleared {
		ending = protocol.EndedByClear
	}
	r.noteForms()
	g.FinishRound(ending, results)
	record := g.NewRecord()
	record.Series = r.scoreSeries()
	if g.Options.Attempt {
		r.recordAttempt(&record)
	}
	g.Keep(record)
	g.AnnounceState()
}

// results lists the racers as they stand, the best first.
func (r *Race) results() []protocol.Result {
	results := make([]protocol.Result, len(r.Racers))
	for i, score := range run.Score(r.game.Config.Goal, heat.Plain(r.Heat.Runs)) {
		results[i] = r.Heat.Runs[i].Result()
		results[i].Seat, results[i].Name, results[i].Bot = r.Racers[i].Seat, r.Racers[i].Name, r.Racers[i].Bot
		results[i].Place = score.Place
		if r.Party != nil {
			results[i].Points, results[i].Percent = score.Points, score.Percent
		}
	}
	slices.SortStableFunc(results, func(a, b protocol.Result) int { return cmp.Compare(a.Place, b.Place) })
	return results
}

// soleFirst gives the seat of the best racer, or nil if the first place is shared.
func soleFirst(results []protocol.Result) *int {
	if len(results) > 1 && results[1].Place == 1 {
		return nil
	}
	return new(results[0].Seat)
}
