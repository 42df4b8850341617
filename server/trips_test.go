//go:build unix

package server_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// distantGame is one node whose Redis is a few milliseconds away.
type distantGame struct {
	*game
	link *rig.Link
}

// oneWay is long enough for a node to send what it can before any answer arrives.
const oneWay = 2 * time.Millisecond

func newDistantGame(t *testing.T) distantGame {
	link := rig.NewLink(t, redistest.Start(t).Addr)
	g := newGame(t, server.Config{Redis: "redis://" + link.Addr, NoAddressLimits: true})
	must(t, g.nodes[1].server.Shutdown(g.ctx))
	g.nodes = g.nodes[:1]
	link.Set(rig.Fault{Delay: oneWay})
	return distantGame{g, link}
}

// trips counts the round trips in series during an act, once the work that was left from before has died down.
func (g distantGame) trips(act func()) int {
	before := -1
	for before != g.link.RoundTrips() {
		before = g.link.RoundTrips()
		time.Sleep(5 * oneWay)
	}
	act()
	return g.link.RoundTrips() - before
}

func (g distantGame) search(route string, guest protocol.Guest, want match.State) {
	g.t.Helper()
	status := decoded[match.Status](g.t, g.request(route, guest.Token, `{"pool":"classic"}`), http.StatusOK)
	equal(g.t, "the search", status.State, want)
}

func (g distantGame) startDaily(guest protocol.Guest) string {
	g.t.Helper()
	return decoded[map[string]string](g.t, g.request("POST /api/v1/daily/today/play", guest.Token, ""), http.StatusOK)["room"]
}

func (g distantGame) get(path string, guest protocol.Guest) {
	g.t.Helper()
	equal(g.t, "the status", g.request("GET /api/v1/"+path, guest.Token, "").status, http.StatusOK)
}

// A chore that is under way can add to a count, and nothing can take from it. So each act is repeated until it has
// the link to itself, and one that needs more trips than are listed here can never pass.
func TestRoundTripsToRedis(t *testing.T) {
	t.Parallel()
	const tries = 100
	const put, poll, cancel = "PUT /api/v1/match", "GET /api/v1/match", "DELETE /api/v1/match"
	g := newDistantGame(t)
	for _, act := range []struct {
		name  string
		want  int
		count func(ann, bob protocol.Guest) int
	}{
		{"joining a room that the node holds", 2, func(ann, bob protocol.Guest) int {
			id := g.room(ann, "").ID
			g.play(id, ann, "tab")
			return g.trips(func() { g.play(id, bob, "tab") })
		}},
		{"joining one that it does not hold, from the hello", 2, func(ann, _ protocol.Guest) int {
			socket := g.dial(g.startDaily(ann))
			return g.trips(func() { socket.greet(hello(ann, "tab")) })
		}},
		{"watching, from the hello", 1, func(ann, _ protocol.Guest) int {
			socket := g.dial(g.startDaily(ann))
			return g.trips(func() { socket.greet(`{"t":"hello","role":"spectator"}`) })
		}},
		{"a new room", 3, func(ann, _ protocol.Guest) int {
			return g.trips(func() { g.room(ann, "") })
		}},
		{"a new public room", 3, func(ann, _ protocol.Guest) int {
			return g.trips(func() { g.room(ann, `{"public":true}`) })
		}},
		{"the daily's page", 2, func(ann, _ protocol.Guest) int {
			return g.trips(func() { g.get("daily/today", ann) })
		}},
		{"starting the daily", 4, func(ann, _ protocol.Guest) int {
			return g.trips(func() { g.startDaily(ann) })
		}},
		{"the list of pools", 1, func(ann, _ protocol.Guest) int {
			return g.trips(func() { g.get("match/pools", ann) })
		}},
		{"a search", 4, func(ann, _ protocol.Guest) int {
			defer g.search(cancel, ann, match.Idle)
			return g.trips(func() { g.search(put, ann, match.Waiting) })
		}},
		{"asking about a search", 3, func(ann, _ protocol.Guest) int {
			g.search(put, ann, match.Waiting)
			defer g.search(cancel, ann, match.Idle)
			return g.trips(func() { g.search(poll, ann, match.Waiting) })
		}},
		{"a pairing, with its room", 7, func(ann, bob protocol.Guest) int {
			g.search(put, ann, match.Waiting)
			return g.trips(func() { g.search(put, bob, match.Matched) })
		}},
		{"hearing of a pairing", 5, func(ann, bob protocol.Guest) int {
			g.search(put, ann, match.Waiting)
			g.search(put, bob, match.Matched)
			return g.trips(func() { g.search(poll, ann, match.Matched) })
		}},
	} {
		var counts []int
		for len(counts) == 0 || len(counts) < tries && slices.Min(counts) > act.want {
			counts = append(counts, act.count(g.guest(), g.guest()))
		}
		if slices.Min(counts) != act.want {
			t.Errorf("%s took %v round trips, want %d", act.name, counts, act.want)
		}
	}
}
