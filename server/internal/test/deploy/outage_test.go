//go:build slow && unix

package deploy

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// get asks as a page does, with its own address as the referrer.
func (p proxy) get(t *testing.T, path string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, p.url+path, nil)
	rig.Must(t, err)
	request.Header.Set("Referer", p.url+path)
	response, err := p.transport.RoundTrip(request)
	rig.Must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	rig.Must(t, err)
	return response.StatusCode, string(data)
}

func TestProxiesPassOnWhyNoNodeCanServe(t *testing.T) {
	t.Parallel()
	for name, start := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := redistest.Start(t)
			nodes := startNodes(t, redis, "--max-rooms=1")
			front, ctx := start(t, nodes), t.Context()
			guest, err := front.game().NewGuest(ctx, "")
			rig.Must(t, err)
			var room protocol.Room
			for _, node := range nodes {
				direct := client.Server{URLs: []string{node.URL()}}
				room, err = direct.CreateRoom(ctx, guest.Token, protocol.Settings{})
				rig.Must(t, err)
				player, err := direct.Join(ctx, room.ID, client.Options{Token: guest.Token})
				rig.Must(t, err)
				t.Cleanup(player.Close)
			}
			const other = "/api/v1/rooms/aaaaaaaaaaaaaaaa"
			saysWhy := func(why string) {
				t.Helper()
				// That is more failures than make a proxy give a node up.
				for range 8 {
					if status, body := front.get(t, other); status != http.StatusServiceUnavailable || !strings.Contains(body, why) {
						t.Fatalf("the API gives %d %q, want 503 with %q", status, body, why)
					}
					if status, body := front.get(t, "/r/"+room.ID); status != http.StatusOK || !strings.Contains(body, "data-assets") {
						t.Fatalf("a page gives %d %q", status, body)
					}
				}
			}
			saysWhy("server_full")

			redis.Kill()
			for _, node := range nodes {
				node.Await("it is not ready", func() bool { return !node.Ready() })
			}
			if name == "Caddy" {
				rig.Eventually(t, "Caddy knows", func() bool { return strings.Count(front.logs(), "status code out of tolerances") >= 4 })
			}
			saysWhy(`"unavailable"`)

			for _, node := range nodes {
				node.Kill()
			}
			if status, _ := front.get(t, "/r/"+room.ID); status < http.StatusInternalServerError {
				t.Errorf("with no node, a page gives %d", status)
			}
			rig.Eventually(t, "the failure is logged", func() bool {
				return strings.Contains(front.logs(), " 502 ") || strings.Contains(front.logs(), "http.log.error")
			})
			if strings.Contains(front.logs(), room.ID) {
				t.Errorf("the log holds a room's id:\n%s", front.logs())
			}
		})
	}
}
