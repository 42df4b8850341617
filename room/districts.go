package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

var errDistrictDone = refusal(protocol.DistrictDone, "that district is dark, and stays so")

// closed reports whether a cell lies in a dark district, which takes no more presses.
func (r *Room) closed(at cell) bool {
	if r.s.Config.District == 0 {
		return false
	}
	x, y := at.xy()
	return r.Circuit().Done(r.s.Round.Shared, x, y)
}

// districtOf names a district by its top left cell.
func (r *Room) districtOf(at cell) cell {
	corner := r.Circuit().Corner(at.xy())
	return cellAt(corner.X, corner.Y)
}

// lastPress is the seat's latest that it has not undone.
func (s *seat) lastPress() (_ cell, ok bool) {
	if len(s.Play.Undo) == 0 {
		return 0, false
	}
	return s.Play.Undo[len(s.Play.Undo)-1], true
}

// bestDistrict gives the lit district of the lowest cost, and the first of several. A negative cost rules one out.
func (r *Room) bestDistrict(cost func(corner board.Cell) int) (best cell, ok bool) {
	circuit, city, lowest := r.Circuit(), r.s.Round.Shared, 0
	for corner := range circuit.Corners(city) {
		if circuit.Done(city, corner.X, corner.Y) {
			continue
		}
		if c := cost(corner); c >= 0 && (!ok || c < lowest) {
			best, lowest, ok = cellAt(corner.X, corner.Y), c, true
		}
	}
	return best, ok
}

// districtToHint is the lit one nearest to the cell asked about, or else to the seat's last press.
func (r *Room) districtToHint(s *seat, x, y int) cell {
	if !r.s.Round.Shared.Contains(x, y) {
		last, _ := s.lastPress()
		x, y = last.xy()
	}
	from := r.Circuit().Corner(x, y)
	nearest, _ := r.bestDistrict(func(to board.Cell) int { return (to.X-from.X)*(to.X-from.X) + (to.Y-from.Y)*(to.Y-from.Y) })
	return nearest
}

// spreadBots gives each bot a lit district to itself, for as long as there are any. They work from the edge
// inwards, and go where a person last pressed only when nothing else is left.
func (r coop) spreadBots() {
	var idle []*seat
	var withBot, withPerson cellSet
	for s := range r.seats() {
		if last, ok := s.lastPress(); ok && s.present() {
			withPerson.add(r.districtOf(last))
		}
		if s.Bot != nil && s.Bot.District != nil && r.closed(*s.Bot.District) {
			s.Bot.District = nil
			r.cancelPlan(s)
		}
		if s.Bot != nil && s.Bot.District != nil {
			withBot.add(*s.Bot.District)
		} else if s.Bot != nil {
			idle = append(idle, s)
		}
	}
	circuit := r.Circuit()
	for _, s := range idle {
		district, found := r.bestDistrict(func(corner board.Cell) int {
			switch ring := circuit.Ring(r.s.Round.Shared, corner.X, corner.Y); {
			case withBot.has(cellAt(corner.X, corner.Y)):
				return -1
			case withPerson.has(cellAt(corner.X, corner.Y)):
				return board.MaxSide + ring
			default:
				return ring
			}
		})
		if !found {
			return
		}
		s.Bot.District = &district
		withBot.add(district)
	}
}
