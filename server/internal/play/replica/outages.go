package replica

import (
	"context"

	"github.com/lightsout/lightsout/room"
)

// The room finds its own outages, as gaps in its log. The node only has to leave none while it serves the room.

// Beat appends a Tick if the room has been silent for long enough to want one.
func (r *Replica) Beat() {
	_ = r.locked(func() {
		// A draining node lets nobody back in, so it serves only those whom it still has.
		serves := !r.node.Draining.Load() || len(r.roster.members) > 0
		if serves && r.history.live.WantsBeat(r.clock.Now()) {
			_ = r.log.add(&room.Tick{}) // a store that cannot take it is having an outage
		}
	})
}

// Release tells the log that the beats are ending because nobody here needs the room.
func (r *Replica) Release() {
	_ = r.locked(func() {
		if r.history.live.Watched() {
			_ = r.log.add(&room.Release{}) // without it, the gap is forgiven as an outage
		}
	})
}

// pingPlayers follows an outage. A socket can look open although its client gave up on it long ago, so a player who
// sends nothing counts as back only once they have answered.
func (r *Replica) pingPlayers() {
	for socket := range r.history.live.Sockets() {
		if m := r.roster.members[socket]; m != nil {
			r.spawn(func(ctx context.Context) {
				if took, err := m.recipient.Conn.RoundTrip(ctx); err == nil {
					_ = r.log.add(&room.RoundTrip{Socket: socket, MS: int(took.Milliseconds())})
				}
			})
		}
	}
}
