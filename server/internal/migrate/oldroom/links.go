package oldroom

import "slices"

type connection struct {
	seat *Seat
	link *Link
}

// linkFor makes the client the seat's newest, without a socket.
func (r *Room) linkFor(s *Seat, client string) *Link {
	l := &Link{Client: client}
	if known := slices.IndexFunc(s.Links, func(l *Link) bool { return l.Client == client }); known >= 0 {
		l = s.Links[known]
		r.unplug(l)
		s.Links = slices.Delete(s.Links, known, known+1)
	} else {
		l.Number = r.nextSerial()
	}
	s.Links = append(s.Links, l)
	for i := len(s.Links) - newestLinks - 1; i >= 0; i-- {
		if s.Links[i].Socket == 0 {
			s.Links = slices.Delete(s.Links, i, i+1)
		}
	}
	if len(s.Links) > maxLinks {
		r.unplug(s.Links[0])
		s.Links = slices.Delete(s.Links, 0, 1)
	}
	return l
}

func (r *Room) unplug(l *Link) {
	if l.Socket == 0 {
		return
	}
	r.endSocket(l.Socket)
	delete(r.sockets, l.Socket)
	l.Socket, l.Node, l.RoundTripMS = 0, 0, 0
}

func (r *Room) endSocket(socket uint64) {
	if r.isFormat2() {
		r.EndedSockets = keepLast(r.EndedSockets, socket, maxEndedSockets)
	}
}

// disconnect unplugs a link, and notes if it was its player's last.
func (r *Room) disconnect(s *Seat, l *Link) {
	r.unplug(l)
	if s.Online() {
		return
	}
	s.OfflineSince = r.Now
	if s.ID == r.Host {
		r.HostAwaySince = r.Now
	}
	r.changed()
}

// gone says that one socket has closed, or that a node has died with all of its sockets.
type gone struct{ Socket, Node uint64 }

func (g *gone) applyTo(r *Room) {
	if c, ok := r.sockets[g.Socket]; ok {
		r.disconnect(c.seat, c.link)
	}
	if g.Node == 0 {
		return
	}
	for s := range r.seats() {
		for _, l := range s.Links {
			if l.Node == g.Node {
				r.disconnect(s, l)
			}
		}
	}
}

type roundTrip struct {
	Socket uint64
	MS     int
}

// applyTo keeps a socket's least round trip, and gives the seat that of its nearest socket.
func (e *roundTrip) applyTo(r *Room) {
	from, ok := r.sockets[e.Socket]
	ms := min(max(e.MS, 1), maxRoundTripMS)
	if !ok || from.link.RoundTripMS != 0 && from.link.RoundTripMS <= ms {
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
		r.changed()
	}
}
