//go:build unix

package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	patience      = time.Minute
	operatorToken = "the operator's secret token"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"),
		goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

var must, eventually = rig.Must, rig.Eventually

// game is one or more real servers on loopback. Each request and socket goes to the next of them in turn.
type game struct {
	t      *testing.T
	ctx    context.Context
	config server.Config
	nodes  []*node
	turn   atomic.Int32
	log    lockedBuffer
}

type node struct {
	addr   string
	server *server.Server
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// newGame starts one node on the embedded store, or two if the config names a Redis.
func newGame(t *testing.T, config server.Config) *game {
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	t.Cleanup(cancel)
	g := &game{t: t, ctx: ctx, config: config, nodes: []*node{{addr: rig.FreeAddr(t)}}}
	g.config.Data = t.TempDir()
	g.config.OperatorToken = operatorToken
	g.config.Logger = slog.New(slog.NewTextHandler(&g.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	if config.Redis != "" {
		g.nodes = append(g.nodes, &node{addr: rig.FreeAddr(t)})
	}
	g.start()
	t.Cleanup(func() {
		g.stop()
		if log := g.log.String(); strings.Contains(log, "level=ERROR") || t.Failed() {
			t.Errorf("the servers' log:\n%s", log)
		}
	})
	return g
}

func onBothStores(t *testing.T, config server.Config, test func(*testing.T, *game)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(t, newGame(t, config))
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		shared := config
		shared.Redis = redistest.Start(t).URL()
		test(t, newGame(t, shared))
	})
}

func (g *game) start() {
	for _, n := range g.nodes {
		listener, err := net.Listen("tcp", n.addr)
		must(g.t, err)
		started, err := server.New(g.ctx, g.config)
		must(g.t, err)
		n.server = started
		go func() { _ = started.Serve(listener) }()
	}
}

func (g *game) stop() {
	for _, n := range g.nodes {
		must(g.t, n.server.Shutdown(context.Background()))
	}
}

func (g *game) url() string { return "http://" + g.nodes[int(g.turn.Add(1))%len(g.nodes)].addr }

type answer struct {
	status int
	body   string
	header http.Header
}

func (a answer) failure() protocol.Error {
	var body struct{ Error protocol.Error }
	_ = json.Unmarshal([]byte(a.body), &body)
	return body.Error
}

// request takes a method and a path, and further headers as name and value.
func (g *game) request(route, token, body string, headers ...string) answer {
	g.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(g.ctx, method, g.url()+path, strings.NewReader(body))
	must(g.t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := oneShot.Do(request)
	must(g.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(g.t, err)
	return answer{response.StatusCode, string(text), response.Header}
}

var oneShot = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func decoded[T any](t *testing.T, a answer, status int) (value T) {
	t.Helper()
	if a.status != status {
		t.Fatalf("status %d, want %d: %s", a.status, status, a.body)
	}
	must(t, json.Unmarshal([]byte(a.body), &value))
	return value
}

func (g *game) guest() protocol.Guest {
	g.t.Helper()
	return decoded[protocol.Guest](g.t, g.request("POST /api/v1/players", "", ""), http.StatusCreated)
}

// room gives a race no lag credit unless it asks for some, since each measured ping changes the room at a time of its own.
func (g *game) room(host protocol.Guest, settings string) protocol.Room {
	g.t.Helper()
	if !strings.Contains(settings, "lag_credit_ms") {
		settings = strings.Replace(settings, `"mode":"race"`, `"mode":"race","lag_credit_ms":0`, 1)
	}
	return decoded[protocol.Room](g.t, g.request("POST /api/v1/rooms", host.Token, settings), http.StatusCreated)
}

func (g *game) view(id string) protocol.Room {
	g.t.Helper()
	return decoded[protocol.Room](g.t, g.request("GET /api/v1/rooms/"+id, "", ""), http.StatusOK)
}

func (g *game) lobby(query string) protocol.Listings {
	g.t.Helper()
	return decoded[protocol.Listings](g.t, g.request("GET /api/v1/rooms"+query, "", ""), http.StatusOK)
}

// join connects the Go client.
func (g *game) join(id string, options client.Options) *client.Client {
	g.t.Helper()
	c, err := client.Server{URLs: []string{g.url()}}.Join(g.ctx, id, options)
	must(g.t, err)
	g.t.Cleanup(c.Close)
	return c
}

func (g *game) until(c *client.Client, condition func(protocol.Room) bool) protocol.Room {
	g.t.Helper()
	room, err := c.Wait(g.ctx, condition)
	if err != nil {
		g.t.Fatalf("%v, with the room at %+v", err, room)
	}
	return room
}

func (n *node) metrics() *bytes.Buffer {
	recorder := httptest.NewRecorder()
	n.server.MetricsHandler().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return recorder.Body
}

// metric adds up, over the nodes, the series that begin with the text.
func (g *game) metric(series string) (sum float64) {
	for _, n := range g.nodes {
		for line := range strings.Lines(n.metrics().String()) {
			var value float64
			if _, err := fmt.Sscan(line[strings.LastIndexByte(line, ' ')+1:], &value); err == nil && strings.HasPrefix(line, series) {
				sum += value
			}
		}
	}
	return sum
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q does not say %q", text, part)
	}
}
