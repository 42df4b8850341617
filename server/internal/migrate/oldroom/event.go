package oldroom

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strconv"
)

// event is the mode in which one host runs many racers through a playlist.
type event struct{ *Room }

func (event) concealed() bool   { return true }
func (event) results() []Result { return nil }

func (r event) stage() Stage     { return r.Event.Playlist[r.Round.Number-1] }
func (r event) over() bool       { return r.Event.Scored == len(r.Event.Playlist) }
func (r event) isKnockout() bool { return r.Config.Scoring == byKnockout }

func (e *Entrant) ranked() bool { return e.Run != nil && e.Run.Ranked }
func (e *Entrant) going() bool  { return e.Run != nil && e.Run.Status == "" }

// openRound leaves only the first round in a lobby. The others are opened when they start.
func (r event) openRound() {
	stage := r.stage()
	r.Config.Rule, r.Config.Goal, r.Config.TimeLimitMS = stage.Rule, stage.Goal, stage.TimeLimitMS
	r.Config.Width, r.Config.Height = stage.Puzzle.Board.width, stage.Puzzle.Board.height
	r.quiet = nil
	r.Round.Phase = Lobby
	if r.Round.Number > 1 {
		r.beginCountdown()
	}
}

func (r event) canStart() bool {
	return !r.over() && !r.underWay() && r.seatedRacers() > 0 && len(r.Event.Unsaved) < maxUnsavedEventRounds
}

func (r event) startRound() {
	r.Event.PausedAt = 0
	if r.Round.Phase == Finished {
		r.beginRound(r.Round.Number+1, r.Event.Playlist[r.Round.Number].Puzzle, false)
		return
	}
	r.evenTeams()
	r.beginCountdown()
	r.changed()
}

func (r event) beginCountdown() {
	r.Round.Phase = Countdown
	r.Round.StartsAt = r.Now + int64(r.Config.CountdownMS)
	for _, e := range r.Event.Entrants {
		e.Run = nil
		if e.Seat >= 0 || r.isKnockout() && e.Entered && e.OutIn == 0 {
			r.beginRun(e, true)
		}
	}
}

func (r event) beginRun(e *Entrant, inTime bool) {
	stage := r.stage()
	knockedOut := r.isKnockout() && (e.OutIn != 0 || !e.Entered && r.Round.Number > 1)
	e.Run = &Run{Ranked: inTime && !knockedOut, Board: stage.Puzzle.Board.clone(), ToGo: len(stage.Solution), Nearest: len(stage.Solution)}
	for _, press := range stage.Solution {
		e.Run.Solution.flip(press[0], press[1])
	}
	if !inTime {
		e.Run.PressedMS, e.Run.NearestMS = r.elapsed(), r.elapsed()
	}
}

func (r event) beginPlay() {
	r.Round.Phase = Playing
	for _, e := range r.Event.Entrants {
		e.Entered = e.Entered || e.ranked()
		if e.Seat < 0 && e.going() {
			r.stop(e.Run, Forfeited)
		}
	}
	r.Event.PressesKept = min(maxRunPresses, maxEventRoundPresses/max(1, r.countEntrants((*Entrant).ranked)))
	r.changed()
}

// elapsed is the round's clock. It stands still during a pause.
func (r event) elapsed() int64 { return cmp.Or(r.Event.PausedAt, r.Now) - r.Round.StartsAt }

func (r event) advance() {
	if r.Round.Phase == Playing && r.countEntrants(func(e *Entrant) bool { return e.ranked() && e.going() }) == 0 {
		r.finish(EndedByForfeit)
	}
}

func (r event) roundDeadlines(next *deadline) {
	switch round := &r.Round; {
	case r.Event.PausedAt != 0:
	case round.Phase == Countdown:
		next.consider(round.StartsAt, r.beginPlay)
	case round.Phase == Playing:
		next.consider(round.StartsAt+int64(r.Config.TimeLimitMS), func() { r.finish(EndedByTime) })
	case round.NextAt != 0 && len(r.Event.Unsaved) < maxUnsavedEventRounds:
		next.consider(round.NextAt, func() {
			round.NextAt = 0
			if r.canStart() {
				r.startRound()
			} else {
				r.changed()
			}
		})
	}
}

// planNextRound sets when a finished round is followed by the next, if that happens by itself.
func (r event) planNextRound() {
	r.Round.NextAt = 0
	if r.Round.Phase == Finished && r.Config.AutoAdvanceMS > 0 && !r.over() {
		r.Round.NextAt = cmp.Or(r.Event.PausedAt, r.Now) + int64(r.Config.AutoAdvanceMS)
	}
}

