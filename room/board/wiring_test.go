package board_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func wired(t testing.TB, width, height int, patterns []int) board.Circuit {
	t.Helper()
	c, err := board.NewCircuit(board.Wired, width, height, 0, patterns)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wiredToggles states a wiring's meaning a second time, independently of the package.
func wiredToggles(width int, patterns []int) func(press, light board.Cell) bool {
	return func(press, light board.Cell) bool {
		dx, dy := light.X-press.X, light.Y-press.Y
		return max(dx, -dx, dy, -dy) <= 1 && patterns[press.Y*width+press.X]>>(3*(dy+1)+dx+1)&1 == 1
	}
}

// anyPatterns is dense or sparse, and has idle cells and holes.
func anyPatterns(width, height int, random *rand.Rand) (patterns []int, holes int) {
	mask := []int{0, 511}[random.IntN(2)]
	for range width * height {
		patterns = append(patterns, random.IntN(512)&(random.IntN(512)|mask)|16*min(1, random.IntN(4)))
	}
	cells, toggles := allCells(width, height), wiredToggles(width, patterns)
	for range random.IntN(1 + width*height/3) {
		hole := cells[random.IntN(len(cells))]
		patterns[hole.Y*width+hole.X] = 0
		for i, press := range cells {
			if toggles(press, hole) {
				patterns[i] &^= 1 << (3*(hole.Y-press.Y+1) + hole.X - press.X + 1)
			}
		}
	}
	for _, cell := range cells {
		if !slices.ContainsFunc(cells, func(other board.Cell) bool { return toggles(cell, other) || toggles(other, cell) }) {
			holes++
		}
	}
	return patterns, holes
}

func allCells(width, height int) (cells []board.Cell) {
	for i := range width * height {
		cells = append(cells, board.Cell{X: i % width, Y: i / width})
	}
	return cells
}

func played(c board.Circuit, b *board.Board, presses []board.Cell) *board.Board {
	b = b.Clone()
	for _, press := range presses {
		c.Press(b, press.X, press.Y)
	}
	return b
}

func halfPressed(c board.Circuit, width, height int, random *rand.Rand) *board.Board {
	return played(c, board.New(width, height),
		slices.DeleteFunc(allCells(width, height), func(board.Cell) bool { return random.IntN(2) == 0 }))
}

func solveCircuit(t testing.TB, c board.Circuit, b *board.Board) board.Solution {
	t.Helper()
	s, err := c.Solve(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	if s.Solvable && !played(c, b, s.Presses).Dark() {
		t.Fatalf("%v do not clear %s", s.Presses, text(b))
	}
	return s
}

func checkProof(t *testing.T, toggles func(press, light board.Cell) bool, b *board.Board, proof []board.Cell) {
	t.Helper()
	odd := func(counts func(board.Cell) bool) bool {
		return len(slices.DeleteFunc(slices.Clone(proof), counts))%2 != len(proof)%2
	}
	for _, press := range allCells(b.Width(), b.Height()) {
		if odd(func(light board.Cell) bool { return toggles(press, light) }) {
			t.Fatalf("%s: %v toggles an odd number of %v", text(b), press, proof)
		}
	}
	if !odd(func(c board.Cell) bool { return b.Lit(c.X, c.Y) }) {
		t.Fatalf("%s: an even number of %v is lit", text(b), proof)
	}
}

func checkRepair(t *testing.T, c board.Circuit, b *board.Board) {
	t.Helper()
	repair, err := c.Repair(t.Context(), b)
	b = b.Clone()
	for _, cell := range repair {
		b.Toggle(cell.X, cell.Y)
	}
	if err != nil || b.Dark() || !solveCircuit(t, c, b).Solvable {
		t.Fatalf("the repair %v gave %s, %v", repair, text(b), err)
	}
}

func TestWiringsAgreeWithElimination(t *testing.T) {
	random, unsolvable := seeded(10), 0
	for range 600 {
		w, h := 1+random.IntN(9), 2+random.IntN(7)
		patterns, holes := anyPatterns(w, h, random)
		c, toggles := wired(t, w, h, patterns), wiredToggles(w, patterns)
		b := halfPressed(c, w, h, random)
		if random.IntN(2) == 0 {
			b.Toggle(random.IntN(w), random.IntN(h))
		}
		s := solveCircuit(t, c, b)
		nullity, par := oracle(toggles, b)
		if s.Nullity != nullity-holes || s.Solvable != (par >= 0) || s.Solvable && (len(s.Presses) != par || !s.Exact) {
			t.Fatalf("%v on %s: got %+v, want nullity %d and par %d", patterns, text(b), s, nullity-holes, par)
		}
		if !s.Solvable && slices.ContainsFunc(patterns, func(p int) bool { return p&16 != 0 }) {
			unsolvable++
			checkProof(t, toggles, b, s.Proof)
			checkRepair(t, c, b)
		}
	}
	if unsolvable < 100 {
		t.Errorf("only %d boards were unsolvable", unsolvable)
	}
}

// Each pair of cells toggles both of its lights, so either press will do. All other cells are holes.
func pairsAmongHoles(pairs int) []int {
	patterns := make([]int, 32*32)
	for i := range pairs {
		patterns[2*i], patterns[2*i+1] = 16|32, 16|8
	}
	return patterns
}

func TestParIsProvenAtNullity24HoweverManyHoles(t *testing.T) {
	c := wired(t, 32, 32, pairsAmongHoles(24))
	puzzle, err := c.Generate(t.Context(), 32, 32, 3, 1)
	if err != nil || puzzle.Board.Count() != 6 {
		t.Fatalf("%+v, %v", puzzle, err)
	}
	b := board.New(32, 32)
	for i := range 48 {
		b.Toggle(i%32, i/32)
	}
	if s := solveCircuit(t, c, b); s.Nullity != 24 || !s.Exact || len(s.Presses) != 24 {
		t.Errorf("%+v", s)
	}
}

func TestAWiringOfGreatNullityIsSolvedAndRepaired(t *testing.T) {
	patterns := pairsAmongHoles(400)
	c := wired(t, 32, 32, patterns)
	b := halfPressed(c, 32, 32, seeded(11))
	if s := solveCircuit(t, c, b); s.Nullity != 400 || len(s.Presses) != b.Count()/2 {
		t.Errorf("nullity %d, %d presses for %d lights", s.Nullity, len(s.Presses), b.Count())
	}
	for y := range 32 {
		b.Toggle(0, y)
	}
	checkProof(t, wiredToggles(32, patterns), b, solveCircuit(t, c, b).Proof)
	checkRepair(t, c, b)
}

func TestGeneratedWiringsSolveEveryBoardOneWay(t *testing.T) {
	for seed, size := range [][2]int{{1, 1}, {2, 1}, {1, 7}, {2, 2}, {5, 5}, {9, 4}, {32, 32}} {
		w, h := size[0], size[1]
		wiring, err := board.GenerateWiring(w, h, uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		c := board.Circuit{Wiring: wiring}
		for _, par := range []int{0, 1, w * h} {
			puzzle, err := c.Generate(t.Context(), w, h, par, 3)
			if err != nil {
				t.Fatal(err)
			}
			nullity, want := oracle(wiredToggles(w, wiring.Patterns()), puzzle.Board)
			if nullity != 0 || puzzle.Par != want || par != 0 && want != par || !puzzle.Exact || puzzle.Wiring != wiring {
				t.Errorf("%d×%d, par %d: %+v has nullity %d and par %d", w, h, par, puzzle, nullity, want)
			}
		}
	}
}

func TestGeneratedWiringsKeepTheirSeeds(t *testing.T) {
	wiring, _ := board.GenerateWiring(3, 3, 42)
	if got := wiring.Patterns(); !slices.Equal(got, []int{432, 176, 208, 304, 306, 91, 22, 62, 18}) {
		t.Errorf("got %#v", got)
	}
}

func TestNothingIsGeneratedWhereNoPressWorks(t *testing.T) {
	if _, err := wired(t, 2, 1, []int{0, 7}).Generate(t.Context(), 2, 1, 0, 1); !errors.Is(err, board.ErrParUnreachable) {
		t.Error(err)
	}
}

func checkTracker(t *testing.T, c board.Circuit, b *board.Board, random *rand.Rand) {
	t.Helper()
	tracker, err := c.NewTracker(t.Context(), b)
	if err != nil || !tracker.Exact() {
		t.Fatal(err)
	}
	for range 30 {
		x, y := random.IntN(b.Width()), random.IntN(b.Height())
		c.Press(b, x, y)
		if toGo, par := tracker.Press(x, y), len(solveCircuit(t, c, b).Presses); toGo != par {
			t.Fatalf("%s: %d to go, but par is %d", text(b), toGo, par)
		}
	}
}

func TestTrackerFollowsWirings(t *testing.T) {
	random := seeded(12)
	for range 30 {
		patterns, _ := anyPatterns(7, 6, random)
		c := wired(t, 7, 6, patterns)
		checkTracker(t, c, halfPressed(c, 7, 6, random), random)
	}
}

func TestNewCircuitNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		rule           string
		side, district int
		wiring         []int
		want           string
	}{
		{"wired", 1, 0, nil, "needs a wiring"},
		{"wired", 2, 0, []int{16}, "needs 4 numbers, not 1"},
		{"wired", 2, 0, []int{16, 16, 512, 16}, "row 2, column 1"},
		{"wired", 1, 0, []int{-1}, "from 0 to 511"},
		{"wired", 33, 0, make([]int, 33*33), "1 to 32 a side"},
		{"wired", 3, 3, make([]int, 9), "districts"},
		{"cross", 1, 0, []int{16}, "goes with the rule wired"},
		{"cross", 4, 2, nil, "from 3 to 8"},
		{"cross", 9, 9, nil, "from 3 to 8"},
		{"cross", 9, 4, nil, "do not divide"},
		{"knight", 4, 4, nil, "unknown rule"},
	} {
		if _, err := board.NewCircuit(c.rule, c.side, c.side, c.district, c.wiring); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestWiringJSON(t *testing.T) {
	const stored = `{"width":2,"height":1,"patterns":[511,0]}`
	var wiring board.Wiring
	if err := json.Unmarshal([]byte(stored), &wiring); err != nil {
		t.Fatal(err)
	}
	if again, _ := json.Marshal(&wiring); string(again) != stored {
		t.Errorf("got %s", again)
	}
	if json.Unmarshal([]byte(`{"width":2,"height":2,"patterns":[1]}`), &wiring) == nil {
		t.Error("a short wiring was read")
	}
}

func TestAResizedWiringGrowsByCrossesAndKeepsItsHoles(t *testing.T) {
	const self, left, right = 1 << 4, 1 << 3, 1 << 5
	for name, c := range map[string]struct{ old, want []int }{
		"grown":         {[]int{self, self}, []int{self, self | right, self | left}},
		"beside a hole": {[]int{self, 0}, []int{self, 0, self}},
	} {
		w, err := board.NewWiring(2, 1, c.old)
		if err != nil {
			t.Fatal(err)
		}
		if got := w.Resized(3, 1).Patterns(); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
