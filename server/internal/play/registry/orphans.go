package registry

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	orphansAtATime     = 300
	parallelReopenings = 32
	// maxReopenings is for a room that stays unreadable while the store is well.
	maxReopenings = 30
)

// orphans are the rooms that this node lost before it could tell their logs that its sockets had ended. Other nodes
// see this one alive, so they would show those players online for good.
type orphans struct {
	limit int
	mu    sync.Mutex
	// tries counts the failed tries to reopen each.
	tries map[string]int
}

// add keeps a higher count of tries, since a room that fails as it opens is an orphan again.
func (o *orphans) add(key string, tries int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.tries) < o.limit {
		o.tries[key] = max(tries, o.tries[key])
	}
}

func (o *orphans) remove(key string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.tries, key)
}

func (o *orphans) take() map[string]int {
	o.mu.Lock()
	defer o.mu.Unlock()
	taken := map[string]int{}
	for key, tries := range o.tries {
		if len(taken) == orphansAtATime {
			break
		}
		taken[key] = tries
		delete(o.tries, key)
	}
	return taken
}

// reopenOrphans opens them once the store is back, since opening a room dismisses this node's ended sockets.
func (g *Registry) reopenOrphans(ctx context.Context) error {
	if err := g.config.Store.Err(); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelReopenings)
	for key, tries := range g.orphans.take() {
		group.Go(func() error {
			switch _, err := g.visit(ctx, key); {
			case err == nil:
			case errors.Is(err, store.ErrNotFound):
				g.orphans.remove(key)
			case tries+1 < maxReopenings:
				g.orphans.add(key, tries+1)
			default:
				g.orphans.remove(key)
				return err
			}
			return nil
		})
	}
	return group.Wait()
}
