package oldroom

import "slices"

func (r *Room) press(from *Seat, c *sent) {
	if r.Round.Phase == Editing {
		r.toggleInEditor(from, c)
		return
	}
	target := r.boardToPlay(from, c.Round)
	if target == nil || !target.contains(c.X, c.Y) {
		return
	}
	at := cellAt(c.X, c.Y)
	if r.closed(at) || r.pressesTooSoon(from) || c.seen != nil && r.collides(from, at, *c.seen) {
		return
	}
	from.Play.Undo = keepLast(from.Play.Undo, at, maxUndo)
	if eventful := r.applyPress(from, target, at); eventful {
		r.followUp()
	}
}

// boardToPlay gives the board that the seat may press now, or nil.
func (r *Room) boardToPlay(s *Seat, round int) *Board {
	if round != r.Round.Number || r.Round.Phase != Playing {
		return nil
	}
	return r.mode().boardOf(s)
}

func (r *Room) pressesTooSoon(s *Seat) bool {
	gap := int64(r.Config.PressGapMS)
	return gap > 0 && s.Play.LastAt != 0 && s.Play.LastAt+gap > r.Now
}

func (r *Room) collides(s *Seat, at Cell, seen uint64) bool {
	for _, earlier := range slices.Backward(r.Round.Recent) {
		if earlier.V <= seen || r.Now-earlier.At > collisionMS {
			break
		}
		if earlier.Cell == at && earlier.Seat != s.Number {
			return true
		}
	}
	return false
}

// applyPress reports whether the press did more than toggle lights: it began the clock or cleared a board or a district.
func (r *Room) applyPress(s *Seat, target *Board, at Cell) (eventful bool) {
	if r.Round.StartsAt == 0 {
		r.Round.StartsAt = r.Now
		eventful = true
	}
	r.toggleLights(target, at)
	s.Play.Presses++
	if r.closed(at) {
		s.Play.Districts++
		eventful = true
	}
	mode := r.mode()
	if !mode.concealed() {
		r.changed()
	}
	mode.countPress(s, at)
	if !target.dark() {
		return eventful
	}
	mode.boardCleared(s)
	return true
}

func (r *Room) notePress(seat int, at Cell) {
	if r.Round.Timeline.length() >= maxTimeline {
		r.Round.Truncated = true
		return
	}
	r.Round.Timeline = r.Round.Timeline.add(r.Now-r.Round.StartsAt, seat, at)
}

func (r *Room) undo(from *Seat, c *command) bool {
	target := r.boardToPlay(from, c.Command.Round)
	if target == nil {
		return false
	}
	stack := from.Play.Undo
	for len(stack) > 0 && r.closed(stack[len(stack)-1]) {
		stack = stack[:len(stack)-1]
	}
	if len(stack) == 0 || r.pressesTooSoon(from) {
		return false
	}
	from.Play.Undo = stack[:len(stack)-1]
	r.applyPress(from, target, stack[len(stack)-1])
	return true
}

func (r *Room) hint(from *Seat, c *command) bool {
	allowed := r.Config.Mode == Coop || r.Config.Mode == Race && r.Config.Hints
	if r.boardToPlay(from, c.Command.Round) == nil || !allowed || !r.mayLead(from) || c.Refusal != nil {
		return false
	}
	if !r.Round.Assisted {
		r.Round.Assisted = true
		r.changed()
	}
	return true
}

func (r *Room) resignCommand(from *Seat, c *command) bool {
	return r.boardToPlay(from, c.Command.Round) != nil && r.mode().resign(from)
}
