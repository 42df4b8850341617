package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

type round struct {
	Number int
	Phase  protocol.Phase
	Puzzle Puzzle
	// Shared is the board of a co-op round or of the editor.
	Shared *board.Board `json:",omitempty"`
	Racers []*racer     `json:",omitempty"`
	// Participants counts those who have pressed in a co-op round, and Renumbered those of them who needed a fresh
	// number. Departed are those who have no seat now.
	Participants, Renumbered int            `json:",omitempty"`
	Departed                 []*participant `json:",omitempty"`

	StartsAt, FinishedAt, NextAt int64
	Winner                       *int
	Assisted, Abandoned          bool
	// DecidedAt is set while a race waits for clears that may still be on their way.
	DecidedAt int64           `json:",omitempty"`
	Ending    protocol.Ending `json:",omitempty"`
	// Results is a finished co-op round's. A race's are in Racers.
	Results []protocol.Result `json:",omitempty"`
	// Interrupted says that the server was away for part of the round.
	Interrupted bool `json:",omitempty"`
	// ReplayID is set once the record is stored.
	ReplayID string `json:",omitempty"`

	Timeline  timeline      `json:",omitempty"`
	Truncated bool          `json:",omitempty"`
	Recent    []recentPress `json:",omitempty"`
	Credit    credit        `json:",omitzero"`
}

func (r *round) note(now int64, seat int, at cell) {
	if r.Timeline.length() >= maxTimeline {
		r.Truncated = true
		return
	}
	r.Timeline = r.Timeline.add(now-r.StartsAt, seat, at)
}

func (r *Room) beginRound(number int, puzzle Puzzle, edit bool) {
	r.s.Round = round{Number: number, Puzzle: puzzle}
	if edit {
		r.s.Round.Phase, r.s.Round.Shared = protocol.Editing, puzzle.Board.Clone()
		r.darkenHoles()
	} else {
		r.mode().openRound()
	}
	for s := range r.seats() {
		s.Play = play{}
		if s.Bot != nil {
			s.Bot.District = nil
			r.cancelPlan(s)
		}
		if r.s.Round.Phase != protocol.Lobby {
			s.Ready = s.Bot != nil
		}
	}
	r.announceState()
}

func (r *Room) beginNextRound() { r.beginRound(r.s.Round.Number+1, r.takeNext(), false) }

func (r *Room) underWay() bool {
	return r.s.Round.Phase == protocol.Countdown || r.s.Round.Phase == protocol.Playing
}

func (r *Room) someoneWantsAnotherRound() bool {
	return r.countSeats(func(s *seat) bool { return s.Bot == nil && s.Ready }) > 0
}

// canDeal holds a new round back while earlier ones await storage, so that no record is ever dropped.
func (r *Room) canDeal() bool {
	return len(r.s.Unsaved) < maxUnsaved && (r.s.Next != nil || r.s.Origin.Kind == protocol.KindGhost)
}

func (r *Room) takeNext() Puzzle {
	if r.s.Origin.Kind == protocol.KindGhost {
		return r.s.Round.Puzzle
	}
	next := *r.s.Next
	r.discardNext()
	return next
}

func (r *Room) discardNext() {
	r.s.Next = nil
	r.s.Deals++
}

func (d *Deal) applyTo(r *Room) {
	if r.s.Next == nil && d.Serial == r.s.Deals && d.Puzzle.playable(r.s.Config) {
		r.s.Next = &d.Puzzle
	}
}

func (r *Room) ready(from connection, _ *Command) *protocol.Error {
	phase := r.s.Round.Phase
	if from.seat.Ready || phase != protocol.Lobby && phase != protocol.Finished {
		return nil
	}
	if phase == protocol.Finished {
		if r.isAttempt() || r.s.Round.Abandoned {
			return refusal(protocol.NotAllowed, "this room has no further rounds").Because("no_more_rounds")
		}
		if err := r.checkLead(from.seat); err != nil {
			return err
		}
		if !from.seat.HeavyBucket.allow(r.s.Now, heavyRate) {
			return errTooFast("a new round", heavyRate)
		}
	}
	from.seat.Ready = true
	r.announcePlayer(from.seat)
	return nil
}

// unreadyAll leaves only the bots ready.
func (r *Room) unreadyAll() {
	for s := range r.seats() {
		s.Ready = s.Bot != nil
	}
}

// finishRound ends the round and makes its record, which the mode may add to before it is announced.
func (r *Room) finishRound(why protocol.Ending, complete func(*Record)) {
	round := &r.s.Round
	round.Phase, round.FinishedAt, round.Recent = protocol.Finished, r.s.Now, nil
	if r.features.freezesResults {
		round.Ending = why
	}
	r.unreadyAll()
	for s := range r.seats() {
		s.Play = round.Credit.settle(s.Play)
	}
	for _, p := range round.Departed {
		p.Play = round.Credit.settle(p.Play)
	}
	round.Credit = credit{}
	record := Record{Replay: r.replay()}
	complete(&record)
	r.s.Unsaved = append(r.s.Unsaved, record)
	r.announceState()
}

func (r *Room) restart(_ connection, c *Command) *protocol.Error {
	old := r.s.Round
	if err := r.checkRound(c.Command.Round); err != nil {
		return err
	}
	if err := r.mode().checkRestart(); err != nil {
		return err
	}
	switch {
	case old.Phase == protocol.Editing:
		return errPhase(old.Phase)
	case c.Refusal != nil:
		return c.Refusal
	case len(r.s.Unsaved) >= maxUnsaved || c.Command.Fresh && !r.canDeal():
		return errNotDealt
	case c.Command.Fresh:
		r.beginNextRound()
		return nil
	}
	r.beginRound(old.Number+1, old.Puzzle, false)
	if old.Assisted {
		// What a hint showed still holds for the same board.
		r.s.Round.Assisted = true
		r.announceState()
	}
	return nil
}

var errNotDealt = refusal(protocol.Busy, "the next board is not ready yet; try again").Because("next_board")
