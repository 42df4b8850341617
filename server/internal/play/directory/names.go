package directory

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Erasing a player must reach the rooms that no node holds. So a node that lets go of a room notes whom it names.

func namesKey(room string) string     { return "names:" + room }
func namedIndex(player string) string { return "named:" + player }

// NoteNames records which players a room names. They are in order.
func (d *Directory) NoteNames(ctx context.Context, room string, players []string) error {
	return txn.Run(ctx, d.Store, func(t *txn.Txn) error {
		noted, err := txn.Get[[]string](t, namesKey(room))
		if noted == nil {
			noted = new([]string)
		}
		if err != nil || slices.Equal(*noted, players) {
			return err
		}
		for _, player := range *noted {
			t.Remove(namedIndex(player), room)
		}
		for _, player := range players {
			t.Add(namedIndex(player), room, 0)
		}
		if len(players) == 0 {
			t.Delete(namesKey(room))
		} else {
			t.Put(namesKey(room), players, 0)
		}
		return nil
	})
}

// RoomsNaming gives the keys of some rooms that named a player when a node last let go of them.
func (d *Directory) RoomsNaming(ctx context.Context, player string, limit int) ([]string, error) {
	members, err := d.Store.Range(ctx, store.Query{Index: namedIndex(player), Min: store.MinScore, Max: store.MaxScore, Limit: limit})
	rooms := make([]string, len(members))
	for i, member := range members {
		rooms[i] = member.Name
	}
	return rooms, err
}
