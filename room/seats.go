package room

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

type seat struct {
	Number   int
	ID, Name string
	// Order is lower for those who sat down earlier.
	Order int
	// Links are the seat's clients, the one that joined last at the end.
	Links        []*link `json:",omitempty"`
	OfflineSince int64   `json:",omitempty"`
	Ready        bool    `json:",omitempty"`
	Wins         int     `json:",omitempty"`
	ChatBucket   bucket  `json:"ChatPace,omitempty"`
	HeavyBucket  bucket  `json:"HeavyPace,omitempty"`
	Bot          *bot    `json:",omitempty"`
	// RoundTripMS is the latest measured. It outlasts a socket, so that a clear just after reconnecting is credited.
	RoundTripMS int `json:",omitempty"`
	Play        play
	// OwnName is set while Name is a made-up one.
	OwnName string `json:",omitempty"`
	Deputy  bool   `json:",omitempty"`
}

func (s *seat) online() bool {
	return s.Bot != nil || slices.ContainsFunc(s.Links, func(l *link) bool { return l.Socket != 0 })
}

func (s *seat) present() bool { return s.Bot == nil && s.online() }

func (r *Room) seats() iter.Seq[*seat] {
	return func(yield func(*seat) bool) {
		for _, s := range r.s.Seats {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

func (r *Room) countSeats(counts func(*seat) bool) int {
	count := 0
	for s := range r.seats() {
		if counts(s) {
			count++
		}
	}
	return count
}

func (r *Room) seated() int { return r.countSeats(func(*seat) bool { return true }) }

func (r *Room) seatAt(number int) *seat {
	if number < 0 || number >= len(r.s.Seats) {
		return nil
	}
	return r.s.Seats[number]
}

func (r *Room) seatOf(player string) *seat {
	for s := range r.seats() {
		if s.ID == player {
			return s
		}
	}
	return nil
}

func (r *Room) nextSerial() int {
	r.s.Serial++
	return r.s.Serial
}

func (r *Room) takeSeat(player, name string) *seat {
	number := slices.Index(r.s.Seats, nil)
	if number < 0 {
		number = len(r.s.Seats)
		r.s.Seats = append(r.s.Seats, nil)
	}
	s := &seat{Number: number, ID: player, Name: name, Order: r.nextSerial(), OfflineSince: r.s.Now}
	r.s.Seats[number] = s
	return s
}

func (j *Join) applyTo(r *Room) {
	if _, repeated := r.sockets[j.Socket]; repeated || j.Socket == 0 || slices.Contains(r.s.EndedSockets, j.Socket) {
		return
	}
	s := r.seatOf(j.Player)
	if s == nil {
		if err := r.makeRoomFor(j); err != nil {
			r.endSocket(j.Socket, err)
			return
		}
		s = r.takeSeat(j.Player, j.Name)
	}
	if !s.online() {
		r.mode().restoreSeat(s)
	}
	before := s.Name
	s.Name, s.OfflineSince = r.mode().greet(s, j), 0
	changed := !s.online() || s.Name != before
	l := r.linkFor(s, j.Client)
	l.Socket, l.Node = j.Socket, j.Node
	r.sockets[j.Socket] = connection{s, l}
	if changed {
		r.announcePlayer(s)
	}
	r.emit(Event{Kind: Welcomed, Socket: j.Socket, Node: j.Node, Seat: s.Number})
}

// Admits says why a player would be turned away at the given time, or gives nil. It lets through the Join
// that puts a newcomer into the waiting room.
func (r *Room) Admits(player string, now int64) *protocol.Error {
	if r.seatOf(player) != nil {
		return nil
	}
	switch _, hasSeat := r.mode().findSeat(player, now); {
	case slices.Contains(r.s.Kicked, player):
		return errKicked
	case len(r.s.Guests) > 0 && !slices.Contains(r.s.Guests, player):
		return refusal(protocol.RoomFull, "this room's seats are kept for others; you can watch").Because("reserved")
	case r.s.Locked && player != r.s.Host:
		return refusal(protocol.RoomLocked, "the host has locked this room; you can watch")
	case !hasSeat:
		return refusal(protocol.RoomFull, "all %d seats are taken; you can watch", r.s.Config.Seats)
	case r.mustWait(player) && !r.mayEnterWaitingRoom(player, now):
		return errWaiting
	}
	return nil
}

func (r *Room) makeRoomFor(j *Join) *protocol.Error {
	if err := r.Admits(j.Player, r.s.Now); err != nil {
		return err
	}
	if r.mustWait(j.Player) {
		r.enterWaitingRoom(j)
		return errWaiting
	}
	if r.stopWaiting(j.Player) {
		r.announceWaiting()
	}
	if taken, _ := r.mode().findSeat(j.Player, r.s.Now); taken != nil {
		r.freeSeat(taken, nil)
	}
	return nil
}

// seatKeptMS is how long an offline player keeps their seat from a newcomer. An invitation is often opened in a chat
// app's own browser first, and the guest made there must not keep the real one out. The host is in that app too.
func (r *Room) seatKeptMS(s *seat) int64 {
	if r.features.freesUnusedSeats && s.ID != r.s.Host && !r.mode().hasUsedSeat(s) {
		return unusedSeatMS
	}
	return absenceMS
}

func (r *Room) longestAbsent(now int64) *seat {
	var longest *seat
	for s := range r.seats() {
		if s.ID == r.s.Host && r.hostIsKept() {
			continue
		}
		if !s.online() && now-s.OfflineSince >= r.seatKeptMS(s) && (longest == nil || s.OfflineSince < longest.OfflineSince) {
			longest = s
		}
	}
	return longest
}

func (e *Evict) applyTo(r *Room) {
	if s := r.seatOf(e.Player); s != nil {
		r.freeSeat(s, e.Err())
	}
	if event, ok := r.event(); ok {
		event.evict(e)
	}
	if r.features.moderates {
		r.forget(e.Player)
	}
}

// Err is what the player's sockets are closed with.
func (e *Evict) Err() *protocol.Error {
	err := refusal(protocol.Banned, "this player is no longer allowed on the server")
	if e.Deleted {
		return err.Because("player_deleted")
	}
	return err
}

func (r *Room) freeSeat(s *seat, reason *protocol.Error) {
	for _, l := range s.Links {
		r.unplug(l, reason)
	}
	host, locked, standing := r.s.Host, r.s.Locked, r.s.Series.Series
	r.mode().releaseSeat(s)
	r.s.Seats[s.Number] = nil
	if r.mode().hostPasses() && r.countSeats(func(s *seat) bool { return s.Bot == nil }) == 0 {
		// Nobody would ever be let in to unlock it.
		r.s.Locked = false
	}
	if s.ID == r.s.Host && r.mode().hostPasses() {
		r.s.Host, r.s.Creator, r.s.HostAwaySince = "", "", r.s.Now-absenceMS
		if heir := r.heir(); heir != nil {
			r.s.Host = heir.ID
		}
	}
	if r.s.Locked != locked || r.s.Series.Series != standing {
		r.announceState()
		return
	}
	r.announceFreedSeat(FreedSeat{Seat: s.Number, HostChanged: r.s.Host != host, Removed: reason != nil && reason.Code == protocol.Kicked})
}

// heir is the longest-seated online moderator, or else player, in a room that has a host at all.
func (r *Room) heir() *seat {
	if r.s.Origin.Kind != "" || !r.mode().hostPasses() {
		return nil
	}
	var first, firstModerator *seat
	for s := range r.seats() {
		if !s.present() {
			continue
		}
		if first == nil || s.Order < first.Order {
			first = s
		}
		if slices.Contains(r.s.Moderators, s.ID) && (firstModerator == nil || s.Order < firstModerator.Order) {
			firstModerator = s
		}
	}
	return cmp.Or(firstModerator, first)
}
