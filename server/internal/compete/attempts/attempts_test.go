package attempts_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A world has a clock that stands still, and rooms that stay as the test leaves them.
type world struct {
	*testing.T
	*records.Service
	now   time.Time
	table store.Table
	// challenge is the id of the one that is played, or empty for the daily board.
	challenge string

	mu     sync.Mutex
	rooms  map[string]room.Opening
	viewed []string
}

func inBothContests(t *testing.T, test func(*world)) {
	t.Parallel()
	t.Run("daily", func(t *testing.T) { test(newWorld(t)) })
	t.Run("challenge", func(t *testing.T) {
		w := newWorld(t)
		id, err := w.Challenges.Send(t.Context(), room.Guest{ID: "maker"}, challenge.Terms{}, []protocol.PlaylistItem{{}})
		rig.Must(t, err)
		w.challenge = id
		test(w)
	})
}

func newWorld(t *testing.T) *world {
	table, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	w := &world{T: t, table: table, now: time.Date(2030, 3, 4, 12, 0, 0, 0, time.UTC), rooms: map[string]room.Opening{}}
	w.startNode()
	return w
}

func (w *world) startNode() {
	w.Service = records.New(w.table, w.now.UnixMilli, limits.Default, slog.New(slog.DiscardHandler))
	w.Connect(w, puzzles.NewPool(1))
}

func (w *world) Create(_ context.Context, opening room.Opening) (protocol.Room, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, taken := w.rooms[opening.ID]; taken {
		return protocol.Room{}, store.ErrExists
	}
	w.rooms[opening.ID] = opening
	return protocol.Room{}, opening.Check()
}

func (w *world) View(_ context.Context, id string) (protocol.Room, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.viewed = append(w.viewed, id)
	if _, open := w.rooms[id]; !open {
		return protocol.Room{}, store.ErrNotFound
	}
	return protocol.Room{}, nil
}

func (*world) Seat(context.Context, string, string) (*play.Seat, error) {
	return nil, store.ErrNotFound
}

