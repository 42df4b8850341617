// Package directory is what all nodes know together, through the store: which rooms exist, which of them are in
// the lobby, when each expires, and which nodes are alive.
package directory

import (
	"context"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Directory is safe for concurrent use.
type Directory struct {
	Store   store.Store
	Metrics *metrics.Metrics
	// Limits gives those in force now. It does no I/O.
	Limits func() limits.Limits
}

// Add stores a new room, with its line for the lobby if it is public. It gives store.ErrExists if the key is taken.
func (d *Directory) Add(ctx context.Context, key string, firstEntry []byte, listing *protocol.Listing) error {
	// The sweeper learns of the room first, so that a crash in between leaves nothing that never expires.
	limit := d.Limits().MaxStoredRooms
	change := store.Change{ExpectFewer: map[string]int{visitsIndex: limit}}
	scheduleVisit(&change, key, d.Store.Now()+d.VisitPeriod().Milliseconds())
	if listing != nil {
		list(&change, key, *listing)
	}
	if err := d.Store.Commit(ctx, change); errors.Is(err, store.ErrConflict) {
		d.Metrics.Refusals.WithLabelValues("stored_rooms").Inc()
		return (&protocol.Error{
			Code:    protocol.Unavailable,
			Message: fmt.Sprintf("this server keeps its limit of %d rooms (--max-stored-rooms); idle ones expire", limit),
		}).Because("too_many_rooms")
	} else if err != nil {
		return err
	}
	err := d.Store.Create(ctx, key, firstEntry)
	if err != nil && listing != nil {
		change = store.Change{}
		unlist(&change, key)
		_ = d.Store.Commit(ctx, change) // If this fails too, the sweeper's visit removes the line.
	}
	return err
}

// Fill says how many rooms are stored, of how many.
func (d *Directory) Fill(ctx context.Context) (txn.Fill, error) {
	return txn.Quota{Index: visitsIndex}.Fill(ctx, d.Store, d.Limits().MaxStoredRooms)
}

// Delete removes a room for good, or gives store.ErrNotFound.
func (d *Directory) Delete(ctx context.Context, key string) error {
	if _, _, err := d.Store.Rank(ctx, visitsIndex, key); err != nil {
		return err
	}
	return d.remove(ctx, key)
}

// remove only deletes, which even a full store allows.
func (d *Directory) remove(ctx context.Context, key string) error {
	if err := d.Store.Delete(ctx, key); err != nil {
		return err
	}
	if err := d.NoteNames(ctx, key, nil); err != nil {
		return err
	}
	change := store.Change{Delete: []string{workKey(key)}}
	change.Remove = []store.Member{{Index: visitsIndex, Name: key}, {Index: workQuota.Index, Name: workKey(key)}}
	unlist(&change, key)
	return d.Store.Commit(ctx, change)
}
