// Package room is the game as a pure state machine: a log's entries go in and events come out. It has no
// clock, random source or goroutine and never depends on map order, so every node that applies the same
// log holds the same room. Whatever is random or slow is worked out by the caller and travels in an entry.
package room

import (
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Room is one room. The zero value awaits its Opening entry. It is not safe for concurrent use.
type Room struct {
	s state

	// The rest is derived from the state, and is in no snapshot.
	features features
	sockets  map[uint64]connection
	deadline int64
	listener func(Event)
	cache    eventCache
}

// state is all that a snapshot holds. Its field names are part of the stored format.
type state struct {
	Format int
	ID     string
	Watch  string
	Secret string
	Config protocol.Config
	Origin protocol.Origin

	V   uint64
	Now int64

	// Seats is indexed by seat number, with nil for a free one.
	Seats []*seat
	// Serial hands out link numbers, places in the order of seating and bots' ids.
	Serial        int
	Host          string
	HostAwaySince int64
	// Guests, if there are any, are the only players let in.
	Guests []string
	Locked bool
	Kicked []string
	Muted  []string
	// Creator is who opened the room, until they leave it.
	Creator    string   `json:",omitempty"`
	Moderators []string `json:",omitempty"`
	// Waiting have asked for a seat, and Admitted may take one.
	Waiting  []newcomer `json:",omitempty"`
	Admitted []string   `json:",omitempty"`

	Round round
	// Next is the following round's puzzle, fetched ahead so that a rematch never waits.
	Next *Puzzle
	// Deals counts requests for Next, so that an answer to an outdated one is ignored.
	Deals   int
	Series  series
	Unsaved []Record
	// Event is set exactly in the mode event.
	Event *eventState `json:",omitempty"`

	Chat chat
	// Nonces are those of the latest entries that have no socket and n to tell a repeat by.
	Nonces []uint64
	// EndedSockets are the latest that were closed or turned away.
	EndedSockets []uint64 `json:",omitempty"`
}

// Puzzle is a start board with its par.
type Puzzle struct {
	Board *board.Board
	Par   int
	Exact bool
	// Wiring is set exactly when the rule is wired.
	Wiring *board.Wiring `json:",omitempty"`
}

// Apply processes one encoded entry with its stamp, in Unix ms. It calls listener at each change, with the
// room in the state that the event describes; the listener may read the room but not apply to it. After an
// error the log cannot be followed further.
func (r *Room) Apply(at int64, data []byte, listener func(Event)) error {
	r.listener = listener
	if press, ok := decodePress(data); ok && r.s.Format != 0 {
		r.passTime(at)
		r.applyCommand(&press)
		return nil
	}
	entry, err := decode(data)
	if err != nil {
		return err
	}
	if opening, ok := entry.(*Opening); ok {
		return r.open(at, opening)
	}
	if r.s.Format == 0 {
		return errors.New("the log does not begin with an opening")
	}
	if !r.features.knows(entry) {
		return fmt.Errorf("the room's format has no entry of type %q", entry.tag())
	}
	if resume, ok := entry.(*Resume); ok {
		resume.postpone(r, at)
	}
	r.passTime(at)
	entry.applyTo(r)
	r.followUp()
	return nil
}

// followUp draws the consequences of anything but an ordinary press.
func (r *Room) followUp() {
	r.reviewDeputies()
	r.mode().advance()
	r.deadline = r.nextDeadline().at
	r.passTime(r.s.Now)
	r.emit(Event{Kind: NeedsChanged})
}

func refusal(code protocol.Code, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// keepLast appends to a list that forgets its oldest element past the limit.
func keepLast[T any](list []T, element T, limit int) []T {
	if len(list) >= limit {
		list = list[:copy(list, list[len(list)-limit+1:])]
	}
	return append(list, element)
}
