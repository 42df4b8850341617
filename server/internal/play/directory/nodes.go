package directory

import (
	"context"
	"sync"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Nodes follows the nodes' heartbeats. It is safe for concurrent use.
//
// A node counts as gone only once two checks in a row have missed it, since a store that has just restarted may
// not have heard from everyone yet.
type Nodes struct {
	store store.Store

	mu sync.Mutex
	// alive and aliveBefore hold each node's format, from the last check and the one before.
	alive, aliveBefore map[uint64]int
	// missed holds the nodes that the last check looked for and did not find.
	missed    map[uint64]bool
	checkedAt time.Time
}

// WatchNodes makes the first check.
func WatchNodes(ctx context.Context, kept store.Store) (*Nodes, error) {
	n := &Nodes{store: kept}
	_, err := n.Check(ctx, nil)
	return n, err
}

// Check reads the heartbeats, and gives those of the sought nodes that are dead. The caller must have learnt of
// them before the call, or it could seek one that started a moment after the reading.
func (n *Nodes) Check(ctx context.Context, sought []uint64) (dead []uint64, err error) {
	found, err := n.store.Nodes(ctx)
	n.mu.Lock()
	defer n.mu.Unlock()
	missedBefore := n.missed
	n.missed = map[uint64]bool{}
	if err != nil {
		return nil, err
	}
	n.alive, n.aliveBefore, n.checkedAt = map[uint64]int{}, n.alive, time.Now()
	for _, node := range found {
		n.alive[node.ID] = max(1, node.Format)
	}
	for _, node := range sought {
		if n.alive[node] == 0 {
			if n.missed[node] = true; missedBefore[node] {
				dead = append(dead, node)
			}
		}
	}
	return dead, nil
}

// staleAfter is twice the time between checks while the store is awake.
const staleAfter = 2 * time.Second

// Refresh checks again unless the last check is recent. None is made while the store rests.
func (n *Nodes) Refresh(ctx context.Context) (err error) {
	n.mu.Lock()
	stale := time.Since(n.checkedAt) > staleAfter
	n.mu.Unlock()
	if stale {
		_, err = n.Check(ctx, nil)
	}
	return err
}

// IsAlive reports whether the last check found the node.
func (n *Nodes) IsAlive(node uint64) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.alive[node] != 0
}

// Format is the newest room format that every live node knows.
func (n *Nodes) Format() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	format := room.Format
	for _, nodes := range []map[uint64]int{n.alive, n.aliveBefore} {
		for _, known := range nodes {
			format = min(format, known)
		}
	}
	return format
}
