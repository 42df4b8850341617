//go:build unix

package replica

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A replica's ordinary work is tested through a whole server, in package server. These are the faults and the
// orders of events that no client can bring about.

var must = rig.Must

type testNode struct {
	*Node
	t     *testing.T
	saved chan room.Record
	steps atomic.Int32
	// offset is how far the embedded store's clock is from the machine's.
	offset atomic.Int64
}

func newNode(t *testing.T, redisURL string) *testNode {
	n := &testNode{t: t, saved: make(chan room.Record, 16)}
	options := store.Options{Node: store.Node{ID: 1}}
	options.Clock = func() time.Time { return time.Now().Add(time.Duration(n.offset.Load())) }
	var kept store.Store
	var err error
	if redisURL == "" {
		kept, err = embedded.Open(t.TempDir(), options)
	} else {
		kept, err = redisstore.Open(t.Context(), redisstore.Config{URL: redisURL, Prefix: "test"}, options)
	}
	must(t, err)
	n.Node = &Node{
		ID: 1, Store: kept, Pool: puzzles.NewPool(1), Metrics: metrics.New(""),
		Logger: slog.New(slog.DiscardHandler), Workers: play.NewWorkers(),
		Save: func(_ context.Context, record room.Record) error {
			n.saved <- record
			return nil
		},
		ClockStepped: func(time.Duration) { n.steps.Add(1) }, Ended: func(*Replica, bool) {},
	}
	t.Cleanup(func() {
		n.Workers.Stop()
		must(t, kept.Close())
	})
	return n
}

func onBothStores(t *testing.T, test func(*testing.T, *testNode)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(t, newNode(t, "")) })
	t.Run("redis", func(t *testing.T) { test(t, newNode(t, redistest.Start(t).URL())) })
}

// create stores a room of ada's, whose board a press of (0, 0) clears.
func (n *testNode) create(format int, settings protocol.Settings) (key string) {
	config, err := room.Resolve(settings)
	must(n.t, err)
	start := board.New(config.Width, config.Height)
	start.Press(board.Cross, 0, 0)
	key = play.WatchID(play.NewRoomID())
	opening := &room.Opening{Format: format, Host: "ada", Config: config, Edit: settings.Edit, Puzzle: &room.Puzzle{Board: start, Par: 1}}
	must(n.t, n.Store.Create(n.t.Context(), key, room.Encode(opening)))
	return key
}

func (n *testNode) open(key string) *Replica {
	r := New(n.Node, key, nil)
	r.Open(n.t.Context())
	n.t.Cleanup(func() { letGo(r) })
	return r
}

func letGo(r *Replica) {
	r.Unfollow()
	r.Stop()
}

func (n *testNode) room(settings protocol.Settings) *Replica {
	return n.open(n.create(room.Format, settings))
}

// payer is an address with no limit.
type payer struct{ jobs atomic.Int32 }

func (*payer) AllowSolving() *protocol.Error { return nil }
func (p *payer) SpentSolving(time.Duration)  { p.jobs.Add(1) }

type player struct {
	*Member
	rig.Socket
	t *testing.T
	n uint64
}

func (n *testNode) join(r *Replica, id string) *player {
	p := &player{Socket: rig.NewSockets(n.t, 1)[0], t: n.t}
	var err error
	visitor := Visitor{Role: protocol.RolePlayer, Player: identity.Player{ID: id}, Client: play.NewRoomID(), Payer: new(payer)}
	p.Member, err = r.Join(n.t.Context(), p.Conn, "id", visitor, func() {})
	must(n.t, err)
	return p
}

func (p *player) send(command protocol.Command) {
	p.n++
	command.N, command.Round = p.n, max(1, command.Round)
	must(p.t, p.Command(&command))
}

func (p *player) press(x, y int) { p.send(protocol.Command{T: protocol.TypePress, X: x, Y: y}) }

func (p *player) phase(phase protocol.Phase) protocol.Room {
	p.t.Helper()
	return *p.Until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Phase == phase }).Room
}

// race has ada and bob get ready, and returns at the start of the countdown.
func (n *testNode) race(r *Replica) (ada, bob *player) {
	ada, bob = n.join(r, "ada"), n.join(r, "bob")
	ada.send(protocol.Command{T: protocol.TypeReady})
	bob.send(protocol.Command{T: protocol.TypeReady})
	ada.phase(protocol.Countdown)
	return ada, bob
}

func (n *testNode) nextRecord() room.Record {
	n.t.Helper()
	select {
	case record := <-n.saved:
		return record
	case <-time.After(time.Minute):
		n.t.Fatal("no round was stored")
		return room.Record{}
	}
}
