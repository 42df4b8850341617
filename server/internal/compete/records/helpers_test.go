package records_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

const day = 24 * time.Hour

var (
	classic = compete.Leaderboard{Ranking: compete.ByRating, Name: "classic"}
	fastest = compete.Leaderboard{Ranking: compete.ByFastest, Name: "classic"}
)

// A world is one store, a clock that the test moves, and a node's records.
type world struct {
	testing.TB
	*records.Service
	table  *inventory
	clock  atomic.Int64
	serial int
	limits limits.Limits
}

func newWorld(t testing.TB, table store.Table) *world {
	w := &world{TB: t, limits: limits.Default()}
	w.table = &inventory{Table: table, values: map[string]store.Put{}, members: map[[2]string]bool{}}
	w.clock.Store(time.Date(2030, 3, 4, 12, 0, 0, 0, time.UTC).UnixMilli())
	w.Service = w.node(w.table)
	return w
}

func (w *world) node(table store.Table) *records.Service {
	return records.New(table, w.clock.Load, func() limits.Limits { return w.limits }, slog.New(slog.DiscardHandler))
}

func (w *world) limit(change func(*limits.Limits)) { change(&w.limits) }

func (w *world) kept(record room.Record) bool {
	_, err := w.Replays.Replay(w.Context(), record.Replay.ID)
	return err == nil
}

func (w *world) pass(d time.Duration) { w.clock.Add(d.Milliseconds()) }

func (w *world) today() string { return compete.Date(w.clock.Load()) }

func openEmbedded(t testing.TB) store.Table {
	table := must(embedded.Open(t.TempDir(), store.Options{}))
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func openRedis(t testing.TB) store.Table {
	config := redisstore.Config{URL: redistest.Start(t).URL()}
	table := must(redisstore.Open(t.Context(), config, store.Options{Node: store.Node{ID: 1}}))
	t.Cleanup(func() { _ = table.Close() })
	return table
}

var backends = map[string]func(testing.TB) store.Table{"embedded": openEmbedded, "redis": openRedis}

func onBothStores(t *testing.T, test func(*world)) {
	t.Parallel()
	for name, open := range backends {
		t.Run(name, func(t *testing.T) { test(newWorld(t, open(t))) })
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func (w *world) same(what string, got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func (w *world) refused(what string, err error, want protocol.Code) {
	w.Helper()
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != want {
		w.Errorf("%s: got %v, want %s", what, err, want)
	}
}

// race is a round that the first player clears in two presses, after the second has made a wrong one.
func (w *world) race(timeMS int64, players ...string) room.Record {
	w.serial++
	w.pass(time.Millisecond)
	replay := protocol.Replay{
		ID: fmt.Sprint("replay", w.serial), Mode: protocol.Race, Rule: "rect", Width: 3, Height: 1, Board: []string{"011"},
		Par: 2, ParExact: true, StartedAt: w.clock.Load(), DurationMS: timeMS, Winner: new(0),
		Presses: [][4]int{{100, 0, 2, 0}, {int(timeMS), 0, 0, 0}},
	}
	for seat, id := range players {
		replay.Players = append(replay.Players, protocol.Result{Seat: seat, ID: id, Name: "Name of " + id, Place: seat + 1})
	}
	if len(players) > 1 {
		replay.Presses = append([][4]int{{50, 1, 1, 0}}, replay.Presses...)
	}
	first := &replay.Players[0]
	first.Status, first.Presses, first.TimeMS = protocol.Cleared, 2, timeMS
	return room.Record{Replay: replay}
}

// match is the round that ends a rated series.
func (w *world) match(timeMS int64, winner, loser string) room.Record {
	record := w.race(timeMS, winner, loser)
	record.Replay.Origin = protocol.Origin{Kind: protocol.KindMatch, Pool: "classic", Rated: true}
	record.Series = &room.SeriesResult{ID: fmt.Sprint("series", w.serial), Players: []string{winner, loser}, Winner: winner}
	return record
}

func (w *world) daily(timeMS int64, player string) room.Record {
	record := w.race(timeMS, player)
	record.Replay.Origin = protocol.Origin{Kind: protocol.KindDaily, Daily: w.today()}
	ok(txn.Run(w.Context(), w.table, func(t *txn.Txn) error {
		attempt, _, err := w.Attempts.Begin(t, record.Replay.Origin, player)
		record.Room = attempt.Room
		return err
	}))
	return record
}

func (w *world) count(all ...room.Record) {
	for _, record := range all {
		ok(w.Save(w.Context(), record))
		ok(w.ProcessOutbox(w.Context()))
	}
}

func (w *world) page(player string) profiles.Page { return must(w.Profiles.Page(w.Context(), player)) }

func (w *world) order(leaderboard compete.Leaderboard) (ids []string) {
	for _, row := range must(w.Leaderboards.Page(w.Context(), leaderboard, 0, 100, "")).Rows {
		ids = append(ids, row.ID)
	}
	return ids
}

// An inventory notes what a table holds, which the table itself cannot list.
type inventory struct {
	store.Table
	mu      sync.Mutex
	values  map[string]store.Put
	members map[[2]string]bool
	// calls counts the reads of keys and the commits.
	calls atomic.Int64
}

func (l *inventory) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	l.calls.Add(1)
	return l.Table.Get(ctx, keys...)
}

func (l *inventory) Commit(ctx context.Context, change store.Change) error {
	l.calls.Add(1)
	if err := l.Table.Commit(ctx, change); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, put := range change.Put {
		l.values[put.Key] = put
	}
	for _, key := range change.Delete {
		delete(l.values, key)
	}
	for _, member := range change.Add {
		l.members[[2]string{member.Index, member.Name}] = true
	}
	for _, member := range change.Remove {
		delete(l.members, [2]string{member.Index, member.Name})
	}
	return nil
}

// A failing table loses some commits, and the answers to some others.
type failing struct {
	store.Table
	mu   sync.Mutex
	dice *rand.Rand
}

var errCutOff = errors.New("the connection was cut")

func (f *failing) Commit(ctx context.Context, change store.Change) error {
	f.mu.Lock()
	roll := f.dice.IntN(5)
	f.mu.Unlock()
	if roll == 0 {
		return errCutOff
	}
	if err := f.Table.Commit(ctx, change); err != nil || roll > 1 {
		return err
	}
	return errCutOff
}
