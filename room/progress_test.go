package room_test

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

func (h *hall) pressCell(seat int, at board.Cell) {
	h.t.Helper()
	want(h.t, "the refusal of a press", h.try(seat, protocol.Command{T: protocol.TypePress, X: at.X, Y: at.Y}), "")
}

// The chaser is further from a shortest solution than at the start, and still ahead of one who made one of its presses.
func TestAnEventCountsTheChaseAsProgress(t *testing.T) {
	const chaser, dabbler = 1, 2
	stage := stageOf(t, board.Circuit{Rule: board.Cross}, 7, 7)
	chase, err := board.Chase(t.Context(), board.Cross, stage.Puzzle.Board)
	must(t, err)
	h := newHall(t, 2, protocol.Settings{Scoring: protocol.ByKnockout}, []room.Stage{stage})
	h.do(theHost, protocol.TypeStart)
	h.pressCell(dabbler, stage.Solution[0])
	for _, at := range chase[:len(chase)/2] {
		h.wait(2000)
		h.pressCell(chaser, at)
	}

	boards := h.Boards(1, h.now)
	stuck, going := boards.Racers[0], boards.Racers[1]
	want(t, "who needs help", []any{boards.Stuck + boards.Idle, stuck.ID, stuck.Idle}, []any{1, "p2", true})
	if going.ToGo <= len(stage.Solution) || going.Progress < 40 || going.Progress > 60 {
		t.Fatalf("halfway from %d presses to go, the chaser has %d to go and %d%%", len(stage.Solution), going.ToGo, going.Progress)
	}

	h.do(theHost, protocol.TypeEndRound)
	first := h.rows()[0]
	want(t, "the winner and their progress", []any{first.ID, first.Place, first.Rounds[0].Percent}, []any{"p1", 1, going.Progress})
	want(t, "a fourth of their points", first.Points/4, going.Progress)
}
