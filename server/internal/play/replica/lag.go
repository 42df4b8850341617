package replica

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/room"
)

// A socket's round trip is the least of this many pings, which are done well within the usual countdown.
const (
	roundTripPings = 5
	pingSpacing    = 200 * time.Millisecond
)

// measureRoundTrips begins to ping each seated socket that has not been pinged yet, if the room credits lag.
func (r *Replica) measureRoundTrips() {
	if !r.history.live.CreditsLag() {
		return
	}
	for socket := range r.history.live.Sockets() {
		if m := r.roster.members[socket]; m != nil && !m.pinged {
			m.pinged = true
			r.spawn(m.measureRoundTrip)
		}
	}
}

// measureRoundTrip goes on past a ping that gets no answer, since a page that is still loading may be slow.
func (m *Member) measureRoundTrip(ctx context.Context) {
	conn, leastMS := m.recipient.Conn, 0
	for answered := 0; answered < roundTripPings && !conn.Ended(); {
		if took, err := conn.RoundTrip(ctx); err == nil {
			answered++
			if ms := max(1, int(took.Milliseconds())); leastMS == 0 || ms < leastMS {
				if m.replica.log.add(&room.RoundTrip{Socket: m.recipient.Socket, MS: ms}) == nil {
					leastMS = ms
				}
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingSpacing):
		}
	}
}
