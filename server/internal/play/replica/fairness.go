package replica

import (
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

// timeToReturn is how long after an outage a race's ending is still put down to it.
const timeToReturn = time.Minute

// fairness keeps the server's own faults from counting against a player. Play goes on where it can, and
// otherwise the round is unranked.
type fairness struct {
	// A race that ends unwon between these two times does so because of an outage. They are set for a room that
	// cannot be resumed.
	from, until int64
}

// forgiveOutage looks at a room that has just been opened. If nobody has served it since this node's last
// outage, it gives the entry that must come before any other.
func (f *fairness) forgiveOutage(node *Node, live *room.Room, clock *play.Clock) room.Entry {
	back := clock.At(node.LastOutage().Until)
	if live.LastEntryAt() >= back {
		return nil
	}
	for _, other := range live.Sockets() {
		if other != node.ID && node.IsAlive(other) {
			return nil
		}
	}
	if live.Resumable() {
		return &room.Resume{Until: back}
	}
	f.from, f.until = live.LastEntryAt()+1, back+timeToReturn.Milliseconds()
	return nil
}

// spoils reports whether the store's clock stepped during the round, or an outage decided it.
func (f *fairness) spoils(replay protocol.Replay, outage play.Outage, clock *play.Clock) bool {
	end := replay.StartedAt + replay.DurationMS
	if clock.SteppedBetween(replay.StartedAt, end) {
		return true
	}
	clearedByAPerson := slices.ContainsFunc(replay.Players, func(p protocol.Result) bool { return p.Status == protocol.Cleared && p.Bot == "" })
	if replay.Mode != protocol.Race || clearedByAPerson {
		return false
	}
	return f.from <= end && end <= f.until || !outage.From.IsZero() && clock.At(outage.From) <= end && end <= clock.At(outage.Until)
}
