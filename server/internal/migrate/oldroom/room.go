// Package oldroom is a frozen copy of the rules of room formats 1 and 2, cut down to what turns entries into state.
// Today's rules would replay those logs to other results.
//
// It imports nothing of ours, so that no later change can alter what a stored log means. Do not correct its rules:
// their mistakes are part of what players saw. A command's handler reports whether it took the command.
package oldroom

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// lastFormat is the newest that these rules cover.
const lastFormat = 2

// ErrNewer is given for a room of a later format.
var ErrNewer = errors.New("the room's format is not 1 or 2")

// Room is a room's state with the rules that change it. The zero value awaits its opening.
type Room struct {
	State

	sockets map[uint64]connection
	// deadline is when time next does something, or zero.
	deadline int64
	// quiet belongs to an event's current round, and is found when it is first needed.
	quiet *quietPatterns
}

// Restore reads a snapshot.
func Restore(snapshot []byte) (*Room, error) {
	if err := checkFormat(snapshot); err != nil {
		return nil, err
	}
	r := &Room{sockets: map[uint64]connection{}}
	if err := json.Unmarshal(snapshot, &r.State); err != nil {
		return nil, fmt.Errorf("a damaged snapshot: %w", err)
	}
	for s := range r.seats() {
		for _, l := range s.Links {
			if l.Socket != 0 {
				r.sockets[l.Socket] = connection{s, l}
			}
		}
	}
	r.deadline = r.nextDeadline().at
	return r, nil
}

// checkFormat reads the format of a snapshot or an opening, whose other fields may have any shape.
func checkFormat(data []byte) error {
	var version struct{ Format int }
	switch err := json.Unmarshal(data, &version); {
	case err != nil:
		return fmt.Errorf("a damaged snapshot or opening: %w", err)
	case version.Format > lastFormat:
		return ErrNewer
	case version.Format < 1:
		return errors.New("a snapshot or opening without a format")
	}
	return nil
}

// Snapshot encodes the room as its release did.
func (r *Room) Snapshot() ([]byte, error) { return json.Marshal(&r.State) }

// Clone gives a copy that shares nothing with the room.
func (r *Room) Clone() (*Room, error) {
	snapshot, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	return Restore(snapshot)
}

// Apply processes one encoded entry with its stamp, in Unix ms. It may panic on a damaged room.
func (r *Room) Apply(at int64, data []byte) error {
	if r.Format == 0 {
		return r.open(at, data)
	}
	if press, ok := decodePress(data); ok {
		r.passTime(at)
		press.applyTo(r)
		return nil
	}
	if len(data) > 0 && data[0] == tagOpening {
		return nil
	}
	entry, err := decode(data)
	if err != nil {
		return err
	}
	if resume, ok := entry.(*resume); ok {
		resume.postpone(r, at)
	}
	r.passTime(at)
	entry.applyTo(r)
	r.followUp()
	return nil
}

// Delay is how many ms spectators run behind.
func (r *Room) Delay() int64 {
	if r.Config.Mode == Coop {
		return 0
	}
	return int64(r.Config.SpectatorDelayMS)
}

// followUp draws the consequences of anything but an ordinary press.
func (r *Room) followUp() {
	r.reviewDeputies()
	r.mode().advance()
	r.deadline = r.nextDeadline().at
	r.passTime(r.Now)
}

// changed counts a change that viewers were told of. Rules depend on the count, since a press names the version that
// its sender had seen.
func (r *Room) changed() { r.V++ }

func (r *Room) isFormat2() bool { return r.Format == 2 }

// mode is all that differs between co-op, a race and an event.
type mode interface {
	// findSeat reports whether a newcomer can be seated, and whose seat they would take if none is free.
	findSeat(player string) (taken *Seat, ok bool)
	// greet runs at each join, and gives the name that the seat is to show.
	greet(s *Seat, j *join) string
	// releaseSeat runs just before a seat is freed, and restoreSeat when a player takes one or comes back online.
	releaseSeat(s *Seat)
	restoreSeat(s *Seat)

	openRound()
	// advance moves on to the next phase, if the room's players now call for it.
	advance()
	roundDeadlines(next *deadline)
	seatDeadlines(s *Seat, next *deadline)

	// boardOf gives the board that the seat plays on while the phase is playing, or nil.
	boardOf(s *Seat) *Board
	// concealed says that presses do not move the room's version.
	concealed() bool
	countPress(s *Seat, at Cell)
	boardCleared(s *Seat)
	resign(s *Seat) bool
	results() []Result
}

func (r *Room) mode() mode {
	switch r.Config.Mode {
	case Race:
		return race{r}
	case Event:
		return event{r}
	default:
		return coop{r}
	}
}

// keepLast appends to a list that forgets its oldest element past the limit.
func keepLast[T any](list []T, element T, limit int) []T {
	if len(list) >= limit {
		list = list[:copy(list, list[len(list)-limit+1:])]
	}
	return append(list, element)
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(players, func(id string) bool { return id == player })
}
