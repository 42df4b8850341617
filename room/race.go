package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// race is the mode in which each player clears a copy of the board.
type race struct{ *Room }

// racer outlasts its seat, so that someone who leaves is still in the result.
type racer struct {
	protocol.Result
	Board *board.Board
	// Stopped is 1 for the first racer to clear or forfeit, 2 for the next, and so on.
	Stopped int  `json:",omitempty"`
	Left    bool `json:",omitempty"`
}

func (r *Room) racerAt(seat int) *racer {
	for _, racer := range r.s.Round.Racers {
		if racer.Seat == seat && !racer.Left {
			return racer
		}
	}
	return nil
}

func (r race) racersWith(status protocol.Status) int {
	count := 0
	for _, racer := range r.s.Round.Racers {
		if racer.Status == status {
			count++
		}
	}
	return count
}

func (r race) openRound() { r.s.Round.Phase = protocol.Lobby }

func (r race) advance() {
	if r.s.Round.Phase == protocol.Finished && r.wantsAnotherRound() && r.canDeal() {
		r.continueSeries()
		r.beginNextRound()
	}
	if r.s.Round.Phase == protocol.Lobby {
		r.considerCountdown()
	}
	if r.s.Round.Phase == protocol.Playing {
		r.considerFinish()
	}
}

func (r race) roundDeadlines(next *deadline) {
	switch round := &r.s.Round; {
	case round.Phase == protocol.Lobby && round.NextAt != 0:
		next.consider(round.NextAt, r.endLobbyWait)
	case round.Phase == protocol.Countdown:
		next.consider(round.StartsAt, r.beginRace)
	case round.Phase == protocol.Playing:
		next.consider(round.StartsAt+int64(r.s.Config.TimeLimitMS), func() { r.finishRace(timeRanOut) })
		if round.DecidedAt != 0 {
			next.consider(round.DecidedAt, r.endWaitForClears)
		}
	case round.Phase == protocol.Finished && round.NextAt != 0:
		next.consider(round.NextAt, r.endIntermission)
	}
}

func (r race) seatDeadlines(s *seat, next *deadline) {
	if at := r.forfeitsAt(s); at != 0 {
		next.consider(at, func() {
			standing := r.s.Series.Series
			if r.walkOut(s); r.features.keepsParticipants && r.s.Series.Series != standing {
				r.announceState()
			} else {
				r.announcePlayer(s)
			}
		})
	}
}

// forfeitsAt is when the seat's player will have been away too long, or zero.
func (r race) forfeitsAt(s *seat) int64 {
	if s.online() {
		return 0
	}
	isRival := func(other *racer) bool { return other.ID != s.ID && other.Bot == "" }
	if r.awaitedInSeries(s) || r.stillRacing(s) != nil && (!r.features.forfeitsOnlyToPeople || slices.ContainsFunc(r.s.Round.Racers, isRival)) {
		return s.OfflineSince + absenceMS
	}
	return 0
}

func (r race) hasUsedSeat(*seat) bool {
	round := &r.s.Round
	return round.Number > 1 || round.Phase != protocol.Lobby && round.Phase != protocol.Editing
}

// stillRacing gives the seat's racer, if the round is under way and they have not stopped.
func (r race) stillRacing(s *seat) *racer {
	if racer := r.racerAt(s.Number); racer != nil && racer.Status == "" && r.underWay() {
		return racer
	}
	return nil
}

func (r race) boardOf(s *seat) (*board.Board, *protocol.Error) {
	if racer := r.stillRacing(s); racer != nil {
		return racer.Board, nil
	}
	return nil, refusal(protocol.NotPlaying, "you are not racing now").Because("not_racing")
}

func (r race) countPress(s *seat, at cell) {
	r.racerAt(s.Number).Presses++
	r.s.Round.note(r.s.Now, s.Number, at)
}

func (race) botsMayPlay() bool { return true }
func (race) canRevert() bool   { return false }

func (r race) checkHint() *protocol.Error {
	if !r.s.Config.Hints {
		return refusal(protocol.NotAllowed, "this race allows no hints").Because("no_hints")
	}
	return nil
}

func (race) checkRestart() *protocol.Error {
	return refusal(protocol.NotAllowed, "a race cannot be restarted").Because("race_restart")
}

func (s *seat) setToRace() bool { return s.online() && s.Ready }

func (r race) considerCountdown() {
	if r.s.Series.Binding {
		if r.s.Series.Played > 0 || r.countSeats((*seat).online) == r.seated() {
			r.beginCountdown()
		}
		return
	}
	if r.s.Config.HostStarts {
		return
	}
	fewest := 2
	if r.isAttempt() {
		fewest = 1
	}
	ready := r.countSeats((*seat).setToRace)
	enough := ready >= fewest && r.countSeats(func(s *seat) bool { return s.present() && s.Ready }) > 0
	switch round := &r.s.Round; {
	case enough && ready == r.countSeats((*seat).online):
		r.beginCountdown()
	case enough && round.NextAt == 0:
		round.NextAt = r.s.Now + lobbyWaitMS
		r.announceState()
	case !enough && round.NextAt != 0:
		round.NextAt = 0
		r.announceState()
	}
}

// startByHost begins the countdown for those who are ready, whether or not the host is among them.
func (r race) startByHost() *protocol.Error {
	switch phase := r.s.Round.Phase; {
	case phase == protocol.Finished:
		return errPhase(phase)
	case phase != protocol.Lobby:
		return refusal(protocol.NotAllowed, "a round is under way").Because("under_way")
	case r.countSeats((*seat).setToRace) < 2 || r.countSeats(func(s *seat) bool { return s.present() && s.Ready }) == 0:
		return refusal(protocol.NotAllowed, "a race needs two who are ready, one of them a person").Because("too_few_ready")
	}
	r.beginCountdown()
	return nil
}

func (r race) endLobbyWait() {
	if r.s.Series.Binding {
		r.abandon()
		return
	}
	r.beginCountdown()
}

func (r race) beginCountdown() {
	round := &r.s.Round
	if r.s.Series.Over {
		// It ended while this lobby waited.
		r.resetSeries()
	}
	for s := range r.seats() {
		if s.setToRace() || r.s.Series.Binding {
			round.Racers = append(round.Racers, &racer{Result: s.result(), Board: round.Puzzle.Board.Clone()})
		}
	}
	r.enterSeries()
	round.Phase, round.NextAt = protocol.Countdown, 0
	round.StartsAt = r.s.Now + int64(r.s.Config.CountdownMS)
	r.announceState()
}

func (r race) beginRace() {
	r.s.Round.Phase = protocol.Playing
	for s := range r.seats() {
		if s.Bot != nil && s.Bot.Level == protocol.BotGhost {
			r.schedule(s, s.Bot.Script)
		}
	}
	r.announceState()
}
