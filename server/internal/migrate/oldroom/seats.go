package oldroom

import (
	"cmp"
	"iter"
	"slices"
)

// Online is true of a bot, and of a player with a socket.
func (s *Seat) Online() bool {
	return s.Bot != nil || slices.ContainsFunc(s.Links, func(l *Link) bool { return l.Socket != 0 })
}

func (s *Seat) present() bool { return s.Bot == nil && s.Online() }

func (r *Room) seats() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range r.Seats {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

func (r *Room) countSeats(counts func(*Seat) bool) int {
	count := 0
	for s := range r.seats() {
		if counts(s) {
			count++
		}
	}
	return count
}

func (r *Room) seated() int { return r.countSeats(func(*Seat) bool { return true }) }

func (r *Room) seatAt(number int) *Seat {
	if number < 0 || number >= len(r.Seats) {
		return nil
	}
	return r.Seats[number]
}

func (r *Room) seatOf(player string) *Seat {
	for s := range r.seats() {
		if s.ID == player {
			return s
		}
	}
	return nil
}

func (r *Room) nextSerial() int {
	r.Serial++
	return r.Serial
}

func (r *Room) takeSeat(player, name string) *Seat {
	number := slices.Index(r.Seats, nil)
	if number < 0 {
		number = len(r.Seats)
		r.Seats = append(r.Seats, nil)
	}
	r.Seats[number] = &Seat{Number: number, ID: player, Name: name, Order: r.nextSerial(), OfflineSince: r.Now}
	return r.Seats[number]
}

type join struct {
	Socket, Node                uint64
	Player, Name, Client, Alias string
}

func (j *join) applyTo(r *Room) {
	if _, repeated := r.sockets[j.Socket]; repeated || j.Socket == 0 || slices.Contains(r.EndedSockets, j.Socket) {
		return
	}
	s := r.seatOf(j.Player)
	if s == nil {
		s = r.seatNewcomer(j)
	}
	if s == nil {
		r.endSocket(j.Socket)
		return
	}
	if !s.Online() {
		r.mode().restoreSeat(s)
	}
	before := s.Name
	s.Name = r.mode().greet(s, j)
	s.OfflineSince = 0
	if !s.Online() || s.Name != before {
		r.changed()
	}
	l := r.linkFor(s, j.Client)
	l.Socket, l.Node = j.Socket, j.Node
	r.sockets[j.Socket] = connection{s, l}
}

// seatNewcomer gives nil if the player is turned away, or must wait.
func (r *Room) seatNewcomer(j *join) *Seat {
	taken, hasSeat := r.mode().findSeat(j.Player)
	notInvited := len(r.Guests) > 0 && !slices.Contains(r.Guests, j.Player)
	if slices.Contains(r.Kicked, j.Player) || notInvited || r.Locked && j.Player != r.Host || !hasSeat {
		return nil
	}
	if r.Config.WaitingRoom && r.Host != "" && !r.moderates(j.Player) && !slices.Contains(r.Admitted, j.Player) {
		r.enterWaitingRoom(j)
		return nil
	}
	r.stopWaitingAndTell(j.Player)
	if taken != nil {
		r.freeSeat(taken)
	}
	return r.takeSeat(j.Player, j.Name)
}

// findSeat is for co-op and a race.
func (r *Room) findSeat(player string) (*Seat, bool) {
	taken := r.seated()
	if r.hostIsKept() && player != r.Host && r.seatOf(r.Host) == nil {
		taken++
	}
	if taken < r.Config.Seats {
		return nil, true
	}
	var longest *Seat
	for s := range r.seats() {
		kept := s.Online() || s.ID == r.Host && r.hostIsKept() || r.Now-s.OfflineSince < r.seatKeptMS(s)
		if !kept && (longest == nil || s.OfflineSince < longest.OfflineSince) {
			longest = s
		}
	}
	return longest, longest != nil
}

func (r *Room) seatKeptMS(s *Seat) int64 {
	used := s.Play.Number != nil
	if r.Config.Mode == Race {
		used = r.Round.Phase != Lobby && r.Round.Phase != Editing
	}
	if r.isFormat2() && s.ID != r.Host && !used && r.Round.Number <= 1 {
		return unusedSeatMS
	}
	return AbsenceMS
}

// greet is for co-op and a race.
func (r *Room) greet(s *Seat, j *join) string {
	r.nameSeat(s, j.Name)
	return s.Name
}

type evict struct {
	Player  string
	Deleted bool
}

func (e *evict) applyTo(r *Room) {
	if s := r.seatOf(e.Player); s != nil {
		r.freeSeat(s)
	}
	if r.Event != nil {
		event{r}.evict(e)
	}
	if r.isFormat2() {
		r.forget(e.Player)
	}
}

func (r *Room) freeSeat(s *Seat) {
	for _, l := range s.Links {
		r.unplug(l)
	}
	r.mode().releaseSeat(s)
	r.Seats[s.Number] = nil
	if r.hostPasses() && r.countSeats(func(s *Seat) bool { return s.Bot == nil }) == 0 {
		r.Locked = false
	}
	if s.ID == r.Host && r.hostPasses() {
		r.Host, r.Creator = "", ""
		r.HostAwaySince = r.Now - AbsenceMS
		if heir := r.heir(); heir != nil {
			r.Host = heir.ID
		}
	}
	r.changed()
}

func (r *Room) hostPasses() bool { return r.Config.Mode != Event }

// heir is the longest-seated online moderator, or else player, in a room that has a host at all.
func (r *Room) heir() *Seat {
	if r.Origin.Kind != "" || !r.hostPasses() {
		return nil
	}
	var first, firstModerator *Seat
	for s := range r.seats() {
		if !s.present() {
			continue
		}
		if first == nil || s.Order < first.Order {
			first = s
		}
		if slices.Contains(r.Moderators, s.ID) && (firstModerator == nil || s.Order < firstModerator.Order) {
			firstModerator = s
		}
	}
	return cmp.Or(firstModerator, first)
}

func (r *Room) isWaiting(player string) bool {
	return slices.ContainsFunc(r.Waiting, func(n Newcomer) bool { return n.ID == player })
}

func (r *Room) enterWaitingRoom(j *join) {
	if !r.isWaiting(j.Player) && (len(r.Waiting) < maxWaiting || r.Now-r.Waiting[0].Since >= waitingMS) {
		r.Waiting = keepLast(r.Waiting, Newcomer{j.Player, j.Name, r.Now}, maxWaiting)
		r.changed()
	}
}

func (r *Room) stopWaiting(player string) {
	r.Waiting = slices.DeleteFunc(r.Waiting, func(n Newcomer) bool { return n.ID == player })
}

func (r *Room) stopWaitingAndTell(player string) {
	if r.isWaiting(player) {
		r.stopWaiting(player)
		r.changed()
	}
}
