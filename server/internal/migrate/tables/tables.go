// Package tables brings what the releases of formats 1 and 2 stored in the key-value table to today's layout.
package tables

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/store"
)

// steps each convert one kind of data, and run in this order.
var steps []func(ctx context.Context, table store.Table, now int64) error

// Convert must be called while no node serves, with the store's time in Unix ms. It may be stopped at any point, and
// must then be called again. On a table that is converted already it changes nothing.
func Convert(ctx context.Context, table store.Table, now int64) error {
	for _, step := range steps {
		if err := step(ctx, table, now); err != nil {
			return err
		}
	}
	return nil
}
