package store

import (
	"context"
	"sync/atomic"
	"time"
)

// Rooms keeps one log a room. Room keys are lower-case letters and digits; entries and snapshots are
// arbitrary bytes.
type Rooms interface {
	// Create starts a log with its first entry, or fails with ErrExists.
	Create(ctx context.Context, room string, first []byte) error
	// Follow opens a room, or fails with ErrNotFound. Before it returns, the follower has been given the
	// snapshot, if there is one, and every entry stored before the call. A node follows a room at most
	// once at a time. The context bounds only the opening.
	Follow(ctx context.Context, room string, follower Follower) (Log, error)
	// Delete removes a room, if it exists. Its followers on every node fail with ErrNotFound.
	Delete(ctx context.Context, room string) error
}

// Position names an entry. Mark cannot recur, so a log that was rewound and written again has other
// positions even where it has the same numbers.
type Position struct {
	// Seq counts from 1 without gaps.
	Seq  uint64
	Mark uint64
}

// Entry is one stored element of a room's log.
type Entry struct {
	Position
	// At is in Unix ms: the latest of the store's clock, the previous entry's At, and Log.StampFrom.
	At   int64
	Data []byte
}

// Follower receives a room's log. Restore, Apply and Fail are never called concurrently, and Signal may
// be called at any time. They run on goroutines that other rooms share, so they must not wait, and of
// the Log's methods they may call only Append, AppendBy, StampFrom and Signal.
type Follower interface {
	// Restore is called at most once, before any entry, with the snapshot that ends at the position.
	Restore(snapshot []byte, at Position)
	// Apply is given stored entries, in order, each once and without gaps. It may keep their Data, but
	// not the slice.
	Apply(entries []Entry)
	// Signal is given what any node, this one included, passed to Log.Signal.
	Signal(data []byte)
	// Fail is the last call: the room is gone (ErrNotFound), the follower holds a history that the store
	// does not (ErrDiverged), or the store has been unable to keep or deliver entries for too long. The
	// owner must still close the Log.
	Fail(err error)
}

// Log is an open room. It is safe for concurrent use, and no method calls the follower on the caller's
// goroutine, apart from Sync.
type Log interface {
	// Append queues an entry without waiting, and takes over its bytes. After a nil error, either the
	// follower fails or the entry is stored, after all that this Log queued earlier. It is never stored
	// twice, however often the store has to send it. A full queue gives ErrBusy.
	Append(entry []byte) error
	// AppendBy is Append for an entry that nobody needs before the deadline, so a store whose commits
	// are costly may hold it until then.
	AppendBy(entry []byte, deadline time.Time) error
	// StampFrom makes the entries that this Log queues from now on carry a stamp no earlier than ms,
	// even if the store's clock is behind that. It neither waits nor allocates.
	StampFrom(ms int64)
	// Signal sends data to the room's followers without waiting, at most once and without storing it.
	Signal(data []byte)
	// Sync returns once the follower has been given every entry stored before the call.
	Sync(ctx context.Context) error
	// Checkpoint replaces the log up to and including the position by a snapshot, atomically. It gives
	// ErrDiverged if that entry is not the log's, and does nothing if a later snapshot exists.
	Checkpoint(ctx context.Context, at Position, snapshot []byte) error
	// Close stops delivery. Entries already queued are still stored, if the store is able to, though
	// perhaps after those of a log that is opened later.
	Close()
}

// StampFloor holds the highest time that a Log's StampFrom was given. Back ends embed it in their Log.
type StampFloor struct {
	ms atomic.Int64
}

// StampFrom implements Log.
func (f *StampFloor) StampFrom(ms int64) {
	for old := f.ms.Load(); ms > old && !f.ms.CompareAndSwap(old, ms); {
		old = f.ms.Load()
	}
}

// EarliestStamp is the lowest stamp that an entry queued now may get.
func (f *StampFloor) EarliestStamp() int64 { return f.ms.Load() }
