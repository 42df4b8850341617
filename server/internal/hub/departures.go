package hub

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
)

func (r *replica) noteNode(node uint64) {
	if node == r.hub.Node {
		return
	}
	if r.nodes == nil {
		r.nodes = map[uint64]bool{}
	}
	r.nodes[node] = true
}

// obituary marks the players of dead nodes offline.
type obituary struct {
	hub *Hub
	// missed holds the nodes that the last check did not find. One miss is forgiven, since a store that has
	// just restarted may not have heard from everyone yet.
	missed map[uint64]bool
}

func newObituary(h *Hub) *obituary { return &obituary{hub: h} }

func (o *obituary) check(ctx context.Context) error {
	// The rooms are read before the heartbeats, so that a node which starts in between is not missed.
	roomsOf := map[uint64][]*replica{}
	for _, r := range o.hub.held() {
		r.lock()
		for node := range r.nodes {
			roomsOf[node] = append(roomsOf[node], r)
		}
		r.unlock()
	}
	missedBefore := o.missed
	o.missed = map[uint64]bool{}
	alive, err := o.hub.Store.Nodes(ctx)
	if err != nil {
		return err
	}
	format := room.Format
	for _, node := range alive {
		delete(roomsOf, node.ID)
		format = min(format, max(1, node.Format))
	}
	o.hub.format.Store(int64(format))
	for node, rooms := range roomsOf {
		if o.missed[node] = true; missedBefore[node] {
			for _, r := range rooms {
				r.bury(node)
			}
		}
	}
	return nil
}

func (r *replica) bury(dead uint64) {
	r.lock()
	defer r.unlock()
	for _, node := range r.room.Sockets() {
		if node == dead {
			if r.err == nil && r.log.Append(room.Encode(&room.Gone{Node: dead})) == nil {
				delete(r.nodes, dead)
			}
			return
		}
	}
	delete(r.nodes, dead)
}

// orphan notes a room that this node lost before it could tell the log that its sockets had gone. Other nodes
// see this one alive, so they would show those players online for good.
func (h *Hub) orphan(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.orphaned) < h.MaxRooms {
		h.orphaned[key] = 0
	}
}

// maxReopenings is for a room that stays unreadable while the store is well.
const maxReopenings = 30

// reopenOrphaned opens orphaned rooms once the store is back, since opening a room dismisses its strays.
func (h *Hub) reopenOrphaned(ctx context.Context) error {
	if err := h.Store.Err(); err != nil {
		return err
	}
	due := map[string]int{}
	h.mu.Lock()
	for key, tries := range h.orphaned {
		if len(due) == visitsASweep {
			break
		}
		due[key] = tries
		delete(h.orphaned, key)
	}
	h.mu.Unlock()
	var group errgroup.Group
	group.SetLimit(parallelVisits)
	for key, tries := range due {
		group.Go(func() error {
			r, err := h.acquire(ctx, key)
			if err == nil {
				h.release(r)
				return nil
			}
			h.mu.Lock()
			defer h.mu.Unlock()
			switch h.orphaned[key] = tries + 1; {
			case errors.Is(err, store.ErrNotFound):
				delete(h.orphaned, key)
			case tries+1 >= maxReopenings:
				delete(h.orphaned, key)
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// revocations puts banned and deleted players out of the rooms that they are in.
type revocations struct {
	hub   *Hub
	since int64
}

func newRevocations(h *Hub) *revocations { return &revocations{hub: h, since: h.Store.Now()} }

func (v *revocations) check(ctx context.Context) error {
	now := v.hub.Store.Now()
	players, err := v.hub.RevokedSince(ctx, v.since)
	if err != nil {
		return err
	}
	if v.since = now; len(players) == 0 {
		return nil
	}
	revoked := map[string]bool{}
	for _, player := range players {
		revoked[player] = true
	}
	for _, r := range v.hub.held() {
		r.evict(revoked)
	}
	return nil
}

func (r *replica) evict(revoked map[string]bool) {
	r.lock()
	defer r.unlock()
	for _, m := range r.sockets {
		// The entry closes a player's sockets. One that cannot be appended must not let them stay.
		if revoked[m.Player.ID] && (m.Role == protocol.RoleSpectator || r.log.Append(room.Encode(&room.Evict{Player: m.Player.ID})) != nil) {
			m.conn.Close(&protocol.Error{Code: protocol.Banned, Message: "this player is no longer allowed on the server"})
		}
	}
}
