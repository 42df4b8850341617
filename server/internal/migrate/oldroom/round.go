package oldroom

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
)

func (r *Room) beginRound(number int, puzzle Puzzle, edit bool) {
	r.Round = Round{Number: number, Puzzle: puzzle}
	if edit {
		r.Round.Phase = Editing
		r.Round.Shared = puzzle.Board.clone()
		r.darkenHoles()
	} else {
		r.mode().openRound()
	}
	for s := range r.seats() {
		s.Play = Play{}
		if s.Bot != nil {
			s.Bot.District = nil
			r.cancelPlan(s)
		}
		if r.Round.Phase != Lobby {
			s.Ready = s.Bot != nil
		}
	}
	r.changed()
}

func (r *Room) beginNextRound() {
	puzzle := r.Round.Puzzle
	if r.Origin.Kind != KindGhost {
		puzzle = *r.Next
		r.discardNext()
	}
	r.beginRound(r.Round.Number+1, puzzle, false)
}

func (r *Room) underWay() bool { return r.Round.Phase == Countdown || r.Round.Phase == Playing }

func (r *Room) someoneWantsAnotherRound() bool {
	return r.countSeats(func(s *Seat) bool { return s.Bot == nil && s.Ready }) > 0
}

func (r *Room) canDeal() bool {
	return len(r.Unsaved) < maxUnsaved && (r.Next != nil || r.Origin.Kind == KindGhost)
}

func (r *Room) discardNext() {
	r.Next = nil
	r.Deals++
}

type deal struct {
	Serial int
	Puzzle Puzzle
}

func (d *deal) applyTo(r *Room) {
	if r.Next == nil && d.Serial == r.Deals && d.Puzzle.playable(r.Config) {
		r.Next = &d.Puzzle
	}
}

func (r *Room) ready(from *Seat, _ *command) bool {
	phase := r.Round.Phase
	if from.Ready || phase != Lobby && phase != Finished {
		return true
	}
	if phase == Finished && (r.IsAttempt() || r.Round.Abandoned || !r.mayLead(from) || !from.HeavyBucket.take(r.Now, heavyRate)) {
		return false
	}
	from.Ready = true
	r.changed()
	return true
}

// unreadyAll leaves only the bots ready.
func (r *Room) unreadyAll() {
	for s := range r.seats() {
		s.Ready = s.Bot != nil
	}
}

// finishRound ends the round, and gives its record for the mode to complete.
func (r *Room) finishRound(ending string) *Record {
	round := &r.Round
	round.Phase = Finished
	round.FinishedAt = r.Now
	round.Recent = nil
	if r.isFormat2() {
		round.Ending = ending
	}
	r.unreadyAll()
	r.settleCredit()
	r.Unsaved = append(r.Unsaved, Record{Replay: r.replay()})
	r.changed()
	return &r.Unsaved[len(r.Unsaved)-1]
}

func (r *Room) restart(_ *Seat, c *command) bool {
	old := r.Round
	switch {
	case c.Command.Round != old.Number, r.Config.Mode != Coop, old.Phase == Editing, c.Refusal != nil:
		return false
	case len(r.Unsaved) >= maxUnsaved, c.Command.Fresh && !r.canDeal():
		return false
	case c.Command.Fresh:
		r.beginNextRound()
		return true
	}
	r.beginRound(old.Number+1, old.Puzzle, false)
	if old.Assisted {
		r.Round.Assisted = true
		r.changed()
	}
	return true
}

var idEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// secretID names something of this round without giving away the room.
func (r *Room) secretID(purpose string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %d %d", r.Secret, purpose, r.Round.Number, r.Round.FinishedAt))
	return idEncoding.EncodeToString(sum[:10])
}

// ReplayID is what the finished round's replay is stored under, whether or not it is stored yet.
func (r *Room) ReplayID() string { return r.secretID("replay") }

func (r *Room) replay() Replay {
	round, config := &r.Round, r.Config
	replay := Replay{
		ID: r.ReplayID(), Mode: config.Mode, Rule: config.Rule, Width: config.Width, Height: config.Height, District: config.District,
		Goal: config.Goal, Board: round.Puzzle.Board.rows(), Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact,
		StartedAt: round.StartsAt, DurationMS: round.FinishedAt - round.StartsAt, Winner: round.Winner, Ending: round.Ending,
		Assisted: round.Assisted, Players: r.mode().results(), Presses: round.Timeline.Presses(), Truncated: round.Truncated,
		Origin: r.Origin,
	}
	if round.Puzzle.Wiring != nil {
		replay.Wiring = round.Puzzle.Wiring.Patterns
	}
	return replay
}

func (s *Seat) result() Result {
	return Result{
		Seat: s.numberInRound(), ID: s.ID, Name: s.Name, Bot: s.botLevel(),
		Presses: s.Play.Presses, Helped: s.Play.Helped, Districts: s.Play.Districts,
	}
}

func (r Record) key() string {
	if r.Replay.ID == "" && r.Series != nil {
		return r.Series.ID
	}
	return r.Replay.ID
}

// saved says that the record with this key is stored.
type saved struct{ Key string }

func (s *saved) applyTo(r *Room) {
	if r.Event != nil {
		event{r}.saved(s.Key)
		return
	}
	index := slices.IndexFunc(r.Unsaved, func(record Record) bool { return record.key() == s.Key })
	if index < 0 {
		return
	}
	r.Unsaved = slices.Delete(r.Unsaved, index, index+1)
	if r.Round.Phase == Finished && s.Key == r.ReplayID() {
		r.Round.ReplayID = s.Key
		r.changed()
	}
}
