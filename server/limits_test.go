//go:build unix

package server_test

import (
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func TestAClassOfFortyBehindOneAddressPlaysFreely(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	together := g.room(g.guest(), `{`+roomy+`,"seats":40}`).ID
	for range 40 {
		pupil := g.guest()
		for range 3 {
			own := g.room(pupil, `{`+roomy+`}`).ID
			equal(t, "the page", g.request("GET /r/"+own, "", "").status, http.StatusOK)
			g.play(own, pupil, "a").must(`"t":"hint","round":1`)
		}
		g.play(together, pupil, "a").must(press(0, 0))
	}
	equal(t, "the refusals", g.metric("lightsout_limit_refusals_total"), 0)
}

// refusedUpgrade gives the status and body of a socket's refusal.
func (g *game) refusedUpgrade(id string) string {
	g.t.Helper()
	_, response, err := websocket.Dial(g.ctx, g.url()+"/ws/"+id, nil) //nolint:bodyclose // the library owns the body
	if err == nil {
		g.t.Fatal("the socket was let in")
	}
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

func TestEachLimitNamesItself(t *testing.T) {
	t.Parallel()
	t.Run("sockets an address", func(t *testing.T) {
		g := newGame(t, server.Config{SocketsPerAddress: 2})
		id := g.room(g.guest(), ``).ID
		g.watch(id, "")
		second := g.watch(id, "")
		contains(t, g.refusedUpgrade(id),
			`429 {"error":{"code":"rate_limited","message":"one address may have 2 sockets open (--sockets-per-address)"`)
		must(t, second.ws.CloseNow())
		eventually(t, "the socket to be uncounted", func() bool { return g.metric("lightsout_socket_closes_total") == 1 })
		g.watch(id, "")
	})
	t.Run("sockets a node", func(t *testing.T) {
		g := newGame(t, server.Config{MaxSockets: 2})
		id := g.room(g.guest(), ``).ID
		g.watch(id, "")
		silent := g.dial(id)
		eventually(t, "the silent socket to be counted", func() bool { return g.metric(`lightsout_sockets{role="pending"}`) == 1 })
		g.watch(id, "")
		last, _ := silent.closed()
		contains(t, last.Message, "--max-sockets")
		contains(t, g.refusedUpgrade(id),
			`503 {"error":{"code":"unavailable","message":"this server has its limit of 2 sockets (--max-sockets`)
	})
	t.Run("rooms", func(t *testing.T) {
		g := newGame(t, server.Config{MaxRooms: 1, MaxStoredRooms: 2})
		host := g.guest()
		g.watch(g.room(host, ``).ID, "")
		p := g.dial(g.room(host, ``).ID)
		p.send(hello(host, "a"))
		contains(t, p.closedWith(protocol.Unavailable), "--max-rooms")
		contains(t, g.request("POST /api/v1/rooms", host.Token, "").failure().Message, "--max-stored-rooms")
	})
	t.Run("joins a player", func(t *testing.T) {
		g := newGame(t, server.Config{NoAddressLimits: true})
		host := g.guest()
		id := g.room(host, ``).ID
		for joins := 0; ; joins++ {
			p := g.dial(id)
			p.send(hello(host, "a"))
			if first := p.read(); first.T == protocol.TypeError && joins >= 100 {
				contains(t, first.Message, "joins by one player")
				return
			}
			must(t, p.ws.CloseNow())
		}
	})
}

func TestForwardedAddressesCountOnlyFromProxies(t *testing.T) {
	t.Parallel()
	// guestsBeforeRefusal stops at 600, which is past one address's burst.
	guestsBeforeRefusal := func(g *game, forwarded func(int) string) int {
		for i := range 600 {
			if got := g.request("POST /api/v1/players", "", "", "X-Forwarded-For", forwarded(i)); got.status != http.StatusCreated {
				contains(t, got.body, "new guests a second")
				return i
			}
		}
		return 600
	}
	everyOneNew := func(i int) string { return fmt.Sprintf("203.0.%d.%d", i/256, i%256) }
	behindProxy := server.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	if made := guestsBeforeRefusal(newGame(t, server.Config{}), everyOneNew); made < 500 || made == 600 {
		t.Errorf("with no proxy, a forged header allowed %d guests", made)
	}
	equal(t, "guests from many addresses", guestsBeforeRefusal(newGame(t, behindProxy), everyOneNew), 600)
	equal(t, "guests without limits", guestsBeforeRefusal(newGame(t, server.Config{NoAddressLimits: true}), everyOneNew), 600)
}

func TestADrainSpreadsItsClosesAndIsNotReady(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{Drain: 2 * time.Second})
	host := g.guest()
	id := g.room(host, ``).ID
	peers := []*peer{g.play(id, host, "a"), g.watch(id, "")}
	equal(t, "readiness", g.request("GET /readyz", "", "").status, http.StatusOK)
	stopped := make(chan error)
	go func() { stopped <- g.nodes[0].server.Shutdown(g.ctx) }()
	eventually(t, "the node to stop being ready", func() bool {
		return g.request("GET /readyz", "", "").status == http.StatusServiceUnavailable
	})
	equal(t, "health", g.request("GET /healthz", "", "").status, http.StatusOK)
	contains(t, g.refusedUpgrade(id), "draining")
	for _, p := range peers {
		p.closedWith(protocol.Draining)
	}
	must(t, <-stopped)
}

func TestMetricsCountWhatHappened(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		p := g.play(g.room(host, `{`+roomy+`}`).ID, host, "a")
		p.must(press(0, 0))
		p.must(press(1, 0))
		p.do(press(12, 0))
		for series, want := range map[string]float64{
			`lightsout_commands_total{outcome="applied"}`: 2, `lightsout_commands_total{outcome="out_of_bounds"}`: 1,
			`lightsout_press_confirmation_seconds_count`: 2, `lightsout_sockets{role="player"}`: 1, `lightsout_rooms`: 1,
		} {
			eventually(t, fmt.Sprint(series, " to be ", want), func() bool { return g.metric(series) == want })
		}
		problems, err := promlint.New(g.nodes[0].metrics()).Lint()
		must(t, err)
		equal(t, "the linter's findings", fmt.Sprint(problems), "[]")
	})
}
