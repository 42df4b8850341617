package room

import (
	"cmp"
	"math"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const maxUndo = 64

// seenAll is the version that a press has seen if it names none, so that it collides with nothing.
const seenAll = math.MaxUint64

// press is a press command, in a form that needs no allocation.
type press struct {
	socket, n   uint64
	round, x, y int
	seen        uint64
}

func (r *Room) applyPress(p press) {
	from, ok := r.takeTurn(p.socket, p.n)
	if !ok {
		return
	}
	var err *protocol.Error
	if r.s.Round.Phase == protocol.Editing {
		err = r.toggleInEditor(from, p)
	} else {
		err = r.pressInPlay(from, p)
	}
	if err != nil {
		r.s.Emit(Change{Kind: Refused, Socket: p.socket, N: p.n, Err: err})
	}
}

func (r *Room) pressInPlay(from connection, p press) *protocol.Error {
	target, err := r.boardToPlay(from.seat, p.round)
	if err != nil {
		return err
	}
	if !target.Contains(p.x, p.y) {
		return r.errOutOfBounds(p)
	}
	at := cells.At(p.x, p.y)
	if err := r.checkSharedPress(from.seat, at, p.seen); err != nil {
		return err
	}
	from.seat.Undo = bound.Append(from.seat.Undo, at, maxUndo)
	if eventful := r.toggle(from.seat, target, at, *from.link); eventful {
		r.followUp()
	}
	return nil
}

func (r *Room) errOutOfBounds(p press) *protocol.Error {
	return protocol.Errorf(protocol.OutOfBounds, "(%d, %d) is not on this %d by %d board", p.x, p.y, r.s.Config.Width, r.s.Config.Height)
}

// boardToPlay gives the board that the seat may press now.
func (r *Room) boardToPlay(s *seat.Seat, round int) (*board.Board, *protocol.Error) {
	if err := r.s.Round.CheckPlaying(round); err != nil {
		return nil, err
	}
	return r.mode.BoardOf(s)
}

// checkSharedPress gives what only a shared board has against a press.
func (r *Room) checkSharedPress(s *seat.Seat, at cells.Cell, seen uint64) *protocol.Error {
	if r.s.Coop == nil {
		return nil
	}
	return r.s.Coop.CheckPress(s, at, seen)
}

// toggle makes a press that is allowed, and reports whether it did more than toggle lights. The sender is zero for a
// bot or an undo.
func (r *Room) toggle(s *seat.Seat, target *board.Board, at cells.Cell, sender seat.Link) (eventful bool) {
	x, y := at.XY()
	r.s.Circuit().Press(target, x, y)
	if !r.mode.Concealed() {
		r.s.V++
	}
	eventful = r.mode.CountPress(s, at)
	r.emitPress(s, x, y, sender)
	if target.Dark() {
		r.mode.Cleared(s)
		return true
	}
	return eventful
}

func (r *Room) emitPress(s *seat.Seat, x, y int, sender seat.Link) {
	r.s.Emit(Change{
		Kind: Pressed, Socket: sender.Socket, V: r.Version(s.Number),
		Press: protocol.Press{Seat: s.Number, X: x, Y: y, Link: sender.Number, N: sender.Acked},
	})
}

func (r *Room) undo(from *seat.Seat, c *Command) *protocol.Error {
	target, err := r.boardToPlay(from, c.Command.Round)
	if err != nil {
		return err
	}
	last := len(from.Undo) - 1
	for last >= 0 && r.s.Coop != nil && r.s.Coop.Closed(from.Undo[last]) {
		last--
	}
	if last < 0 {
		return protocol.Errorf(protocol.NothingToUndo, "you have no press to undo; the last %d of a round can be", maxUndo)
	}
	at := from.Undo[last]
	if err := r.checkSharedPress(from, at, seenAll); err != nil {
		return err
	}
	from.Undo = from.Undo[:last]
	r.toggle(from, target, at, seat.Link{})
	return nil
}

func (r *Room) hint(from *seat.Seat, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from, c.Command.Round); err != nil {
		return err
	}
	if r.s.Coop == nil && !r.s.Config.Hints && (r.s.Race == nil || !r.s.Race.NeedsHints(from.ID)) {
		return protocol.Errorf(protocol.NotAllowed, "this race allows no hints").Because("no_hints")
	}
	if err := cmp.Or(r.checkLead(from, leader), c.Refusal); err != nil {
		return err
	}
	if r.s.Config.Shares != "" && !slices.Contains(r.Owners(), from.Number) {
		return protocol.Errorf(protocol.NotAllowed, "a hint is for a player who has a share").Because("no_share")
	}
	if !r.s.Round.Assisted {
		r.s.Round.Assisted = true
		r.s.AnnounceState()
	}
	granted := Change{Kind: HintGranted, Socket: c.Socket, Seat: from.Number}
	if r.s.Config.District != 0 {
		granted.Press.X, granted.Press.Y = r.s.Coop.DistrictToHint(from, c.Command.X, c.Command.Y).XY()
	}
	r.s.Emit(granted)
	return nil
}

func (r *Room) resign(from *seat.Seat, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from, c.Command.Round); err != nil {
		return err
	}
	switch {
	case r.s.Race != nil:
		r.s.Race.Resign(from)
	case r.s.Event != nil:
		r.s.Event.Resign(from)
	default:
		return protocol.Errorf(protocol.NotAllowed, "only a racer can resign").Because("not_racing")
	}
	return nil
}

func (r *Room) show(from *seat.Seat, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from, c.Command.Round); err != nil {
		return err
	}
	if r.s.Coop == nil {
		return protocol.Errorf(protocol.NotAllowed, "show is for hidden shares").Because("no_share")
	}
	return r.s.Coop.Show(from)
}
