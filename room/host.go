package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// BetweenRounds reports whether the settings may change now.
func (r *Room) BetweenRounds() bool { return !r.underWay() || r.s.Round.StartsAt == 0 }

func (r *Room) configure(from connection, c *Command) *protocol.Error {
	edit := c.Command.Settings != nil && c.Command.Settings.Edit
	switch {
	case !r.BetweenRounds():
		return refusal(protocol.NotAllowed, "the settings change between rounds").Because("mid_round")
	case edit && from.seat.ID != r.s.Host:
		return refusal(protocol.NotHost, "only the host can edit the board").Because("editor")
	case c.Refusal != nil:
		return c.Refusal
	case c.Config == nil || c.Config.Mode == protocol.Event || r.features.check(*c.Config) != nil || !c.Puzzle.fits(*c.Config),
		!edit && c.Puzzle.Board.Dark(), len(r.s.Unsaved) >= maxUnsaved:
		return errNotDealt
	case r.seated() > c.Config.Seats:
		return errSeatsTaken(r.seated(), c.Config.Seats)
	case r.countSeats((*seat).isBot) > botLimit(*c.Config):
		return errTooManyBots(botLimit(*c.Config))
	}
	number := r.s.Round.Number
	if r.s.Round.Phase == protocol.Playing || r.s.Round.Phase == protocol.Finished {
		number++
	}
	old, config := r.s.Config, *c.Config
	if from.seat.ID != r.s.Host {
		// A deputy chooses the game, and nothing about who may come or what they may do.
		config = settings.KeepHouseRules(config, old)
		config.Public = old.Public
	}
	r.adopt(config)
	r.enforceHouseRules(old)
	r.resetSeries()
	// Being ready was for the old settings.
	r.unreadyAll()
	r.beginRound(number, *c.Puzzle, edit)
	return nil
}

func errSeatsTaken(seated, seats int) *protocol.Error {
	return refusal(protocol.BadSettings, "seats: %d players are seated, which is more than %d", seated, seats).Because("seats_taken", "n", seated)
}

func (r *Room) lock(_ connection, c *Command) *protocol.Error {
	if r.s.Locked != c.Command.On {
		r.s.Locked = c.Command.On
		r.announceState()
	}
	return nil
}

var (
	errNoSuchPlayer   = refusal(protocol.NoSuchPlayer, "that player is not in this room")
	errKicked         = refusal(protocol.Kicked, "the host removed you from this room")
	errRemoveYourself = refusal(protocol.NotAllowed, "you cannot remove yourself; leave instead").Because("yourself")
)

func (r *Room) mute(from connection, c *Command) *protocol.Error {
	player := c.Command.Player
	s := r.seatOf(player)
	switch {
	case s == from.seat && c.Command.On:
		return refusal(protocol.NotAllowed, "you cannot mute yourself").Because("yourself")
	case s == from.seat && player != r.s.Host:
		return refusal(protocol.NotHost, "only the host can unmute a moderator").Because("moderator")
	case s == nil && !r.s.Chat.heardFrom(player) && !slices.Contains(r.s.Muted, player):
		return errNoSuchPlayer
	}
	if err := r.checkTarget(from.seat, player); err != nil {
		return err
	}
	r.setMuted(player, c.Command.On)
	if s != nil {
		r.announcePlayer(s)
	}
	return nil
}

func (r *Room) setMuted(player string, muted bool) {
	r.s.Muted = without(r.s.Muted, player)
	if muted {
		r.s.Muted = keepLast(r.s.Muted, player, maxBarred)
	}
}

func (r *Room) kick(from connection, c *Command) *protocol.Error {
	s := r.seatOf(c.Command.Player)
	if err := r.checkTarget(from.seat, c.Command.Player); err != nil {
		return err
	}
	switch s {
	case nil:
		err := r.removeUnseated(c.Command.Player)
		if departed := r.departed(c.Command.Player); err == nil && departed != nil && c.Command.Revert && r.mode().canRevert() {
			r.takeBack(&departed.Play, *departed.Play.Number)
		}
		return err
	case from.seat:
		return errRemoveYourself
	}
	if c.Command.Revert && r.mode().canRevert() {
		r.takeBackFromSeat(s)
	}
	if s.Bot == nil {
		r.bar(s.ID)
	}
	r.freeSeat(s, errKicked)
	return nil
}

// removeUnseated removes a spectator who has spoken, or a player who left before they could be removed.
func (r *Room) removeUnseated(player string) *protocol.Error {
	if _, known := r.Names()[player]; !known {
		return errNoSuchPlayer
	}
	if r.bar(player); r.stopWaiting(player) {
		r.announceWaiting()
	}
	return nil
}

func (r *Room) bar(player string) {
	r.s.Kicked = keepLast(r.s.Kicked, player, maxBarred)
	// They can still watch, and must not talk on from there.
	r.setMuted(player, true)
	if r.features.moderates {
		r.s.Moderators = without(r.s.Moderators, player)
		r.withdrawLines(player)
	}
}

func (r *Room) revert(from connection, c *Command) *protocol.Error {
	if err := r.checkTarget(from.seat, c.Command.Player); err != nil {
		return err
	}
	s, departed := r.seatOf(c.Command.Player), r.departed(c.Command.Player)
	switch {
	case s == nil && departed == nil:
		return errNoSuchPlayer
	case !r.mode().canRevert():
		return refusal(protocol.NotPlaying, "presses can be taken back only while a shared board is in play").Because("no_shared_board")
	case s != nil:
		r.takeBackFromSeat(s)
	default:
		r.takeBack(&departed.Play, *departed.Play.Number)
	}
	return nil
}

func (r *Room) takeBackFromSeat(s *seat) {
	r.s.Round.Recent = slices.DeleteFunc(r.s.Round.Recent, func(p recentPress) bool { return p.Seat == s.Number })
	r.takeBack(&s.Play, s.numberInRound())
}

func (r *Room) takeBack(part *play, number int) {
	round := &r.s.Round
	for _, at := range part.Odd.cells() {
		if r.closed(at) {
			continue
		}
		x, y := at.xy()
		r.Circuit().Press(round.Shared, x, y)
		round.note(r.s.Now, number, at)
		if r.features.creditsHelp {
			round.Credit.Odd.flip(at)
		}
	}
	round.Credit.release(part)
	*part = play{Number: part.Number}
	if round.Shared.Dark() {
		r.mode().boardCleared(nil)
		return
	}
	r.announceState()
}
