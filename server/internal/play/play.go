// Package play holds what the packages below it share. Together they join sockets to rooms:
//
//   - registry decides which rooms this node holds, and is the way in for the edge;
//   - replica is one of those rooms;
//   - fanout tells a room's sockets what has changed, with score's presses to go;
//   - directory knows of all rooms and nodes, through the store.
package play

import (
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
)

// StoreTimeout bounds one call to the store.
const StoreTimeout = 5 * time.Second

// ErrRoomNotFound is what a client is told of a room that is not in the store.
var ErrRoomNotFound = &protocol.Error{Code: protocol.RoomNotFound, Message: "there is no such room; it may have expired or been closed"}

// Status is what a replica tells the directory of its room.
type Status struct {
	// Listing is nil unless the room is public.
	Listing *protocol.Listing
	// Idle is the time since the room was last used.
	Idle time.Duration
	// Busy says that the room has sockets on any node, or will change by itself.
	Busy bool
	// HasLocalSockets says that it has sockets on this node.
	HasLocalSockets bool
	// Work is nil unless the room holds work in progress.
	Work *room.Work
	// Code leads to RoomID. Both are empty but in an event that is not over.
	RoomID, Code string
}

// MaxNamesWithSeat bounds Seat.With.
const MaxNamesWithSeat = 3

// Seat is a room as one of its players finds it in their list of games.
type Seat struct {
	protocol.Listing
	Kind  protocol.Kind `json:"kind,omitempty"`
	Round int           `json:"round"`
	// Over is set for an event that has had its last round.
	Over bool `json:"over,omitempty"`
	// With names some of the others who have a seat.
	With []string `json:"with"`
}

// Explain turns any error from these packages or the store into what a client is told.
func Explain(err error) *protocol.Error {
	if known, ok := errors.AsType[*protocol.Error](err); ok {
		return known
	}
	message := "the server cannot use its storage just now; play resumes when it can"
	_, panicked := errors.AsType[*Panic](err)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return ErrRoomNotFound
	case errors.Is(err, store.ErrFull):
		return (&protocol.Error{Code: protocol.Unavailable, Message: message}).Because("store_full")
	case errors.Is(err, store.ErrBusy):
		message = "the server has more to store than it can keep up with"
	case errors.Is(err, store.ErrDiverged):
		message = "the room is being reloaded from storage"
	case errors.Is(err, room.ErrOtherFormat):
		message = "this room was stored by another version of the server"
	case panicked:
		message = "this room met a fault in the server, and is being reloaded"
	default:
		return (&protocol.Error{Code: protocol.Unavailable, Message: message}).Because("store_away")
	}
	return &protocol.Error{Code: protocol.Unavailable, Message: message}
}
