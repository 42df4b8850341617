package match_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A world has a clock that the test moves, and rooms that stay as the test leaves them.
type world struct {
	*testing.T
	*match.Service
	records *records.Service
	clock   atomic.Int64

	mu     sync.Mutex
	rooms  map[string]*protocol.Room
	broken bool
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	table, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	w := &world{T: t, rooms: map[string]*protocol.Room{}}
	w.clock.Store(time.Now().UnixMilli())
	w.records = records.New(table, w.clock.Load, limits.Default, slog.New(slog.DiscardHandler))
	w.Service = &match.Service{Table: table, Now: w.clock.Load, Rooms: w, NewRoomID: rand.Text, Rating: w.records.Profiles.Rating}
	return w
}

func (w *world) Create(ctx context.Context, opening room.Opening) (protocol.Room, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.broken:
		return protocol.Room{}, errors.New("the node died")
	case w.rooms[opening.ID] != nil:
		return protocol.Room{}, store.ErrExists
	case opening.ID == "":
		opening.ID = rand.Text()
	}
	c := opening.Config
	puzzle, err := board.Generate(ctx, board.Rule(c.Rule), c.Width, c.Height, c.TargetPar, uint64(len(w.rooms)))
	opening.Format, opening.Puzzle = room.Format, &room.Puzzle{Board: puzzle.Board, Par: puzzle.Par}
	var opened room.Room
	if err := errors.Join(err, opened.Apply(w.Now(), room.Encode(&opening), nil)); err != nil {
		return protocol.Room{}, err
	}
	view := opened.View(room.Spectator)
	view.ID, w.rooms[opening.ID] = opening.ID, &view
	return view, nil
}

func (w *world) View(_ context.Context, id string) (protocol.Room, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.rooms[id] == nil {
		return protocol.Room{}, store.ErrNotFound
	}
	return *w.rooms[id], nil
}

func (w *world) pass(d time.Duration) { w.clock.Add(d.Milliseconds()) }

func (w *world) ok(status match.Status, err error) match.Status {
	w.Helper()
	if err != nil {
		w.Error(err)
	}
	return status
}

func (w *world) join(player, pool string) match.Status {
	return w.ok(w.Join(w.Context(), room.Guest{ID: player, Name: player}, pool))
}

func (w *world) poll(player string) match.Status   { return w.ok(w.Poll(w.Context(), player)) }
func (w *world) cancel(player string) match.Status { return w.ok(w.Cancel(w.Context(), player)) }

func (w *world) is(what string, got match.Status, want match.State) match.Status {
	w.Helper()
	if got.State != want {
		w.Fatalf("%s: %+v, want %s", what, got, want)
	}
	return got
}

func (w *world) together(a, b string) string {
	w.Helper()
	first, second := w.is(a, w.poll(a), match.Matched), w.poll(b)
	if first != second || w.rooms[first.Room] == nil {
		w.Fatalf("%s has %+v, and %s has %+v", a, first, b, second)
	}
	return first.Room
}

// rate gives the winner 1662 and the loser 1338.
func (w *world) rate(winner, loser string) {
	record := room.Record{
		Replay: protocol.Replay{
			Origin: protocol.Origin{Pool: "classic", Rated: true}, Players: []protocol.Result{{ID: winner}, {ID: loser}},
		},
		Series: &room.SeriesResult{ID: winner + loser, Players: []string{winner, loser}, Winner: winner},
	}
	rig.Must(w, errors.Join(w.records.Save(w.Context(), record), w.records.ProcessOutbox(w.Context())))
}

func (w *world) queued() (total int) {
	queues, err := w.Queues(w.Context())
	rig.Must(w, err)
	for _, queue := range queues {
		total += queue.Waiting
	}
	return total
}

func TestEachPoolMakesARatedBestOfThreeWithHiddenBoards(t *testing.T) {
	w := newWorld(t)
	pools := []string{"small", "classic", "large", "rect"}
	for _, pool := range pools {
		w.is("alone in "+pool, w.join("a"+pool, pool), match.Waiting)
	}
	for _, pool := range pools {
		w.join("b"+pool, pool)
		r := w.rooms[w.together("a"+pool, "b"+pool)]
		if !r.Rated || r.Pool != pool || r.BestOf != 3 || !r.HideBoards || r.Hints || len(r.Players) != 2 {
			t.Errorf("%s opened %+v", pool, r)
		}
	}
	if _, err := w.Join(t.Context(), room.Guest{ID: "c"}, "huge"); err == nil || w.queued() != 0 {
		t.Errorf("an unknown pool gave %v, and %d are queued", err, w.queued())
	}
}

func TestTheNearestRatingIsTakenAndTheWindowWidens(t *testing.T) {
	w := newWorld(t)
	w.rate("strong", "weak")
	w.rate("peer", "other")
	for _, player := range []string{"strong", "new", "weak"} {
		w.is(player, w.join(player, "classic"), match.Waiting)
	}
	w.pass(1200 * time.Millisecond)
	w.is("162 apart, in a window of 160", w.poll("new"), match.Waiting)
	w.join("peer", "classic")
	w.together("peer", "strong")
	w.pass(100 * time.Millisecond)
	w.together("new", "weak")
}

