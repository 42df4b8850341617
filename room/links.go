package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	// A seat keeps its newestLinks clients, and up to maxLinks while older ones are connected.
	newestLinks = 8
	maxLinks    = 16

	maxEndedSockets = 1024
	maxRoundTripMS  = 10_000
)

// connection is where a socket is plugged in.
type connection struct {
	seat *seat.Seat
	link *seat.Link
}

var (
	errReplaced = protocol.Errorf(protocol.Replaced, "a newer connection took this one's place")
	errLost     = protocol.Errorf(protocol.Unavailable, "the room lost touch with this connection")
)

// connect makes the joining client the seat's newest, and plugs its socket in.
func (r *Room) connect(s *seat.Seat, j *Join, remote bool) {
	var l *seat.Link
	if known := slices.IndexFunc(s.Links, func(l *seat.Link) bool { return l.Client == j.Client && l.Remote == remote }); known >= 0 {
		l = s.Links[known]
		r.dropLink(s, known)
	} else {
		l = &seat.Link{Client: j.Client, Number: r.s.NextSerial(), Remote: remote}
	}
	s.Links = append(s.Links, l)
	// An older client lasts while it has a socket, so that reloading one tab many times does not close another.
	for i := len(s.Links) - newestLinks - 1; i >= 0; i-- {
		if s.Links[i].Socket == 0 {
			r.dropLink(s, i)
		}
	}
	if len(s.Links) > maxLinks {
		r.dropLink(s, 0)
	}
	l.Socket, l.Node = j.Socket, j.Node
	r.sockets[j.Socket] = connection{s, l}
	s.SeenAt = r.s.Now
}

func (r *Room) dropLink(s *seat.Seat, index int) {
	r.unplug(s.Links[index], errReplaced)
	s.Links = slices.Delete(s.Links, index, index+1)
}

func (r *Room) unplug(l *seat.Link, reason *protocol.Error) {
	if l.Socket == 0 {
		return
	}
	r.endSocket(l.Socket, reason)
	delete(r.sockets, l.Socket)
	*l = seat.Link{Client: l.Client, Number: l.Number, Acked: l.Acked, Remote: l.Remote}
}

// endSocket remembers the socket, so that its Join does nothing if it comes again.
func (r *Room) endSocket(socket uint64, reason *protocol.Error) {
	r.s.EndedSockets = bound.Append(r.s.EndedSockets, socket, maxEndedSockets)
	r.s.Emit(Change{Kind: Closed, Socket: socket, Err: reason})
}

// disconnect unplugs a link whose peer has been silent for so long, and notes if it was its player's last.
func (r *Room) disconnect(c connection, reason *protocol.Error, silentMS int64) {
	s := c.seat
	r.unplug(c.link, reason)
	s.SeenAt = max(s.SeenAt, r.s.Now-max(0, silentMS))
	if s.Online() {
		return
	}
	if s.ID == r.s.Host {
		r.s.HostAwaySince = s.SeenAt
	}
	if h := r.heat(); h != nil {
		h.Lose(s.ID)
	}
	r.s.AnnouncePlayer(s)
}

func (g *Gone) applyTo(r *Room) {
	if c, ok := r.sockets[g.Socket]; ok {
		r.disconnect(c, errLost, g.SilentMS)
	}
	if g.Node == 0 {
		return
	}
	for s := range r.s.Seats.All() {
		for _, l := range s.Links {
			if l.Node == g.Node {
				r.disconnect(connection{s, l}, errLost, 0)
			}
		}
	}
}

// CreditsLag reports whether the room wants to know its players' round trips.
func (r *Room) CreditsLag() bool { return r.s.Config.LagCreditMS > 0 && r.s.Coop == nil }

// applyTo keeps a socket's least round trip, since a longer one was held up by something other than distance. A
// player with several sockets is credited for the nearest.
func (e *RoundTrip) applyTo(r *Room) {
	from, ok := r.sockets[e.Socket]
	if !ok {
		return
	}
	r.hear(from.seat.ID)
	ms := min(max(e.MS, 1), maxRoundTripMS)
	if !r.CreditsLag() || from.link.RoundTripMS != 0 && from.link.RoundTripMS <= ms {
		return
	}
	from.link.RoundTripMS = ms
	for _, l := range from.seat.Links {
		if l.RoundTripMS != 0 {
			ms = min(ms, l.RoundTripMS)
		}
	}
	if from.seat.RoundTripMS != ms {
		from.seat.RoundTripMS = ms
		r.s.AnnouncePlayer(from.seat)
	}
}
