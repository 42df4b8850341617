package coop

import (
	"math"

	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Closed reports whether a cell lies in a dark district, which takes no more presses.
func (c *Coop) Closed(at cells.Cell) bool {
	if c.game.Config.District == 0 {
		return false
	}
	x, y := at.XY()
	return c.game.Circuit().Done(c.Board, x, y)
}

// districtOf names a district by its top left cell.
func (c *Coop) districtOf(at cells.Cell) cells.Cell {
	corner := c.game.Circuit().Corner(at.XY())
	return cells.At(corner.X, corner.Y)
}

// bestDistrict gives the lit district of the lowest cost, and the first of several. A negative cost rules one out.
func (c *Coop) bestDistrict(costOf func(corner board.Cell) int) (best cells.Cell, found bool) {
	circuit, lowest := c.game.Circuit(), math.MaxInt
	for corner := range circuit.Corners(c.Board) {
		if circuit.Done(c.Board, corner.X, corner.Y) {
			continue
		}
		if cost := costOf(corner); cost >= 0 && cost < lowest {
			best = cells.At(corner.X, corner.Y)
			lowest = cost
		}
	}
	return best, lowest != math.MaxInt
}

// DistrictToHint is the lit one nearest to the cell asked about, or else to the seat's last press.
func (c *Coop) DistrictToHint(s *seat.Seat, x, y int) cells.Cell {
	if !c.Board.Contains(x, y) {
		x, y = 0, 0
		if len(s.Undo) > 0 {
			x, y = s.Undo[len(s.Undo)-1].XY()
		}
	}
	from := c.game.Circuit().Corner(x, y)
	nearest, _ := c.bestDistrict(func(to board.Cell) int { return (to.X-from.X)*(to.X-from.X) + (to.Y-from.Y)*(to.Y-from.Y) })
	return nearest
}

// spreadBots gives each bot a lit district to itself, for as long as there are any. They work from the edge
// inwards, and go where a person last pressed only when nothing else is left.
func (c *Coop) spreadBots() {
	var idle []*seat.Seat
	var withBot, withPerson cells.Set
	for s := range c.game.Seats.All() {
		switch {
		case s.Present() && len(s.Undo) > 0:
			withPerson.Add(c.districtOf(s.Undo[len(s.Undo)-1]))
		case !s.IsBot():
		case s.Bot.District == nil:
			idle = append(idle, s)
		case c.Closed(*s.Bot.District):
			s.Bot.District = nil
			c.game.CancelPlan(s)
			idle = append(idle, s)
		default:
			withBot.Add(*s.Bot.District)
		}
	}
	costOf := func(corner board.Cell) int {
		district, ring := cells.At(corner.X, corner.Y), c.game.Circuit().Ring(c.Board, corner.X, corner.Y)
		switch {
		case withBot.Has(district):
			return -1
		case withPerson.Has(district):
			return board.MaxSide + ring
		}
		return ring
	}
	for _, s := range idle {
		district, found := c.bestDistrict(costOf)
		if !found {
			return
		}
		s.Bot.District = &district
		withBot.Add(district)
	}
}
