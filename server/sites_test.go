//go:build unix

package server_test

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/lightsout/lightsout/server"
)

func TestOriginsOpenTheAPI(t *testing.T) {
	t.Parallel()
	const friend, allowed = "https://friend.example", "Access-Control-Allow-Origin"
	open, closed := newGame(t, server.Config{Origins: []string{friend + ":443"}}), newGame(t, server.Config{})
	preflight := func(g *game, path, origin string) answer {
		return g.request("OPTIONS "+path, "", "", "Origin", origin, "Access-Control-Request-Method", "PATCH")
	}
	asked := preflight(open, "/api/v1/players/me", friend)
	equal(t, "the preflight", asked.status, http.StatusNoContent)
	equal(t, "its origin", asked.header.Get(allowed), friend)
	contains(t, asked.header.Get("Access-Control-Allow-Methods"), "PATCH")
	contains(t, asked.header.Get("Access-Control-Allow-Headers"), "Authorization")
	refused := open.request("GET /api/v1/players/me", "", "", "Origin", friend)
	equal(t, "a refusal's origin", refused.header.Get(allowed), friend)

	for what, got := range map[string]answer{
		"another site":         preflight(open, "/api/v1/players/me", "https://stranger.example"),
		"another site's read":  open.request("GET /api/v1/info", "", "", "Origin", "https://stranger.example"),
		"the operator's route": preflight(open, "/api/v1/admin/backup", friend),
		"a page":               open.request("GET /", "", "", "Origin", friend),
		"the default":          preflight(closed, "/api/v1/players/me", friend),
	} {
		equal(t, what, got.header.Get(allowed), "")
	}
	contains(t, open.request("GET /api/v1/info", "", "").header.Get("Vary"), "Origin")
}

func TestRetryAfterIsTheWait(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	longest := 0
	// A try comes free every 5 s, so the refusal that follows one has most of that still to wait.
	eventually(t, "a refusal names most of the wait", func() bool {
		if got := g.request("POST /api/v1/players/transfer", "", `{"code":"A"}`); got.status == http.StatusTooManyRequests {
			longest, _ = strconv.Atoi(got.header.Get("Retry-After"))
		}
		return longest >= 4
	})
	equal(t, "the wait is at most 5 s", longest <= 5, true)
}

// lateHeaders behaves as Gin's writer does: it holds the status back until WriteHeaderNow, and Hijack does not send it.
type lateHeaders struct {
	http.ResponseWriter
	status int
}

func (w *lateHeaders) WriteHeader(status int) { w.status = status }
func (w *lateHeaders) WriteHeaderNow()        { w.ResponseWriter.WriteHeader(w.status) }
func (w *lateHeaders) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return http.NewResponseController(w.ResponseWriter).Hijack()
}

func TestSocketsOpenUnderAWriterThatHoldsItsStatusBack(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id, inner := g.room(host, `{}`).ID, g.nodes[0].server
	router := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inner.ServeHTTP(&lateHeaders{ResponseWriter: w}, r)
	}))
	defer router.Close()
	g.nodes[0].addr = router.Listener.Addr().String()
	equal(t, "the room", g.play(id, host, "tab").welcome.Room.ID, id)
}
