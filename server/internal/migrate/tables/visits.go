package tables

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/store"
)

// visitsIndex lists rooms by when the sweeper is next to open them.
const visitsIndex = "rooms"

// visitSoonMS leaves the time after an upgrade to the players who come back.
const visitSoonMS = 10 * 60 * 1000

// visitRoomsSoon has the sweeper open every room. The older releases did not note whom a room names, and a node does so
// as it lets go of one.
func (c conversion) visitRoomsSoon(ctx context.Context) error {
	soon := c.now + visitSoonMS
	for {
		later, err := c.table.Range(ctx, store.Query{Index: visitsIndex, Min: soon + 1, Max: store.MaxScore, Limit: batch})
		if len(later) == 0 {
			return err
		}
		for i := range later {
			later[i].Score = soon
		}
		if err := c.table.Commit(ctx, store.Change{Add: later}); err != nil {
			return err
		}
	}
}
