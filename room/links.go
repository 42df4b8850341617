package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// link is one client of a player. Its socket is zero while it has none.
type link struct {
	Client       string
	Number       int
	Acked        uint64
	Socket, Node uint64
	// RoundTripMS is the least that its socket has shown.
	RoundTripMS int `json:",omitempty"`
}

type connection struct {
	seat *seat
	link *link
}

// linkFor makes the client the seat's newest, without a socket.
func (r *Room) linkFor(s *seat, client string) *link {
	replaced := refusal(protocol.Replaced, "a newer connection took this one's place")
	l := &link{Client: client}
	if known := slices.IndexFunc(s.Links, func(l *link) bool { return l.Client == client }); known >= 0 {
		l = s.Links[known]
		r.unplug(l, replaced)
		s.Links = slices.Delete(s.Links, known, known+1)
	} else {
		l.Number = r.nextSerial()
	}
	s.Links = append(s.Links, l)
	// An older client lasts while it has a socket, so that reloading one tab many times does not close another.
	for i := len(s.Links) - newestLinks - 1; i >= 0; i-- {
		if s.Links[i].Socket == 0 {
			s.Links = slices.Delete(s.Links, i, i+1)
		}
	}
	if len(s.Links) > maxLinks {
		r.unplug(s.Links[0], replaced)
		s.Links = slices.Delete(s.Links, 0, 1)
	}
	return l
}

func (r *Room) unplug(l *link, reason *protocol.Error) {
	if l.Socket == 0 {
		return
	}
	r.endSocket(l.Socket, reason)
	delete(r.sockets, l.Socket)
	l.Socket, l.Node, l.RoundTripMS = 0, 0, 0
}

func (r *Room) endSocket(socket uint64, reason *protocol.Error) {
	if r.features.remembersEndedSockets {
		r.s.EndedSockets = keepLast(r.s.EndedSockets, socket, maxEndedSockets)
	}
	r.emit(Event{Kind: Closed, Socket: socket, Err: reason})
}

// disconnect unplugs a link, and notes if it was its player's last.
func (r *Room) disconnect(s *seat, l *link, reason *protocol.Error) {
	r.unplug(l, reason)
	if s.online() {
		return
	}
	s.OfflineSince = r.s.Now
	if s.ID == r.s.Host {
		r.s.HostAwaySince = r.s.Now
	}
	r.announcePlayer(s)
}

func (g *Gone) applyTo(r *Room) {
	reason := refusal(protocol.Unavailable, "the room lost touch with this connection")
	if c, ok := r.sockets[g.Socket]; ok {
		r.disconnect(c.seat, c.link, reason)
	}
	if g.Node == 0 {
		return
	}
	for s := range r.seats() {
		for _, l := range s.Links {
			if l.Node == g.Node {
				r.disconnect(s, l, reason)
			}
		}
	}
}
