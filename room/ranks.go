package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const maxModerators = 16

// rank is what a command asks of its sender. The host has every rank.
type rank int

const (
	anyPlayer rank = iota
	// moderator keeps order, and is named by the host.
	moderator
	// deputy starts the next round while a host who keeps the room is away.
	deputy
	// leader is a deputy whom the host has made a moderator, and who may also change the game.
	leader
	host
)

func (r *Room) holds(s *seat.Seat, needed rank) bool {
	switch needed {
	case anyPlayer:
		return true
	case moderator:
		return r.Moderates(s.ID)
	case deputy:
		return s.ID == r.s.Host || s.Deputy
	case leader:
		return r.holds(s, deputy) && r.Moderates(s.ID)
	}
	return s.ID == r.s.Host
}

// Moderates reports whether the player is the host or one of the moderators.
func (r *Room) Moderates(player string) bool {
	return player != "" && player == r.s.Host || slices.Contains(r.s.Moderators, player)
}

// RunsRounds reports whether the player is the host, or a moderator who stands in for them.
func (r *Room) RunsRounds(player string) bool {
	s := r.s.Seats.Of(player)
	return s != nil && r.holds(s, leader)
}

// checkTarget keeps a moderator from acting against the host or another moderator.
func (r *Room) checkTarget(from *seat.Seat, player string) *protocol.Error {
	if from.ID != r.s.Host && player != from.ID && r.Moderates(player) {
		return protocol.Errorf(protocol.NotHost, "a moderator cannot do that to the host or to another moderator").Because("moderator")
	}
	return nil
}

// checkLead refuses a hint or a new round that the host keeps to themselves.
func (r *Room) checkLead(s *seat.Seat, needed rank) *protocol.Error {
	if r.s.Config.HostLeads && !r.holds(s, needed) {
		return protocol.Errorf(protocol.NotHost, "in this room, hints and the next round are the host's").Because("host_leads")
	}
	return nil
}

func (r *Room) appoint(from *seat.Seat, c *Command) *protocol.Error {
	player, on := c.Command.Player, c.Command.On
	s, named := r.s.Seats.Of(player), slices.Contains(r.s.Moderators, player)
	switch {
	case !named && (s == nil || s.IsBot()):
		return game.ErrNoSuchPlayer
	case s == from && on:
		return protocol.Errorf(protocol.NotAllowed, "you are the host already").Because("yourself")
	case named == on:
		return nil
	case on:
		if err := r.addModerator(player); err != nil {
			return err
		}
	default:
		r.s.Moderators = without(r.s.Moderators, player)
	}
	if s != nil {
		r.s.AnnouncePlayer(s)
	}
	return nil
}

func (r *Room) addModerator(player string) *protocol.Error {
	if len(r.s.Moderators) == maxModerators {
		// The host's page can dismiss only those who have a seat, so one who has none is dropped.
		absent := slices.IndexFunc(r.s.Moderators, func(id string) bool { return !r.IsSeated(id) })
		if absent < 0 {
			return protocol.Errorf(protocol.NotAllowed, "a room has at most %d moderators", maxModerators).
				Because("too_many_moderators", "max", maxModerators)
		}
		r.s.Moderators = slices.Delete(r.s.Moderators, absent, absent+1)
	}
	r.s.Moderators = append(r.s.Moderators, player)
	return nil
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(players, func(id string) bool { return id == player })
}