func (r event) boardOf(s *Seat) *Board {
	if e := r.entrant(s.ID); e != nil && e.going() && r.Event.PausedAt == 0 {
		return e.Run.Board
	}
	return nil
}

func (r event) countPress(s *Seat, at Cell) {
	e := r.entrant(s.ID)
	run := e.Run
	e.Presses++
	run.Presses++
	run.Solution.flip(at.XY())
	run.PressedMS = r.elapsed()
	run.ToGo = 0
	if !run.Board.dark() {
		run.ToGo = r.quietPatterns().shortest(run.Solution)
	}
	if run.ToGo < run.Nearest {
		run.Nearest, run.NearestMS = run.ToGo, run.PressedMS
	}
	if run.Ranked && run.Timeline.length() < r.Event.PressesKept {
		run.Timeline = run.Timeline.add(run.PressedMS, 0, at)
	}
}

func (r event) stop(run *Run, status string) {
	r.Event.Stops++
	run.Status = status
	run.Stopped = r.Event.Stops
}

func (r event) boardCleared(s *Seat) {
	run := r.entrant(s.ID).Run
	run.TimeMS = r.elapsed()
	r.stop(run, Cleared)
	r.changed()
}

func (r event) resign(s *Seat) bool {
	r.stop(r.entrant(s.ID).Run, Forfeited)
	r.changed()
	return true
}

// finish scores the round. The ending is the one to show if nobody cleared.
func (r event) finish(ending string) {
	state, round := r.Event, &r.Round
	if r.countEntrants(func(e *Entrant) bool { return e.ranked() && e.Run.Status == Cleared }) > 0 {
		ending = EndedByClear
	}
	round.StartsAt = r.Now - r.elapsed()
	round.Phase = Finished
	round.Ending = ending
	round.FinishedAt = r.Now
	state.PausedAt = 0
	if state.Scored > 0 {
		r.notePlaces()
	}
	for _, e := range state.Entrants {
		e.Rounds = append(e.Rounds, RoundScore{Absent: true})
	}
	field := slices.DeleteFunc(slices.Clone(state.Entrants), func(e *Entrant) bool { return !e.ranked() })
	slices.SortStableFunc(field, func(a, b *Entrant) int { return cmp.Compare(a.Run.Stopped, b.Run.Stopped) })
	r.score(field)
	if r.isKnockout() {
		r.knockOut(field)
	}
	state.Scored++
	state.ScoredAt = r.Now
	r.standingsChanged()
	r.keepReplays(field)
	r.planNextRound()
	r.changed()
}

// standingsChanged asks for the standings to be stored again.
func (r event) standingsChanged() {
	if r.Event.Scored > 0 {
		r.Event.Revision++
	}
}

func (r event) keepReplays(field []*Entrant) {
	round := &ScoredRound{Revision: r.Event.Revision, Replay: r.replay()}
	round.Replay.Mode = Race
	round.Replay.StandingsID = r.standingsID()
	for _, e := range field {
		if run, score := e.Run, &e.Rounds[r.Event.Scored-1]; run.Presses > 0 {
			score.Replay = r.secretID("replay " + strconv.Itoa(e.Number))
			result := Result{
				ID: e.ID, Name: r.nameOf(e), Presses: run.Presses, Status: run.Status, TimeMS: run.TimeMS,
				Place: score.Place, Points: score.Points, ToGo: run.ToGo,
			}
			round.Runs = append(round.Runs, ScoredRun{Replay: score.Replay, Result: result, Timeline: run.Timeline})
		}
		e.Run.Timeline = nil
	}
	r.Event.Unsaved = append(r.Event.Unsaved, round)
}

func (r event) standingsID() string {
	sum := sha256.Sum256([]byte(r.Secret + " standings"))
	return "s" + idEncoding.EncodeToString(sum[:10])
}

func (r event) saved(key string) {
	state := r.Event
	revision, err := strconv.Atoi(key)
	if err != nil || revision <= state.Stored || revision > state.Revision {
		return
	}
	waiting := len(state.Unsaved)
	state.Stored = revision
	state.Unsaved = slices.DeleteFunc(state.Unsaved, func(round *ScoredRound) bool { return round.Revision <= revision })
	if len(state.Unsaved) < waiting {
		r.changed()
	}
}
