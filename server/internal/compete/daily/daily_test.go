package daily_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

type world struct {
	*testing.T
	*daily.Service
	records *records.Service
	now     time.Time
	rooms   sync.Map
}

// newWorld starts on Tuesday 2030-03-05 in UTC, when it is already Wednesday where the clock is.
func newWorld(t *testing.T) *world {
	table, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	w := &world{T: t, now: time.Date(2030, 3, 6, 1, 0, 0, 0, time.FixedZone("east", 2*3600))}
	now := func() int64 { return w.now.UnixMilli() }
	w.records = records.New(table, now, limits.Default, slog.New(slog.DiscardHandler))
	w.records.Attempts.Rooms = w
	w.Service = w.records.Daily
	return w
}

func (w *world) Create(_ context.Context, opening room.Opening) (protocol.Room, error) {
	_, taken := w.rooms.LoadOrStore(opening.ID, opening)
	if taken {
		return protocol.Room{}, store.ErrExists
	}
	return protocol.Room{}, opening.Check()
}

func (*world) View(context.Context, string) (protocol.Room, error) {
	return protocol.Room{}, store.ErrNotFound
}

func (w *world) count(record room.Record) {
	rig.Must(w, errors.Join(w.records.Save(w.Context(), record), w.records.ProcessOutbox(w.Context())))
}

func (w *world) play(date, player string) room.Opening {
	id, err := w.Play(w.Context(), date, room.Guest{ID: player})
	opening, ok := w.rooms.Load(id)
	if err != nil || !ok {
		w.Errorf("playing %s gave %q, %v", date, id, err)
		return room.Opening{}
	}
	return opening.(room.Opening)
}

func (w *world) day(date, viewer string) daily.Day {
	d, err := w.Day(w.Context(), date, viewer)
	rig.Must(w, err)
	return d
}

func TestEveryoneGetsOneAttemptAtOneBoard(t *testing.T) {
	w := newWorld(t)
	players, openings := []string{"ann", "ann", "ann", "bob"}, make([]room.Opening, 4)
	var requests sync.WaitGroup
	for i, player := range players {
		requests.Go(func() { openings[i] = w.play("today", player) })
	}
	requests.Wait()
	first := openings[0]
	for i, opening := range openings {
		sameRoom, sameBoard := opening.ID == first.ID, opening.Puzzle.Board.Equal(first.Puzzle.Board)
		if sameRoom != (players[i] == "ann") || !sameBoard || opening.Origin.Daily != "2030-03-05" {
			t.Errorf("%s got %+v, and ann %+v", players[i], opening, first)
		}
	}
	if d := w.day("2030-03-05", "ann"); d.Board != nil || !d.Today || d.Attempt.Room != first.ID || w.day("today", "").Attempt != nil {
		t.Errorf("today is shown as %+v", d)
	}
	w.now = w.now.Add(time.Hour)
	practice := w.play("2030-03-05", "ann")
	archived := w.day("2030-03-05", "").Board
	if !archived.Equal(first.Puzzle.Board) || !practice.Puzzle.Board.Equal(first.Puzzle.Board) || practice.Origin.Kind != "" {
		t.Errorf("the archive has another board, or counts it: %+v", practice)
	}
}

func TestABoardDoesNotFollowFromItsDateAndHasItsPar(t *testing.T) {
	w, elsewhere := newWorld(t), newWorld(t)
	alike := 0
	for date := "2030-03-04"; date > "2030-02-25"; {
		d := w.day(date, "")
		solution, err := board.Solve(t.Context(), d.Rule, d.Board)
		if err != nil || len(solution.Presses) != d.Par {
			t.Errorf("%s has par %d, not %d: %v", date, len(solution.Presses), d.Par, err)
		}
		if d.Board.Equal(elsewhere.day(date, "").Board) {
			alike++
		}
		date = d.Earlier
	}
	if alike > 1 {
		t.Errorf("two servers drew the same board on %d days of a week", alike)
	}
}

func TestDatesOutsideTheArchiveAreRefused(t *testing.T) {
	w := newWorld(t)
	for date, want := range map[string]protocol.Code{
		"2030-03-06": protocol.NotFound, "2029-03-04": protocol.NotFound, "2030-3-5": protocol.BadRequest, "": protocol.BadRequest,
	} {
		_, dayErr := w.Day(t.Context(), date, "")
		_, playErr := w.Play(t.Context(), date, room.Guest{ID: "ann"})
		for _, err := range []error{dayErr, playErr} {
			if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != want {
				t.Errorf("%q gave %v, want %s", date, err, want)
			}
		}
	}
	if oldest := w.day("2029-03-05", ""); oldest.Earlier != "" {
		t.Errorf("the archive's first day leads on to %s", oldest.Earlier)
	}
}

func TestTheSharedResultNamesNoCell(t *testing.T) {
	w := newWorld(t)
	opening := w.play("today", "ann")
	solution, err := board.Solve(t.Context(), board.Rect, opening.Puzzle.Board)
	rig.Must(t, err)
	replay := protocol.Replay{
		ID: "replay", Mode: protocol.Race, Rule: "rect", Board: opening.Puzzle.Board.Rows(), Par: 9,
		StartedAt: w.Now(), Origin: opening.Origin,
		Players: []protocol.Result{{ID: "ann", Status: protocol.Cleared, Presses: 11, TimeMS: 65_480}},
	}
	undone := solution.Presses[0]
	for _, cell := range append([]board.Cell{undone, undone}, solution.Presses...) {
		replay.Presses = append(replay.Presses, [4]int{0, 0, cell.X, cell.Y})
	}
	w.count(room.Record{Replay: replay, Room: opening.ID})
	want := "Lights Out 2030-03-05\n1:05.4 · 11 presses (par 9)\n🟨⬛🟨🟨🟨🟨🟨🟨🟨🟨🟨"
	if got := w.day("today", "ann").Share; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	w.rooms.Clear()
	if id, err := w.Play(t.Context(), "today", room.Guest{ID: "ann"}); id != opening.ID || err != nil {
		t.Errorf("asking again gave %q, %v", id, err)
	}
	if _, reopened := w.rooms.Load(opening.ID); reopened {
		t.Error("an expired room gave a second attempt")
	}
}

func TestAVoidAttemptIsSharedWithoutItsTime(t *testing.T) {
	w := newWorld(t)
	for want, result := range map[string]protocol.Result{
		"11 presses (par 9)":           {ID: "ann", Status: protocol.Cleared, Presses: 11, TimeMS: 4800},
		"The lights stayed on (par 9)": {ID: "bob", Status: protocol.Forfeited, Presses: 3},
	} {
		opening := w.play("today", result.ID)
		replay := protocol.Replay{ID: result.ID, Mode: protocol.Race, StartedAt: w.Now(), Origin: opening.Origin}
		replay.Players = []protocol.Result{result}
		w.count(room.Record{Replay: replay, Room: opening.ID, Unranked: true})
		if got := w.day("today", result.ID).Share; got != "Lights Out 2030-03-05\n"+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
