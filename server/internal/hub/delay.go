package hub

import (
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
)

// delayedRoom is a second copy of the room that applies each entry late. Spectators are shown nothing else,
// so the delay holds for every message and route alike.
type delayedRoom struct {
	room *room.Room
	// waiting is bounded by the delay times the room's rate of commands.
	waiting []stampedEntry
	timer   *time.Timer
}

type stampedEntry struct {
	At   int64
	Data []byte
}

func (d *delayedRoom) timerOrNil() *time.Timer {
	if d == nil {
		return nil
	}
	return d.timer
}

// followDelay runs after the live room has applied an entry. The delay changes only between rounds, when
// the live room has nothing to hide.
func (r *replica) followDelay(entry store.Entry) {
	switch wanted := r.room.Delay() > 0; {
	case wanted && r.delayed != nil:
		r.delayed.waiting = append(r.delayed.waiting, stampedEntry{entry.At, entry.Data})
	case wanted:
		copied, err := clone(r.room)
		if err != nil {
			r.failLocked(err)
			return
		}
		r.delayed = &delayedRoom{room: copied}
	case r.delayed != nil:
		r.delayed = nil
		r.spectators.hear(room.Event{Kind: room.StateChanged}, nil)
	}
}

func clone(original *room.Room) (*room.Room, error) {
	snapshot, err := original.Snapshot()
	if err != nil {
		return nil, err
	}
	return room.Restore(snapshot)
}

// advanceDelayed applies the entries whose time has come.
func (r *replica) advanceDelayed() {
	d := r.delayed
	if d == nil {
		return
	}
	defer r.contain()
	cutoff := r.hub.Store.Now() - r.room.Delay()
	for ; len(d.waiting) > 0 && d.waiting[0].At <= cutoff; d.waiting = d.waiting[1:] {
		if err := d.room.Apply(d.waiting[0].At, d.waiting[0].Data, r.onDelayedEvent); err != nil {
			r.failLocked(err)
			return
		}
	}
	r.spectators.pace()
	if len(d.waiting) == 0 {
		return
	}
	wait := time.Duration(d.waiting[0].At-cutoff) * time.Millisecond
	if d.timer == nil {
		d.timer = r.after(wait, r.advanceDelayed)
	} else {
		d.timer.Reset(wait)
	}
}

func (r *replica) onDelayedEvent(event room.Event) {
	if !isSpectatorLine(event) {
		r.spectators.hear(event, nil)
	}
}
