package board_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// A course is a kind of board on which simulated racers run.
type course struct {
	rule board.Rule
	side int
}

var courses = []course{{board.Cross, 5}, {board.Cross, 7}, {board.Rect, 6}, {board.Torus, 7}}

func onEachCourse(t *testing.T, test func(*testing.T, course)) {
	for _, c := range courses {
		t.Run(fmt.Sprint(c.rule, c.side), func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func (c course) deal(t *testing.T, seed int) *board.Board {
	t.Helper()
	puzzle, err := board.Generate(t.Context(), c.rule, c.side, c.side, 0, uint64(seed))
	if err != nil {
		t.Fatal(err)
	}
	return puzzle.Board
}

func (c course) chase(t *testing.T, b *board.Board) []board.Cell {
	t.Helper()
	presses, err := board.Chase(t.Context(), c.rule, b)
	if err != nil {
		t.Fatal(err)
	}
	return presses
}

// measure gives the percent before any press and after each, and counts the wasted presses.
func (c course) measure(t *testing.T, b *board.Board, fewest bool, presses []board.Cell) (percents []int, wasted int) {
	t.Helper()
	meter, err := board.Circuit{Rule: c.rule}.NewMeter(t.Context(), b, fewest)
	if err != nil {
		t.Fatal(err)
	}
	percents = append(percents, meter.Progress().Share().Percent())
	for _, press := range presses {
		if meter.Press(press.X, press.Y).Wasted {
			wasted++
		}
		percents = append(percents, meter.Progress().Share().Percent())
	}
	return percents, wasted
}

// chaseByTable clears a cross board as Learn teaches, with the fewest presses in the top row. It works from right to
// left, and shares no code with the package.
func chaseByTable(start *board.Board) (best []board.Cell) {
	fewest := start.Width() + 1
	for top := range uint(1) << start.Width() {
		b := start.Clone()
		var presses []board.Cell
		pressWhere := func(y int, wanted func(x int) bool) {
			for x := b.Width() - 1; x >= 0; x-- {
				if wanted(x) {
					b.Press(board.Cross, x, y)
					presses = append(presses, board.Cell{X: x, Y: y})
				}
			}
		}
		down := func() {
			for y := 1; y < b.Height(); y++ {
				pressWhere(y, func(x int) bool { return b.Lit(x, y-1) })
			}
		}
		down()
		pressWhere(0, func(x int) bool { return top>>x&1 == 1 })
		down()
		if b.Dark() && bits.OnesCount(top) < fewest {
			best, fewest = presses, bits.OnesCount(top)
		}
	}
	return best
}

const racedBoards = 200

func checkFlawless(t *testing.T, c course, route func(*board.Board) []board.Cell) {
	t.Helper()
	total := 0
	for seed := range racedBoards {
		b := c.deal(t, seed)
		presses := route(b)
		percents, wasted := c.measure(t, b, false, presses)
		if wasted > 0 || !slices.IsSorted(percents) || slices.Index(percents, 100) != len(presses) {
			t.Fatalf("%v: %d presses wasted, with the progress %v", b.Rows(), wasted, percents)
		}
		total += percents[len(presses)/2]
	}
	mean := float64(total) / racedBoards
	t.Logf("%.1f%% at half its presses", mean)
	if mean < 40 || mean > 60 {
		t.Error("that is not from 40 to 60%")
	}
}

func TestAFlawlessChaseIsHalfDoneAtHalfItsPresses(t *testing.T) {
	t.Parallel()
	onEachCourse(t, func(t *testing.T, c course) {
		checkFlawless(t, c, func(b *board.Board) []board.Cell { return c.chase(t, b) })
		if c.rule == board.Cross {
			checkFlawless(t, c, chaseByTable)
		}
	})
}

func TestRandomPressesMakeLittleProgress(t *testing.T) {
	t.Parallel()
	onEachCourse(t, func(t *testing.T, c course) {
		total, random := 0, seeded(1)
		for seed := range racedBoards {
			presses := make([]board.Cell, 20)
			for i := range presses {
				presses[i] = board.Cell{X: random.IntN(c.side), Y: random.IntN(c.side)}
			}
			percents, _ := c.measure(t, c.deal(t, seed), false, presses)
			if percents[0] != 0 {
				t.Fatalf("no press makes %d%%", percents[0])
			}
			total += percents[len(presses)]
		}
		mean := float64(total) / racedBoards
		t.Logf("%.1f%% after 20 presses", mean)
		if mean >= 20 {
			t.Error("that is not under 20%")
		}
	})
}

// A simulatedRun has the time of each press, and the progress before any and after each.
type simulatedRun struct {
	times    []float64
	percents []int
}

func (r simulatedRun) end() float64 { return r.times[len(r.times)-1] }

func (r simulatedRun) percentAt(time float64) int {
	made, _ := slices.BinarySearch(r.times, time)
	return r.percents[made]
}

// race plays a board. Three racers in four chase at about 0.8 s a press, and the rest follow a shortest solution at
// 2.2 s. Their paces are log-normal with σ 0.4. Of their presses 3% slip, and are taken back.
func (c course) race(t *testing.T, b *board.Board, random *rand.Rand) simulatedRun {
	t.Helper()
	route, pace := c.chase(t, b), 0.8
	if random.IntN(4) == 0 {
		route, pace = mustSolve(t, c.rule, b).Presses, 2.2
		random.Shuffle(len(route), func(i, j int) { route[i], route[j] = route[j], route[i] })
	}
	pace *= math.Exp(0.4 * random.NormFloat64())
	var presses []board.Cell
	for _, press := range route {
		if random.Float64() < 0.03 {
			slip := board.Cell{X: (press.X + 1) % c.side, Y: press.Y}
			presses = append(presses, slip, slip)
		}
		presses = append(presses, press)
	}
	var run simulatedRun
	run.percents, _ = c.measure(t, b, false, presses)
	for i := range slices.Index(run.percents, 100) {
		run.times = append(run.times, pace*float64(i+1))
	}
	return run
}

func TestTheLeaderAtHalfwayMostlyWins(t *testing.T) {
	t.Parallel()
	onEachCourse(t, func(t *testing.T, c course) {
		const duels = 1000
		foretold, random := 0.0, seeded(2)
		for seed := range duels {
			b := c.deal(t, seed)
			winner, loser := c.race(t, b, random), c.race(t, b, random)
			if loser.end() < winner.end() {
				winner, loser = loser, winner
			}
			switch lead := winner.percentAt(winner.end()/2) - loser.percentAt(winner.end()/2); {
			case lead > 0:
				foretold++
			case lead == 0:
				foretold += 0.5 // as good as a guess
			}
		}
		t.Logf("the leader wins %.1f%%", 100*foretold/duels)
		if foretold < 0.85*duels {
			t.Error("that is under 85%")
		}
	})
}

func TestUnderFewestOnlyAShortestSolutionIsProgress(t *testing.T) {
	t.Parallel()
	c := course{board.Cross, 5}
	b := board.New(5, 5)
	b.Press(board.Cross, 0, 0)
	b.Press(board.Cross, 4, 4)
	// A press of the solution, a stray, and a step of the chase that is in no shortest solution.
	presses := []board.Cell{{X: 4, Y: 4}, {X: 2, Y: 3}, {X: 0, Y: 1}}
	if percents, wasted := c.measure(t, b, true, presses); !slices.Equal(percents, []int{0, 50, 0, 0}) || wasted != 2 {
		t.Errorf("under fewest the progress is %v, with %d wasted", percents, wasted)
	}
	if percents, wasted := c.measure(t, b, false, presses); !slices.Equal(percents, []int{0, 50, 50, 50}) || wasted != 1 {
		t.Errorf("under first the progress is %v, with %d wasted", percents, wasted)
	}
}

func TestChasingADistrictWastesNoPress(t *testing.T) {
	t.Parallel()
	city := board.Circuit{Rule: board.Cross, District: 5}
	puzzle, err := city.Generate(t.Context(), 10, 10, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	meter, err := city.NewMeter(t.Context(), puzzle.Board, false)
	if err != nil {
		t.Fatal(err)
	}
	for corner := range city.Corners(puzzle.Board) {
		_, district := city.Part(puzzle.Board, corner.X, corner.Y)
		for _, press := range chaseByTable(district) {
			if meter.Press(corner.X+press.X, corner.Y+press.Y).Wasted {
				t.Errorf("%v in the district at %v is wasted", press, corner)
			}
		}
	}
	if percent := meter.Progress().Share().Percent(); percent != 100 {
		t.Errorf("the dark city is at %d%%", percent)
	}
}
