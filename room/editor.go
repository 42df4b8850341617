package room

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
	"github.com/lightsout/lightsout/room/settings"
)

var (
	errNotEditing = protocol.Errorf(protocol.NotPlaying, "the room is not in the editor").Because("not_editing")
	errHostEdits  = protocol.Errorf(protocol.NotHost, "only the host can edit the board").Because("editor")
)

func (r *Room) openEditor(number int, puzzle Puzzle) {
	r.s.BeginRound(number, puzzle, protocol.Editing)
	r.s.Drawing = puzzle.Board.Clone()
	r.redraw(func(lit bool) bool { return lit })
}

// redraw sets each light by what it is now. A hole stays dark, since no press could put it out.
func (r *Room) redraw(wanted func(lit bool) bool) {
	drawing := r.s.Drawing
	for y := range drawing.Height() {
		for x := range drawing.Width() {
			lit := drawing.Lit(x, y)
			if lit != (wanted(lit) && !r.s.Round.Puzzle.Wiring.Hole(x, y)) {
				drawing.Toggle(x, y)
			}
		}
	}
	r.s.AnnounceState()
}

func (r *Room) toggleInEditor(from connection, p press) *protocol.Error {
	if err := r.s.Round.CheckNumber(p.round); err != nil {
		return err
	}
	switch {
	case from.seat.ID != r.s.Host:
		return errHostEdits
	case !r.s.Drawing.Contains(p.x, p.y):
		return r.errOutOfBounds(p)
	case r.s.Round.Puzzle.Wiring.Hole(p.x, p.y):
		return protocol.Errorf(protocol.NotAllowed, "a hole has no light").Because("hole")
	}
	r.s.Drawing.Toggle(p.x, p.y)
	r.s.V++
	r.emitPress(from.seat, p.x, p.y, *from.link)
	return nil
}

func (r *Room) edit(_ *seat.Seat, c *Command) *protocol.Error {
	if r.s.Round.Phase != protocol.Editing {
		return errNotEditing
	}
	switch c.Command.Op {
	case protocol.EditFill:
		r.redraw(func(bool) bool { return true })
	case protocol.EditClear:
		r.redraw(func(bool) bool { return false })
	case protocol.EditInvert:
		r.redraw(func(lit bool) bool { return !lit })
	default:
		return protocol.Errorf(protocol.NotAllowed, "op must be fill, clear or invert")
	}
	return nil
}

// Check says why the room would not take the drawing, or gives nil.
func (d *Draw) Check(r *Room) *protocol.Error {
	switch {
	case d.Player != r.s.Host:
		return errHostEdits
	case r.s.Round.Phase != protocol.Editing:
		return errNotEditing
	}
	config, puzzle := d.outcome(r)
	if err := settings.Check(config); err != nil {
		return err
	}
	if !puzzle.Fits(config) {
		return protocol.Errorf(protocol.BadSettings, "a wired board needs a wiring of its own size, %d by %d", config.Width, config.Height).
			Because("wiring")
	}
	return nil
}

func (d *Draw) outcome(r *Room) (protocol.Config, Puzzle) {
	config := r.s.Config
	if config.Width != d.Board.Width() || config.Height != d.Board.Height() {
		config.Width, config.Height = d.Board.Width(), d.Board.Height()
		config.TargetPar = 0
	}
	if d.Wiring != nil {
		config.Rule = board.Wired
		config.KeepsWiring = true
		config.TargetPar = 0
	}
	return config, Puzzle{Board: d.Board, Wiring: cmp.Or(d.Wiring, r.s.Round.Puzzle.Wiring)}
}

func (d *Draw) applyTo(r *Room) {
	if !r.firstSight(d.Nonce) || d.Board == nil || d.Check(r) != nil {
		return
	}
	config, puzzle := d.outcome(r)
	r.adopt(config)
	r.openEditor(r.s.Round.Number, puzzle)
}

// playDrawing adopts the board that was solved, which is the one that the host saw when they sent start.
func (r *Room) playDrawing(c *Command) *protocol.Error {
	switch {
	case c.Refusal != nil:
		return c.Refusal
	case !c.Puzzle.Playable(r.s.Config):
		return game.ErrNotDealt
	}
	r.noteDrawn(*c.Puzzle, true)
	r.startOver(r.s.Round.Number, *c.Puzzle, false)
	return nil
}
