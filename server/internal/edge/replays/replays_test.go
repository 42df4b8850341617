package replays

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

func TestACachedReplayIsReusedUntilItsPlayerIsDeleted(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	logger := slog.New(slog.DiscardHandler)
	kept, err := embedded.Open(t.TempDir(), store.Options{Logger: logger})
	must(err)
	defer kept.Close()
	const player = "k7m2xq3fwd4hc3ta"
	results := records.New(kept, kept.Now, limits.Default, logger)
	must(results.Save(t.Context(), room.Record{Replay: protocol.Replay{
		ID: "round", Mode: protocol.Coop, Rule: "cross", Width: 2, Height: 2, Board: []string{"11", "10"},
		Players: []protocol.Result{{ID: player, Name: "Amber Moth", Presses: 1}}, Presses: [][4]int{{0, 0, 0, 0}},
	}}))
	reader := NewReader(results.Replays, puzzles.NewPool(1))
	send := func() (sent []byte) {
		must(reader.Send(t.Context(), "round", "", func(encoded []byte) { sent = encoded }))
		return sent
	}

	first, second := send(), send()
	if &first[0] != &second[0] || !bytes.Contains(first, []byte("Amber Moth")) || !bytes.Contains(first, []byte(`"to_go":[0]`)) {
		t.Errorf("want one annotated copy, got %p and %p: %s", first, second, first)
	}
	must(results.Erase(t.Context(), player))
	if sent := send(); bytes.Contains(sent, []byte("Amber Moth")) {
		t.Errorf("the deleted player's name is still sent: %s", sent)
	}
}

func TestRequestsForTheSameStandingsShareOneCopy(t *testing.T) {
	reader := NewReader(nil, nil)
	send := func(name, separator string) (sent []byte) {
		load := func() (Standings, error) {
			return StandingsOf(protocol.Scoreboard{Rows: []protocol.Standing{{Name: name}}}), nil
		}
		if err := reader.SendStandings(t.Context(), load, separator, func(encoded []byte) { sent = encoded }); err != nil {
			t.Fatal(err)
		}
		return sent
	}
	if first, second := send("Ann", ""), send("Ann", ""); &first[0] != &second[0] {
		t.Errorf("want one copy, got %p and %p", first, second)
	}
	renamed, file := send("Bo", ""), send("Bo", ";")
	if !bytes.Contains(renamed, []byte(`"name":"Bo"`)) || !bytes.Contains(file, []byte(`;"Bo";`)) {
		t.Errorf("another copy was sent: %s and %s", renamed, file)
	}
}
