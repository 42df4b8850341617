package replica

import (
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

// drawings holds the Draw entries that requests are waiting for. A Draw has no socket to be answered on.
type drawings map[*room.Draw]*verdict

type verdict struct {
	given   bool
	refusal *protocol.Error
}

// judge runs after each entry. Right after a Draw, its Check still gives the answer that the room went by.
func (d drawings) judge(live *room.Room) {
	if len(d) == 0 {
		return
	}
	for entry, v := range d {
		if !v.given && live.Saw(entry.Nonce) {
			*v = verdict{given: true, refusal: entry.Check(live)}
		}
	}
}

// Draw replaces the editor's board for the host, and returns once the room has taken or refused it.
func (r *Replica) Draw(ctx context.Context, drawing room.Draw) error {
	if err := r.Sync(ctx); err != nil {
		return err
	}
	drawing.Nonce = play.NewID()
	entry, v := &drawing, new(verdict)
	var early *protocol.Error
	err := r.locked(func() {
		if r.drawings == nil {
			r.drawings = drawings{}
		}
		r.drawings[entry] = v
		early = entry.Check(r.history.live)
	})
	defer func() { _ = r.locked(func() { delete(r.drawings, entry) }) }()
	if early != nil {
		return early
	}
	if err == nil {
		err = r.log.add(entry)
	}
	if err == nil {
		err = r.await(ctx, func() bool { return v.given })
	}
	if err == nil && v.refusal != nil {
		return v.refusal
	}
	return err
}
