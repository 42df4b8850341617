package directory

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Nodes follows the nodes' heartbeats. It is for one goroutine.
//
// A node counts as gone only once two checks in a row have missed it, since a store that has just restarted may
// not have heard from everyone yet.
type Nodes struct {
	Store store.Store
	// missed holds the nodes that the last check looked for and did not find.
	missed map[uint64]bool
}

// Check reads the heartbeats, and gives those of the sought nodes that are dead. The caller must have learnt of
// them before the call, or it could seek one that started a moment after the reading.
func (n *Nodes) Check(ctx context.Context, sought []uint64) (dead []uint64, err error) {
	missedBefore := n.missed
	n.missed = map[uint64]bool{}
	if len(sought) == 0 {
		return nil, nil
	}
	found, err := n.Store.Nodes(ctx)
	if err != nil {
		return nil, err
	}
	for _, node := range sought {
		if slices.ContainsFunc(found, func(alive store.Node) bool { return alive.ID == node }) {
			continue
		}
		n.missed[node] = true
		if missedBefore[node] {
			dead = append(dead, node)
		}
	}
	return dead, nil
}
