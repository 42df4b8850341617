package oldroom

import (
	"cmp"
	"slices"
)

// race is the mode in which each player clears a copy of the board.
type race struct{ *Room }

func (r race) racerAt(seat int) *Racer {
	for _, racer := range r.Round.Racers {
		if racer.Seat == seat && !racer.Left {
			return racer
		}
	}
	return nil
}

func (r race) racersWith(status string) int {
	count := 0
	for _, racer := range r.Round.Racers {
		if racer.Status == status {
			count++
		}
	}
	return count
}

func (r race) openRound() { r.Round.Phase = Lobby }

func (r race) concealed() bool {
	return r.Round.Phase == Playing && (r.Config.HideBoards || r.Config.Goal == fewestPresses || r.IsAttempt())
}

func (r race) results() []Result {
	results := []Result{}
	for _, racer := range r.Round.Racers {
		results = append(results, racer.Result)
	}
	return results
}

func (r race) advance() {
	if r.Round.Phase == Finished && r.wantsAnotherRound() && r.canDeal() {
		r.continueSeries()
		r.beginNextRound()
	}
	if r.Round.Phase == Lobby {
		r.considerCountdown()
	}
	if r.Round.Phase == Playing {
		r.considerFinish()
	}
}

func (r race) roundDeadlines(next *deadline) {
	switch round := &r.Round; {
	case round.Phase == Lobby && round.NextAt != 0 && r.Series.Binding:
		next.consider(round.NextAt, r.abandon)
	case round.Phase == Lobby && round.NextAt != 0:
		next.consider(round.NextAt, r.beginCountdown)
	case round.Phase == Countdown:
		next.consider(round.StartsAt, r.beginRace)
	case round.Phase == Playing:
		next.consider(round.StartsAt+int64(r.Config.TimeLimitMS), func() { r.finishRace(timeRanOut) })
		if round.DecidedAt != 0 {
			next.consider(round.DecidedAt, func() {
				r.decideWinner()
				r.finishOrTell()
			})
		}
	case round.Phase == Finished && round.NextAt != 0:
		next.consider(round.NextAt, r.endIntermission)
	}
}

func (r race) seatDeadlines(s *Seat, next *deadline) {
	if s.Online() {
		return
	}
	isRival := func(other *Racer) bool { return other.ID != s.ID && other.Bot == "" }
	if r.awaitedInSeries(s) || r.stillRacing(s) != nil && (!r.isFormat2() || slices.ContainsFunc(r.Round.Racers, isRival)) {
		next.consider(s.OfflineSince+AbsenceMS, func() {
			r.walkOut(s)
			r.changed()
		})
	}
}

// stillRacing gives the seat's racer, if the round is under way and they have not stopped.
func (r race) stillRacing(s *Seat) *Racer {
	if racer := r.racerAt(s.Number); racer != nil && racer.Status == "" && r.underWay() {
		return racer
	}
	return nil
}

func (r race) boardOf(s *Seat) *Board {
	if racer := r.stillRacing(s); racer != nil {
		return racer.Board
	}
	return nil
}

func (r race) countPress(s *Seat, at Cell) {
	r.racerAt(s.Number).Presses++
	r.notePress(s.Number, at)
}

func (s *Seat) setToRace() bool { return s.Online() && s.Ready }

func (r race) enoughAreReady(fewest int) bool {
	return r.countSeats((*Seat).setToRace) >= fewest && r.countSeats(func(s *Seat) bool { return s.present() && s.Ready }) > 0
}

func (r race) considerCountdown() {
	if r.Series.Binding {
		if r.Series.Played > 0 || r.countSeats((*Seat).Online) == r.seated() {
			r.beginCountdown()
		}
		return
	}
	if r.Config.HostStarts {
		return
	}
	enough := r.enoughAreReady(2) || r.IsAttempt() && r.enoughAreReady(1)
	switch round := &r.Round; {
	case enough && r.countSeats((*Seat).setToRace) == r.countSeats((*Seat).Online):
		r.beginCountdown()
	case enough && round.NextAt == 0:
		round.NextAt = r.Now + lobbyWaitMS
		r.changed()
	case !enough && round.NextAt != 0:
		round.NextAt = 0
		r.changed()
	}
}

func (r race) startByHost() bool {
	if r.Round.Phase != Lobby || !r.enoughAreReady(2) {
		return false
	}
	r.beginCountdown()
	return true
}

func (r race) beginCountdown() {
	round := &r.Round
	if r.Series.Over {
		r.resetSeries()
	}
	for s := range r.seats() {
		if s.setToRace() || r.Series.Binding {
			round.Racers = append(round.Racers, &Racer{Result: s.result(), Board: round.Puzzle.Board.clone()})
		}
	}
	if r.isFormat2() {
		r.enterSeries()
	}
	round.Phase = Countdown
	round.NextAt = 0
	round.StartsAt = r.Now + int64(r.Config.CountdownMS)
	r.changed()
}

func (r race) beginRace() {
	r.Round.Phase = Playing
	for s := range r.seats() {
		if s.isGhost() {
			r.schedule(s, s.Bot.Script)
		}
	}
	r.changed()
}

func (r race) stop(racer *Racer, status string) {
	racer.Status = status
	racer.Stopped = len(r.Round.Racers) - r.racersWith("")
}

