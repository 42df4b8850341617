package replica

import (
	"cmp"
	"context"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// eventSaveTimeout allows for a replay for each of a thousand racers.
const eventSaveTimeout = time.Minute

func (r *Replica) saveEvent(ctx context.Context, record *room.EventRecord) (room.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, eventSaveTimeout)
	defer cancel()
	// A result counts only if the store still has the history that led to it.
	if err := r.sync(ctx); err != nil {
		return nil, err
	}
	return &room.Saved{Key: record.Key()}, r.node.SaveEvent(ctx, record)
}

// DoorIsOpen reports whether the room is an event that is neither locked nor over, with everything confirmed so far.
func (r *Replica) DoorIsOpen(ctx context.Context) (open bool, err error) {
	err = r.read(ctx, func() { _, _, open = r.history.live.Door() })
	return open, err
}

// Scoreboard gives an event's standings to its host, with everything confirmed so far.
func (r *Replica) Scoreboard(ctx context.Context, player string) (standings protocol.Scoreboard, err error) {
	var refusal error
	err = r.read(ctx, func() {
		live := r.history.live
		if found, isEvent := live.Scoreboard(); !isEvent {
			refusal = &protocol.Error{Code: protocol.NotFound, Message: "only an event has standings, and this room is none"}
		} else if live.Host() != player {
			refusal = protocol.Errorf(protocol.NotHost, "only the host can read an event's standings here; others use its standings_id")
		} else {
			standings = found
		}
	})
	return standings, cmp.Or(err, refusal)
}

var errNoPages = &protocol.Error{Code: protocol.Forbidden, Message: "page is for the host of an event"}

// ShowPage has the host of an event sent a page of boards from now on, or none for page 0.
func (m *Member) ShowPage(page int) {
	r := m.replica
	_ = r.locked(func() {
		if !r.fanout.ShowPage(&m.recipient, page) {
			r.fanout.Send(&m.recipient, socket.ErrorFrame(errNoPages))
		}
	})
}
