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
	if err := r.Sync(ctx); err != nil {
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
		} else if live.Host() != live.ActsAs(player) {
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

var errNoEvent = &protocol.Error{Code: protocol.NotFound, Message: "only an event can be steered, and this room is none"}

// Remote gives an event's host, and the player whose device steers it, with everything confirmed so far.
func (r *Replica) Remote(ctx context.Context) (host, remote string, err error) {
	isEvent := false
	err = r.read(ctx, func() {
		live := r.history.live
		isEvent = live.Config().Mode == protocol.Event
		host, remote = live.Host(), live.Remote()
	})
	if err == nil && !isEvent {
		err = errNoEvent
	}
	return host, remote, err
}

// SetRemote returns once a player's device steers the event, or with an empty player, none does.
func (r *Replica) SetRemote(ctx context.Context, player string) error {
	if err := r.log.add(&room.Steer{Player: player}); err != nil {
		return err
	}
	return r.await(ctx, func() bool { return r.history.live.Remote() == player })
}
