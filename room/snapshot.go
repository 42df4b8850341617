package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Format is the version of the entries and snapshots that this package reads and writes. Stores are migrated to it
// before any room is opened, so no rule asks for it.
const Format = 3

// ErrOtherFormat is returned for a room that another release wrote.
var ErrOtherFormat = errors.New("the room has a format that this build does not play")

func checkFormat(format int) error {
	if format != Format {
		return fmt.Errorf("%w: %d, not %d", ErrOtherFormat, format, Format)
	}
	return nil
}

// Snapshot encodes the room, for Restore.
func (r *Room) Snapshot() ([]byte, error) { return json.Marshal(&r.s) }

// Restore gives the room that a snapshot was taken of.
func Restore(snapshot []byte) (*Room, error) {
	r := new(Room)
	err := json.Unmarshal(snapshot, &r.s)
	switch {
	case r.s.Format != 0 && r.s.Format != Format:
		// Another format need not fit these types at all.
		return nil, checkFormat(r.s.Format)
	case err != nil:
		return nil, fmt.Errorf("reading a room's snapshot: %w", err)
	case r.s.mode() == nil:
		return nil, errors.New("a room's snapshot has no mode")
	}
	r.bind()
	return r, nil
}

// Clone gives a copy that later entries to either room leave alone. It costs a small part of a Snapshot, so a
// caller that holds a lock can clone under it and encode afterwards.
func (r *Room) Clone() *Room {
	copied := &Room{s: r.s.clone()}
	copied.bind()
	return copied
}

// bind works out the fields that follow from the state.
func (r *Room) bind() {
	r.mode = r.s.mode()
	r.mode.Bind(&r.s.Game)
	r.sockets = map[uint64]connection{}
	for s := range r.s.Seats.All() {
		for _, l := range s.Links {
			if l.Socket != 0 {
				r.sockets[l.Socket] = connection{s, l}
			}
		}
	}
	r.deadline = r.nextDeadline().At
}

func (s state) clone() state {
	s.Game = s.Clone()
	switch {
	case s.Coop != nil:
		s.Coop = s.Coop.Clone()
	case s.Race != nil:
		s.Race = s.Race.Clone()
	default:
		s.Event = s.Event.Clone()
	}
	if s.Drawing != nil {
		s.Drawing = s.Drawing.Clone()
	}
	s.Chat = s.Chat.Clone()
	s.Moderators, s.Kicked, s.Muted = slices.Clone(s.Moderators), slices.Clone(s.Kicked), slices.Clone(s.Muted)
	s.Waiting, s.Admitted, s.Barred = slices.Clone(s.Waiting), slices.Clone(s.Admitted), slices.Clone(s.Barred)
	s.Nonces, s.EndedSockets = slices.Clone(s.Nonces), slices.Clone(s.EndedSockets)
	return s
}
