package main

import (
	"math"

	"github.com/lightsout/lightsout/room/board"
)

// care is the chance that a player makes the press that they meant to, so that a longer level is a little harder.
const care = 0.8

// A level is a field with lights on it.
type level struct {
	*field
	lights   set
	shortest []set
	// difficulty is in bits: a player who picks one of the strategies at random makes par once in 2^difficulty tries.
	difficulty float64
}

func (l level) par() int { return l.shortest[0].size() }

// measured returns the level with its difficulty.
func (l level) measured() level {
	chances := []float64{l.chanceOfPar(anyPress), l.chanceOfPar(pressAtTightestLight)}
	switch l.circuit.Rule {
	case board.Cross:
		chances = append(chances, l.chanceOfChase())
	case board.Rect:
		chances = append(chances, 1) // pressing the last light always makes par
	}
	sum := 0.0
	for _, chance := range chances {
		sum += chance
	}
	// Rounding keeps the order of levels the same on every processor.
	l.difficulty = math.Round(-1000*math.Log2(sum/float64(len(chances))*math.Pow(care, float64(l.par())))) / 1000
	return l
}

// A strategy names the presses that a player looks at, among those not yet made.
type strategy func(f *field, lights, unmade set) set

func anyPress(_ *field, _, unmade set) set { return unmade }

// pressAtTightestLight works on the light that the fewest presses can reach.
func pressAtTightestLight(f *field, lights, unmade set) set {
	fewest := unmade
	for ; lights != 0; lights &= lights - 1 {
		if presses := f.reachedBy[lights.first()] & unmade; presses.size() < fewest.size() {
			fewest = presses
		}
	}
	return fewest
}

// chanceOfPar is exact. Among the presses that the strategy names, the player likes one twice as much for each light
// fewer that it leaves on.
func (l level) chanceOfPar(look strategy) float64 {
	known := map[set]float64{}
	var after func(made, lights set) float64
	after = func(made, lights set) float64 {
		if lights == 0 {
			return 1
		}
		if chance, ok := known[made]; ok {
			return chance
		}
		var right set
		for _, solution := range l.shortest {
			if made&^solution == 0 {
				right |= solution
			}
		}
		var good, all float64
		for presses := look(l.field, lights, l.open&^made); presses != 0; presses &= presses - 1 {
			press := presses.first()
			next := lights ^ l.toggles[press]
			liking := math.Ldexp(1, -next.size())
			all += liking
			if right.has(press) {
				good += liking * after(made|1<<press, next)
			}
		}
		if good > 0 {
			good /= all
		}
		known[made] = good
		return good
	}
	return after(0, l.lights)
}

// sides are the turns that bring each side of a square field to the top.
var sides = []turn{0, topBottom, transpose, quarterTurn}

// chanceOfChase is for a player who chases from the top half of the time, and otherwise from another side.
func (l level) chanceOfChase() (chance float64) {
	for _, side := range sides {
		switch {
		case l.chase(side) != l.par():
		case side == 0:
			chance += 1.0 / 2
		default:
			chance += 1.0 / 6
		}
	}
	return chance
}

// chase presses under each light, row by row, on a square cross field. It returns the number of presses, or 0 if lights are left.
func (l level) chase(side turn) (presses int) {
	lights := l.turned(l.lights, side)
	for cell := l.width; cell < len(l.toggles); cell++ {
		if lights.has(cell - l.width) {
			lights ^= l.toggles[cell]
			presses++
		}
	}
	if lights != 0 {
		return 0
	}
	return presses
}
