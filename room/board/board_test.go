package board_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func TestPressTogglesWhatTheRuleSays(t *testing.T) {
	for _, rule := range rules {
		for _, size := range [][2]int{{3, 3}, {64, 3}, {130, 4}} {
			w, h := size[0], size[1]
			for i := range w * h {
				b, press, lit := board.New(w, h), board.Cell{X: i % w, Y: i / w}, 0
				b.Press(rule, press.X, press.Y)
				for j := range w * h {
					want := toggles(rule, w, h, press, board.Cell{X: j % w, Y: j / w})
					if b.Lit(j%w, j/w) != want {
						t.Fatalf("%s %d×%d: press %v, light %d", rule, w, h, press, j)
					}
					if want {
						lit++
					}
				}
				if b.Count() != lit {
					t.Fatalf("%s: count %d, want %d", rule, b.Count(), lit)
				}
			}
		}
		b := board.New(70, 70)
		if allocs := testing.AllocsPerRun(5, func() { b.Press(rule, 66, 66) }); allocs != 0 {
			t.Errorf("%s: a press allocates %v times", rule, allocs)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		rule board.Rule
		w, h int
		ok   bool
	}{
		{board.Cross, 1, 256, true}, {board.Torus, 3, 3, true}, {board.Torus, 2, 9, false},
		{board.Rect, 0, 5, false}, {board.Cross, 5, 257, false}, {"knight", 5, 5, false},
	} {
		if err := c.rule.Check(c.w, c.h); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestJSON(t *testing.T) {
	const wire = `{"Board":["110","100"],"Cell":[2,1]}`
	var value struct {
		Board *board.Board
		Cell  board.Cell
	}
	if err := json.Unmarshal([]byte(wire), &value); err != nil || text(value.Board) != "110/100" || value.Cell.X != 2 {
		t.Fatalf("%+v, %v", value, err)
	}
	if again, err := json.Marshal(value); err != nil || string(again) != wire {
		t.Fatalf("%s, %v", again, err)
	}
	for _, bad := range []string{`[]`, `[""]`, `["10","1"]`, `["1","11"]`, `["12"]`, `[[1]]`, `["` + strings.Repeat("1", 257) + `"]`} {
		if json.Unmarshal([]byte(bad), new(board.Board)) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
