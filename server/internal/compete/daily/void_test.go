package daily_test

import (
	"errors"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAVoidAttemptIsPlayedAgainOrSharedWithoutItsTime(t *testing.T) {
	w := newWorld(t)
	finishVoid := func(id string, opening room.Opening, result protocol.Result) {
		replay := protocol.Replay{ID: id, Mode: protocol.Race, StartedAt: w.Now(), Origin: opening.Origin, Players: []protocol.Result{result}}
		rig.Must(t, errors.Join(w.Records.Save(t.Context(), room.Record{Replay: replay, Unranked: true}), w.Records.ProcessOutbox(t.Context())))
	}
	first := w.play("today", "ann")
	finishVoid("first", first, protocol.Result{ID: "ann", Presses: 3})
	if d := w.day("today", "ann"); d.Attempt != nil || d.Share != "" {
		t.Errorf("the attempt that was cut short is shown as %+v", d)
	}
	second := w.play("today", "ann")
	if second.ID == first.ID || !second.Puzzle.Board.Equal(first.Puzzle.Board) || second.Origin != first.Origin {
		t.Fatalf("after %+v the player got %+v", first, second)
	}
	finishVoid("second", second, protocol.Result{ID: "ann", Status: protocol.Cleared, Presses: 11, TimeMS: 4800})
	if got, want := w.day("today", "ann").Share, "Lights Out 2030-03-05\n11 presses (par 9)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
