package replica

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

// checkFormat refuses a visitor whose client would misread the room, or what spectators are still to see of it.
func (r *Replica) checkFormat(v Visitor) *protocol.Error {
	needed := r.history.live.Config().ClientFormat()
	if delayed := r.history.delayed; delayed != nil && v.Role == protocol.RoleSpectator {
		needed = max(needed, delayed.Config().ClientFormat())
	}
	return play.CheckClient(v.Format, needed)
}

// turnAwayOlder closes the sockets of older clients, before they hear of settings that they would misread.
func (r *Replica) turnAwayOlder(event room.Event, changed *room.Room) {
	if event.Kind != room.StateChanged || event.Freed != nil || changed.Config().ClientFormat() == 1 {
		return
	}
	for socket, m := range r.roster.members {
		if refusal := r.checkFormat(m.Visitor); refusal != nil {
			if m.close(refusal); m.Role == protocol.RolePlayer {
				r.roster.dismiss(socket)
			}
		}
	}
}

func (r *Replica) onDelayedEvent(event room.Event) {
	r.turnAwayOlder(event, r.history.delayed)
	r.fanout.HearDelayed(event)
}
