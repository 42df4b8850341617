package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// play is what one seat has done in this round.
type play struct {
	Presses int `json:",omitempty"`
	// Number names the player in a co-op round, from their first press on.
	Number *int `json:",omitempty"`
	// Undo holds the latest presses that are not yet undone.
	Undo []cell `json:",omitempty"`
	// Odd holds the cells pressed an odd number of times, whose presses are the seat's whole effect.
	Odd cellSet `json:",omitempty"`
	// Claims are the cells that count for this seat, until the finish turns them into Helped.
	Claims            cellSet `json:",omitempty"`
	Helped, Districts int     `json:",omitempty"`
	// LastAt is when the seat last pressed a shared board, while the room has a press_gap_ms.
	LastAt int64 `json:",omitempty"`
}

// recentPress is kept for as long as another press could collide with it.
type recentPress struct {
	V    uint64
	At   int64
	Seat int
	Cell cell
}

func (r *Room) press(from connection, c *command) *protocol.Error {
	sent := &c.Command.Command
	if r.s.Round.Phase == protocol.Editing {
		return r.toggleInEditor(from, sent)
	}
	target, err := r.boardToPlay(from.seat, sent.Round)
	if err != nil {
		return err
	}
	if !target.Contains(sent.X, sent.Y) {
		return r.errOutOfBounds(sent.X, sent.Y)
	}
	at := cellAt(sent.X, sent.Y)
	if r.closed(at) {
		return errDistrictDone
	}
	if err := r.checkPressGap(from.seat); err != nil {
		return err
	}
	if c.hasSeen && r.collides(from.seat, at, c.seen) {
		return refusal(protocol.Collision, "a teammate has just pressed that light, and your press would undo theirs")
	}
	from.seat.Play.Undo = keepLast(from.seat.Play.Undo, at, maxUndo)
	if r.applyPress(from.seat, target, at, *from.link) {
		r.followUp()
	}
	return nil
}

func (r *Room) errOutOfBounds(x, y int) *protocol.Error {
	return refusal(protocol.OutOfBounds, "(%d, %d) is not on this %d by %d board", x, y, r.s.Config.Width, r.s.Config.Height)
}

func errPhase(phase protocol.Phase) *protocol.Error {
	switch err := refusal(protocol.NotPlaying, "the room's phase is %s", phase); phase {
	case protocol.Editing:
		return err.Because("editing")
	case protocol.Finished:
		return err.Because("finished")
	default:
		return err.Because("not_started")
	}
}

func (r *Room) checkRound(number int) *protocol.Error {
	if number != r.s.Round.Number {
		return refusal(protocol.WrongRound, "that was for round %d, and this is round %d", number, r.s.Round.Number)
	}
	return nil
}

// boardToPlay gives the board that the seat may press now.
func (r *Room) boardToPlay(s *seat, roundNumber int) (*board.Board, *protocol.Error) {
	if err := r.checkRound(roundNumber); err != nil {
		return nil, err
	}
	if r.s.Round.Phase != protocol.Playing {
		return nil, errPhase(r.s.Round.Phase)
	}
	return r.mode().boardOf(s)
}

func (r *Room) collides(s *seat, at cell, seen uint64) bool {
	for _, earlier := range slices.Backward(r.s.Round.Recent) {
		if earlier.V <= seen || r.s.Now-earlier.At > collisionMS {
			break
		}
		if earlier.Cell == at && earlier.Seat != s.Number {
			return true
		}
	}
	return false
}

// applyPress reports whether the press did more than toggle lights: it began the clock or cleared a board or a district.
// The sender is zero for a bot or an undo.
func (r *Room) applyPress(s *seat, target *board.Board, at cell, sender link) (eventful bool) {
	round := &r.s.Round
	if round.StartsAt == 0 {
		round.StartsAt, eventful = r.s.Now, true
	}
	x, y := at.xy()
	r.Circuit().Press(target, x, y)
	s.Play.Presses++
	if r.closed(at) {
		s.Play.Districts, eventful = s.Play.Districts+1, true
	}
	mode := r.mode()
	if !mode.concealed() {
		r.s.V++
	}
	mode.countPress(s, at)
	r.announcePress(s, x, y, sender)
	if !target.Dark() {
		return eventful
	}
	mode.boardCleared(s)
	return true
}

func (r *Room) noteRecentPress(s *seat, at cell) {
	recent := r.s.Round.Recent
	for len(recent) > 0 && (len(recent) >= maxRecentPresses || r.s.Now-recent[0].At > collisionMS) {
		recent = recent[1:]
	}
	recent = append(recent, recentPress{V: r.s.V, At: r.s.Now, Seat: s.Number, Cell: at})
	r.s.Round.Recent = recent
}

func (r *Room) undo(from connection, c *Command) *protocol.Error {
	target, err := r.boardToPlay(from.seat, c.Command.Round)
	if err != nil {
		return err
	}
	stack := from.seat.Play.Undo
	for len(stack) > 0 && r.closed(stack[len(stack)-1]) {
		stack = stack[:len(stack)-1]
	}
	if len(stack) == 0 {
		return refusal(protocol.NothingToUndo, "you have no press to undo; the last %d of a round can be", maxUndo)
	}
	if err := r.checkPressGap(from.seat); err != nil {
		return err
	}
	from.seat.Play.Undo = stack[:len(stack)-1]
	r.applyPress(from.seat, target, stack[len(stack)-1], link{})
	return nil
}

func (r *Room) hint(from connection, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from.seat, c.Command.Round); err != nil {
		return err
	}
	if err := cmp.Or(r.mode().checkHint(), r.checkLead(from.seat)); err != nil {
		return err
	}
	if c.Refusal != nil {
		return c.Refusal
	}
	if !r.s.Round.Assisted {
		r.s.Round.Assisted = true
		r.announceState()
	}
	granted := Event{Kind: HintGranted, Socket: c.Socket, Seat: from.seat.Number}
	if r.s.Config.District != 0 {
		granted.Press.X, granted.Press.Y = r.districtToHint(from.seat, c.Command.X, c.Command.Y).xy()
	}
	r.emit(granted)
	return nil
}

func (r *Room) resignCommand(from connection, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from.seat, c.Command.Round); err != nil {
		return err
	}
	return r.mode().resign(from.seat)
}
