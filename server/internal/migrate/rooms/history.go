// Package rooms turns a stored room of format 1 or 2 into a snapshot of format 3. It writes that from types of its
// own, so that it goes on writing format 3 whatever becomes of package room.
package rooms

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/server/internal/migrate/oldroom"
	"github.com/lightsout/lightsout/server/internal/store"
)

// ErrConverted is given for a room that has neither of the old formats.
var ErrConverted = oldroom.ErrNewer

const (
	// maxDelayedSteps bounds the states by which a delayed copy catches up, since each is a whole room.
	maxDelayedSteps = 8
	// visitLeadMS is the furthest ahead that an older node put the sweeper's visit to a room that was in use, with a margin.
	visitLeadMS = 180_000
)

// snapshot is how a node stores a room, in every format so far.
type snapshot struct {
	Room json.RawMessage
	// Delayed is the copy that spectators are shown, and Waiting what it has yet to apply.
	Delayed json.RawMessage `json:",omitempty"`
	Waiting []waiting       `json:",omitempty"`
}

// waiting is an entry or, from format 3 on, a whole room that stands in for entries.
type waiting struct {
	At   int64
	Data []byte          `json:",omitempty"`
	Room json.RawMessage `json:",omitempty"`
}

// Old is a room as its own release would have opened it.
type Old struct {
	live, delayed *oldroom.Room
	waiting       []waiting
}

// contain makes an error of a panic, which the old rules raise on some damaged rooms.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a damaged room: %v", cause)
	}
}

// Replay applies a room's log to its snapshot, by the old rules.
func Replay(history store.History) (_ *Old, err error) {
	defer contain(&err)
	old := &Old{live: new(oldroom.Room)}
	if history.Base.Seq > 0 {
		if err := old.restore(history.Snapshot); err != nil {
			return nil, err
		}
	}
	for _, entry := range history.Entries {
		if err := old.apply(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", entry.Seq, err)
		}
	}
	if old.live.Format == 0 {
		return nil, errors.New("an empty room")
	}
	return old, nil
}

func (o *Old) restore(data []byte) (err error) {
	var stored snapshot
	if err := json.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("a damaged snapshot: %w", err)
	}
	o.waiting = stored.Waiting
	o.live, err = oldroom.Restore(stored.Room)
	if err == nil && stored.Delayed != nil {
		o.delayed, err = oldroom.Restore(stored.Delayed)
	}
	return err
}

func (o *Old) apply(entry store.Entry) (err error) {
	if err := o.live.Apply(entry.At, entry.Data); err != nil {
		return err
	}
	switch {
	case o.live.Delay() == 0:
		o.delayed, o.waiting = nil, nil
	case o.delayed == nil:
		o.delayed, err = o.live.Clone()
	default:
		o.waiting = append(o.waiting, waiting{At: entry.At, Data: entry.Data})
	}
	return err
}

// Convert gives the room's snapshot in format 3, and uses the room up. nextVisit is when the older release's sweeper was
// to look at it, or zero.
//
// The time since the room's last entry will count as an outage, unless the sweeper has seen it deserted. That it has no
// sockets does not show this, since an older node told the room that its players had gone as it shut down.
func (o *Old) Convert(nextVisit int64) (_ []byte, err error) {
	defer contain(&err)
	deserted := !hasSockets(o.live) && nextVisit > o.live.Now+visitLeadMS
	var converted snapshot
	converted.Room, err = encode(o.live, deserted)
	if err != nil {
		return nil, err
	}
	if o.delayed != nil {
		if err := o.convertDelayed(&converted, deserted); err != nil {
			return nil, err
		}
	}
	return json.Marshal(converted)
}

func hasSockets(r *oldroom.Room) bool {
	for _, s := range r.Seats {
		if s != nil && s.Bot == nil && s.Online() {
			return true
		}
	}
	return false
}

// convertDelayed replaces the waiting entries by a few states that they lead through. Each has the time of its last entry,
// so that nothing is shown early, and the last is the live room, to which later entries apply.
func (o *Old) convertDelayed(converted *snapshot, deserted bool) (err error) {
	stepMS := (o.live.Delay() + maxDelayedSteps - 1) / maxDelayedSteps
	until := o.live.Now - o.live.Delay()
	if _, err := o.advanceDelayed(until); err != nil {
		return err
	}
	converted.Delayed, err = encode(o.delayed, deserted)
	for err == nil && len(o.waiting) > 0 && until < o.live.Now {
		until += stepMS
		var step waiting
		step.At, err = o.advanceDelayed(until)
		if err == nil && step.At != 0 {
			step.Room, err = encode(o.delayed, deserted)
			converted.Waiting = append(converted.Waiting, step)
		}
	}
	return err
}

// advanceDelayed applies the waiting entries up to a time, and gives the stamp of the last, or zero if there was none.
func (o *Old) advanceDelayed(until int64) (last int64, err error) {
	for ; len(o.waiting) > 0 && o.waiting[0].At <= until; o.waiting = o.waiting[1:] {
		last = o.waiting[0].At
		if err := o.delayed.Apply(last, o.waiting[0].Data); err != nil {
			return 0, fmt.Errorf("the spectators' copy: %w", err)
		}
	}
	return last, nil
}

// encode leaves the old room as it is.
func encode(old *oldroom.Room, deserted bool) (json.RawMessage, error) {
	copied, err := old.Clone()
	if err != nil {
		return nil, err
	}
	copied.FillIn()
	return json.Marshal(converter{Room: copied, deserted: deserted}.state())
}
