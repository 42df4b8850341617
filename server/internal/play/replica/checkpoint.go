package replica

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/lightsout/lightsout/server/internal/play"
)

const (
	minLogBytes        = 64 << 10
	maxExtraLogBytes   = 512 << 10
	entryOverheadBytes = 32
)

// logLimit is the size at which a log is replaced by a snapshot, which bounds the time to open a room. Applying a
// byte of the log is far quicker than encoding one of a snapshot, so a log may grow well past the last one.
func logLimit(snapshotBytes int) int {
	return max(minLogBytes, snapshotBytes+min(3*snapshotBytes, maxExtraLogBytes))
}

// noteUnsaved makes a checkpoint due once a round's results are stored. They are then never worked out from entries
// again, so a release can change the rules without changing them.
func (h *history) noteUnsaved(unsaved bool) {
	h.outdated = h.outdated || h.unsaved && !unsaved
	h.unsaved = unsaved
}

// claimCheckpoint reports whether a checkpoint is due and none is under way. If so, the caller must make it.
func (h *history) claimCheckpoint() bool {
	due := h.checkpoints == 0 && (h.outdated || h.logBytes >= logLimit(h.snapshotBytes))
	if due {
		h.checkpoints++
	}
	return due
}

// clone gives a copy that can be encoded without the lock.
func (h *history) clone() *history {
	copied := &history{live: h.live.Clone(), waiting: slices.Clip(h.waiting), position: h.position}
	if h.delayed != nil {
		copied.delayed = h.delayed.Clone()
	}
	return copied
}

func (h *history) encode() (_ []byte, err error) {
	stored := snapshot{Waiting: h.waiting}
	stored.Room, err = h.live.Snapshot()
	if err != nil {
		return nil, err
	}
	if h.delayed != nil {
		stored.Delayed, err = h.delayed.Snapshot()
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(stored)
}

// Checkpoint replaces the log by a snapshot, if that would be smaller or the log is outdated. A failure leaves the log
// as it is.
func (r *Replica) Checkpoint(ctx context.Context) {
	_ = r.locked(func() { r.history.checkpoints++ })
	r.checkpoint(ctx)
}

// checkpoint makes one that has been counted.
func (r *Replica) checkpoint(ctx context.Context) {
	h := &r.history
	var copied *history
	_ = r.locked(func() {
		if !h.outdated && h.logBytes <= h.snapshotBytes {
			h.checkpoints--
			r.wakeWaiters()
			return
		}
		copied = h.clone()
		h.logBytes = 0
		h.outdated = false
	})
	if copied == nil {
		return
	}
	r.unlocked(func() {
		data, err := copied.encode()
		if err == nil {
			ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
			defer cancel()
			err = r.log.Checkpoint(ctx, copied.position, data)
		}
		if err != nil && ctx.Err() == nil {
			r.node.Logger.Warn("a room's snapshot was not stored", "room", r.key, "error", err)
		}
		_ = r.locked(func() {
			h.checkpoints--
			h.snapshotBytes = len(data)
			r.wakeWaiters()
			if err == nil && h.claimCheckpoint() {
				r.spawn(r.checkpoint)
			}
		})
	})
}
