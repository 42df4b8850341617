package daily

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	nodeCheckEvery = 2 * time.Second
	// maxReopened bounds the rooms that one recovery opens. The sweeper comes to any others later.
	maxReopened     = 1000
	parallelOpens   = 4
	recoveryTimeout = 30 * time.Second
)

// Recovery stores the results that a node took with it as it stopped.
//
// A result is stored by a node that holds its room, and an attempt's room is held only by its player's
// node. So at start, and whenever a node has gone, Recovery opens the rooms of attempts that have no result.
type Recovery struct {
	Table store.Table
	Nodes func(context.Context) ([]store.Node, error)
	// ViewRoom opens a room on this node for a while, which has any finished round stored.
	ViewRoom func(ctx context.Context, id string) (protocol.Room, error)
	Records  *records.Service
}

// Run watches the nodes until ctx ends.
func (r *Recovery) Run(ctx context.Context) {
	ticker := time.NewTicker(nodeCheckEvery)
	defer ticker.Stop()
	var known []store.Node
	for due := true; ; {
		// The store reports its own failures, and what is due stays due.
		bounded, cancel := context.WithTimeout(ctx, recoveryTimeout)
		if live, err := r.Nodes(bounded); err == nil {
			due = due || slices.ContainsFunc(known, func(node store.Node) bool { return !slices.Contains(live, node) })
			known = live
			due = due && r.reopenAttempts(bounded) != nil
		}
		cancel()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			store.AwaitAwake(ctx, r.Table)
		}
	}
}

// reopenAttempts fails only if it cannot list them. A room that does not open is left to the sweeper.
func (r *Recovery) reopenAttempts(ctx context.Context) error {
	rooms, err := r.Records.UnfinishedAttempts(ctx, maxReopened)
	var group errgroup.Group
	group.SetLimit(parallelOpens)
	for _, id := range rooms {
		group.Go(func() error { _, err := r.ViewRoom(ctx, id); return err })
	}
	_ = group.Wait()
	return err
}
