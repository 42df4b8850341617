//go:build unix && slow

package rooms_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// describe is today's counterpart of testdata/describe.go.
func describe(r *room.Room) any {
	needs := r.Needs()
	described := map[string]any{
		"views":   []protocol.Room{r.View(room.Spectator), r.View(0), r.View(1)},
		"chat":    r.Lines(protocol.ChannelRoom, protocol.ChannelSpectators),
		"records": needs.Records,
	}
	if needs.Event != nil {
		described["standings"] = needs.Event.Standings
	}
	return plain(described)
}

// The old release's own code is the judge here, on the pinned games and on the logs of its transcripts.
func TestWhereverAGameStopsItIsWhatTheOldReleaseMadeOfIt(t *testing.T) {
	program := rig.ReleaseProgram(t, rig.SecondRelease, must(os.ReadFile("testdata/describe.go")))
	for format := 1; format <= 2; format++ {
		transcripts := rig.ReleaseFile(t, rig.SecondRelease, fmt.Sprintf("room/testdata/transcripts/format%d.json.gz", format))
		games := append(pinnedGames(format), unpackGames(transcripts)...)
		cmd := exec.CommandContext(t.Context(), program)
		cmd.Stdin = bytes.NewReader(must(json.Marshal(games)))
		answers := json.NewDecoder(must(cmd.StdoutPipe()))
		rig.Must(t, cmd.Start())
		compared := 0
		for i, g := range games {
			for cut := 1; cut <= len(g.Log); cut++ {
				var old json.RawMessage
				rig.Must(t, answers.Decode(&old))
				if (len(g.Log)-cut)%5 != 0 {
					continue
				}
				compared++
				if fault := lacks("", decode[any](old), describe(convert(g.history(0, cut)).live())); fault != "" {
					t.Errorf("format %d, game %d, after %d entries: %s", format, i, cut, fault)
				}
			}
		}
		rig.Must(t, cmd.Wait())
		t.Logf("format %d: compared %d states of %d games", format, compared, len(games))
	}
}
