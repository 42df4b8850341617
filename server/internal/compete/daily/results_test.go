package daily

import (
	"slices"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

func TestAFlawlessChaseLightsEverySquareUnlessTheFewestPressesWin(t *testing.T) {
	puzzle, err := board.Circuit{Rule: board.Cross}.Generate(t.Context(), 7, 7, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	chase, err := board.Chase(t.Context(), board.Cross, puzzle.Board)
	if err != nil {
		t.Fatal(err)
	}
	for goal, wantDark := range map[protocol.Goal]bool{protocol.FirstToClear: false, protocol.FewestPresses: true} {
		replay := &protocol.Replay{Mode: protocol.Race, Rule: "cross", Width: 7, Height: 7, Goal: goal, Board: puzzle.Board.Rows()}
		for i, at := range chase {
			replay.Presses = append(replay.Presses, [4]int{i, 0, at.X, at.Y})
		}
		if trail := trailOf(t.Context(), replay); len(trail) == 0 || slices.Contains(trail, false) != wantDark {
			t.Errorf("under %s the trail is %v", goal, trail)
		}
	}
}
