package hub

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
)

// upkeep is what the hub's once-a-second chores remember of a room.
type upkeep struct {
	// nodes holds the other nodes that have had a socket in the room.
	nodes     map[uint64]bool
	hasStrays bool
	rates     map[string]*playerRates
	// hadPlayers says that the log has been told of a socket on this node.
	hadPlayers bool
	// listed is the room's line in the lobby as this node last wrote it, or nil.
	listed *protocol.Listing
	// vouchedAt is when this node last told the sweeper that the room is in use.
	vouchedAt time.Time
}

// tendRooms gathers every room's small writes into one commit.
func (h *Hub) tendRooms(ctx context.Context) error {
	now := time.Now()
	var change store.Change
	var written []*replica
	for _, r := range h.held() {
		// What does not fit waits a second.
		mayWrite := len(written) < maxRoomsACommit
		if r.tend(now, &change, mayWrite) {
			written = append(written, r)
		}
		h.letGoIfIdle(r, now)
	}
	if len(written) == 0 {
		return nil
	}
	err := h.Store.Commit(ctx, change)
	if err != nil {
		for _, r := range written {
			r.lock()
			r.listed, r.vouchedAt = new(protocol.Listing), time.Time{}
			r.unlock()
		}
	}
	return err
}

const maxRoomsACommit = 300

func (r *replica) tend(now time.Time, change *store.Change, mayWrite bool) (wrote bool) {
	r.lock()
	defer r.unlock()
	if r.err != nil {
		return false
	}
	if r.hasStrays {
		r.dismissStrays()
	}
	r.pruneRates()
	r.shareCount(now)
	r.countElsewhere()
	if !mayWrite {
		return false
	}
	// While the room is in use its visit stays a little ahead, so the sweeper comes soon if this node dies.
	if period := r.hub.visitPeriod(); len(r.sockets) > 0 && now.Sub(r.vouchedAt) >= period {
		r.vouchedAt, wrote = now, true
		scheduleVisit(change, r.key, r.hub.Store.Now()+2*period.Milliseconds())
	}
	return r.relist(change) || wrote
}

func (r *replica) countElsewhere() {
	r.players.elsewhere, r.spectators.elsewhere = 0, r.spectatorCount()-len(r.spectators.members)
	if len(r.nodes) == 0 {
		return
	}
	for _, node := range r.room.Sockets() {
		if node != r.hub.Node {
			r.players.elsewhere++
		}
	}
}

func (h *Hub) letGoIfIdle(r *replica, now time.Time) {
	idle := func() bool { return r.holders == 0 && now.Sub(r.releasedAt) >= min(linger, h.visitPeriod()) }
	h.mu.Lock()
	leaving := idle() && !r.leaving
	r.leaving = r.leaving || leaving
	h.mu.Unlock()
	if leaving {
		h.spawn(func() {
			r.checkpoint(h.ctx)
			h.forgetIf(r, func() bool {
				r.leaving = false
				return idle()
			})
		})
	}
}
