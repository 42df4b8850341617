// Package bots plans the presses of the players that the server plays. A plan is worked out once and
// travels in the room's log, so a bot outlives the node that thought for it.
package bots

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

const (
	maxPresses = 4096
	// maxChasedArea is the largest board on which people chase the lights. On a larger one that takes
	// hundreds of presses, and they look for the shapes that single presses leave.
	maxChasedArea = 144
	// sureOpening presses are free of slips, so that the start of any plan makes headway.
	sureOpening = 3
)

// A temper is how a level plays. Times are typical ones, in ms.
type temper struct {
	look  float64 // before the first press
	press float64
	pause float64 // on turning back to a part of the board, and on noticing a slip
	slips float64 // the share of presses that miss
}

var tempers = map[protocol.BotLevel]temper{
	protocol.BotBeginner: {look: 9000, press: 4200, pause: 9000, slips: 0.35},
	protocol.BotEasy:     {look: 2400, press: 1150, pause: 2800, slips: 0.12},
	protocol.BotMedium:   {look: 1600, press: 680, pause: 1500, slips: 0.06},
	protocol.BotHard:     {look: 1000, press: 380, pause: 750, slips: 0.02},
	protocol.BotPerfect:  {look: 1500, press: 420, pause: 500},
}

// Plan returns up to 4,096 presses, as [ms from now, x, y] in order, that clear b if so many can. The
// same arguments give the same plan. Playing only the start of a plan and asking again also clears b.
// A district is planned as a board of its own.
func Plan(ctx context.Context, level protocol.BotLevel, circuit board.Circuit, b *board.Board, seed uint64) ([][3]int, error) {
	mood, ok := tempers[level]
	if !ok {
		return nil, fmt.Errorf("unknown bot level %.32q", level)
	}
	route, err := routeFor(ctx, level, circuit, b)
	if err != nil {
		return nil, err
	}
	h := hand{dice: rand.New(rand.NewPCG(seed, 0)), circuit: circuit, board: b.Clone()}
	// Under rect, without a recipe and on large boards, the route is a shortest one, which only a perfect bot may play.
	certainSlip := -1
	if mood.slips > 0 && len(route) > sureOpening {
		certainSlip = sureOpening + h.dice.IntN(len(route)-sureOpening)
	}
	h.wait(mood.look)
	for i, cell := range route {
		if i > 0 && turnsBack(circuit, route[i-1], cell) {
			h.wait(mood.pause)
		}
		if i == certainSlip || i >= sureOpening && h.dice.Float64() < mood.slips {
			miss := h.beside(cell)
			h.press(miss, mood.press)
			h.press(miss, mood.pause)
		}
		h.press(cell, mood.press)
	}
	return h.presses, nil
}

func routeFor(ctx context.Context, level protocol.BotLevel, circuit board.Circuit, b *board.Board) ([]board.Cell, error) {
	chases := circuit.Rule.HasRecipe() && level != protocol.BotPerfect && b.Width()*b.Height() <= maxChasedArea
	if chases || circuit.Rule == board.Rect {
		return board.Chase(ctx, circuit.Rule, b)
	}
	solution, err := circuit.Solve(ctx, b)
	if err == nil && !solution.Solvable {
		err = board.ErrUnsolvable
	}
	return solution.Presses, err
}

// turnsBack reports a step that takes thought, because it does not follow from the last.
func turnsBack(circuit board.Circuit, from, to board.Cell) bool {
	if !circuit.Rule.HasRecipe() {
		return true
	}
	if circuit.Rule == board.Rect {
		return to.Y != from.Y // each row has to be read afresh
	}
	return to.Y < from.Y
}

// A hand presses a copy of the board, and stops when that is dark or the plan is full.
type hand struct {
	dice    *rand.Rand
	circuit board.Circuit
	board   *board.Board
	elapsed int
	presses [][3]int
}

// wait lets a log-normal time pass, as people's reactions are spread.
func (h *hand) wait(typical float64) {
	const spread = 0.3
	h.elapsed += int(typical * math.Exp(spread*min(max(h.dice.NormFloat64(), -2), 3)))
}

func (h *hand) press(cell board.Cell, after float64) {
	if h.board.Dark() || len(h.presses) == maxPresses {
		return
	}
	h.wait(after)
	h.circuit.Press(h.board, cell.X, cell.Y)
	h.presses = append(h.presses, [3]int{h.elapsed, cell.X, cell.Y})
}

// beside picks a neighbour of a cell, or the cell itself if it has only holes around it.
func (h *hand) beside(c board.Cell) board.Cell {
	around := []board.Cell{{X: c.X - 1, Y: c.Y}, {X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}, {X: c.X, Y: c.Y + 1}}
	around = slices.DeleteFunc(around, func(n board.Cell) bool { return !h.board.Contains(n.X, n.Y) || h.circuit.Wiring.Hole(n.X, n.Y) })
	if len(around) == 0 {
		return c
	}
	return around[h.dice.IntN(len(around))]
}
