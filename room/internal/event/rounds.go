package event

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/internal/seat"
	"github.com/lightsout/lightsout/room/run"
)

const (
	// A round shares maxRoundPresses among its racers' timelines, each of which has at most maxRunPresses.
	maxRoundPresses = 1_000_000
	maxRunPresses   = 4096
	// maxUnsaved is how many rounds may await storage before no new one begins.
	maxUnsaved = 4
)

// BeginRound leaves only the first round in a lobby. The others begin when they are started.
func (ev *Event) BeginRound(number int, puzzle game.Puzzle) {
	g := ev.game
	g.BeginRound(number, puzzle, protocol.Lobby)
	g.Config = ev.stage().ApplyTo(g.Config)
	if number > 1 {
		ev.beginCountdown()
	}
	g.AnnounceState()
}

// Start begins the next round's countdown, unless it refuses.
func (ev *Event) Start() *protocol.Error {
	g := ev.game
	switch {
	case ev.Over():
		return protocol.Errorf(protocol.NotAllowed, "the event is over").Because("no_more_rounds")
	case g.Round.UnderWay():
		return game.ErrUnderWay
	case ev.Racers() == 0:
		return protocol.Errorf(protocol.NotAllowed, "no racer has joined").Because("no_racers")
	case len(ev.Unsaved) >= maxUnsaved:
		return game.ErrNotDealt
	case g.Round.Phase == protocol.Finished:
		ev.BeginRound(g.Round.Number+1, ev.Playlist[g.Round.Number].Puzzle)
		return nil
	}
	g.Unpause()
	ev.evenTeams()
	ev.beginCountdown()
	g.AnnounceState()
	return nil
}

func (ev *Event) beginCountdown() {
	ev.Heat = heat.New(ev.game)
	ev.Heat.BeginCountdown()
	for _, e := range ev.Entrants {
		e.run = nil
		// A knock-out must also drop those who have left it.
		if e.Seat >= 0 || ev.isKnockout() && e.Entered && e.OutIn == 0 {
			ev.enterHeat(e)
		}
	}
	ev.fieldChanged()
}

// enterHeat ranks whoever comes before the board is shown, since they have missed nothing.
func (ev *Event) enterHeat(e *entrant) {
	round := &ev.game.Round
	isOut := ev.isKnockout() && (e.OutIn != 0 || !e.Entered && round.Number > 1)
	e.run = ev.Heat.Enter(e.ID)
	e.run.Unranked = isOut || round.Phase != protocol.Countdown
	ev.Heat.Track(e.run, ev.stage().Solution)
}

func (ev *Event) leaveHeat(e *entrant) {
	ev.Heat.Remove(e.ID)
	e.run = nil
}

func (ev *Event) began() {
	for _, e := range ev.Entrants {
		e.Entered = e.Entered || e.run.Ranked()
		if e.Seat < 0 && e.run.Going() {
			ev.Heat.Stop(e.run, protocol.Forfeited)
		}
	}
	ev.fieldChanged()
	ev.PressesKept = min(maxRunPresses, maxRoundPresses/max(1, ev.tally().Ranked))
	ev.game.AnnounceState()
}

// Advance finishes a round in which no ranked racer is still going.
func (ev *Event) Advance() {
	if ev.game.Round.Phase == protocol.Playing && ev.tally().Going == 0 {
		ev.finish(protocol.EndedByForfeit)
	}
}

// Deadlines offers what the passing of time will do.
func (ev *Event) Deadlines(next *game.Deadline) {
	ev.Heat.Deadlines(next, ev.began, func() { ev.finish(protocol.EndedByTime) })
	if round := &ev.game.Round; round.NextAt != 0 && round.PausedAt == 0 && len(ev.Unsaved) < maxUnsaved {
		next.Consider(round.NextAt, ev.advanceByItself)
	}
}

func (ev *Event) advanceByItself() {
	ev.game.Round.NextAt = 0
	if refused := ev.Start(); refused != nil {
		ev.game.AnnounceState()
	}
}

// planNextRound sets when a finished round is followed by the next, if that happens by itself.
func (ev *Event) planNextRound() {
	g := ev.game
	g.Round.NextAt = 0
	if g.Round.Phase == protocol.Finished && g.Config.AutoAdvanceMS > 0 && !ev.Over() {
		g.Round.NextAt = cmp.Or(g.Round.PausedAt, g.Now) + int64(g.Config.AutoAdvanceMS)
	}
}

// BoardOf gives the board of a seat that is still racing.
func (ev *Event) BoardOf(s *seat.Seat) (*board.Board, *protocol.Error) {
	return ev.Heat.BoardOf(ev.Heat.Of(s.ID))
}

// CountPress follows a press on that board.
func (ev *Event) CountPress(s *seat.Seat, at cells.Cell) (eventful bool) {
	e := ev.byPlayer[s.ID]
	e.Presses++
	ev.Heat.CountPress(e.run, at)
	if e.run.Ranked() && e.Timeline.Len() < ev.PressesKept {
		e.Timeline = e.Timeline.Add(e.run.Tracking.PressedMS, 0, at)
	}
	return false
}

// Cleared follows the press that left it dark.
func (ev *Event) Cleared(s *seat.Seat) {
	ev.Heat.Clear(ev.Heat.Of(s.ID), s.RoundTripMS)
	ev.game.AnnouncePlayer(s)
}

// Resign gives up the round for a seat that is still racing.
func (ev *Event) Resign(s *seat.Seat) {
	ev.Heat.Stop(ev.Heat.Of(s.ID), protocol.Forfeited)
	ev.game.AnnouncePlayer(s)
}

// finish scores the round. The ending is the one to show if nobody cleared.
func (ev *Event) finish(ending protocol.Ending) {
	g := ev.game
	if ev.tally().Cleared > 0 {
		ending = protocol.EndedByClear
	}
	g.FinishRound(ending, nil)
	for _, e := range ev.Entrants {
		if ev.Scored > 0 {
			e.PreviousPlace = ev.standings().of(e).Place
		}
	}
	field := ev.entrantsWho(func(e *entrant) bool { return e.run.Ranked() })
	ev.score(field)
	if ev.isKnockout() {
		ev.knockOut(field)
	}
	ev.Scored++
	ev.ScoredAt = g.Now
	ev.standingsChanged()
	ev.keepReplays(field)
	ev.planNextRound()
	g.AnnounceState()
}

// score adds the round to each entrant's.
func (ev *Event) score(field []*entrant) {
	for _, e := range ev.Entrants {
		e.Rounds = append(e.Rounds, protocol.RoundScore{Absent: true})
	}
	for i, score := range run.Score(ev.stage().Goal, runsOf(field)) {
		score.TooFast = ev.tooFast(field[i])
		field[i].Rounds[ev.Scored] = score
	}
}

// tooFast is false after an outage, during which racers could think with the clock stopped.
func (ev *Event) tooFast(e *entrant) bool { return e.run.TooFast() && ev.game.Round.OutageMS == 0 }
