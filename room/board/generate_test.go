package board_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func checkGenerate(t *testing.T, rule board.Rule, w, h, par int, seed uint64) board.Puzzle {
	t.Helper()
	puzzle, err := board.Generate(t.Context(), rule, w, h, par, seed)
	if err != nil {
		t.Fatalf("%s %d×%d par %d seed %d: %v", rule, w, h, par, seed, err)
	}
	s := mustSolve(t, rule, puzzle.Board)
	if puzzle.Board.Dark() || !puzzle.Exact || !s.Exact || len(s.Presses) != puzzle.Par || par != 0 && puzzle.Par != par {
		t.Fatalf("%s %d×%d par %d seed %d: got par %d (exact %v), solved in %d", rule, w, h, par, seed, puzzle.Par, puzzle.Exact,
			len(s.Presses))
	}
	return puzzle
}

func TestGenerateReachesEveryPar(t *testing.T) {
	for _, c := range []struct{ side, greatest int }{{3, 9}, {4, 7}, {5, 15}} {
		for par := 1; par <= c.greatest; par++ {
			for seed := range uint64(20) {
				checkGenerate(t, board.Cross, c.side, c.side, par, seed)
			}
		}
		for _, par := range []int{c.greatest + 1, 1 << 30} {
			if _, err := board.Generate(t.Context(), board.Cross, c.side, c.side, par, 1); !errors.Is(err, board.ErrParUnreachable) {
				t.Errorf("side %d, par %d: %v", c.side, par, err)
			}
		}
	}
}

func TestGenerateHasADefaultForEverySize(t *testing.T) {
	sides := []int{1, 2, 3, 4, 5, 6, 9, 20, 39, 64, 256}
	for _, rule := range rules {
		for _, w := range sides {
			for _, h := range sides {
				if rule.Check(w, h) == nil {
					checkGenerate(t, rule, w, h, 0, 7)
				}
			}
		}
	}
}

// People share seeds, so what one means must never change.
func TestGenerateKeepsItsSeeds(t *testing.T) {
	if got := text(checkGenerate(t, board.Cross, 5, 5, 12, 42).Board); got != "10010/01110/10110/00011/10101" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkDeal32 makes a board as a 32×32 room does, whose boards have 2^20 solutions each. Par 0 is the default.
func BenchmarkDeal32(b *testing.B) {
	for _, par := range []int{0, 80, 200} {
		b.Run(fmt.Sprint("par ", par), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := board.Generate(b.Context(), board.Cross, 32, 32, par, seed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
