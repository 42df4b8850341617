package board_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func districtToggles(rule board.Rule, side int) func(press, light board.Cell) bool {
	return func(press, light board.Cell) bool {
		within := func(c board.Cell) board.Cell { return board.Cell{X: c.X % side, Y: c.Y % side} }
		return press.X/side == light.X/side && press.Y/side == light.Y/side && toggles(rule, side, side, within(press), within(light))
	}
}

func TestAPressStaysInItsDistrict(t *testing.T) {
	// Districts of 5 straddle the 64th column.
	const w, h = 70, 10
	for _, rule := range rules {
		c, toggles := board.Circuit{Rule: rule, District: 5}, districtToggles(rule, 5)
		for _, press := range allCells(w, h) {
			b, want := played(c, board.New(w, h), []board.Cell{press}), board.New(w, h)
			for _, light := range allCells(w, h) {
				if toggles(press, light) {
					want.Toggle(light.X, light.Y)
				}
			}
			if !b.Equal(want) || b.Count() != want.Count() || c.Done(b, press.X, press.Y) || !c.Done(b, (press.X+5)%w, press.Y) {
				t.Fatalf("%s: %v gave %s", rule, press, text(b))
			}
		}
		b := board.New(w, h)
		if allocs := testing.AllocsPerRun(5, func() { c.Press(b, 63, 3) }); allocs != 0 {
			t.Errorf("%s: a press allocates %v times", rule, allocs)
		}
	}
}

func TestDistrictsAgreeWithElimination(t *testing.T) {
	random := seeded(13)
	for _, rule := range rules {
		for side := board.MinDistrict; side <= board.MaxDistrict; side++ {
			c, toggles := board.Circuit{Rule: rule, District: side}, districtToggles(rule, side)
			b := halfPressed(c, 2*side, side, random)
			checkTracker(t, c, b, random)
			for range 2 {
				s := solveCircuit(t, c, b)
				if nullity, par := oracle(toggles, b); s.Nullity != nullity || s.Solvable != (par >= 0) ||
					s.Solvable && (len(s.Presses) != par || !s.Exact) {
					t.Fatalf("%+v on %s: got %+v, want nullity %d and par %d", c, text(b), s, nullity, par)
				}
				if !s.Solvable {
					checkProof(t, toggles, b, s.Proof)
					checkRepair(t, c, b)
				}
				b.Toggle(side+random.IntN(side), random.IntN(side))
			}
		}
	}
}

// greedyClears presses whatever darkens most, or lights least, and breaks ties at random.
func greedyClears(rule board.Rule, b *board.Board, random *rand.Rand) bool {
	cells := allCells(b.Width(), b.Height())
	for range cells {
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		best, fewest := cells[0], len(cells)+1
		for _, c := range cells {
			b.Press(rule, c.X, c.Y)
			if b.Count() < fewest {
				best, fewest = c, b.Count()
			}
			b.Press(rule, c.X, c.Y)
		}
		b.Press(rule, best.X, best.Y)
		if b.Dark() {
			return true
		}
	}
	return false
}

func TestACityIsRealPuzzlesThatGetHarderInwards(t *testing.T) {
	const across = 7
	random := seeded(14)
	for _, rule := range rules {
		for side := board.MinDistrict; side <= board.MaxDistrict; side++ {
			c := board.Circuit{Rule: rule, District: side}
			city, err := c.Generate(t.Context(), across*side, across*side, 0, 1)
			if err != nil {
				t.Fatal(err)
			}
			sum, cleared, parOfRing := 0, 0, map[int]int{}
			for corner := range c.Corners(city.Board) {
				_, part := c.Part(city.Board, corner.X, corner.Y)
				par := len(mustSolve(t, rule, part).Presses)
				sum, parOfRing[c.Ring(city.Board, corner.X, corner.Y)] = sum+par, par
				if greedyClears(rule, part, random) {
					cleared++
				}
			}
			t.Logf("%s %d: pars %v, greedy clears %d", rule, side, parOfRing, cleared)
			if sum != city.Par || !city.Exact || cleared > across*across/3 || parOfRing[0] < 2 || parOfRing[3] <= parOfRing[0] {
				t.Errorf("%+v: par %d of %d, by ring %v, and a greedy player clears %d", c, sum, city.Par, parOfRing, cleared)
			}
		}
	}
}

func TestACityHasTheParAskedFor(t *testing.T) {
	c := board.Circuit{Rule: board.Cross, District: 5}
	for _, par := range []int{6, 7, 40, 75} {
		if city, err := c.Generate(t.Context(), 15, 10, par, 1); err != nil || city.Par != par ||
			len(solveCircuit(t, c, city.Board).Presses) != par {
			t.Errorf("par %d: %+v, %v", par, city, err)
		}
	}
	for _, par := range []int{5, 6*15 + 1} {
		if _, err := c.Generate(t.Context(), 15, 10, par, 1); !errors.Is(err, board.ErrParUnreachable) {
			t.Errorf("par %d: %v", par, err)
		}
	}
}

func BenchmarkCity(b *testing.B) {
	for _, side := range []int{4, 5, 8} {
		c, size := board.Circuit{Rule: board.Cross, District: side}, board.MaxSide/side*side
		var city board.Puzzle
		b.Run(fmt.Sprint("generate", side), func(b *testing.B) {
			for b.Loop() {
				city, _ = c.Generate(b.Context(), size, size, 0, 1)
			}
		})
		b.Run(fmt.Sprint("solve", side), func(b *testing.B) {
			for b.Loop() {
				solveCircuit(b, c, city.Board)
			}
		})
	}
}
