package room

import (
	"cmp"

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
	if r.s.Round.Puzzle.Wiring.Hole(press.X, press.Y) {
		return refusal(protocol.NotAllowed, "a hole has no light").Because("hole")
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
	r.darkenHoles()
	r.announceState()
	return nil
}

// darkenHoles keeps the editor from lighting what no press could put out.
func (r *Room) darkenHoles() {
	drawing := r.s.Round.Shared
	for y := range drawing.Height() {
		for x := range drawing.Width() {
			if r.s.Round.Puzzle.Wiring.Hole(x, y) && drawing.Lit(x, y) {
				drawing.Toggle(x, y)
			}
		}
	}
}

// CheckDraw says why the player may not replace the editor's board by this one, or gives nil.
func (r *Room) CheckDraw(player string, drawing *board.Board) *protocol.Error {
	return (&Draw{Player: player, Board: drawing}).Check(r)
}

// Check says why the room would not take the drawing, or gives nil.
func (d *Draw) Check(r *Room) *protocol.Error {
	switch {
	case d.Player != r.s.Host:
		return refusal(protocol.NotHost, "only the host can edit the board").Because("editor")
	case r.s.Round.Phase != protocol.Editing:
		return errNotEditing
	}
	config, puzzle := d.outcome(r)
	if err := r.features.check(config); err != nil {
		return err
	}
	if !puzzle.fits(config) {
		return refusal(protocol.BadSettings, "a wired board needs a wiring of its own size, %d by %d", config.Width, config.Height).Because("wiring")
	}
	return nil
}

func (d *Draw) outcome(r *Room) (protocol.Config, Puzzle) {
	config := r.s.Config
	if config.Width != d.Board.Width() || config.Height != d.Board.Height() {
		config.Width, config.Height, config.TargetPar = d.Board.Width(), d.Board.Height(), 0
	}
	if d.Wiring != nil {
		config.Rule, config.KeepsWiring, config.TargetPar = board.Wired, true, 0
	}
	return config, Puzzle{Board: d.Board, Wiring: cmp.Or(d.Wiring, r.s.Round.Puzzle.Wiring)}
}

func (d *Draw) applyTo(r *Room) {
	if !r.firstSight(d.Nonce) || d.Board == nil || d.Check(r) != nil {
		return
	}
	config, puzzle := d.outcome(r)
	r.adopt(config)
	r.beginRound(r.s.Round.Number, puzzle, true)
}

// adopt drops the next round's puzzle if that was made for other settings, or perhaps for another wiring.
func (r *Room) adopt(config protocol.Config) {
	if config = r.features.supported(config); config != r.s.Config || config.KeepsWiring {
		r.s.Config = config
		r.discardNext()
	}
}

// start adopts the board that was solved, which is the one that the host saw when they sent it.
func (r *Room) start(_ connection, c *Command) *protocol.Error {
	switch {
	case r.s.Round.Phase != protocol.Editing && r.s.Config.HostStarts && r.s.Config.Mode == protocol.Race:
		return race{r}.startByHost()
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