func (r race) boardCleared(s *Seat) {
	racer := r.racerAt(s.Number)
	r.stop(racer, Cleared)
	racer.TimeMS = r.Now - r.Round.StartsAt
	if limit := r.Config.LagCreditMS; limit > 0 {
		racer.CreditMS = min(s.RoundTripMS, limit)
		r.Round.DecidedAt = r.Now + int64(limit)
	} else {
		r.decideWinner()
	}
	r.finishOrTell()
}

func (r race) finishOrTell() {
	r.considerFinish()
	if r.Round.Phase != Finished {
		r.changed()
	}
}

func (r race) decideWinner() {
	r.Round.DecidedAt = 0
	if r.Round.Winner == nil && r.Config.Goal == firstToClear {
		r.Round.Winner = new(slices.MinFunc(r.Round.Racers, r.compareRacers).Seat)
	}
}

func (r race) resign(s *Seat) bool {
	r.stop(r.racerAt(s.Number), Forfeited)
	r.changed()
	return true
}

func (r race) releaseSeat(s *Seat) {
	r.walkOut(s)
	if racer := r.racerAt(s.Number); racer != nil {
		racer.Left = true
	}
}

// walkOut is for a player who has left or stayed away: they forfeit the round, and a match altogether.
func (r race) walkOut(s *Seat) {
	if racer := r.stillRacing(s); racer != nil {
		r.stop(racer, Forfeited)
	}
	r.quitSeries(s)
}

// cause is why a race is over.
type cause int

const (
	allStopped cause = iota
	oneIsLeft
	timeRanOut
)

func (r race) considerFinish() {
	going := r.racersWith("")
	// The last racer plays on if alone from the start, or if there is a count of presses to beat.
	mayPlayOn := len(r.Round.Racers) == 1 || r.Config.Goal == fewestPresses && r.racersWith(Cleared) > 0
	switch {
	case r.Origin.Kind == KindChallenge:
		if !slices.ContainsFunc(r.Round.Racers, func(one *Racer) bool { return one.Bot == "" && one.Status == "" }) {
			r.finishRace(allStopped)
		}
	case going == 0:
		r.finishRace(allStopped)
	case going == 1 && !mayPlayOn && r.Round.DecidedAt == 0:
		r.finishRace(oneIsLeft)
	}
}

func (r race) finishRace(why cause) {
	round, inChallenge := &r.Round, r.Origin.Kind == KindChallenge
	if inChallenge {
		r.finishGhost()
	}
	slices.SortStableFunc(round.Racers, r.compareRacers)
	for i, racer := range round.Racers {
		racer.Place = i + 1
		if i > 0 && r.compareRacers(round.Racers[i-1], racer) == 0 {
			racer.Place = round.Racers[i-1].Place
		}
		if r.concealed() {
			r.V += uint64(racer.Presses)
		}
	}
	if best := round.Racers[0]; best.Status == Cleared || why == oneIsLeft {
		round.Winner = new(best.Seat)
	}
	round.DecidedAt = 0
	ending := EndedByForfeit
	if slices.ContainsFunc(round.Racers, func(one *Racer) bool { return one.Status == Cleared && (!inChallenge || one.Bot == "") }) {
		ending = EndedByClear
	} else if why == timeRanOut {
		ending = EndedByTime
	}
	record := r.finishRound(ending)
	record.Series = r.scoreSeries()
	record.Unranked = why == timeRanOut && round.Interrupted
	if inChallenge {
		record.Room = r.ID
		dropGhost(&record.Replay)
	}
}

var statusRank = map[string]int{Cleared: 0, "": 1, Forfeited: 2}

func (r *Racer) creditedMS() int64 { return r.TimeMS - int64(r.CreditMS) }

func (r race) compareRacers(a, b *Racer) int {
	switch {
	case a.Status != b.Status:
		return cmp.Compare(statusRank[a.Status], statusRank[b.Status])
	case a.Status == Forfeited:
		return cmp.Compare(b.Stopped, a.Stopped)
	case a.Status == Cleared && r.Config.Goal == fewestPresses && a.Presses != b.Presses:
		return cmp.Compare(a.Presses, b.Presses)
	case a.Status == Cleared && a.creditedMS() != b.creditedMS():
		return cmp.Compare(a.creditedMS(), b.creditedMS())
	}
	return cmp.Compare(a.Stopped, b.Stopped)
}

// finishGhost gives a challenge's ghost the clear that it repeats.
func (r race) finishGhost() {
	for s := range r.seats() {
		ghost := r.racerAt(s.Number)
		if s.Bot == nil || ghost == nil {
			continue
		}
		if ghost.Status == "" {
			r.stop(ghost, Cleared)
		}
		script := s.Bot.Script
		ghost.Presses, s.Play.Presses = len(script), len(script)
		ghost.TimeMS = int64(script[len(script)-1][0])
		ghost.Board = newBoard(r.Config.Width, r.Config.Height)
	}
}

// dropGhost leaves a replay with its player's own run.
func dropGhost(replay *Replay) {
	replay.Players = slices.DeleteFunc(replay.Players, func(p Result) bool { return p.Bot != "" })
	seat := replay.Players[0].Seat
	replay.Presses = slices.DeleteFunc(replay.Presses, func(press [4]int) bool { return press[1] != seat })
	if replay.Winner != nil && *replay.Winner != seat {
		replay.Winner = nil
	}
}
