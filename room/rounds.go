package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Spent reports whether the room has had its last round: it was an attempt, or a match that never began.
func (r *Room) Spent() bool {
	return r.s.Round.Abandoned || r.s.Options.Attempt && r.s.Round.Phase == protocol.Finished
}

func (r *Room) ready(from *seat.Seat, _ *Command) *protocol.Error {
	phase := r.s.Round.Phase
	if from.Ready || phase != protocol.Lobby && phase != protocol.Finished {
		return nil
	}
	if phase == protocol.Finished {
		if err := r.allowAnotherRound(from); err != nil {
			return err
		}
	}
	from.Ready = true
	r.s.AnnouncePlayer(from)
	return nil
}

func (r *Room) allowAnotherRound(from *seat.Seat) *protocol.Error {
	if r.Spent() {
		return protocol.Errorf(protocol.NotAllowed, "this room has no further rounds").Because("no_more_rounds")
	}
	if err := r.checkLead(from, deputy); err != nil {
		return err
	}
	if !from.HeavyBucket.Take(r.s.Now, heavyRate) {
		return heavyRate.Exceeded("a new round")
	}
	return nil
}

// start plays the editor's board, or begins a race that waits for its host.
func (r *Room) start(from *seat.Seat, c *Command) *protocol.Error {
	switch {
	case r.s.Round.Phase == protocol.Editing && !r.holds(from, leader):
		return errHostEdits
	case r.s.Round.Phase == protocol.Editing:
		return r.playDrawing(c)
	case r.s.Race != nil && r.s.Config.HostStarts:
		return r.s.Race.StartByHost()
	}
	return errNotEditing
}

func (r *Room) restart(_ *seat.Seat, c *Command) *protocol.Error {
	old := r.s.Round
	if err := old.CheckNumber(c.Command.Round); err != nil {
		return err
	}
	switch {
	case r.s.Coop == nil:
		return protocol.Errorf(protocol.NotAllowed, "a race cannot be restarted").Because("race_restart")
	case old.Phase == protocol.Editing, old.Phase == protocol.Finished && r.s.Config.Shares != "":
		// A board that is cleared again would count twice in a streak.
		return old.WrongPhase()
	case c.Refusal != nil:
		return c.Refusal
	case c.Command.Fresh && r.s.Config.Shares != "":
		r.s.Coop.GiveUp()
		return nil
	case r.s.BehindWithRecords() || c.Command.Fresh && !r.s.CanDeal():
		return game.ErrNotDealt
	case c.Command.Fresh:
		r.mode.BeginRound(old.Number+1, r.s.TakeNext())
		return nil
	}
	r.mode.BeginRound(old.Number+1, old.Puzzle)
	r.s.Round.DealtAt = old.DealtAt
	if old.Assisted {
		// What a hint showed still holds for the same board.
		r.s.Round.Assisted = true
		r.s.AnnounceState()
	}
	return nil
}
