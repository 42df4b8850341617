package replica

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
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

// history is the room as its log has made it, and how much of that log a snapshot would replace.
type history struct {
	live *room.Room
	// delayed is a second copy that applies each entry late, or nil if there is no delay. Spectators are shown
	// nothing else, so the delay holds for every message and route alike.
	delayed *room.Room
	// waiting holds the entries that delayed has yet to apply. The delay and the room's rate of commands bound it.
	waiting    []stampedEntry
	delayAlarm *alarm

	position                store.Position
	logBytes, snapshotBytes int
	checkpointing           bool
	// unsaved says that the room has results to store, and settled that it has stored some since its last snapshot.
	unsaved, settled bool
}

// snapshot is what the store keeps of a room. Its field names are part of the stored format.
type snapshot struct {
	Room    json.RawMessage
	Delayed json.RawMessage `json:",omitempty"`
	Waiting []stampedEntry  `json:",omitempty"`
}

type stampedEntry struct {
	At   int64
	Data []byte `json:",omitempty"`
	// Room stands in for entries of an older format: it is the snapshot that they led to, as the migration converted it.
	Room json.RawMessage `json:",omitempty"`
}

func (h *history) restore(data []byte, at store.Position) (err error) {
	var stored snapshot
	if err := json.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("reading a snapshot: %w", err)
	}
	restored, err := room.Restore(stored.Room)
	if err != nil {
		return err
	}
	h.live = restored
	h.waiting = stored.Waiting
	h.position = at
	h.snapshotBytes = len(data)
	if stored.Delayed != nil {
		h.delayed, err = room.Restore(stored.Delayed)
	}
	return err
}

// Check says why a stored history makes no room, or gives nil.
func Check(stored store.History) (err error) {
	h := history{live: new(room.Room)}
	caught := play.Contain(func() {
		if stored.Base.Seq > 0 {
			err = h.restore(stored.Snapshot, stored.Base)
		}
		for i := 0; err == nil && i < len(stored.Entries); i++ {
			_, err = h.apply(stored.Entries[i], nil)
		}
	})
	if caught != nil {
		return caught
	}
	return err
}

// apply reports whether the entry ended the spectators' delay. A delay begins and ends only between rounds,
// when the live room has nothing to hide.
func (h *history) apply(entry store.Entry, listener func(room.Change)) (delayEnded bool, err error) {
	if err := h.live.Apply(entry.At, entry.Data, listener); err != nil {
		return false, err
	}
	h.position = entry.Position
	h.logBytes += len(entry.Data) + entryOverheadBytes
	switch wanted := h.live.Delay() > 0; {
	case wanted && h.delayed != nil:
		h.waiting = append(h.waiting, stampedEntry{At: entry.At, Data: entry.Data})
	case wanted:
		h.delayed = h.live.Clone()
	case h.delayed != nil:
		h.delayed, h.waiting = nil, nil
		delayEnded = true
	}
	return delayEnded, nil
}

func (h *history) applyDelayed(entry stampedEntry, listener func(room.Change)) error {
	if entry.Room == nil {
		return h.delayed.Apply(entry.At, entry.Data, listener)
	}
	restored, err := room.Restore(entry.Room)
	if err != nil {
		return err
	}
	h.delayed = restored
	listener(room.Change{Kind: room.StateChanged})
	return nil
}

// advanceDelayed gives the delayed copy the entries whose time has come.
func (r *Replica) advanceDelayed() {
	h := &r.history
	if h.delayed == nil {
		return
	}
	cutoff := r.clock.Now() - h.live.Delay()
	for ; len(h.waiting) > 0 && h.waiting[0].At <= cutoff; h.waiting = h.waiting[1:] {
		if err := h.applyDelayed(h.waiting[0], r.fanout.HearDelayed); err != nil {
			r.fail(err)
			return
		}
	}
	r.fanout.Pace()
	if len(h.waiting) == 0 {
		return
	}
	if h.delayAlarm == nil {
		h.delayAlarm = r.newAlarm(r.advanceDelayed)
	}
	h.delayAlarm.Set(time.Duration(h.waiting[0].At-cutoff) * time.Millisecond)
}

// noteUnsaved makes a checkpoint due once a round's results are stored. They are then never worked out from entries
// again, so a release can change the rules without changing them.
func (h *history) noteUnsaved(unsaved bool) {
	h.settled = h.settled || h.unsaved && !unsaved
	h.unsaved = unsaved
}

// claimCheckpoint reports whether a checkpoint is due and none is under way. If so, the caller must make it.
func (h *history) claimCheckpoint() bool {
	due := !h.checkpointing && (h.settled || h.logBytes >= logLimit(h.snapshotBytes))
	h.checkpointing = h.checkpointing || due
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

// Checkpoint replaces the log by a snapshot, if that would be smaller or a round has ended. A failure leaves the log
// as it is.
func (r *Replica) Checkpoint(ctx context.Context) {
	h := &r.history
	var copied *history
	_ = r.locked(func() {
		h.checkpointing = h.settled || h.logBytes > h.snapshotBytes
		if h.checkpointing {
			copied = h.clone()
			h.logBytes = 0
			h.settled = false
		}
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
			h.checkpointing = false
			h.snapshotBytes = len(data)
		})
	})
}
