package board_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// checkSolution checks that the presses clear b, or that the proof is one.
func checkSolution(t *testing.T, rule board.Rule, b *board.Board, s board.Solution) {
	t.Helper()
	if s.Solvable {
		if !pressed(rule, b, s.Presses).Dark() {
			t.Fatalf("%s %.80s: the presses do not clear it", rule, text(b))
		}
		return
	}
	lit := 0
	for _, c := range s.Proof {
		if b.Lit(c.X, c.Y) {
			lit++
		}
	}
	if lit%2 == 0 || !pressed(rule, b, s.Proof).Equal(b) {
		t.Fatalf("%s %.80s: the proof covers %d lights or is not quiet", rule, text(b), lit)
	}
}

func checkAgainstOracle(t *testing.T, rule board.Rule, b *board.Board) {
	t.Helper()
	s := mustSolve(t, rule, b)
	checkSolution(t, rule, b, s)
	nullity, par := oracle(ruleToggles(rule, b), b)
	if s.Nullity != nullity || s.Solvable != (par >= 0) || s.Solvable && (len(s.Presses) != par || !s.Exact) {
		t.Fatalf("%s %s: got %+v, want nullity %d and par %d", rule, text(b), s, nullity, par)
	}
}

func TestSolveAgreesWithElimination(t *testing.T) {
	random := seeded(1)
	sizes := [][2]int{{63, 3}, {64, 4}, {65, 5}, {129, 3}, {5, 129}, {256, 3}, {19, 19}, {17, 17}}
	for i := range 12 * 12 {
		sizes = append(sizes, [2]int{i%12 + 1, i/12 + 1})
	}
	for _, rule := range rules {
		for _, size := range sizes {
			w, h := size[0], size[1]
			if rule.Check(w, h) != nil {
				continue
			}
			for _, presses := range []int{0, w * h / 20, w * h / 2} {
				b := scrambled(rule, w, h, presses, random)
				checkAgainstOracle(t, rule, b)
				b.Toggle(random.IntN(w), random.IntN(h))
				checkAgainstOracle(t, rule, b)
			}
		}
	}
}

func TestSolveIsExactAtNullity24(t *testing.T) {
	b := scrambled(board.Torus, 30, 30, 450, seeded(2))
	if s := mustSolve(t, board.Torus, b); s.Nullity != 24 || !s.Exact {
		t.Fatalf("nullity %d, exact %v", s.Nullity, s.Exact)
	}
	if !testing.Short() {
		checkAgainstOracle(t, board.Torus, b)
	}
}

func TestSolveLargeBoards(t *testing.T) {
	for _, c := range []struct {
		rule                board.Rule
		side, nullity, easy int
	}{
		{board.Cross, 39, 32, 10},
		{board.Cross, 64, 28, 60},
		{board.Cross, 128, 56, 100},
		{board.Cross, 255, 0, 9000},
		{board.Cross, 256, 144, 200},
		{board.Torus, 20, 32, 4},
		{board.Rect, 256, 0, 500},
	} {
		t.Run(fmt.Sprint(c.rule, c.side), func(t *testing.T) {
			random, area := seeded(3), c.side*c.side
			b := scrambled(c.rule, c.side, c.side, c.easy, random)
			if s := mustSolve(t, c.rule, b); s.Nullity != c.nullity || len(s.Presses) != c.easy || !s.Exact {
				t.Errorf("%d presses: nullity %d, par %d, exact %v", c.easy, s.Nullity, len(s.Presses), s.Exact)
			}
			b = scrambled(c.rule, c.side, c.side, area/12, random)
			if s := mustSolve(t, c.rule, b); len(s.Presses) > area/12 {
				t.Errorf("%d presses came back as %d", area/12, len(s.Presses))
			}
			b = scrambled(c.rule, c.side, c.side, area/2, random)
			s := mustSolve(t, c.rule, b)
			checkSolution(t, c.rule, b, s)
			if !s.Solvable || s.Exact != (c.nullity == 0) {
				t.Errorf("a dense board: solvable %v, exact %v", s.Solvable, s.Exact)
			}
			b.Toggle(0, 0)
			checkSolution(t, c.rule, b, mustSolve(t, c.rule, b))
		})
	}
}

func TestSolveStaysWithinItsMemory(t *testing.T) {
	for _, c := range []struct {
		rule board.Rule
		side int
	}{{board.Torus, 252}, {board.Torus, 255}, {board.Torus, 256}, {board.Diagonal, 254}, {board.Diagonal, 256}} {
		rule, side := c.rule, c.side
		b := scrambled(rule, side, side, side*side/2, seeded(4))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := mustSolve(t, rule, b)
		runtime.ReadMemStats(&after)
		checkSolution(t, rule, b, s)
		if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
			t.Errorf("side %d, nullity %d: allocated %d bytes", side, s.Nullity, used)
		}
	}
}

func TestEverythingHonoursItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := mustBoard(t, "110/100")
	_, solve := board.Solve(ctx, board.Cross, b)
	_, repair := board.Repair(ctx, board.Cross, b)
	_, chase := board.Chase(ctx, board.Cross, b)
	_, track := board.NewTracker(ctx, board.Cross, b)
	_, generate := board.Generate(ctx, board.Cross, 5, 5, 0, 1)
	for i, err := range []error{solve, repair, chase, track, generate} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}

// BenchmarkSolve64 sets Solve, which has no cache and also shortens its answer, against
// elimination of the whole system, which is given its matrix and stops at any answer.
func BenchmarkSolve64(b *testing.B) {
	dense := scrambled(board.Cross, 64, 64, 2048, seeded(5))
	b.Run("solve", func(b *testing.B) {
		for b.Loop() {
			mustSolve(b, board.Cross, dense)
		}
	})
	b.Run("elimination", func(b *testing.B) {
		system, rows := equations(ruleToggles(board.Cross, dense), dense), equations(ruleToggles(board.Cross, dense), dense)
		for b.Loop() {
			for i := range rows {
				copy(rows[i], system[i])
			}
			if !substitute(rows, eliminate(rows), make([]uint64, len(rows[0]))) {
				b.Fatal("no solution")
			}
		}
	})
}

func BenchmarkSolve(b *testing.B) {
	for _, c := range []struct {
		rule          board.Rule
		side, presses int
	}{
		{board.Cross, 5, 12}, {board.Cross, 19, 180}, {board.Cross, 30, 450}, {board.Cross, 32, 500}, {board.Torus, 30, 450},
		{board.Cross, 64, 96},
		{board.Cross, 256, 30000}, {board.Torus, 255, 30000}, {board.Diagonal, 32, 500}, {board.Diagonal, 256, 30000},
	} {
		puzzle := scrambled(c.rule, c.side, c.side, c.presses, seeded(6))
		b.Run(fmt.Sprint(c.rule, c.side), func(b *testing.B) {
			for b.Loop() {
				mustSolve(b, c.rule, puzzle)
			}
		})
	}
}
