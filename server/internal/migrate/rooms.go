package migrate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/migrate/rooms"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	parallelRooms = 64
	// visitsIndex held every room, by when the older release's sweeper was next to look at it.
	visitsIndex = "rooms"
)

// errUnreadable is a fault of one room, which trying again would not mend.
var errUnreadable = errors.New("the room cannot be read")

// convertRooms goes over the rooms until it finds none to convert, since a failover of Redis can undo its latest writes.
func convertRooms(ctx context.Context, kept store.Convertible, logger *slog.Logger) (converted, unreadable int, err error) {
	var mu sync.Mutex
	skipped := map[string]bool{}
	for before := -1; converted > before; {
		before = converted
		keys, err := kept.RoomKeys(ctx)
		if err != nil {
			return 0, 0, err
		}
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(parallelRooms)
		for _, key := range keys {
			group.Go(func() error {
				changed, err := convertRoom(ctx, kept, key)
				mu.Lock()
				defer mu.Unlock()
				switch {
				case changed:
					converted++
				case !errors.Is(err, errUnreadable):
					return err
				case !skipped[key]:
					skipped[key] = true
					logger.Error("a room was left as it is, and cannot be played; lightsout admin close-room deletes it", "room", key,
						"error", err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return 0, 0, err
		}
	}
	return converted, len(skipped), nil
}

func convertRoom(ctx context.Context, kept store.Convertible, key string) (changed bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	history, err := kept.History(ctx, key)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return false, nil
	case errors.Is(err, store.ErrDamaged):
		return false, fmt.Errorf("%w: %w", errUnreadable, err)
	case err != nil:
		return false, err
	}
	old, err := rooms.Replay(history)
	if errors.Is(err, rooms.ErrConverted) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("%w: %w", errUnreadable, err)
	}
	visit, _, err := kept.Rank(ctx, visitsIndex, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return false, err
	}
	snapshot, err := old.Convert(visit.Score)
	if err != nil {
		return false, fmt.Errorf("%w: %w", errUnreadable, err)
	}
	err = kept.Replace(ctx, key, history.Head(), snapshot)
	return err == nil, err
}
