package board_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// The oracle here tries every set of the others' presses.
func TestNeedsShareAgreesWithTryingEverySolution(t *testing.T) {
	const width, height = 4, 4
	random, needed := seeded(1), 0
	for seed := range uint64(60) {
		circuit := board.Circuit{Rule: []board.Rule{board.Cross, board.Torus, board.Diagonal}[seed%3]}
		puzzle, err := circuit.Generate(t.Context(), width, height, 0, seed)
		if err != nil {
			t.Fatal(err)
		}
		owners := make(board.Owners, width*height)
		var others []int
		for cell := range owners {
			owners[cell] = random.IntN(3)
			if owners[cell] != 0 {
				others = append(others, cell)
			}
		}
		avoidable, b := false, puzzle.Board.Clone()
		for step := uint(1); step < 1<<len(others) && !avoidable; step++ {
			cell := others[bits.TrailingZeros(step)]
			circuit.Press(b, cell%width, cell/width)
			avoidable = b.Dark()
		}
		if circuit.NeedsShare(puzzle.Board, owners, 0) == avoidable {
			t.Fatalf("%v under %s with the owners %v: avoidable is %t", puzzle.Board.Rows(), circuit.Rule, owners, avoidable)
		}
		if !avoidable {
			needed++
		}
	}
	if needed == 0 || needed == 60 {
		t.Fatalf("%d of the shares were needed, so one answer went untried", needed)
	}
}

func TestASharesCellsGoToThoseBesideIt(t *testing.T) {
	owners := board.Owners{0, 0, board.Nobody, board.Nobody, board.Nobody, 2}
	owners.Grow(6)
	if want := (board.Owners{0, 0, 0, 2, 2, 2}); !slices.Equal(owners, want) {
		t.Fatalf("the owners are %v, want %v", owners, want)
	}
}
