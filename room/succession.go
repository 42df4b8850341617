package room

import (
	"cmp"

	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
	"github.com/lightsout/lightsout/room/run"
)

// hostPasses is false for an event, which stays its host's, and for a room of guests, which has none.
func (r *Room) hostPasses() bool { return r.s.Event == nil && len(r.s.Guests) == 0 }

// hostIsKept reports whether the host stays so, however long they are away.
func (r *Room) hostIsKept() bool {
	return r.s.Config.KeepHost && r.s.Creator != "" && r.s.Host == r.s.Creator && r.hostPasses()
}

// keepHost gives the room to its creator for good, who has just arrived.
func (r *Room) keepHost() {
	r.s.KeepHostOnArrival = false
	r.s.Config.KeepHost = true
	r.s.Host = r.s.Creator
	r.s.AnnounceState()
}

func (r *Room) hostIsAway() bool {
	s := r.s.Seats.Of(r.s.Host)
	return s == nil || !s.Online()
}

// heir is the longest-seated moderator who is here, or else player, or nil.
func (r *Room) heir() *seat.Seat {
	var heir *seat.Seat
	for s := range r.s.Seats.All() {
		if s.Present() && (heir == nil || r.inheritsBefore(s, heir)) {
			heir = s
		}
	}
	return heir
}

func (r *Room) inheritsBefore(a, b *seat.Seat) bool {
	return cmp.Or(run.TrueFirst(r.Moderates(a.ID), r.Moderates(b.ID)), cmp.Compare(a.Order, b.Order)) < 0
}

// hostDeadline passes the room on from a host who stays away, or has somebody stand in for one who keeps it.
func (r *Room) hostDeadline(next *game.Deadline) {
	if !r.hostPasses() || !r.hostIsAway() {
		return
	}
	heir, at := r.heir(), r.s.HostAwaySince+r.s.Waits.AbsenceMS
	switch {
	case heir == nil:
	case !r.hostIsKept():
		next.Consider(at, func() {
			r.s.Host = heir.ID
			r.s.AnnounceState()
		})
	case !heir.Deputy:
		next.Consider(at, r.reviewDeputies)
	}
}

// nameSuccessor lets a host who is about to leave pass the room to a person with a seat. Any other name is ignored.
func (r *Room) nameSuccessor(leaving *seat.Seat, player string) {
	if next := r.s.Seats.Of(player); r.hostPasses() && leaving.ID == r.s.Host && next != nil && next != leaving && !next.IsBot() {
		r.s.Host, r.s.Creator = player, ""
		r.s.HostAwaySince = r.s.Now
		r.s.AnnounceState()
	}
}

// replaceDepartedHost passes the room on at once, or else to whoever comes first.
func (r *Room) replaceDepartedHost() {
	r.s.Host, r.s.Creator = "", ""
	r.s.HostAwaySince = r.s.Now - r.s.Waits.AbsenceMS
	if heir := r.heir(); heir != nil {
		r.s.Host = heir.ID
	}
}

// reviewDeputies marks who stands in for a kept host who is away: the moderators who are here, or else the heir once
// the host has been away for a while.
func (r *Room) reviewDeputies() {
	if !r.hostPasses() {
		return
	}
	var heir *seat.Seat
	if r.hostIsKept() && r.hostIsAway() {
		heir = r.heir()
	}
	if heir != nil && !r.Moderates(heir.ID) && r.s.Now < r.s.HostAwaySince+r.s.Waits.AbsenceMS {
		heir = nil
	}
	for s := range r.s.Seats.All() {
		if standsIn := heir != nil && (s == heir || s.Present() && r.Moderates(s.ID)); standsIn != s.Deputy {
			s.Deputy = standsIn
			r.s.AnnouncePlayer(s)
		}
	}
}
