package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// rank is what a command asks of its sender. The host has every rank.
type rank int

const (
	anyPlayer rank = iota
	// moderator keeps order, and is named by the host.
	moderator
	// deputy runs the rounds while a host who keeps the room is away.
	deputy
	host
)

func (r *Room) holds(s *seat, needed rank) bool {
	return needed == anyPlayer || s.ID == r.s.Host || needed == moderator && r.Moderates(s.ID) || needed == deputy && s.Deputy
}

// Moderates reports whether the player is the host or one of the moderators.
func (r *Room) Moderates(player string) bool {
	return player != "" && player == r.s.Host || slices.Contains(r.s.Moderators, player)
}

// RunsRounds reports whether the player is the host or a deputy.
func (r *Room) RunsRounds(player string) bool {
	s := r.seatOf(player)
	return s != nil && r.holds(s, deputy)
}

// hostIsKept reports whether the host stays so, however long they are away.
func (r *Room) hostIsKept() bool {
	return r.s.Config.KeepHost && r.s.Creator != "" && r.s.Host == r.s.Creator && r.mode().hostPasses()
}

// checkTarget keeps a moderator from acting against the host or another moderator.
func (r *Room) checkTarget(from *seat, player string) *protocol.Error {
	if from.ID != r.s.Host && player != from.ID && r.Moderates(player) {
		return refusal(protocol.NotHost, "a moderator cannot do that to the host or to another moderator").Because("moderator")
	}
	return nil
}

// checkLead refuses a hint or a new round that the host keeps to themselves.
func (r *Room) checkLead(s *seat) *protocol.Error {
	if r.s.Config.HostLeads && !r.holds(s, deputy) {
		return refusal(protocol.NotHost, "in this room, hints and the next round are the host's").Because("host_leads")
	}
	return nil
}

func (r *Room) appoint(from connection, c *Command) *protocol.Error {
	player, on := c.Command.Player, c.Command.On
	s, named := r.seatOf(player), slices.Contains(r.s.Moderators, player)
	switch {
	case !named && (s == nil || s.Bot != nil):
		return errNoSuchPlayer
	case s == from.seat && on:
		return refusal(protocol.NotAllowed, "you are the host already").Because("yourself")
	case named == on:
		return nil
	}
	if on && len(r.s.Moderators) == maxModerators {
		// The host's page can dismiss only those who have a seat, so one who has none makes way.
		absent := slices.IndexFunc(r.s.Moderators, func(id string) bool { return r.seatOf(id) == nil })
		if absent < 0 {
			return refusal(protocol.NotAllowed, "a room has at most %d moderators", maxModerators).Because("too_many_moderators", "max", maxModerators)
		}
		r.s.Moderators = slices.Delete(r.s.Moderators, absent, absent+1)
	}
	if r.s.Moderators = without(r.s.Moderators, player); on {
		r.s.Moderators = append(r.s.Moderators, player)
	}
	if s != nil {
		r.announcePlayer(s)
	}
	return nil
}

// reviewDeputies marks who stands in for a kept host who is away: the moderators who are here, or else the heir.
func (r *Room) reviewDeputies() {
	if !r.features.moderates || !r.mode().hostPasses() {
		return
	}
	var heir *seat
	if s := r.seatOf(r.s.Host); r.hostIsKept() && (s == nil || !s.online()) {
		heir = r.heir()
	}
	for s := range r.seats() {
		if standsIn := heir != nil && (s == heir || s.present() && r.Moderates(s.ID)); standsIn != s.Deputy {
			s.Deputy = standsIn
			r.announcePlayer(s)
		}
	}
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(players, func(id string) bool { return id == player })
}
