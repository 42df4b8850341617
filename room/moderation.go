package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// maxBarred bounds the lists of those who are muted, and of those who were removed.
const maxBarred = 256

// maxNamedBarred is how many of those who were removed last can be listed by name.
const maxNamedBarred = 20

var (
	errKicked         = protocol.Errorf(protocol.Kicked, "the host or a moderator removed you from this room")
	errRemoveYourself = protocol.Errorf(protocol.NotAllowed, "you cannot remove yourself; leave instead").Because("yourself")
)

func (r *Room) lock(_ *seat.Seat, c *Command) *protocol.Error {
	if r.s.Locked != c.Command.On {
		r.s.Locked = c.Command.On
		r.s.AnnounceState()
	}
	return nil
}

func (r *Room) isMuted(player string) bool { return slices.Contains(r.s.Muted, player) }

func (r *Room) mute(from *seat.Seat, c *Command) *protocol.Error {
	player := c.Command.Player
	s := r.s.Seats.Of(player)
	switch {
	case s == from && c.Command.On:
		return protocol.Errorf(protocol.NotAllowed, "you cannot mute yourself").Because("yourself")
	case s == from && player != r.s.Host:
		return protocol.Errorf(protocol.NotHost, "only the host can unmute a moderator").Because("moderator")
	case s == nil && !r.s.Chat.HeardFrom(player) && !r.isMuted(player):
		return game.ErrNoSuchPlayer
	}
	if err := r.checkTarget(from, player); err != nil {
		return err
	}
	r.setMuted(player, c.Command.On)
	if s != nil {
		r.s.AnnouncePlayer(s)
	}
	return nil
}

func (r *Room) setMuted(player string, muted bool) {
	r.s.Muted = without(r.s.Muted, player)
	if muted {
		r.s.Muted = bound.Append(r.s.Muted, player, maxBarred)
	}
}

func (r *Room) kick(from *seat.Seat, c *Command) *protocol.Error {
	player := c.Command.Player
	if err := r.checkTarget(from, player); err != nil {
		return err
	}
	s, reverts := r.s.Seats.Of(player), c.Command.Revert && r.canRevert()
	switch {
	case s == from:
		return errRemoveYourself
	case s == nil && !r.knows(player):
		return game.ErrNoSuchPlayer
	}
	if reverts && (s != nil || r.s.Coop.HasPressed(player)) {
		r.s.Coop.Revert(player)
	}
	r.remove(player)
	return nil
}

// remove puts out a player, a bot, someone in the waiting room, or a spectator who has spoken.
func (r *Room) remove(player string) {
	s := r.s.Seats.Of(player)
	if s == nil || !s.IsBot() {
		r.bar(player)
	}
	if s != nil {
		r.freeSeat(s, errKicked)
	}
	if r.stopWaiting(player) {
		r.announceWaiting()
	}
}

func (r *Room) bar(player string) {
	r.s.Barred = bound.Append(r.withoutBarred(player), Guest{player, r.Names()[player]}, maxNamedBarred)
	r.s.Kicked = bound.Append(r.s.Kicked, player, maxBarred)
	// They can still watch, and must not talk on from there.
	r.setMuted(player, true)
	r.s.Moderators = without(r.s.Moderators, player)
	r.withdrawLines(player)
}

func (r *Room) withoutBarred(player string) []Guest {
	return slices.DeleteFunc(r.s.Barred, func(barred Guest) bool { return barred.ID == player })
}

// letBackIn undoes a removal, but for the lines that went with it.
func (r *Room) letBackIn(player string) {
	r.s.Barred = r.withoutBarred(player)
	r.s.Kicked = without(r.s.Kicked, player)
	r.setMuted(player, false)
	r.s.Admitted = bound.Append(r.s.Admitted, player, protocol.MaxCoopSeats)
}

func (r *Room) canRevert() bool { return r.s.Coop != nil && r.s.Round.Phase == protocol.Playing }

func (r *Room) revert(from *seat.Seat, c *Command) *protocol.Error {
	player := c.Command.Player
	if err := r.checkTarget(from, player); err != nil {
		return err
	}
	switch {
	case !r.IsSeated(player) && (r.s.Coop == nil || !r.s.Coop.HasPressed(player)):
		return game.ErrNoSuchPlayer
	case !r.canRevert():
		return protocol.Errorf(protocol.NotPlaying, "presses can be taken back only while a shared board is in play").
			Because("no_shared_board")
	}
	r.s.Coop.Revert(player)
	return nil
}

func (e *Evict) applyTo(r *Room) {
	r.unseat(e.Player, e.Err())
	if r.s.Event != nil {
		r.s.Event.Evict(e.Player, e.Deleted)
	}
	r.forget(e.Player)
}

// Err is what the player's sockets are closed with.
func (e *Evict) Err() *protocol.Error {
	err := protocol.Errorf(protocol.Banned, "this player is no longer allowed on the server")
	if e.Deleted {
		return err.Because("player_deleted")
	}
	return err
}
