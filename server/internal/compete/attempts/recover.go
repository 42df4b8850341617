package attempts

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	nodeCheckEvery = 2 * time.Second
	// maxReopened bounds the rooms that one recovery opens. The sweeper comes to any others later.
	maxReopened     = 1000
	parallelOpens   = 4
	recoveryTimeout = 30 * time.Second
)

// Recover has the results stored that a node took with it as it stopped, until ctx ends.
//
// A result is stored by a node that holds its room, and an attempt's room is held only by its player's node. So at
// start, and whenever a node has gone, Recover opens the rooms of the attempts that are under way.
func (l *Ledger) Recover(ctx context.Context, nodes func(context.Context) ([]store.Node, error)) {
	ticker := time.NewTicker(nodeCheckEvery)
	defer ticker.Stop()
	var known []store.Node
	for due := true; ; {
		// The store reports its own failures, and what is due stays due.
		bounded, cancel := context.WithTimeout(ctx, recoveryTimeout)
		if live, err := nodes(bounded); err == nil {
			due = due || slices.ContainsFunc(known, func(node store.Node) bool { return !slices.Contains(live, node) })
			known = live
			if due {
				due = l.reopenRooms(bounded) != nil
			}
		}
		cancel()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			store.AwaitAwake(ctx, l.Table)
		}
	}
}

// reopenRooms fails only if it cannot list them. A room that does not open is left to the sweeper.
func (l *Ledger) reopenRooms(ctx context.Context) error {
	started, err := l.latestStarted(ctx)
	var group errgroup.Group
	group.SetLimit(parallelOpens)
	for _, attempt := range slices.Backward(started) {
		if attempt.Open() {
			group.Go(func() error {
				_, err := l.Rooms.View(ctx, attempt.Room)
				return err
			})
		}
	}
	_ = group.Wait()
	return err
}

func (l *Ledger) latestStarted(ctx context.Context) ([]*Attempt, error) {
	listed, err := l.Table.Count(ctx, startedIndex, store.MinScore, store.MaxScore)
	if err != nil {
		return nil, err
	}
	members, err := l.Table.Range(ctx, store.Query{
		Index: startedIndex, Min: store.MinScore, Max: store.MaxScore, Offset: max(listed-maxReopened, 0), Limit: maxReopened,
	})
	if err != nil {
		return nil, err
	}
	return txn.Read[Attempt](ctx, l.Table, compete.Map(members, func(member store.Member) string { return member.Name })...)
}
