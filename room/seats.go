package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// unusedSeatMS is how long an offline player keeps a seat in which they have nothing to lose.
const unusedSeatMS = 3000

func (r *Room) takeSeat(player, name string) *seat.Seat {
	s := &seat.Seat{ID: player, Name: name, Order: r.s.NextSerial(), SeenAt: r.s.Now}
	r.s.Seats.Add(s)
	return s
}

func (j *Join) applyTo(r *Room) {
	if _, repeated := r.sockets[j.Socket]; repeated || j.Socket == 0 || slices.Contains(r.s.EndedSockets, j.Socket) {
		return
	}
	remote := r.ActsAs(j.Player) != j.Player
	if remote {
		j.Player, j.Name = r.s.Host, r.s.Event.HostName
	}
	r.hear(j.Player)
	s, err := r.seatFor(j)
	if err != nil {
		r.endSocket(j.Socket, err)
		return
	}
	r.s.Released = false
	wasOnline, oldName := s.Online(), s.Name
	if !wasOnline {
		r.mode.Return(s)
	}
	if r.s.Event != nil {
		r.s.Event.Greet(s, j.Name, j.Alias)
	} else {
		r.nameSeat(s, j.Name)
	}
	r.connect(s, j, remote)
	if r.s.KeepHostOnArrival && s.ID == r.s.Creator {
		r.keepHost()
	} else if !wasOnline || s.Name != oldName {
		r.s.AnnouncePlayer(s)
	}
	r.s.Emit(Change{Kind: Welcomed, Socket: j.Socket, Node: j.Node, Seat: s.Number})
}

// seatFor gives the player's seat, which may be a new one.
func (r *Room) seatFor(j *Join) (*seat.Seat, *protocol.Error) {
	if s := r.s.Seats.Of(j.Player); s != nil {
		return s, nil
	}
	if err := r.Admits(Guest{j.Player, j.Name}, r.s.Now); err != nil {
		return nil, err
	}
	if r.mustWait(j.Player) {
		r.enterWaitingRoom(Guest{j.Player, j.Name})
		return nil, errWaiting
	}
	if r.stopWaiting(j.Player) {
		r.announceWaiting()
	}
	if absent, _ := r.findSeat(j.Player, r.s.Now); absent != nil {
		r.freeSeat(absent, nil)
	}
	return r.takeSeat(j.Player, j.Name), nil
}

// Admits says why a player would be turned away at the given time, or gives nil. It lets through the Join
// that puts a newcomer into the waiting room.
func (r *Room) Admits(guest Guest, now int64) *protocol.Error {
	player := r.ActsAs(guest.ID)
	if r.IsSeated(player) {
		return nil
	}
	_, hasSeat := r.findSeat(player, now)
	switch {
	case slices.Contains(r.s.Kicked, player):
		return errKicked
	case len(r.s.Guests) > 0 && !slices.Contains(r.s.Guests, player):
		return protocol.Errorf(protocol.RoomFull, "this room's seats are kept for others; you can watch").Because("reserved")
	case r.s.Locked && player != r.s.Host:
		return protocol.Errorf(protocol.RoomLocked, "the host has locked this room; you can watch")
	case !hasSeat:
		return protocol.Errorf(protocol.RoomFull, "all %d seats are taken; you can watch", r.s.Config.Seats)
	case r.mustWait(player) && !r.isNewsToWaitingRoom(guest, now):
		return errWaiting
	}
	return nil
}

// findSeat reports whether a newcomer can be seated, and whose seat they would take if none is free.
func (r *Room) findSeat(player string, now int64) (absent *seat.Seat, ok bool) {
	if r.s.Event != nil {
		return nil, r.s.Event.HasSeatFor(player)
	}
	taken := r.s.Seats.Taken()
	if r.hostIsKept() && player != r.s.Host && !r.IsSeated(r.s.Host) {
		// The creator has yet to arrive, and a seat waits for them.
		taken++
	}
	if taken < r.s.Config.Seats {
		return nil, true
	}
	absent = r.longestAbsent(now)
	return absent, absent != nil
}

// longestAbsent picks among those who have been away too long to keep their seat.
func (r *Room) longestAbsent(now int64) *seat.Seat {
	var longest *seat.Seat
	for s := range r.s.Seats.All() {
		keepsSeat := s.Online() || now-s.SeenAt < r.seatKeptMS(s) || s.ID == r.s.Host && r.hostIsKept()
		if !keepsSeat && (longest == nil || s.SeenAt < longest.SeenAt) {
			longest = s
		}
	}
	return longest
}

// seatKeptMS is how long an offline player keeps their seat from a newcomer. An invitation is often opened in a chat
// app's own browser first, and the guest made there must not keep the real one out. The host is in that app too.
func (r *Room) seatKeptMS(s *seat.Seat) int64 {
	if s.ID != r.s.Host && !r.mode.HasUsedSeat(s) {
		return unusedSeatMS
	}
	return r.s.Waits.AbsenceMS
}

// unseat frees a player's seat, if they have one, for a reason that comes from outside the room.
func (r *Room) unseat(player string, reason *protocol.Error) {
	s := r.s.Seats.Of(player)
	if s == nil {
		return
	}
	if r.standsStill() {
		// Losing a player can end the round, which must not count the outage.
		r.restartClocks()
	}
	r.freeSeat(s, reason)
}

func (r *Room) freeSeat(s *seat.Seat, reason *protocol.Error) {
	for _, l := range s.Links {
		r.unplug(l, reason)
	}
	oldHost, wasLocked, seriesWasOver := r.s.Host, r.s.Locked, r.seriesIsOver()
	r.mode.Leave(s)
	r.s.Seats[s.Number] = nil
	if r.hostPasses() && r.s.Seats.Taken() == r.s.Seats.Count((*seat.Seat).IsBot) {
		// Nobody would ever be let in to unlock it.
		r.s.Locked = false
	}
	if r.hostPasses() && s.ID == r.s.Host {
		r.replaceDepartedHost()
	}
	if r.s.Locked != wasLocked || r.seriesIsOver() != seriesWasOver {
		r.s.AnnounceState()
		return
	}
	freed := FreedSeat{Seat: s.Number, HostChanged: r.s.Host != oldHost, Removed: reason == errKicked}
	r.s.Announce(Change{Kind: StateChanged, Freed: &freed})
}

func (r *Room) seriesIsOver() bool { return r.s.Race != nil && r.s.Race.Series.Over }