// play gives the room that a player gets, or one without an id if they get none that exists.
func (w *world) play(player string) room.Opening {
	guest := room.Guest{ID: player, Name: player}
	var id string
	var err error
	if w.challenge == "" {
		id, err = w.Daily.Play(w.Context(), "today", guest)
	} else {
		id, err = w.Challenges.Play(w.Context(), w.challenge, guest, func() error { return nil })
	}
	if refusal, refused := errors.AsType[*protocol.Error](err); !refused || refusal.Reason != "challenge_played" {
		rig.Must(w, err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.rooms[id]
}

func (w *world) start(opening room.Opening) {
	rig.Must(w, w.Attempts.Start(w.Context(), opening.Origin, opening.Guests[0].ID, play.WatchID(opening.ID)))
}

// recordOf is that of a clear after some ms, or of a forfeit if those are zero.
func (w *world) recordOf(opening room.Opening, ms int64) room.Record {
	result := protocol.Result{ID: opening.Guests[0].ID, Status: protocol.Forfeited}
	if ms > 0 {
		result.Status, result.TimeMS, result.Presses = protocol.Cleared, ms, 9
	}
	return room.Record{Room: opening.ID, Replay: protocol.Replay{
		ID: "of" + opening.ID, Mode: protocol.Race, Rule: opening.Config.Rule, Board: opening.Puzzle.Board.Rows(),
		StartedAt: w.now.UnixMilli(), Origin: opening.Origin, Players: []protocol.Result{result},
	}}
}

// finish counts a record, and lets its room expire.
func (w *world) finish(record room.Record) {
	rig.Must(w, errors.Join(w.Save(w.Context(), record), w.ProcessOutbox(w.Context())))
	delete(w.rooms, record.Room)
}

// result words what counts as a player's one attempt.
func (w *world) result(player string) string {
	word := func(cleared bool, ms int64) string { return fmt.Sprintf("cleared: %t, in %d ms", cleared, ms) }
	result := "none"
	rig.Must(w, w.ProcessOutbox(w.Context()))
	if w.challenge == "" {
		day, err := w.Daily.Day(w.Context(), "today", player)
		rig.Must(w, err)
		if day.Attempt != nil && day.Attempt.Round != nil {
			result = word(day.Attempt.Round.Cleared, day.Attempt.Round.TimeMS)
		}
		return result
	}
	rig.Must(w, w.Challenges.View(w.Context(), w.challenge, player, func(view challenge.View) error {
		if row := view.You.Row; row != nil {
			result = word(row.Rounds[0].Cleared, row.Rounds[0].TimeMS)
		}
		return nil
	}))
	return result
}

// wantUnranked checks that a player's clear is no best time and on no leaderboard, and that a daily one keeps the streak.
func (w *world) wantUnranked(player string) {
	w.Helper()
	for _, ranking := range []compete.Ranking{compete.DailyByTime, compete.DailyByPresses} {
		page, err := w.Leaderboards.Page(w.Context(), compete.Leaderboard{Ranking: ranking, Name: "2030-03-04"}, 0, 1, "")
		rig.Must(w, err)
		w.same("the rows of "+string(ranking), page.Total, 0)
	}
	page, err := w.Profiles.Page(w.Context(), player)
	rig.Must(w, err)
	w.same("the round and the best times", []any{page.Recent[0].Unranked, len(page.Bests)}, []any{compete.Void, 0})
	w.same("a streak", page.Streak.Days == 1, w.challenge == "")
}

func (w *world) same(what string, got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

const forfeited = "cleared: false, in 0 ms"

func TestRequestsAtOnceBeginOneAttempt(t *testing.T) {
	inBothContests(t, func(w *world) {
		var requests sync.WaitGroup
		for range 8 {
			requests.Go(func() { w.play("ann") })
		}
		requests.Wait()
		w.same("the rooms", len(w.rooms), 1)
	})
}

func TestARunThatAnOutageTouchedSpendsTheAttemptAndIsUnranked(t *testing.T) {
	inBothContests(t, func(w *world) {
		cleared, lost := w.recordOf(w.play("ann"), 5000), w.recordOf(w.play("bo"), 0)
		cleared.Unranked, lost.Unranked = true, true
		w.finish(cleared)
		w.finish(lost)
		w.same("the results", []string{w.result("ann"), w.result("bo")}, []string{"cleared: true, in 5000 ms", forfeited})
		w.same("further rooms", []string{w.play("ann").ID, w.play("bo").ID}, []string{"", ""})
		w.wantUnranked("ann")
	})
}

func TestAnAttemptThatWasCutShortIsGivenBack(t *testing.T) {
	inBothContests(t, func(w *world) {
		first := w.play("ann")
		w.start(first)
		cut := w.recordOf(first, 0)
		cut.Unranked, cut.CutShort = true, true
		w.finish(cut)
		w.same("the result", w.result("ann"), "none")
		second := w.play("ann")
		w.same("a new room with the same board", []any{second.ID != first.ID, second.Puzzle}, []any{true, first.Puzzle})

		w.start(first)
		w.finish(cut)
		delete(w.rooms, second.ID)
		w.same("the room after late news of the first", w.play("ann").ID, second.ID)
		w.finish(w.recordOf(second, 5000))
		w.same("the second result", w.result("ann"), "cleared: true, in 5000 ms")
		if w.challenge == "" {
			w.wantUnranked("ann")
		}
	})
}

func TestWalkingAwaySpendsTheAttempt(t *testing.T) {
	for fate, befall := range map[string]func(*world, room.Opening){
		"the room stores the forfeit and expires": func(w *world, opening room.Opening) { w.finish(w.recordOf(opening, 0)) },
		"the room is lost without a record":       func(w *world, opening room.Opening) { delete(w.rooms, opening.ID) },
	} {
		t.Run(fate, func(t *testing.T) {
			inBothContests(t, func(w *world) {
				opening := w.play("ann")
				w.start(opening)
				w.same("the room while it is there", w.play("ann").ID, opening.ID)
				befall(w, opening)
				for range 2 {
					w.startNode()
					w.same("another room", w.play("ann").ID, "")
					w.same("the result", w.result("ann"), forfeited)
				}
			})
		})
	}
}

func TestARoomThatExpiresBeforeItsCountdownCostsNothing(t *testing.T) {
	inBothContests(t, func(w *world) {
		id := w.play("ann").ID
		delete(w.rooms, id)
		w.same("the room and the result", []string{w.play("ann").ID, w.result("ann")}, []string{id, "none"})
	})
}

func TestANodeOpensTheRoomsOfAttemptsUnderWayAsItStarts(t *testing.T) {
	inBothContests(t, func(w *world) {
		w.play("waits")
		underWay, done := w.play("plays"), w.play("done")
		w.start(underWay)
		w.start(done)
		w.finish(w.recordOf(done, 5000))
		w.viewed = nil
		ctx, stop := context.WithCancel(w.Context())
		var node sync.WaitGroup
		node.Go(func() { w.Attempts.Recover(ctx, func(context.Context) ([]store.Node, error) { return nil, nil }) })
		rig.Eventually(w.T, "a room is opened", func() bool {
			w.mu.Lock()
			defer w.mu.Unlock()
			return len(w.viewed) > 0
		})
		stop()
		node.Wait()
		w.same("the rooms", w.viewed, []string{underWay.ID})
	})
}

func TestAnAttemptGoesWithItsPlayer(t *testing.T) {
	inBothContests(t, func(w *world) {
		opening := w.play("ann")
		w.start(opening)
		rig.Must(w, w.Erase(w.Context(), "ann"))
		w.start(opening)
		w.finish(w.recordOf(opening, 5000))
		kept, err := w.Attempts.Read(w.Context(), opening.Origin, "ann")
		rig.Must(w, err)
		w.same("the attempt", kept, []*attempts.Attempt{nil})
		for _, index := range []string{"attempts:started", "records:unplayed"} {
			listed, err := w.table.Count(w.Context(), index, store.MinScore, store.MaxScore)
			rig.Must(w, err)
			w.same(index, listed, 0)
		}
	})
}
