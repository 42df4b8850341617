package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

var errNotEditing = refusal(protocol.NotPlaying, "the room is not in the editor").Because("not_editing")

func (r *Room) toggleInEditor(from connection, press *protocol.Command) *protocol.Error {
	if err := r.checkRound(press.Round); err != nil {
		return err
	}
	if from.seat.ID != r.s.Host {
		return refusal(protocol.NotHost, "only the host can edit the board").Because("editor")
	}
	if !r.s.Round.Shared.Contains(press.X, press.Y) {
		return r.errOutOfBounds(press.X, press.Y)
	}
	r.s.Round.Shared.Toggle(press.X, press.Y)
	r.s.V++
	r.announcePress(from.seat, press.X, press.Y, *from.link)
	return nil
}

func (r *Room) edit(_ connection, c *Command) *protocol.Error {
	if r.s.Round.Phase != protocol.Editing {
		return errNotEditing
	}
	op := c.Command.Op
	if op != protocol.EditFill && op != protocol.EditClear && op != protocol.EditInvert {
		return refusal(protocol.NotAllowed, "op must be fill, clear or invert")
	}
	drawing := r.s.Round.Shared
	for y := range drawing.Height() {
		for x := range drawing.Width() {
			if op == protocol.EditInvert || drawing.Lit(x, y) == (op == protocol.EditClear) {
				drawing.Toggle(x, y)
			}
		}
	}
	r.announceState()
	return nil
}

// CheckDraw says why the player may not replace the editor's board by this one, or gives nil.
func (r *Room) CheckDraw(player string, drawing *board.Board) *protocol.Error {
	switch {
	case player != r.s.Host:
		return refusal(protocol.NotHost, "only the host can edit the board").Because("editor")
	case r.s.Round.Phase != protocol.Editing:
		return errNotEditing
	}
	return checkConfig(r.resizedTo(drawing))
}

func (r *Room) resizedTo(drawing *board.Board) protocol.Config {
	config := r.s.Config
	if config.Width != drawing.Width() || config.Height != drawing.Height() {
		config.Width, config.Height, config.TargetPar = drawing.Width(), drawing.Height(), 0
	}
	return config
}

func (d *Draw) applyTo(r *Room) {
	if !r.firstSight(d.Nonce) || d.Board == nil || r.CheckDraw(d.Player, d.Board) != nil {
		return
	}
	r.adopt(r.resizedTo(d.Board))
	r.beginRound(r.s.Round.Number, Puzzle{Board: d.Board}, true)
}

func (r *Room) adopt(config protocol.Config) {
	if config = r.features.supported(config); config != r.s.Config {
		r.s.Config = config
		r.discardNext()
	}
}

// start adopts the board that was solved, which is the one that the host saw when they sent it.
func (r *Room) start(_ connection, c *Command) *protocol.Error {
	switch {
	case r.s.Round.Phase != protocol.Editing:
		return errNotEditing
	case c.Refusal != nil:
		return c.Refusal
	case !c.Puzzle.playable(r.s.Config):
		return errNotDealt
	}
	r.beginRound(r.s.Round.Number, *c.Puzzle, false)
	return nil
}
