package board

import (
	"context"
	"slices"
)

// gaugeTrials is how many guesses a Gauge makes where there are too many solutions to compare.
const gaugeTrials = 8

// A Gauge measures how many presses a position is from dark, given any solution of it. Presses commute, so a
// solution of the start with a player's presses toggled into it is a solution of where that player stands.
//
// Unlike a [Tracker] it remembers no position, so one Gauge serves all who play a circuit. It is safe for
// concurrent use, and gives the same answers on every platform.
type Gauge struct {
	circuit Circuit
	system  *system
	idle    vector // the presses that toggle nothing
}

// NewGauge returns the gauge of boards of this size. It panics unless the circuit passes [Circuit.Check] for it.
func (c Circuit) NewGauge(width, height int) *Gauge {
	s, err := newSystem(c, width, height)
	if err != nil {
		panic("board: " + err.Error())
	}
	return newGauge(c, s)
}

func newGauge(c Circuit, s *system) *Gauge {
	g := &Gauge{circuit: c, system: s, idle: s.newSet()}
	for y := range s.dark.height {
		for x := range s.dark.width {
			if position := s.dark.position(x, y); s.idle(position) {
				g.idle.flip(position)
			}
		}
	}
	return g
}

// Exact reports whether [Gauge.ToGo] is always the position's par, which holds up to nullity 12 and with districts.
// Otherwise it is an upper bound.
func (g *Gauge) Exact() bool { return g.circuit.District != 0 || g.system.nullity() <= quickNullity }

// ToGo is the size of the shortest form of a solution, which has a lit cell for each press and is of the gauge's size.
// It is 0 exactly when the position is dark.
func (g *Gauge) ToGo(solution *Board) int {
	toGo := 0
	for corner := range g.circuit.Corners(solution) {
		_, part := g.circuit.Part(solution, corner.X, corner.Y)
		toGo += g.measure(part.words)
	}
	return toGo
}

// measure is ToGo for a whole board or one district.
func (g *Gauge) measure(presses vector) int {
	presses = slices.Clone(presses)
	for i, word := range g.idle {
		presses[i] &^= word
	}
	if !g.Exact() {
		lights := g.system.lightsOf(presses)
		return newGuesser(g.system).improve(context.Background(), lights, presses, gaugeTrials).weight()
	}
	return g.system.leastWeight(presses)
}
