package board_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// checkGauge makes random presses from dark. The cells pressed are at each step a solution, and soon not the shortest.
func checkGauge(t *testing.T, c board.Circuit, width, height int) (exact bool) {
	t.Helper()
	gauge, random := c.NewGauge(width, height), seeded(uint64(width))
	lights, solution := board.New(width, height), board.New(width, height)
	for step := range width * height {
		x, y := random.IntN(width), random.IntN(height)
		c.Press(lights, x, y)
		solution.Toggle(x, y)
		if step%width != 0 {
			continue
		}
		before := solution.Clone()
		toGo := gauge.ToGo(solution)
		solved, err := c.Solve(t.Context(), lights)
		if err != nil {
			t.Fatal(err)
		}
		par := len(solved.Presses)
		if gauge.Exact() && toGo != par || solved.Exact && toGo < par || toGo > solution.Count() {
			t.Fatalf("%s %d×%d: %d to go from %s, but par is %d", c.Name(), width, height, toGo, text(solution), par)
		}
		if !solution.Equal(before) || gauge.ToGo(solution) != toGo {
			t.Fatalf("%s %d×%d: measuring changed something", c.Name(), width, height)
		}
	}
	return gauge.Exact()
}

func TestAGaugeMeasuresPar(t *testing.T) {
	for _, rule := range rules {
		for side := 3; side <= 16; side++ {
			nullity := mustSolve(t, rule, board.New(side, side)).Nullity
			if exact := checkGauge(t, board.Circuit{Rule: rule}, side, side); exact != (nullity <= 12) {
				t.Errorf("%s at side %d has nullity %d, but exact is %t", rule, side, nullity, exact)
			}
		}
		for side := board.MinDistrict; side <= board.MaxDistrict; side++ {
			if !checkGauge(t, board.Circuit{Rule: rule, District: side}, 2*side, side) {
				t.Errorf("%s is not exact in districts of side %d", rule, side)
			}
		}
	}
}

func TestAGaugeMeasuresParUnderAWiring(t *testing.T) {
	random := seeded(3)
	for side := 2; side <= 16; side++ {
		patterns := make([]int, side*side)
		for i := range patterns {
			patterns[i] = random.IntN(512) * min(1, random.IntN(5)) // a fifth of the presses toggle nothing
		}
		c, err := board.NewCircuit(board.Wired, side, side, 0, patterns)
		if err != nil {
			t.Fatal(err)
		}
		checkGauge(t, c, side, side)
	}
}

func TestAnInexactGaugeKnowsADarkBoard(t *testing.T) {
	// Under this rule and size, the proof that one light cannot be put out is a set of presses that changes nothing.
	one, quiet := board.New(20, 20), board.New(20, 20)
	one.Toggle(0, 0)
	for _, cell := range mustSolve(t, board.Torus, one).Proof {
		quiet.Toggle(cell.X, cell.Y)
	}
	gauge := board.Circuit{Rule: board.Torus}.NewGauge(20, 20)
	if gauge.Exact() || quiet.Dark() || gauge.ToGo(quiet) != 0 {
		t.Errorf("exact is %t, and %d quiet presses leave %d to go", gauge.Exact(), quiet.Count(), gauge.ToGo(quiet))
	}
}

func BenchmarkGauge(b *testing.B) {
	for _, rule := range rules {
		for _, side := range []int{5, 9, 12, 15, 16} {
			gauge, solution := board.Circuit{Rule: rule}.NewGauge(side, side), board.New(side, side)
			for _, i := range seeded(1).Perm(side * side)[:side*side/3] {
				solution.Toggle(i%side, i/side)
			}
			b.Run(fmt.Sprintf("%s/%d", rule, side), func(b *testing.B) {
				for b.Loop() {
					gauge.ToGo(solution)
				}
			})
		}
	}
}
