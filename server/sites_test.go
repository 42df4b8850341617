//go:build unix

package server_test

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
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
	g := newGame(t, server.Config{PublicURL: "https://example.com/games"})
	host := g.guest()
	id, inner := g.room(host, `{}`).ID, g.nodes[0].server
	router := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inner.ServeHTTP(&lateHeaders{ResponseWriter: w}, r)
	}))
	defer router.Close()
	g.nodes[0].addr = router.Listener.Addr().String()
	equal(t, "the room", g.play(id, host, "tab").welcome.Room.ID, id)
}

func TestUnderAPathHoweverItIsMounted(t *testing.T) {
	t.Parallel()
	const base, public = "/games/lights", "https://example.com/games/lights"
	g := newGame(t, server.Config{PublicURL: public + "/"})
	host, inner := g.guest(), g.nodes[0].server
	room := g.room(host, `{}`)
	for name, mounted := range map[string]http.Handler{
		"whole": inner, "stripped": http.StripPrefix(base, inner), "stripped with its slash": http.StripPrefix(base+"/", inner),
	} {
		router := httptest.NewServer(mounted)
		defer router.Close()
		g.nodes[0].addr = router.Listener.Addr().String() + base
		page := g.request("GET /w/"+room.Watch, "", "").body
		contains(t, page, `og:url" content="`+public+"/w/"+room.Watch+`"`)
		contains(t, page, `og:image:width" content="1200"`)
		for _, text := range []string{page, g.request("GET /", "", "").body, g.request("GET /no/such/page", "", "").body} {
			contains(t, text, "data-assets")
			addresses := regexp.MustCompile(`(?:href=|src=|og:image" content=)"(?:https://example.com)?([^"]+)"`)
			for _, address := range addresses.FindAllStringSubmatch(text, -1) {
				path, under := strings.CutPrefix(address[1], base)
				equal(t, name+": "+address[1]+" is served", under && g.request("GET "+path, "", "").status == http.StatusOK, true)
			}
		}
		redirects := map[string]string{"/DAILY.": base + "/daily", "/r/../daily?a=b": base + "/daily?a=b", "/assets": base + "/assets/"}
		if name != "stripped with its slash" {
			redirects["?a=b"] = base + "/?a=b"
		}
		for from, to := range redirects {
			request, err := http.NewRequestWithContext(g.ctx, http.MethodGet, g.url()+from, nil)
			must(t, err)
			response, err := router.Client().Transport.RoundTrip(request)
			must(t, err)
			must(t, response.Body.Close())
			equal(t, name+": the redirect of "+from, response.Header.Get("Location"), to)
		}
		contains(t, g.request("GET /api/v1/info", "", "").body, `"share_url":"`+public+`"`)
		equal(t, name+": the QR code", g.qrCode("/api/v1/qr?path=/r/abc"), public+"/r/abc")
		equal(t, name+": the socket", g.play(room.ID, host, "tab").welcome.Room.ID, room.ID)
	}
	equal(t, "a warning of the path", strings.Contains(g.log.String(), "must not strip"), false)
	contains(t, newGame(t, server.Config{PublicURL: "https://example.com/daily"}).log.String(), "must not strip")
}

func TestOnlySomePagesMayBeFramed(t *testing.T) {
	t.Parallel()
	open := newGame(t, server.Config{EmbedOrigins: []string{"https://Blog.example:443", "https://*.school.example"}})
	anyone := newGame(t, server.Config{EmbedOrigins: []string{"*"}})
	both := newGame(t, server.Config{EmbedOrigins: []string{"*", "https://blog.example"}})
	closed := newGame(t, server.Config{})
	ancestors := func(g *game, path string) string {
		_, sites, _ := strings.Cut(g.request("GET "+path, "", "").header.Get("Content-Security-Policy"), "frame-ancestors ")
		return sites
	}
	const named = "https://blog.example https://*.school.example"
	for _, path := range []string{"/b/cross-3x3-XQA", "/levels/1", "/replay/any", "/w/any"} {
		equal(t, path, ancestors(open, path), named)
		equal(t, path+" for any site", ancestors(anyone, path), "*")
		equal(t, path+" by default", ancestors(closed, path), "'none'")
	}
	for _, path := range []string{"/r/any", "/daily", "/daily/2030-01-01"} {
		equal(t, path, ancestors(open, path), named)
		equal(t, path+" for any site", ancestors(anyone, path), "'none'")
		equal(t, path+" for any site and a named one", ancestors(both, path), "https://blog.example")
		equal(t, path+" by default", ancestors(closed, path), "'none'")
	}
	for _, path := range []string{"/", "/me", "/operator", "/match", "/ghost/any", "/levels", "/offline", "/w/any/more"} {
		equal(t, path, ancestors(open, path), "'none'")
	}
}
