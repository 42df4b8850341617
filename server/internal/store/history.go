package store

import "context"

// History is all that a store holds of one room.
type History struct {
	// Snapshot ends at Base. A Base with Seq 0 means that there is none.
	Snapshot []byte
	Base     Position
	// Entries follow Base.
	Entries []Entry
	// At is the stamp of the newest entry, even if the snapshot has replaced it.
	At int64
}

// Head is the position of the newest entry.
func (h History) Head() Position {
	if len(h.Entries) == 0 {
		return h.Base
	}
	return h.Entries[len(h.Entries)-1].Position
}

// Replay gives the history to a follower that has seen nothing yet.
func (h History) Replay(follower Follower) {
	if h.Base.Seq > 0 {
		follower.Restore(h.Snapshot, h.Base)
	}
	if len(h.Entries) > 0 {
		follower.Apply(h.Entries)
	}
}

// Importer takes in the contents of another store.
type Importer interface {
	// Import writes a room with its numbers and stamps as they are.
	Import(ctx context.Context, room string, history History) error
	Delete(ctx context.Context, room string) error
	Commit(ctx context.Context, change Change) error
}
