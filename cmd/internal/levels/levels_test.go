package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

const cataloguePath = "../../../web/client/levels/catalogue.js"

// served reads the levels that the browser gets.
func served(t *testing.T) (levels []listing) {
	t.Helper()
	list := strings.TrimSuffix(strings.TrimPrefix(string(must(os.ReadFile(cataloguePath))), heading), ";\n")
	if err := json.Unmarshal([]byte(list), &levels); err != nil || len(levels) < 120 {
		t.Fatalf("%d levels, %v", len(levels), err)
	}
	return levels
}

func TestTheCatalogueIsWhatTheGeneratorMakes(t *testing.T) {
	if made, err := catalogue(); err != nil || !bytes.Equal(made, must(os.ReadFile(cataloguePath))) {
		t.Errorf("the generator makes other levels than those that players have stars for (error: %v)", err)
	}
}

// The proof is by the game's solver, which shares nothing with the generator's.
func TestEveryLevelsParIsProven(t *testing.T) {
	for i, l := range served(t) {
		start := must(board.FromRows(l.Board))
		width, height := start.Width(), start.Height()
		circuit := must(board.NewCircuit(l.Rule, width, height, 0, l.Wiring))
		clears := func(b *board.Board, presses []int) bool {
			for _, cell := range presses {
				circuit.Press(b, cell%width, cell/width)
			}
			return b.Dark()
		}
		best := must(circuit.Solve(t.Context(), start))
		if start.Dark() || !best.Exact || len(best.Presses) != len(l.Solution) || !clears(start.Clone(), l.Solution) {
			t.Errorf("level %d has the solution %v, and the solver finds %+v", i+1, l.Solution, best)
		}
		// Hints are shortest only if the quiet patterns span every set of presses that changes nothing.
		spanned := []set{0}
		for _, quiet := range l.Quiet {
			var pattern set
			for _, cell := range quiet {
				pattern |= 1 << cell
			}
			if slices.Contains(spanned, pattern) || !clears(board.New(width, height), quiet) {
				t.Errorf("level %d: %v is not a new quiet pattern", i+1, quiet)
			}
			for _, other := range spanned {
				spanned = append(spanned, other^pattern)
			}
		}
		if len(l.Quiet) != best.Nullity || best.Nullity > 10 {
			t.Errorf("level %d has %d quiet patterns, and nullity %d", i+1, len(l.Quiet), best.Nullity)
		}
	}
}

func TestChaptersGetHarderAndKeepTheirWord(t *testing.T) {
	levels := served(t)
	if first := levels[0]; first.Rule != "cross" || len(first.Board) != len(first.Board[0]) {
		t.Errorf("the first level is %+v", first)
	}
	for i, l := range levels {
		opens := i == 0 || levels[i-1].Chapter != l.Chapter
		if !opens && l.Difficulty < levels[i-1].Difficulty {
			t.Errorf("level %d is easier than the one before", i+1)
		}
		if l.Chapter != "chasing" && l.Chapter != "shortcuts" {
			continue
		}
		chased := level{field: newField(board.Circuit{Rule: board.Cross}, len(l.Board), len(l.Board)), lights: marked(l.Board, '1')}
		overPar := slices.ContainsFunc(sides, func(side turn) bool { return chased.chase(side) > len(l.Solution) })
		if l.Chapter == "chasing" && chased.chase(0) != len(l.Solution) && overPar {
			t.Errorf("level %d: following the chapter's advice can cost a star", i+1)
		}
		atPar := slices.IndexFunc(sides, func(side turn) bool { return chased.chase(side) == len(l.Solution) })
		if l.Chapter == "chasing" && (atPar < 0 || opens && atPar != 0) ||
			l.Chapter == "shortcuts" && (atPar >= 0 || chased.chase(0) == 0) {
			t.Errorf("level %d of %s: a chase makes par from side %d", i+1, l.Chapter, atPar)
		}
	}
}

func TestChancesOnABoardSmallEnoughToWorkOutByHand(t *testing.T) {
	// On 110, the three presses leave 0, 1 and 2 lights on, and the first two reach the tightest light.
	l := level{field: newField(board.Circuit{Rule: board.Cross}, 3, 1), lights: 0b011, shortest: []set{0b001}}
	got, want := []float64{l.chanceOfPar(anyPress), l.chanceOfPar(pressAtTightestLight)}, []float64{4.0 / 7, 2.0 / 3}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("the chances are %v, want %v", got, want)
	}
}
