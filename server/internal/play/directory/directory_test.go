package directory_test

import (
	"context"
	"errors"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// noSpaceForRooms is like a cluster in which only the room's shard is full.
type noSpaceForRooms struct{ store.Store }

func (noSpaceForRooms) Create(context.Context, string, []byte) error { return store.ErrFull }

func TestARoomThatCannotBeStoredLeavesTheLobby(t *testing.T) {
	kept, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	defer kept.Close()
	d := &directory.Directory{Store: kept, Limits: limits.Default}
	rig.Must(t, d.Add(t.Context(), "stored", []byte("first"), &protocol.Listing{Watch: "stored"}))
	d.Store = noSpaceForRooms{kept}
	if err := d.Add(t.Context(), "refused", []byte("first"), &protocol.Listing{Watch: "refused"}); !errors.Is(err, store.ErrFull) {
		t.Fatalf("adding gave %v", err)
	}
	if page, err := d.Lobby(t.Context(), 0, 10); err != nil || len(page.Rooms) != 1 || page.Rooms[0].Watch != "stored" {
		t.Errorf("the lobby has %+v: %v", page, err)
	}
}
