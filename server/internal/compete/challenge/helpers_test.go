//go:build unix

package challenge_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

const day = 24 * time.Hour

var (
	twoEnds = protocol.PlaylistItem{Board: []string{"1100011"}}
	errLost = errors.New("the store's answer was lost")
)

// A world is two nodes' services on one store, with a clock that the test moves. Its rooms are the real state
// machine without a log or sockets, which the server's own tests add.
type world struct {
	*testing.T
	*challenge.Service
	other *challenge.Service
	// nodes hold the two services.
	nodes  [2]*records.Service
	table  *inventory
	clock  atomic.Int64
	limits limits.Limits
	rooms  sync.Map
}

func onBothStores(t *testing.T, test func(*world)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(newWorld(t, must(embedded.Open(t.TempDir(), store.Options{}))))
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		config := redisstore.Config{URL: redistest.Start(t).URL()}
		test(newWorld(t, must(redisstore.Open(t.Context(), config, store.Options{Node: store.Node{ID: 1}}))))
	})
}

func newWorld(t *testing.T, opened store.Store) *world {
	t.Cleanup(func() { _ = opened.Close() })
	w := &world{T: t, limits: limits.Default(), table: &inventory{Table: opened, held: map[string]string{}}}
	w.clock.Store(time.Now().UnixMilli())
	now, current := func() int64 { return w.clock.Add(1) }, func() limits.Limits { return w.limits }
	for i := range w.nodes {
		w.nodes[i] = records.New(w.table, now, current, slog.New(slog.DiscardHandler))
		w.nodes[i].Connect(rooms{w}, puzzles.NewPool(1))
	}
	w.Service, w.other = w.nodes[0].Challenges, w.nodes[1].Challenges
	return w
}

type rooms struct{ *world }

func (r rooms) Create(_ context.Context, opening room.Opening) (protocol.Room, error) {
	opening.Format, opening.Secret = room.Format, opening.ID
	opened := new(room.Room)
	if err := opened.Apply(r.Now(), room.Encode(&opening), nil); err != nil {
		return protocol.Room{}, err
	}
	_, exists := r.rooms.LoadOrStore(opening.ID, opened)
	if exists {
		return protocol.Room{}, store.ErrExists
	}
	return opened.View(room.Spectator), nil
}

func (r rooms) View(_ context.Context, id string) (protocol.Room, error) {
	if opened, exists := r.rooms.Load(id); exists {
		return opened.(*room.Room).View(room.Spectator), nil
	}
	return protocol.Room{}, store.ErrNotFound
}

func (rooms) Seat(context.Context, string, string) (*play.Seat, error) { return nil, store.ErrNotFound }

func guest(id string) room.Guest { return room.Guest{ID: id, Name: "Name of " + id} }

func admitted() error { return nil }

func (w *world) send(maker string, boards int) string {
	return must(w.Send(w.Context(), guest(maker), challenge.Terms{}, slices.Repeat([]protocol.PlaylistItem{twoEnds}, boards)))
}

func (w *world) begin(id, player string) string {
	return must(w.Play(w.Context(), id, guest(player), admitted))
}

// race gives the record of an attempt that clears after some ms. With none, its player resigns after a press.
func (w *world) race(roomID, player string, ms int64) room.Record {
	loaded, _ := w.rooms.Load(roomID)
	r, at, n := loaded.(*room.Room), w.Now(), uint64(0)
	apply := func(entry room.Entry) { ok(r.Apply(at, room.Encode(entry), nil)) }
	command := func(c protocol.Command) {
		n++
		c.N = n
		apply(&room.Command{Socket: 1, Command: c})
	}
	apply(&room.Join{Socket: 1, Node: 1, Player: player, Name: guest(player).Name, Client: "a"})
	command(protocol.Command{T: protocol.TypeReady})
	pass := func(ms int64) {
		for until := at + ms; at < until; {
			at = min(until, at+1000)
			apply(&room.Tick{})
		}
	}
	pass(int64(r.Config().CountdownMS) + ms)
	if ms == 0 {
		command(protocol.Command{T: protocol.TypePress, Round: 1, X: 0})
		command(protocol.Command{T: protocol.TypeResign, Round: 1})
	} else {
		command(protocol.Command{T: protocol.TypePress, Round: 1, X: 0})
		command(protocol.Command{T: protocol.TypePress, Round: 1, X: 6})
	}
	return r.Needs().Records[0]
}

func (w *world) save(record room.Record) { ok(w.nodes[0].Save(w.Context(), record)) }

func (w *world) clear(id, player string, ms int64) { w.save(w.race(w.begin(id, player), player, ms)) }

func (w *world) view(id, viewer string) (view challenge.View) {
	ok(w.View(w.Context(), id, viewer, func(v challenge.View) error {
		view = v
		return nil
	}))
	return view
}

func (w *world) listed(player string) []challenge.Game {
	return must(w.Games(w.Context(), player)).Challenges
}

func (w *world) same(what string, got, want any) {
	w.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func reason(_ any, err error) string {
	if refusal, refused := errors.AsType[*protocol.Error](err); refused {
		return refusal.Reason
	}
	return fmt.Sprint(err)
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

// An inventory notes what a table holds, counts the work of reading it, and can lose the answers to commits.
type inventory struct {
	store.Table
	// reads counts calls, and the keys and members that they give.
	reads atomic.Int64
	// Every loseEvery-th commit is made and then reported as failed.
	loseEvery, commits atomic.Int64

	mu   sync.Mutex
	held map[string]string
}

func (l *inventory) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	l.reads.Add(int64(1 + len(keys)))
	return l.Table.Get(ctx, keys...)
}

func (l *inventory) Range(ctx context.Context, query store.Query) ([]store.Member, error) {
	members, err := l.Table.Range(ctx, query)
	l.reads.Add(int64(1 + len(members)))
	return members, err
}

func (l *inventory) Count(ctx context.Context, index string, lowest, highest int64) (int, error) {
	l.reads.Add(1)
	return l.Table.Count(ctx, index, lowest, highest)
}

func (l *inventory) Commit(ctx context.Context, change store.Change) error {
	if err := l.Table.Commit(ctx, change); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, put := range change.Put {
		l.held[put.Key] = string(put.Value)
	}
	for _, key := range change.Delete {
		delete(l.held, key)
	}
	for _, member := range change.Add {
		l.held[member.Index+" "+member.Name] = ""
	}
	for _, member := range change.Remove {
		delete(l.held, member.Index+" "+member.Name)
	}
	count := l.commits.Add(1)
	if every := l.loseEvery.Load(); every > 0 && count%every == 0 {
		return errLost
	}
	return nil
}

// mentions lists the keys and members that hold a text, or whose values do.
func (l *inventory) mentions(text string) (names []string) {
	for name, value := range l.held {
		if strings.Contains(name+value, text) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
