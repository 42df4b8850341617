package board

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
)

const (
	// parSamples random boards show which pars a district commonly has.
	parSamples = 256
	// greedyTries boards in a row that a greedy player clears show that a par has no better ones.
	greedyTries = 200
)

// generateCity fills every district with a puzzle, harder toward the centre.
func (c Circuit) generateCity(ctx context.Context, s *system, width, height, par int, d dice) (Puzzle, error) {
	city := Puzzle{Board: New(width, height), Exact: true}
	corners := slices.Collect(c.Corners(city.Board))
	pars, err := c.planPars(ctx, s, city.Board, corners, par)
	if err != nil {
		return Puzzle{}, err
	}
	player, hopeless := newGreedyPlayer(s), map[int]bool{}
	for i, corner := range corners {
		var district Puzzle
		for try := 1; ; try++ {
			district, err = s.generate(ctx, pars[i], d)
			if err != nil {
				return Puzzle{}, err
			}
			if hopeless[pars[i]] || !player.clears(packed(district.Board)) {
				break
			}
			hopeless[pars[i]] = try == greedyTries
		}
		city.Board.overlay(district.Board, corner)
		city.Par += district.Par
	}
	return city, nil
}

// planPars gives each district its par, rising ring by ring. Unless total is 0, they add up to that.
func (c Circuit) planPars(ctx context.Context, s *system, b *Board, corners []Cell, total int) ([]int, error) {
	common, err := s.samplePars(ctx)
	if err != nil {
		return nil, err
	}
	greatest := common[parSamples-1]
	if total != 0 && (total < len(corners) || total > greatest*len(corners)) {
		return nil, fmt.Errorf("%w: par is the sum over these %d districts, from %d to %d",
			ErrParUnreachable, len(corners), len(corners), greatest*len(corners))
	}
	centre := min(common[parSamples*7/8], 2*c.District)
	edge := min(max(3, c.District-1), centre-1)
	rings, pars, sum := (min(b.width, b.height)/c.District-1)/2, make([]int, len(corners)), 0
	for i, corner := range corners {
		pars[i] = (edge + centre) / 2
		if rings > 0 {
			pars[i] = edge + (centre-edge)*c.Ring(b, corner.X, corner.Y)/rings
		}
		sum += pars[i]
	}
	for i := 0; total != 0 && sum != total; i = (i + 1) % len(pars) {
		if sum < total && pars[i] < greatest {
			pars[i], sum = pars[i]+1, sum+1
		} else if sum > total && pars[i] > 1 {
			pars[i], sum = pars[i]-1, sum-1
		}
	}
	return pars, nil
}

// Ring is the number of districts between the one that holds (x, y) and the nearest edge of b.
func (c Circuit) Ring(b *Board, x, y int) int {
	if c.District == 0 {
		return 0
	}
	return min(x, y, b.width-1-x, b.height-1-y) / c.District
}

// samplePars returns the pars of some random boards, in rising order. They are the same at every call.
func (s *system) samplePars(ctx context.Context) ([]int, error) {
	d, pars := newDice(0), make([]int, parSamples)
	for i := range pars {
		presses := s.newSet()
		for y := range presses {
			presses[y] = d.source.Uint64() & lowBits(s.dark.width)
		}
		shortest, _, err := s.shorten(ctx, s.lightsOf(presses), presses)
		if err != nil {
			return nil, err
		}
		pars[i] = shortest.weight()
	}
	slices.Sort(pars)
	return pars, nil
}

// packed is a district's lights in one word.
func packed(b *Board) (lights uint64) {
	for y, row := range b.words {
		lights |= row << (y * MaxDistrict)
	}
	return lights
}

// A greedyPlayer presses whatever darkens most. It holds the lights that each press toggles, packed.
type greedyPlayer []uint64

func newGreedyPlayer(s *system) (player greedyPlayer) {
	for i := range s.area() {
		b := s.dark.Clone()
		s.circuit.Press(b, i%b.width, i/b.width)
		player = append(player, packed(b))
	}
	return player
}

// clears reports whether some way of breaking ties clears the lights. Where no press darkens anything, the player
// makes the least bad one, twice at most.
func (p greedyPlayer) clears(lights uint64) bool {
	const setbacks = 2
	return p.search(lights, setbacks, map[uint64]int{})
}

// search notes in failed how many setbacks were not enough for a board, plus one.
func (p greedyPlayer) search(lights uint64, setbacks int, failed map[uint64]int) bool {
	if lights == 0 || failed[lights] > setbacks {
		return lights == 0
	}
	failed[lights] = setbacks + 1
	fewest := wordBits
	for _, toggled := range p {
		fewest = min(fewest, bits.OnesCount64(lights^toggled))
	}
	if fewest >= bits.OnesCount64(lights) {
		setbacks--
	}
	return setbacks >= 0 && slices.ContainsFunc(p, func(toggled uint64) bool {
		return bits.OnesCount64(lights^toggled) == fewest && p.search(lights^toggled, setbacks, failed)
	})
}
