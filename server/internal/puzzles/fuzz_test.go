package puzzles

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// FuzzSettings deals what a request for a room, an event or a challenge asks for. Either it is refused with a reason, or
// the room opens and its boards can be cleared.
func FuzzSettings(f *testing.F) {
	for _, settings := range []string{
		`{"mode":"race","rule":"diagonal","par":5,"best_of":3}`, `{"width":9,"height":6,"district":3}`, `{"rule":"wired","width":4}`,
		`{"board":["110"],"wiring":[48,24,0]}`, `{"rule":"torus","district":3,"board":["100100","010010","000000"]}`,
		`{"mode":"event","teams":2,"scoring":"knockout",` +
			`"playlist":[{"width":4,"par":3},{"rule":"wired","goal":"fewest","time_limit_ms":20000}]}`,
		`{"mode":"event","playlist":[{"board":["110"],"wiring":[48,24,0]},{"rule":"rect","board":["10"]}]}`,
	} {
		f.Add([]byte(settings), uint64(1))
	}
	pool := NewPool(1)
	f.Fuzz(func(t *testing.T, request []byte, seed uint64) {
		var settings protocol.Settings
		if json.Unmarshal(request, &settings) != nil || settings.Edit {
			return
		}
		// A par that is hard to reach would hold the fuzzer up.
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		config, err := room.Resolve(settings)
		opening := &room.Opening{Format: room.Format, Secret: "s", Host: "h", Config: config}
		if err == nil && config.Mode == protocol.Event {
			opening.Playlist, err = pool.Deal(ctx, settings.Playlist, func() uint64 { return seed })
		} else if err == nil {
			opening.Puzzle, err = pool.ForSettings(ctx, settings, config, seed)
		}
		if _, refused := errors.AsType[*protocol.Error](err); refused || ctx.Err() != nil {
			return
		} else if err != nil {
			t.Fatalf("no reason is given for: %v", err)
		}
		if err := new(room.Room).Apply(1, room.Encode(opening), nil); err != nil {
			t.Fatalf("the room does not open: %v", err)
		}
		for _, stage := range opening.Playlist {
			wantCleared(t, protocol.Config{Rule: stage.Rule}, stage.Puzzle, stage.Solution)
		}
		if puzzle := opening.Puzzle; puzzle != nil {
			circuit, _ := circuitFor(config, puzzle.Wiring, 0)
			solution, _ := circuit.Solve(t.Context(), puzzle.Board)
			wantCleared(t, config, *puzzle, solution.Presses)
		}
	})
}

func wantCleared(t *testing.T, config protocol.Config, puzzle room.Puzzle, presses []board.Cell) {
	circuit, _ := circuitFor(config, puzzle.Wiring, 0)
	lights := puzzle.Board.Clone()
	for _, c := range presses {
		circuit.Press(lights, c.X, c.Y)
	}
	if puzzle.Board.Dark() || !lights.Dark() || puzzle.Exact && len(presses) != puzzle.Par {
		t.Fatalf("%v has par %d, and %v leave %v", puzzle.Board.Rows(), puzzle.Par, presses, lights.Rows())
	}
}
