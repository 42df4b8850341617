// Package store states what the server needs from storage: an ordered log for each room, and a small
// table across rooms. The embedded and redisstore packages implement it, and storetest holds both to it.
package store

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

// Errors that callers tell apart with errors.Is. Any other error means that the store is unavailable.
var (
	ErrNotFound = errors.New("not found")
	ErrExists   = errors.New("already exists")
	ErrConflict = errors.New("changed by someone else")
	ErrBusy     = errors.New("the store's queue is full")
	ErrDiverged = errors.New("the log was trimmed or rewritten past this reader")
	// ErrPartial matches the health of a store that may still serve some rooms.
	ErrPartial = errors.New("rooms on its other servers may go on")
	// ErrFull matches the errors of a store that is out of memory or disk.
	ErrFull = errors.New("the store is full")
)

// Store is safe for concurrent use.
type Store interface {
	Rooms
	Table

	// Nodes lists the nodes that are alive, this one included. A store keeps its own node's heartbeat.
	Nodes(ctx context.Context) ([]Node, error)
	// Tell sends a message to another node without waiting, at most once and without storing it.
	Tell(node uint64, message []byte)

	// Size measures the whole store.
	Size(ctx context.Context) (Size, error)

	// Now is the store's clock, which stamps entries, in Unix ms. It does no I/O.
	Now() int64
	// Err is nil while the store can both keep and deliver entries. It does no I/O.
	Err() error
	// Close stores what is already queued, if it can do so soon, and ends the heartbeat.
	Close() error
}

// Options are what every back end is opened with.
type Options struct {
	Node     Node
	Logger   *slog.Logger
	Observer Observer
	// Told is given what other nodes Tell this one. It must not wait.
	Told func(message []byte)
	// Clock is the embedded store's clock. Nil means time.Now. Redis has a clock of its own.
	Clock func() time.Time
}

// Size is in bytes. Limit is zero if the store has none of its own.
type Size struct{ Used, Limit int64 }

// Node is one run of one server process.
type Node struct {
	ID uint64
}

// Observer receives a store's measurements. Its methods must not block.
type Observer interface {
	// StoreCall reports one commit or round trip. Op comes from a small fixed set.
	StoreCall(op string, took time.Duration, err error)
	// GapRepaired reports entries that had to be read back because the fast path missed them.
	GapRepaired()
}

// Unobserved is the Observer that measures nothing.
type Unobserved struct{}

// StoreCall does nothing.
func (Unobserved) StoreCall(string, time.Duration, error) {}

// GapRepaired does nothing.
func (Unobserved) GapRepaired() {}
