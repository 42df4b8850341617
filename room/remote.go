package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// An event's host can steer it from a second device, the remote. That stays a player of its own everywhere else.

var errNoLongerRemote = protocol.Errorf(protocol.Kicked, "this device no longer steers the event").Because("remote")

// Remote gives the player whose device steers the event, or the empty string.
func (r *Room) Remote() string { return r.s.Remote }

// ActsAs gives the player in whose seat someone's sockets play.
func (r *Room) ActsAs(player string) string {
	if player != "" && player == r.s.Remote {
		return r.s.Host
	}
	return player
}

func (e *Steer) applyTo(r *Room) {
	if r.s.Event != nil && e.Player != r.s.Host {
		r.setRemote(e.Player)
	}
}

func (r *Room) setRemote(player string) {
	if player == r.s.Remote {
		return
	}
	r.s.Remote = player
	s := r.s.Seats.Of(r.s.Host)
	if s == nil {
		return
	}
	for _, l := range s.Links {
		if l.Remote && l.Socket != 0 {
			r.disconnect(connection{s, l}, errNoLongerRemote, 0)
		}
	}
	s.Links = slices.DeleteFunc(s.Links, func(l *seat.Link) bool { return l.Remote })
}
