package hub

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
)

// A log is replaced by a snapshot once it is as large as the last one, and at least this large. That bounds
// both the time to open a room and the share of work that goes into snapshots.
const (
	minLogBytes        = 64 << 10
	entryOverheadBytes = 32
)

// snapshot is what the store keeps of a room. Its field names are part of the stored format.
type snapshot struct {
	Room    json.RawMessage
	Delayed json.RawMessage `json:",omitempty"`
	Waiting []stampedEntry  `json:",omitempty"`
}

type checkpoints struct {
	position                store.Position
	logBytes, snapshotBytes int
	checkpointing           bool
}

func (c *checkpoints) noteApplied(entry store.Entry) {
	c.position = entry.Position
	c.logBytes += len(entry.Data) + entryOverheadBytes
}

// Restore is for store.Follower.
func (r *replica) Restore(data []byte, at store.Position) {
	r.lock()
	defer r.unlock()
	defer r.contain()
	r.position, r.snapshotBytes = at, len(data)
	if err := r.decodeSnapshot(data); err != nil {
		r.hub.Logger.Error("a room's snapshot cannot be read", "room", r.key, "error", err)
		r.failLocked(err)
	}
}

func (r *replica) decodeSnapshot(data []byte) error {
	var stored snapshot
	if err := json.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("reading a snapshot: %w", err)
	}
	live, err := room.Restore(stored.Room)
	if err != nil {
		return err
	}
	r.room = live
	if stored.Delayed == nil {
		return nil
	}
	late, err := room.Restore(stored.Delayed)
	r.delayed = &delayedRoom{room: late, waiting: stored.Waiting}
	return err
}

func (r *replica) encodeSnapshot() (data []byte, err error) {
	var stored snapshot
	if stored.Room, err = r.room.Snapshot(); err != nil {
		return nil, err
	}
	if r.delayed != nil {
		stored.Waiting = r.delayed.waiting
		if stored.Delayed, err = r.delayed.room.Snapshot(); err != nil {
			return nil, err
		}
	}
	return json.Marshal(stored)
}

func (r *replica) considerCheckpoint() {
	if r.checkpointing || r.logBytes < max(minLogBytes, r.snapshotBytes) {
		return
	}
	r.checkpointing = true
	r.hub.spawn(func() { r.checkpoint(r.hub.ctx) })
}

// checkpoint is only ever an economy, so a failure leaves the log as it is.
func (r *replica) checkpoint(ctx context.Context) {
	r.lock()
	if r.err != nil || r.logBytes <= r.snapshotBytes {
		r.checkpointing = false
		r.unlock()
		return
	}
	data, err := r.encodeSnapshot()
	at := r.position
	r.logBytes, r.snapshotBytes = 0, len(data)
	r.unlock()
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		err = r.log.Checkpoint(ctx, at, data)
	}
	if err != nil && ctx.Err() == nil {
		r.hub.Logger.Warn("a room's snapshot was not stored", "room", r.key, "error", err)
	}
	r.lock()
	defer r.unlock()
	r.checkpointing = false
}
