package board_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func TestATrackerIsQuickOnlyIfItNeverWeighsAgain(t *testing.T) {
	// The nullities are 0, 2, 8, 16 and 20.
	for side, want := range map[int]bool{8: true, 5: true, 16: true, 19: false, 32: false} {
		tracker, err := board.NewTracker(t.Context(), board.Cross, board.New(side, side))
		if err != nil || tracker.Quick() != want {
			t.Errorf("at side %d, quick is not %t: %v", side, want, err)
		}
	}
}

func TestTrackerFollowsPar(t *testing.T) {
	for _, c := range []struct {
		rule  board.Rule
		side  int
		exact bool
	}{
		{board.Cross, 5, true}, {board.Cross, 7, true}, {board.Cross, 19, true}, {board.Torus, 12, true},
		{board.Rect, 6, true}, {board.Torus, 20, false}, {board.Diagonal, 9, true},
	} {
		random := seeded(8)
		b := scrambled(c.rule, c.side, c.side, c.side, random)
		tracker, err := board.NewTracker(t.Context(), c.rule, b)
		if err != nil || tracker.Exact() != c.exact {
			t.Fatalf("%+v: %v", c, err)
		}
		press := func(cell board.Cell) {
			b.Press(c.rule, cell.X, cell.Y)
			toGo := tracker.Press(cell.X, cell.Y)
			s := mustSolve(t, c.rule, b)
			if c.exact && toGo != len(s.Presses) || s.Exact && toGo < len(s.Presses) || (toGo == 0) != b.Dark() || toGo != tracker.ToGo() {
				t.Fatalf("%+v: %d to go, but par is %d", c, toGo, len(s.Presses))
			}
		}
		for range 200 {
			press(board.Cell{X: random.IntN(c.side), Y: random.IntN(c.side)})
		}
		// A chase ends on a solution other than the shortest, which the tracker must notice.
		chase, err := board.Chase(t.Context(), c.rule, b)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range chase {
			press(cell)
		}
		if tracker.ToGo() != 0 {
			t.Errorf("%+v: %d to go after the chase", c, tracker.ToGo())
		}
	}
}

func TestChasePlaysAsAPersonDoes(t *testing.T) {
	for _, c := range []struct {
		rule    board.Rule
		rows    string
		opening []board.Cell
	}{
		{board.Cross, "010/111/010", []board.Cell{{X: 1, Y: 1}}},
		{board.Cross, "110/100", []board.Cell{{X: 0, Y: 1}, {X: 1, Y: 1}}},
		{board.Rect, "01/11", []board.Cell{{X: 1, Y: 1}, {X: 0, Y: 0}}},
	} {
		b := mustBoard(t, c.rows)
		got, err := board.Chase(t.Context(), c.rule, b)
		if err != nil || !slices.Equal(got[:min(2, len(got))], c.opening) || !pressed(c.rule, b, got).Dark() {
			t.Errorf("%s %s: %v, %v", c.rule, c.rows, got, err)
		}
	}
}

func TestUnsolvableBoardsAreNeitherChasedNorTracked(t *testing.T) {
	b := mustBoard(t, "10")
	_, chase := board.Chase(t.Context(), board.Cross, b)
	_, track := board.NewTracker(t.Context(), board.Cross, b)
	if !errors.Is(chase, board.ErrUnsolvable) || !errors.Is(track, board.ErrUnsolvable) {
		t.Errorf("%v, %v", chase, track)
	}
}

func TestRepair(t *testing.T) {
	random := seeded(9)
	for _, rule := range rules {
		for _, size := range [][2]int{{1, 1}, {2, 1}, {3, 3}, {4, 4}, {5, 5}, {9, 9}, {20, 20}, {64, 64}} {
			w, h := size[0], size[1]
			for trial := 0; trial < 24 && rule.Check(w, h) == nil; trial++ {
				b, slips := scrambled(rule, w, h, trial%2*w*h/2, random), trial/2%6
				intact := !b.Dark()
				for range slips {
					b.Toggle(random.IntN(w), random.IntN(h))
				}
				before := mustSolve(t, rule, b)
				fine := before.Solvable && !b.Dark()
				repair, err := board.Repair(t.Context(), rule, b)
				for _, c := range repair {
					b.Toggle(c.X, c.Y)
				}
				if err != nil || b.Dark() || !mustSolve(t, rule, b).Solvable || fine != (len(repair) == 0) {
					t.Fatalf("%s %d×%d: %v gave %s, %v", rule, w, h, repair, text(b), err)
				}
				if intact && slips <= 2 && len(repair) > slips || len(repair) > max(before.Nullity, 5) {
					t.Errorf("%s %d×%d: %d toggles for %d slips", rule, w, h, len(repair), slips)
				}
			}
		}
	}
}