func TestALongQueueIsSearchedAroundOnesOwnRating(t *testing.T) {
	w := newWorld(t)
	w.rate("strong", "weak")
	w.rate("peer", "other")
	w.join("strong", "classic")
	var change store.Change
	for i := range 100 {
		change.Add = append(change.Add, store.Member{Index: "queue:classic", Name: fmt.Sprint(i), Score: int64(i)})
	}
	rig.Must(t, w.Table.Commit(t.Context(), change))
	w.is("a new ticket", w.join("peer", "classic"), match.Matched)
	w.together("peer", "strong")

	w.join("weak", "classic")
	w.is("162 apart", w.join("new", "classic"), match.Waiting)
	w.pass(2 * time.Second)
	w.together("new", "weak")
}

func TestALoneSearcherIsOfferedABot(t *testing.T) {
	w := newWorld(t)
	if status := w.join("ann", "small"); status.Bot != "" {
		t.Errorf("offered at once: %+v", status)
	}
	w.pass(2 * time.Second)
	if status := w.join("ann", "small"); status.Bot != protocol.BotEasy || status.WaitedMS != 2000 {
		t.Errorf("after two seconds: %+v", status)
	}
	r := w.rooms[w.ok(w.PlayBot(t.Context(), room.Guest{ID: "ann"}, "small", "")).Room]
	if r.Rated || r.Players[1].Bot != protocol.BotEasy {
		t.Errorf("opened %+v", r)
	}
	w.is("the search is over", w.join("bob", "small"), match.Waiting)
	w.join("cat", "small")
	if status := w.ok(w.PlayBot(t.Context(), room.Guest{ID: "bob"}, "small", protocol.BotHard)); status.Room != w.together("bob", "cat") {
		t.Errorf("a matched player was sent to a bot: %+v", status)
	}
}

func TestASearchCancelledRepeatedOrMadeFromTwoTabsGivesAtMostOneMatch(t *testing.T) {
	w := newWorld(t)
	var tabs sync.WaitGroup
	for _, pool := range []string{"classic", "classic", "small", "classic"} {
		tabs.Go(func() { w.join("ann", pool) })
	}
	tabs.Wait()
	w.is("against oneself", w.poll("ann"), match.Waiting)
	w.is("cancelled", w.cancel("ann"), match.Idle)
	if w.queued() != 0 {
		t.Errorf("%d are still queued", w.queued())
	}
	w.is("against a cancelled search", w.join("bob", "classic"), match.Waiting)
	w.join("ann", "classic")
	id := w.together("ann", "bob")
	w.join("cat", "small")
	if again, late := w.join("ann", "small"), w.cancel("ann"); again.Room != id || late.Room != id {
		t.Errorf("during the match, searching gave %+v and cancelling %+v", again, late)
	}
	w.rooms[id].Series.Over = true
	w.is("after the match", w.poll("bob"), match.Idle)
	w.join("ann", "small")
	w.together("ann", "cat")
}

func TestANoShowPutsTheOtherBackInTheQueue(t *testing.T) {
	w := newWorld(t)
	w.join("ann", "classic")
	w.join("absent", "classic")
	w.rooms[w.together("ann", "absent")].Abandoned = true
	w.pass(8 * time.Second)
	if status := w.is("abandoned", w.poll("ann"), match.Waiting); status.WaitedMS != 8000 {
		t.Errorf("the wait began again: %+v", status)
	}
	w.is("the same two again", w.join("absent", "classic"), match.Waiting)
	w.cancel("absent")
	w.join("bob", "classic")
	w.together("ann", "bob")
}

func TestAPairingOutlivesTheNodeThatMadeIt(t *testing.T) {
	w := newWorld(t)
	w.join("ann", "classic")
	w.broken = true
	if _, err := w.Join(t.Context(), room.Guest{ID: "bob"}, "classic"); err == nil {
		t.Fatal("the room was opened")
	}
	w.broken = false
	w.together("ann", "bob")
}

func TestASilentSearcherIsNotMatchedAndLeavesNothingBehind(t *testing.T) {
	w := newWorld(t)
	w.join("ann", "classic")
	w.join("gone", "rect")
	w.pass(6 * time.Second)
	w.is("against silence", w.join("bob", "classic"), match.Waiting)
	rig.Must(t, w.Sweep(t.Context()))
	if w.queued() != 1 {
		t.Errorf("%d are queued, want 1", w.queued())
	}
	w.together("ann", "bob")
}

func TestTheQueueIsBounded(t *testing.T) {
	w := newWorld(t)
	var change store.Change
	for i := range 10_000 {
		change.Add = append(change.Add, store.Member{Index: "queue:small", Name: fmt.Sprint(i), Score: 1500})
	}
	rig.Must(t, w.Table.Commit(t.Context(), change))
	_, err := w.Join(t.Context(), room.Guest{ID: "ann"}, "small")
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.Busy {
		t.Errorf("a full queue gave %v", err)
	}
	rig.Must(t, w.Sweep(t.Context()))
	w.is("after the sweep", w.join("ann", "small"), match.Waiting)
}
