package oldroom

import "cmp"

func (r *Room) toggleInEditor(from *Seat, press *sent) {
	drawing := r.Round.Shared
	if press.Round != r.Round.Number || from.ID != r.Host || !drawing.contains(press.X, press.Y) {
		return
	}
	if !r.Round.Puzzle.Wiring.isHole(press.X, press.Y) {
		drawing.toggle(press.X, press.Y)
		r.changed()
	}
}

func (r *Room) edit(_ *Seat, c *command) bool {
	op := c.Command.Op
	if r.Round.Phase != Editing || op != "fill" && op != "clear" && op != "invert" {
		return false
	}
	r.toggleWhere(func(x, y int) bool { return op == "invert" || r.Round.Shared.isLit(x, y) == (op == "clear") })
	r.darkenHoles()
	r.changed()
	return true
}

func (r *Room) darkenHoles() {
	r.toggleWhere(func(x, y int) bool { return r.Round.Puzzle.Wiring.isHole(x, y) && r.Round.Shared.isLit(x, y) })
}

func (r *Room) toggleWhere(picked func(x, y int) bool) {
	drawing := r.Round.Shared
	for y := range drawing.height {
		for x := range drawing.width {
			if picked(x, y) {
				drawing.toggle(x, y)
			}
		}
	}
}

// draw replaces the editor's board.
type draw struct {
	Nonce  uint64
	Player string
	Board  *Board
	Wiring *Wiring
}

func (d *draw) applyTo(r *Room) {
	isNew := r.noteNonce(d.Nonce)
	if !isNew || d.Board == nil || d.Player != r.Host || r.Round.Phase != Editing {
		return
	}
	config := r.Config
	if config.Width != d.Board.width || config.Height != d.Board.height {
		config.Width, config.Height = d.Board.width, d.Board.height
		config.TargetPar = 0
	}
	if d.Wiring != nil {
		config.Rule = wired
		config.KeepsWiring = true
		config.TargetPar = 0
	}
	puzzle := Puzzle{Board: d.Board, Wiring: cmp.Or(d.Wiring, r.Round.Puzzle.Wiring)}
	if r.allows(config) && puzzle.fits(config) {
		r.adopt(config)
		r.beginRound(r.Round.Number, puzzle, true)
	}
}

// adopt drops the next round's puzzle if that was made for other settings, or perhaps for another wiring.
func (r *Room) adopt(config Config) {
	config = r.supported(config)
	if config != r.Config || config.KeepsWiring {
		r.Config = config
		r.discardNext()
	}
}

func (r *Room) start(_ *Seat, c *command) bool {
	if r.Round.Phase != Editing {
		return r.Config.HostStarts && r.Config.Mode == Race && race{r}.startByHost()
	}
	if c.Refusal != nil || !c.Puzzle.playable(r.Config) {
		return false
	}
	r.beginRound(r.Round.Number, *c.Puzzle, false)
	return true
}
