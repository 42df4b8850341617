package bots_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/bots"
)

var levels = []protocol.BotLevel{protocol.BotEasy, protocol.BotMedium, protocol.BotHard, protocol.BotPerfect}

func eachPuzzle(t *testing.T, seeds uint64, try func(protocol.BotLevel, board.Circuit, board.Puzzle, uint64)) {
	t.Helper()
	for _, name := range []string{"cross", "rect", "torus", "diagonal", "wired"} {
		for _, size := range [][2]int{{3, 3}, {4, 4}, {5, 5}, {9, 6}, {13, 13}} {
			for seed := range seeds {
				circuit := board.Circuit{Rule: board.Rule(name)}
				if name == board.Wired {
					wiring, _ := board.GenerateWiring(size[0], size[1], seed)
					circuit = board.Circuit{Wiring: wiring}
				}
				puzzle, err := circuit.Generate(t.Context(), size[0], size[1], 0, seed)
				if err != nil {
					t.Fatal(err)
				}
				for _, level := range levels {
					try(level, circuit, puzzle, seed)
				}
			}
		}
	}
}

func plan(t *testing.T, level protocol.BotLevel, circuit board.Circuit, b *board.Board, seed uint64) [][3]int {
	t.Helper()
	presses, err := bots.Plan(t.Context(), level, circuit, b, seed)
	if err != nil {
		t.Fatal(err)
	}
	return presses
}

func TestPlansClearTheBoardAndOnlyPerfectOnesMakePar(t *testing.T) {
	took := map[protocol.BotLevel]int{}
	eachPuzzle(t, 8, func(level protocol.BotLevel, circuit board.Circuit, puzzle board.Puzzle, seed uint64) {
		presses, b, last := plan(t, level, circuit, puzzle.Board, seed), puzzle.Board.Clone(), 0
		for _, press := range presses {
			if b.Dark() || press[0] < last+200 {
				t.Fatalf("%s on %s %v: %v comes too soon, or after the end", level, circuit.Name(), puzzle.Board.Rows(), press)
			}
			last = press[0]
			circuit.Press(b, press[1], press[2])
		}
		atPar := len(presses) == puzzle.Par
		if !b.Dark() || puzzle.Par > 4 && atPar != (level == protocol.BotPerfect) {
			t.Errorf("%s on %s %v: %d presses for par %d leave %d lit", level,
				circuit.Name(), puzzle.Board.Rows(), len(presses), puzzle.Par, b.Count())
		}
		if !reflect.DeepEqual(presses, plan(t, level, circuit, puzzle.Board, seed)) {
			t.Errorf("%s planned differently from one seed", level)
		}
		took[level] += last
	})
	for i, level := range levels[1:] {
		if took[level] >= took[levels[i]] {
			t.Errorf("%s is no faster than %s: %v", level, levels[i], took)
		}
	}
}

func TestPlayingTheStartOfEachPlanClearsTheBoard(t *testing.T) {
	eachPuzzle(t, 2, func(level protocol.BotLevel, circuit board.Circuit, puzzle board.Puzzle, seed uint64) {
		for _, prefix := range []int{1, 4, 8} {
			b := puzzle.Board.Clone()
			for turn := uint64(0); !b.Dark(); turn++ {
				if turn == 1000 {
					t.Fatalf("%s, %d at a time, goes round in circles on %s %v", level, prefix, circuit.Name(), puzzle.Board.Rows())
				}
				presses := plan(t, level, circuit, b, seed+turn)
				for _, press := range presses[:min(prefix, len(presses))] {
					circuit.Press(b, press[1], press[2])
				}
			}
		}
	})
}

func TestAPlanIsBounded(t *testing.T) {
	puzzle, err := board.Generate(t.Context(), board.Rect, 100, 100, 5000, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := len(plan(t, protocol.BotEasy, board.Circuit{Rule: board.Rect}, puzzle.Board, 1)); got != 4096 {
		t.Errorf("%d presses, want 4096", got)
	}
}

func TestWhatCannotBePlannedIsAnError(t *testing.T) {
	corner := board.New(5, 5)
	corner.Toggle(0, 0)
	for _, level := range levels {
		if _, err := bots.Plan(t.Context(), level, board.Circuit{Rule: board.Cross}, corner, 1); !errors.Is(err, board.ErrUnsolvable) {
			t.Errorf("%s: %v, want ErrUnsolvable", level, err)
		}
	}
	if _, err := bots.Plan(t.Context(), protocol.BotGhost, board.Circuit{Rule: board.Rect}, corner, 1); err == nil {
		t.Error("a ghost was planned for")
	}
}

func TestABotSlipsOntoNoHole(t *testing.T) {
	// Every other cell is a hole, and each of the rest is lit and toggles only itself.
	patterns, b := make([]int, 15), board.New(15, 1)
	for x := 0; x < 15; x += 2 {
		patterns[x] = 16
		b.Toggle(x, 0)
	}
	circuit, _ := board.NewCircuit(board.Wired, 15, 1, 0, patterns)
	for _, press := range plan(t, protocol.BotEasy, circuit, b, 1) {
		circuit.Press(b, press[1], press[2])
		if press[1]%2 == 1 {
			t.Errorf("%v is a hole", press)
		}
	}
	if !b.Dark() {
		t.Errorf("%v is left", b.Rows())
	}
}

// A beginner who sees a board of par 3 takes about 20 s over it. One who chases a usual board takes about a minute.
func TestABeginnerHasTimeToBeatTheBeginnerBot(t *testing.T) {
	const games = 200
	circuit := board.Circuit{Rule: board.Cross}
	for par, beginnerMS := range map[int]int{3: 20_000, 7: 60_000} {
		won := 0
		for seed := range uint64(games) {
			puzzle, err := circuit.Generate(t.Context(), 5, 5, par, seed)
			if err != nil {
				t.Fatal(err)
			}
			if presses := plan(t, protocol.BotBeginner, circuit, puzzle.Board, seed); presses[len(presses)-1][0] > beginnerMS {
				won++
			}
		}
		if won < games*8/10 {
			t.Errorf("at par %d the beginner won %d of %d", par, won, games)
		}
	}
}
