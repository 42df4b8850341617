package store

import (
	"context"
	"errors"
)

// Format is the version of all that a store holds: its layout, its rooms and its table. An older release refuses a
// store that has it, and this one serves no other.
const Format = 3

// The errors of a Convertible.
var (
	ErrOlderNodes = errors.New("nodes of an older release are still running")
	ErrDamaged    = errors.New("the room's log is damaged")
)

// Convertible is a store that may hold an older format, with the calls that package migrate needs to convert it. Each
// is safe to repeat, and to make from several nodes at once.
type Convertible interface {
	Store

	// Outdated reports whether the store has an older format, or a conversion that has not ended.
	Outdated(ctx context.Context) (bool, error)
	// BeginConversion shuts older releases out for good. While one of their nodes is alive it gives ErrOlderNodes, and
	// changes nothing. The rooms and the table of an outdated store may be used only after it.
	BeginConversion(ctx context.Context) error
	// RoomKeys lists every room.
	RoomKeys(ctx context.Context) ([]string, error)
	// History reads a room. It can give ErrNotFound or ErrDamaged.
	History(ctx context.Context, room string) (History, error)
	// Replace puts a snapshot in place of all that a room holds, which no node may be following. It gives ErrDiverged
	// unless the position is that of the room's newest entry.
	Replace(ctx context.Context, room string, head Position, snapshot []byte) error
	// EndConversion lets nodes serve the store.
	EndConversion(ctx context.Context) error
}
