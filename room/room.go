// Package room is the game as a pure state machine: a log's entries go in and changes come out. It has no
// clock, random source or goroutine and never depends on map order, so every node that applies the same
// log holds the same room. Whatever is random or slow is worked out by the caller and travels in an entry.
//
// This package has what all rooms share: sockets, commands, moderation and the editor. Rounds belong to the modes
// below it, which are handed the game and never see the room.
package room

import (
	"errors"

	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/chat"
	"github.com/lightsout/lightsout/room/internal/coop"
	"github.com/lightsout/lightsout/room/internal/event"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/race"
)

// Room is one room. The zero value awaits its Opening entry. It is not safe for concurrent use, and must not be copied.
type Room struct {
	s state

	// The rest follows from the state, and is in no snapshot.
	mode     mode
	sockets  map[uint64]connection
	deadline int64
}

// state is all that a snapshot holds. Its field names, and those of the types in it, are the stored format.
type state struct {
	Format int
	Watch  string
	game.Game
	// Exactly one of these is set, and is the room's mode.
	Coop  *coop.Coop   `json:",omitempty"`
	Race  *race.Race   `json:",omitempty"`
	Event *event.Event `json:",omitempty"`
	// Drawing is the editor's board, while the room is in the editor.
	Drawing *board.Board `json:",omitempty"`
	// Drawn is the last board that a person drew or gave for a round. A race hides it, and play spoils it.
	Drawn *Puzzle `json:",omitempty"`

	// Games counts how often the host has changed the game.
	Games int `json:",omitempty"`

	// Released says that no node has promised to serve the room since its last player went.
	Released bool   `json:",omitempty"`
	Outage   outage `json:",omitzero"`

	// UsedAt is the time of the latest entry that a player brought about.
	UsedAt int64

	HostAwaySince int64
	// Creator is who opened the room, until they leave it.
	Creator    string   `json:",omitempty"`
	Moderators []string `json:",omitempty"`
	// KeepHostOnArrival is the opening's, until the creator has joined.
	KeepHostOnArrival bool `json:",omitempty"`
	// Remote is the player whose device steers an event from the host's seat.
	Remote string `json:",omitempty"`
	// HideNames is as the entry of that name sets it.
	HideNames bool `json:",omitempty"`
	// Guests, if there are any, are the only players let in, and the room has no host.
	Guests []string `json:",omitempty"`
	Locked bool     `json:",omitempty"`
	Kicked []string `json:",omitempty"`
	// Barred are the latest of those, with the names that they had.
	Barred []Guest  `json:",omitempty"`
	Muted  []string `json:",omitempty"`
	// Waiting have asked for a seat, and Admitted may take one.
	Waiting  []newcomer `json:",omitempty"`
	Admitted []string   `json:",omitempty"`

	Chat chat.Chat
	// Nonces are those of the latest entries that have no socket and n to tell a repeat by.
	Nonces []uint64 `json:",omitempty"`
	// EndedSockets are the latest that were closed or turned away.
	EndedSockets []uint64 `json:",omitempty"`
}

// Apply processes one encoded entry with its stamp, in Unix ms. It calls listener at each change, with the
// room in the state that the change describes; the listener may read the room but not apply to it. After an
// error the log cannot be followed further.
func (r *Room) Apply(at int64, data []byte, listener func(Change)) error {
	r.s.Listener = listener
	if decoded, ok := decodePress(data); ok && r.isOpen() {
		r.arriveAt(at)
		r.s.UsedAt = r.s.Now
		r.applyPress(decoded)
		return nil
	}
	entry, err := decode(data)
	if err != nil {
		return err
	}
	if opening, ok := entry.(*Opening); ok {
		return r.open(at, opening)
	}
	if !r.isOpen() {
		return errors.New("the log does not begin with an opening")
	}
	r.arriveAt(at)
	if !isUpkeep(entry) {
		r.s.UsedAt = r.s.Now
	}
	entry.applyTo(r)
	r.followUp()
	return nil
}

// isUpkeep reports whether a node appends such an entry by itself, to a room that nobody may want any more.
func isUpkeep(entry Entry) bool {
	switch entry.(type) {
	case *Tick, *Release, *Evict, *Shelve, *HideNames:
		return true
	}
	return false
}

func (r *Room) isOpen() bool { return r.mode != nil }

// followUp draws the consequences of anything but an ordinary press.
func (r *Room) followUp() {
	r.reviewDeputies()
	if !r.standsStill() {
		r.mode.Advance()
	}
	r.deadline = r.nextDeadline().At
	r.passTime(r.s.Now)
	r.s.Emit(Change{Kind: NeedsChanged})
}
