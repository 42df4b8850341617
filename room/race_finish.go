package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

func (r race) stop(racer *racer, status protocol.Status) {
	racer.Status = status
	racer.Stopped = len(r.s.Round.Racers) - r.racersWith("")
}

func (r race) boardCleared(s *seat) {
	round, racer := &r.s.Round, r.racerAt(s.Number)
	r.stop(racer, protocol.Cleared)
	racer.TimeMS = r.s.Now - round.StartsAt
	if limit := r.s.Config.LagCreditMS; limit > 0 {
		racer.CreditMS, round.DecidedAt = min(s.RoundTripMS, limit), r.s.Now+int64(limit)
	} else {
		r.decideWinner()
	}
	if !r.considerFinish() {
		r.announceState()
	}
}

func (r race) endWaitForClears() {
	r.decideWinner()
	if !r.considerFinish() {
		r.announceState()
	}
}

func (r race) resign(s *seat) *protocol.Error {
	r.stop(r.racerAt(s.Number), protocol.Forfeited)
	r.announcePlayer(s)
	return nil
}

func (r race) releaseSeat(s *seat) {
	r.walkOut(s)
	if racer := r.racerAt(s.Number); racer != nil {
		racer.Left = true
	}
}

// walkOut is for a player who has left or stayed away: they forfeit the round, and a match altogether.
func (r race) walkOut(s *seat) {
	if racer := r.stillRacing(s); racer != nil {
		r.stop(racer, protocol.Forfeited)
	}
	r.quitSeries(s)
}

// considerFinish reports whether it ended the round.
func (r race) considerFinish() bool {
	if r.s.Origin.Kind == protocol.KindChallenge {
		return r.considerEndOfAttempt()
	}
	going := r.racersWith("")
	// The last racer plays on if alone from the start, or if there is a count of presses to beat.
	mayPlayOn := len(r.s.Round.Racers) == 1 || r.s.Config.Goal == protocol.FewestPresses && r.racersWith(protocol.Cleared) > 0
	if going > 1 || going == 1 && (mayPlayOn || r.s.Round.DecidedAt != 0) {
		return false
	}
	if going == 1 {
		r.finishRace(oneIsLeft)
	} else {
		r.finishRace(allStopped)
	}
	return true
}

// ending is why a race is over.
type ending int

const (
	allStopped ending = iota
	oneIsLeft
	timeRanOut
)

func (r race) finishRace(why ending) {
	round, inChallenge := &r.s.Round, r.s.Origin.Kind == protocol.KindChallenge
	if inChallenge {
		r.finishGhost()
	}
	slices.SortStableFunc(round.Racers, r.compareRacers)
	for i, racer := range round.Racers {
		racer.Place = i + 1
		if i > 0 && r.compareRacers(round.Racers[i-1], racer) == 0 {
			racer.Place = round.Racers[i-1].Place
		}
	}
	if best := round.Racers[0]; best.Status == protocol.Cleared || why == oneIsLeft {
		round.Winner = new(best.Seat)
	}
	if r.concealed() {
		// Each racer's version ran ahead by their own presses.
		for _, racer := range round.Racers {
			r.s.V += uint64(racer.Presses)
		}
	}
	round.DecidedAt = 0
	shown := protocol.EndedByForfeit
	if slices.ContainsFunc(round.Racers, func(one *racer) bool { return one.Status == protocol.Cleared && (!inChallenge || one.Bot == "") }) {
		shown = protocol.EndedByClear
	} else if why == timeRanOut {
		shown = protocol.EndedByTime
	}
	r.finishRound(shown, func(record *Record) {
		record.Series = r.scoreSeries()
		// The racers did not have all of their time.
		record.Unranked = why == timeRanOut && round.Interrupted
		if inChallenge {
			record.Room = r.s.ID
			dropGhost(&record.Replay)
		}
	})
}

var statusRank = map[protocol.Status]int{protocol.Cleared: 0, "": 1, protocol.Forfeited: 2}

func (r race) compareRacers(a, b *racer) int {
	switch {
	case a.Status != b.Status:
		return cmp.Compare(statusRank[a.Status], statusRank[b.Status])
	case a.Status == protocol.Forfeited:
		return cmp.Compare(b.Stopped, a.Stopped)
	case a.Status == protocol.Cleared && r.s.Config.Goal == protocol.FewestPresses && a.Presses != b.Presses:
		return cmp.Compare(a.Presses, b.Presses)
	case a.Status == protocol.Cleared && a.creditedMS() != b.creditedMS():
		return cmp.Compare(a.creditedMS(), b.creditedMS())
	}
	return cmp.Compare(a.Stopped, b.Stopped)
}
