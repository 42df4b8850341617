package replica

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
)

// maxMentioned is more than a log can hold before a snapshot replaces it.
const maxMentioned = 16_384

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
	// checkpoints counts those that are claimed or under way.
	checkpoints int
	// unsaved says that the room has results to store.
	unsaved bool
	// outdated says that the log must not stay: it leads to results that are stored, or holds what was erased.
	outdated bool
	// mentioned are the players whom an entry has named. The log or a screen can have their names when the room no longer does.
	mentioned map[string]bool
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
	h.noteNames(entry.Data)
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

func (h *history) noteNames(entry []byte) {
	h.outdated = h.outdated || room.Erases(entry)
	if player := room.Mentions(entry); player != "" {
		if h.mentioned == nil || len(h.mentioned) == maxMentioned {
			h.mentioned = map[string]bool{}
		}
		h.mentioned[player] = true
	}
}

func (h *history) applyDelayed(entry stampedEntry, listener func(room.Change)) error {
	h.outdated = h.outdated || room.Erases(entry.Data)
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
	if h.claimCheckpoint() {
		r.spawn(r.checkpoint)
	}
	if len(h.waiting) == 0 {
		return
	}
	if h.delayAlarm == nil {
		h.delayAlarm = r.newAlarm(r.advanceDelayed)
	}
	h.delayAlarm.Set(time.Duration(h.waiting[0].At-cutoff) * time.Millisecond)
}
