package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// openRound leaves only the first round in a lobby. The others are opened when they start.
func (r eventMode) openRound() {
	r.s.Config, r.cache.quiet = r.stage().applyTo(r.s.Config), nil
	if r.s.Round.Phase = protocol.Lobby; r.s.Round.Number > 1 {
		r.beginCountdown()
	}
}

// checkStart says why the next round cannot begin now, or gives nil.
func (r eventMode) checkStart() *protocol.Error {
	switch {
	case r.over():
		return refusal(protocol.NotAllowed, "the event is over").Because("no_more_rounds")
	case r.underWay():
		return refusal(protocol.NotAllowed, "a round is under way").Because("under_way")
	case r.tally().Racers == 0:
		return refusal(protocol.NotAllowed, "no racer has joined").Because("no_racers")
	case len(r.s.Event.Unsaved) >= maxUnsavedEventRounds:
		return errNotDealt
	}
	return nil
}

func (r eventMode) startRound() {
	r.s.Event.PausedAt = 0
	if round := r.s.Round; round.Phase == protocol.Finished {
		r.beginRound(round.Number+1, r.s.Event.Playlist[round.Number].Puzzle, false)
		return
	}
	r.evenTeams()
	r.beginCountdown()
	r.announceState()
}

func (r eventMode) beginCountdown() {
	r.s.Round.Phase, r.s.Round.StartsAt = protocol.Countdown, r.s.Now+int64(r.s.Config.CountdownMS)
	for _, e := range r.s.Event.Entrants {
		// A knock-out must also drop those who have left it.
		if e.Run = nil; e.Seat >= 0 || r.isKnockout() && e.Entered && e.OutIn == 0 {
			r.beginRun(e, true)
		}
	}
	r.fieldChanged()
}

func (r eventMode) beginRun(e *entrant, inTime bool) {
	stage := r.stage()
	knockedOut := r.isKnockout() && (e.OutIn != 0 || !e.Entered && r.s.Round.Number > 1)
	e.Run = &run{Ranked: inTime && !knockedOut, Board: stage.Puzzle.Board.Clone(), ToGo: len(stage.Solution), Nearest: len(stage.Solution)}
	for _, press := range stage.Solution {
		e.Run.Solution.flip(press.X, press.Y)
	}
	if !inTime {
		e.Run.PressedMS, e.Run.NearestMS = r.elapsed(r.s.Now), r.elapsed(r.s.Now)
	}
}

func (r eventMode) beginPlay() {
	event := r.s.Event
	r.s.Round.Phase = protocol.Playing
	for _, e := range event.Entrants {
		if e.Entered = e.Entered || e.ranked(); e.Seat < 0 && e.going() {
			r.stop(e.Run, protocol.Forfeited)
		}
	}
	r.fieldChanged()
	event.PressesKept = min(maxRunPresses, maxEventRoundPresses/max(1, r.tally().Ranked))
	r.announceState()
}

// elapsed is the round's clock at a time. It stands still during a pause.
func (r eventMode) elapsed(now int64) int64 {
	return cmp.Or(r.s.Event.PausedAt, now) - r.s.Round.StartsAt
}

func (r eventMode) advance() {
	if r.s.Round.Phase == protocol.Playing && r.tally().Going == 0 {
		r.finish(protocol.EndedByForfeit)
	}
}

func (r eventMode) roundDeadlines(next *deadline) {
	switch round := &r.s.Round; {
	case r.s.Event.PausedAt != 0:
	case round.Phase == protocol.Countdown:
		next.consider(round.StartsAt, r.beginPlay)
	case round.Phase == protocol.Playing:
		next.consider(round.StartsAt+int64(r.s.Config.TimeLimitMS), func() { r.finish(protocol.EndedByTime) })
	case round.NextAt != 0 && len(r.s.Event.Unsaved) < maxUnsavedEventRounds:
		next.consider(round.NextAt, func() {
			if round.NextAt = 0; r.checkStart() == nil {
				r.startRound()
			} else {
				r.announceState()
			}
		})
	}
}

// planNextRound sets when a finished round is followed by the next, if that happens by itself.
func (r eventMode) planNextRound() {
	if r.s.Round.NextAt = 0; r.s.Round.Phase == protocol.Finished && r.s.Config.AutoAdvanceMS > 0 && !r.over() {
		r.s.Round.NextAt = cmp.Or(r.s.Event.PausedAt, r.s.Now) + int64(r.s.Config.AutoAdvanceMS)
	}
}

func (r eventMode) boardOf(s *seat) (*board.Board, *protocol.Error) {
	e := r.entrant(s.ID)
	switch {
	case e == nil || !e.going():
		return nil, refusal(protocol.NotPlaying, "you are not racing now").Because("not_racing")
	case r.s.Event.PausedAt != 0:
		return nil, refusal(protocol.NotPlaying, "the host has paused the round").Because("paused")
	}
	return e.Run.Board, nil
}

