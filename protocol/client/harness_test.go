package client_test

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A table is a real server with one room on it.
type table struct {
	client.Server
	t    *testing.T
	ctx  context.Context
	host protocol.Guest
	room string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code protocol.Code) {
	t.Helper()
	if got, ok := errors.AsType[*protocol.Error](err); !ok || got.Code != code {
		t.Fatalf("got %v, want %s", err, code)
	}
}

func newTable(t *testing.T, settings protocol.Settings) *table {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	game, err := server.New(ctx, server.Config{Data: t.TempDir(), NoAddressLimits: true, Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	listener := httptest.NewServer(game)
	t.Cleanup(func() {
		cancel()
		must(t, game.Shutdown(context.Background()))
		listener.Close()
	})
	tb := &table{Server: client.Server{URLs: []string{listener.URL}, HTTP: listener.Client()}, t: t, ctx: ctx}
	tb.host = tb.guest()
	room, err := tb.CreateRoom(ctx, tb.host.Token, settings)
	must(t, err)
	tb.room = room.ID
	return tb
}

func (tb *table) guest() protocol.Guest {
	guest, err := tb.NewGuest(tb.ctx, "")
	must(tb.t, err)
	return guest
}

func (tb *table) join(options client.Options) *client.Client {
	c, _ := tb.joinOverLine(options)
	return c
}

func (tb *table) joinOverLine(options client.Options) (*client.Client, *line) {
	tb.t.Helper()
	l := &line{}
	c, err := client.Server{URLs: tb.URLs, HTTP: &http.Client{Transport: &http.Transport{DialContext: l.dial}}}.Join(tb.ctx, tb.room,
		options)
	must(tb.t, err)
	tb.t.Cleanup(c.Close)
	return c, l
}

// await returns the server's room once it satisfies the condition.
func (tb *table) await(condition func(protocol.Room) bool) protocol.Room {
	tb.t.Helper()
	for {
		room, err := tb.Room(tb.ctx, tb.room)
		must(tb.t, err)
		if condition(room) {
			return room
		}
	}
}

// wantMirrored checks that each client comes to hold the server's boards and players.
func (tb *table) wantMirrored(clients ...*client.Client) protocol.Room {
	tb.t.Helper()
	truth := tb.await(func(protocol.Room) bool { return true })
	for i, c := range clients {
		room, err := c.Wait(tb.ctx, func(r protocol.Room) bool { return r.V >= truth.V })
		must(tb.t, err)
		if room.V == truth.V && !reflect.DeepEqual(room.Players, truth.Players) || !reflect.DeepEqual(room.Board, truth.Board) {
			tb.t.Fatalf("client %d holds\n%+v\nbut the server\n%+v", i, room, truth)
		}
	}
	return truth
}

// A line is one client's network, which a test can break.
type line struct {
	down atomic.Bool // refuses new connections

	mu   sync.Mutex
	conn *lossyConn
}

type lossyConn struct {
	net.Conn
	dropping atomic.Bool
}

func (c *lossyConn) Read(p []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(p); err != nil || !c.dropping.Load() {
			return n, err
		}
	}
}

func (l *line) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if l.down.Load() {
		return nil, errors.New("the line is down")
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn = &lossyConn{Conn: conn}
	return l.conn, nil
}

func (l *line) current() *lossyConn {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conn
}

// dropIncoming drops all that the current connection receives.
func (l *line) dropIncoming() { l.current().dropping.Store(true) }

func (l *line) cut() { _ = l.current().Close() }
