package room_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

var pinFormat = flag.Bool("pin-format", false, "record the current format's games; only for a new format")

// pinnedGame is a log, with a snapshot from its middle and the room at its end.
type pinnedGame struct {
	Log      []stamped
	Cut      int
	Snapshot json.RawMessage
	View     protocol.Room
}

// Stored logs and snapshots must mean for good what they meant when they were written.
func TestPinnedFormats(t *testing.T) {
	if *pinFormat {
		pin(t)
	}
	files, _ := filepath.Glob("testdata/format*.json.gz")
	if len(files) < room.Format-1 {
		t.Fatalf("%d formats are pinned, and format %d is open: pin each with -pin-format before opening the next", len(files), room.Format)
	}
	for _, file := range files {
		for i, game := range readPacked[[]pinnedGame](t, file) {
			restored, err := room.Restore(game.Snapshot)
			must(t, err)
			want, _ := json.Marshal(game.View)
			for _, r := range []*room.Room{replay(t, new(room.Room), game.Log, nil), replay(t, restored, game.Log[game.Cut:], nil)} {
				if got, _ := json.Marshal(r.View(0)); !bytes.Equal(got, want) {
					t.Errorf("%s, game %d:\n got %s\nwant %s", file, i, got, want)
				}
			}
		}
	}
}

func pin(t *testing.T) {
	var games []pinnedGame
	for _, log := range exampleLogs(60) {
		r := replay(t, new(room.Room), log[:len(log)/2], nil)
		game := pinnedGame{Log: log, Cut: len(log) / 2, Snapshot: snapshotOf(t, r)}
		game.View = replay(t, r, log[game.Cut:], nil).View(0)
		games = append(games, game)
	}
	writePacked(t, fmt.Sprintf("testdata/format%d.json.gz", room.Format), games)
}

func TestNewerFormatIsRefused(t *testing.T) {
	if err := new(room.Room).Apply(1, room.Encode(&room.Opening{Format: room.Format + 1}), nil); !errors.Is(err, room.ErrNewerFormat) {
		t.Errorf("a newer opening gave %v", err)
	}
	if _, err := room.Restore(fmt.Appendf(nil, `{"Format":%d,"Seats":"of another shape"}`, room.Format+1)); !errors.Is(err, room.ErrNewerFormat) {
		t.Errorf("a newer snapshot gave %v", err)
	}
}