func (r eventMode) countPress(s *seat, at cell) {
	e := r.entrant(s.ID)
	run := e.Run
	e.Presses++
	run.Presses++
	run.Solution.flip(at.xy())
	if run.ToGo, run.PressedMS = 0, r.elapsed(r.s.Now); !run.Board.Dark() {
		run.ToGo = r.quietPatterns().shortest(run.Solution)
	}
	if run.ToGo < run.Nearest {
		run.Nearest, run.NearestMS = run.ToGo, run.PressedMS
	}
	if run.Ranked && run.Timeline.length() < r.s.Event.PressesKept {
		run.Timeline = run.Timeline.add(run.PressedMS, 0, at)
	}
}

func (r eventMode) stop(run *run, status protocol.Status) {
	r.s.Event.Stops++
	run.Status, run.Stopped = status, r.s.Event.Stops
	r.cache.tally = nil
}

func (r eventMode) boardCleared(s *seat) {
	run := r.entrant(s.ID).Run
	run.TimeMS = r.elapsed(r.s.Now)
	r.stop(run, protocol.Cleared)
	r.announcePlayer(s)
}

func (r eventMode) resign(s *seat) *protocol.Error {
	r.stop(r.entrant(s.ID).Run, protocol.Forfeited)
	r.announcePlayer(s)
	return nil
}

func (eventMode) botsMayPlay() bool { return false }
func (eventMode) canRevert() bool   { return false }

func (eventMode) checkHint() *protocol.Error {
	return refusal(protocol.NotAllowed, "an event allows no hints").Because("no_hints")
}

func (eventMode) checkRestart() *protocol.Error {
	return refusal(protocol.NotAllowed, "a round of an event cannot be restarted").Because("race_restart")
}

// rankedRuns lists the entrants whose round counts, those who have stopped in the order in which they did.
func (r eventMode) rankedRuns() []*entrant {
	field := slices.DeleteFunc(slices.Clone(r.s.Event.Entrants), func(e *entrant) bool { return !e.ranked() })
	slices.SortStableFunc(field, func(a, b *entrant) int { return cmp.Compare(a.Run.Stopped, b.Run.Stopped) })
	return field
}

func (run *run) score() protocol.RoundScore {
	return protocol.RoundScore{Cleared: run.Status == protocol.Cleared, Presses: run.Presses, TimeMS: run.TimeMS, ToGo: run.ToGo}
}

// finish scores the round. The ending is the one to show if nobody cleared.
func (r eventMode) finish(ending protocol.Ending) {
	event, round := r.s.Event, &r.s.Round
	if r.tally().Cleared > 0 {
		ending = protocol.EndedByClear
	}
	duration := r.elapsed(r.s.Now)
	round.Phase, round.Ending, round.FinishedAt, round.StartsAt = protocol.Finished, ending, r.s.Now, r.s.Now-duration
	event.PausedAt = 0
	if event.Scored > 0 {
		for _, e := range event.Entrants {
			e.PreviousPlace = r.standings().of(e).Place
		}
	}
	for _, e := range event.Entrants {
		e.Rounds = append(e.Rounds, protocol.RoundScore{Absent: true})
	}
	field := r.rankedRuns()
	scores := make([]*protocol.RoundScore, len(field))
	for i, e := range field {
		scores[i] = &e.Rounds[event.Scored]
		*scores[i] = e.Run.score()
	}
	r.stage().Score(scores)
	if r.isKnockout() {
		r.knockOut(field)
	}
	event.Scored, event.ScoredAt = event.Scored+1, r.s.Now
	r.standingsChanged()
	r.keepReplays(field)
	r.planNextRound()
	r.announceState()
}

// knockOut drops the last of the round's field. Ties go by the standings, and then to whoever came first.
func (r eventMode) knockOut(field []*entrant) {
	event := r.s.Event
	gaveUp := func(e *entrant) bool { return e.Run.Status == protocol.Forfeited }
	slices.SortFunc(field, func(a, b *entrant) int {
		aPoints, aMS := totals(event.Playlist, a.Rounds)
		bPoints, bMS := totals(event.Playlist, b.Rounds)
		return cmp.Or(trueFirst(gaveUp(b), gaveUp(a)), cmp.Compare(a.Rounds[event.Scored].Place, b.Rounds[event.Scored].Place),
			cmp.Compare(bPoints, aPoints), cmp.Compare(aMS, bMS), cmp.Compare(a.Number, b.Number))
	})
	for i := advancing(len(field), len(event.Playlist)-r.s.Round.Number); i < len(field); i++ {
		field[i].OutIn, field[i].OutPlace = r.s.Round.Number, i+1
	}
}
