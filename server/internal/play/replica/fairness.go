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

// forgiveOutages begins with a room that has just been opened, which may have been hit by this node's last outage.
func (f *fairness) forgiveOutages(node *Node, live *room.Room, log *appender) {
	outage := node.LastOutage()
	back := log.clock.At(outage.Until)
	if live.Resumable() {
		log.lastOutage = node.LastOutage
	}
	if live.LastEntryAt() >= back || servedElsewhere(node, live) {
		log.resumed.Store(outage.Until.UnixNano())
	} else if !live.Resumable() {
		f.from, f.until = live.LastEntryAt()+1, back+timeToReturn.Milliseconds()
	}
}

// servedElsewhere reports whether the room's players are on other live nodes, and none is on this one. Where they are
// on both, the outage may have been the store's, and so every node's.
func servedElsewhere(node *Node, live *room.Room) (served bool) {
	for _, holder := range live.Sockets() {
		if holder == node.ID {
			return false
		}
		served = served || node.IsAlive(holder)
	}
	return served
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
