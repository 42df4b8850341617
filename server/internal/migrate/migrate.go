// Package migrate converts a store that an older release wrote to today's format, once. It and the packages below it
// are all that knows the older formats' contents: oldroom replays a room by its own rules, rooms writes the outcome
// as today's snapshot, and tables converts the key-value table.
package migrate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/lightsout/lightsout/server/internal/migrate/tables"
	"github.com/lightsout/lightsout/server/internal/store"
)

// ErrElsewhere says that another node is converting the store.
var ErrElsewhere = errors.New("another node is converting the store")

// Config is what Run needs.
type Config struct {
	Store store.Convertible
	// Node is the id that the store was opened with.
	Node   uint64
	Logger *slog.Logger
	// OnBegin, unless it is nil, is called once nothing holds the conversion up.
	OnBegin func()
}

// Run returns nil once the store has today's format. It may be stopped at any point. After any error, such as
// store.ErrOlderNodes or ErrElsewhere, it can be called again, on this node or another.
func Run(ctx context.Context, config Config) error {
	kept := config.Store
	if outdated, err := kept.Outdated(ctx); err != nil || !outdated {
		return err
	}
	if err := kept.BeginConversion(ctx); err != nil {
		return err
	}
	table, err := takeLease(ctx, kept, config.Node)
	if err != nil {
		return err
	}
	// The lease may have been free because its last holder had finished.
	outdated, err := kept.Outdated(ctx)
	if err != nil {
		return err
	}
	if outdated {
		if err := convertAndEnd(ctx, config, table); err != nil {
			return fmt.Errorf("convert the store: %w", err)
		}
	}
	_ = table.release(ctx) // A lease that stays holds up nobody, since the store is no longer outdated.
	return nil
}

func convertAndEnd(ctx context.Context, config Config, table *lease) error {
	if config.OnBegin != nil {
		config.OnBegin()
	}
	if err := Convert(ctx, config.Store, table, config.Logger); err != nil {
		return err
	}
	// An empty change shows that the lease still holds.
	if err := table.Commit(ctx, store.Change{}); err != nil {
		return err
	}
	return config.Store.EndConversion(ctx)
}

// Convert is the work of Run, for a caller who keeps every other node away by other means. It changes the store's
// table through the given one.
func Convert(ctx context.Context, kept store.Convertible, table store.Table, logger *slog.Logger) error {
	began := time.Now()
	logger.Info("converting the store, which older releases will refuse from now on", "format", store.Format)
	converted, unreadable, err := convertRooms(ctx, kept, logger)
	if err != nil {
		return err
	}
	if err := tables.Convert(ctx, table, kept.Now()); err != nil {
		return err
	}
	took := time.Since(began).Round(time.Millisecond)
	logger.Info("converted the store", "rooms", converted, "unreadable_rooms", unreadable, "took", took)
	return nil
}
