//go:build unix

package server_test

import (
	"fmt"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func TestBadRequestsNameTheirCause(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	token := g.guest().Token
	const rooms = "POST /api/v1/rooms"
	for _, c := range []struct {
		route, body string
		status      int
		code, says  string
	}{
		{rooms, `{"colour":"red"}`, 400, "bad_request", `"colour"`},
		{rooms, `{"width":"5"}`, 400, "bad_request", "width needs a whole number"},
		{rooms, `{"width":5.5}`, 400, "bad_request", "width needs a whole number"},
		{rooms, `{"width":5`, 400, "bad_request", "not JSON"},
		{rooms, `{} {}`, 400, "bad_request", "not JSON"},
		{rooms, `[]`, 400, "bad_request", "needs an object"},
		{rooms, "{\"rule\":\"\xff\"}", 400, "bad_request", "UTF-8"},
		{rooms, strings.Repeat("[", 17) + strings.Repeat("]", 17), 400, "bad_request", "16 deep"},
		{rooms, strings.Repeat(" ", 128<<10+1), 413, "too_large", "128 KiB"},
		{rooms, `{"width":0}`, 400, "bad_settings", "width must be from 1 to 256"},
		{rooms, `{"height":257}`, 400, "bad_settings", "height must be from 1 to 256"},
		{rooms, `{"mode":"race","width":33}`, 400, "bad_settings", "width must be from 1 to 32"},
		{rooms, `{"mode":"race","seats":17}`, 400, "bad_settings", "seats"},
		{rooms, `{"seats":1001}`, 400, "bad_settings", "seats"},
		{rooms, `{"mode":"duel"}`, 400, "bad_settings", "mode"},
		{rooms, `{"rule":"knight"}`, 400, "bad_settings", "rule"},
		{rooms, `{"rule":"torus","width":2}`, 400, "bad_settings", "3"},
		{rooms, `{"countdown_ms":30001}`, 400, "bad_settings", "countdown_ms"},
		{rooms, `{"time_limit_ms":999}`, 400, "bad_settings", "time_limit_ms"},
		{rooms, `{"best_of":2}`, 400, "bad_settings", "best_of"},
		{rooms, `{"par":0}`, 400, "bad_settings", "par"},
		{rooms, `{"bots":["ghost"]}`, 400, "bad_settings", "level"},
		{rooms, `{"seats":1,"bots":["easy"]}`, 400, "bad_settings", "bots"},
		{rooms, `{"board":[]}`, 400, "bad_settings", "board"},
		{rooms, `{"board":["11","1"]}`, 400, "bad_settings", "board"},
		{rooms, `{"board":["11"],"width":3}`, 400, "bad_settings", "2 by 1"},
		{rooms, `{"board":["10"]}`, 422, "unsolvable", "cross"},
		{rooms, `{"board":["00"]}`, 422, "already_solved", "off"},
		{rooms, `{"par":16}`, 422, "par_unreachable", "more than 15"},
		{"POST /api/v1/players", `{"name":"` + strings.Repeat("x", 33) + `"}`, 400, "bad_text", "32"},
		{"POST /api/v1/boards/analyze", `{"board":["12"]}`, 400, "bad_request", "board"},
		{"POST /api/v1/boards/parse", "O#\n#O", 422, "lit_ambiguous", "lit"},
		{"POST /api/v1/boards/parse", strings.Repeat("1", 1<<20+1), 413, "too_large", "1024 KiB"},
		{"POST /api/v1/boards/parse", strings.Repeat("1", 8<<20), 413, "too_large", "1024 KiB"},
		{"GET /api/v1/rooms?limit=0", "", 400, "bad_request", "limit"},
		{"GET /api/v1/rooms/aaaaaaaaaaaaaaaa", "", 404, "room_not_found", "no such room"},
		{"GET /api/v1/rooms/%00%7B", "", 404, "room_not_found", "no such room"},
		{"GET /api/v1/qr?path=//elsewhere.example", "", 400, "bad_request", "path"},
		{"GET /api/v1/nothing", "", 404, "not_found", "route"},
		{"DELETE /api/v1/rooms", "", 405, "method_not_allowed", "GET, POST"},
		{"GET /ws/aaaaaaaaaaaaaaaa", "", 400, "bad_request", "WebSocket"},
	} {
		got := g.request(c.route, token, c.body)
		if failure := got.failure(); got.status != c.status ||
			string(failure.Code) != c.code || !strings.Contains(failure.Message, c.says) {
			t.Errorf("%s %.60s: %d %s, want %d %s that says %q", c.route, c.body, got.status, got.body, c.status, c.code, c.says)
		}
	}
	handshake := g.request("GET /ws/aaaaaaaaaaaaaaaa", "", "", "Upgrade",
		"websocket", "Connection", "Upgrade", "Sec-WebSocket-Version", "8")
	equal(t, "a bad handshake's code", handshake.failure().Code, protocol.BadRequest)
	contains(t, handshake.failure().Message, "version")
}

func TestRoomsFollowTheirSettings(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	describe := func(r protocol.Room) string {
		return fmt.Sprintln(r.Mode, r.Rule, r.Width, r.Height, r.Seats, r.Phase, r.Round, len(r.Board), r.Host == host.ID)
	}
	for settings, want := range map[string]string{
		``:                                       "coop cross 5 5 16 playing 1 5 true\n",
		`{"mode":"race"}`:                        "race cross 5 5 2 lobby 1 0 true\n",
		`{"board":["10"],"edit":true}`:           "coop cross 2 1 16 editing 1 1 true\n",
		`{"rule":"torus","width":7}`:             "coop torus 7 5 16 playing 1 5 true\n",
		`{"width":256,"height":256}`:             "coop cross 256 256 16 playing 1 256 true\n",
		`{"mode":"race","bots":["easy","hard"]}`: "race cross 5 5 3 lobby 1 0 true\n",
	} {
		equal(t, settings, describe(g.view(g.room(host, settings).ID)), want)
	}
	hardest := g.room(host, `{"par":15}`)
	analysis := g.request("POST /api/v1/boards/analyze", "", fmt.Sprintf(`{"board":["%s"]}`, strings.Join(hardest.Board, `","`)))
	contains(t, analysis.body, `"par":15,"par_exact":true`)
}

func TestTheLobbyListsPublicRoomsOnly(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		g.play(g.room(host, ``).ID, host, "a")
		var public []string
		for range 3 {
			public = append(public, g.room(host, `{"public":true}`).ID)
		}
		first := g.lobby("?limit=2")
		var listed []string
		for _, listing := range append(first.Rooms, g.lobby("?cursor="+first.Next).Rooms...) {
			listed = append(listed, listing.ID)
		}
		equal(t, "the lobby", fmt.Sprint(slices.Sorted(slices.Values(listed))), fmt.Sprint(slices.Sorted(slices.Values(public))))

		player := g.play(listed[2], host, "a")
		g.watch(listed[2], "")
		eventually(t, "the room in play to come first", func() bool {
			top := g.lobby("").Rooms[0]
			return top.ID == listed[2] && top.Online == 1 && top.Spectators == 1 && top.HostName == host.Name
		})
		player.must(`"t":"configure","settings":{"public":false}`)
		eventually(t, "the room to leave the lobby", func() bool { return len(g.lobby("").Rooms) == 2 })
	})
}

func TestAWatchLinkGivesNoWayToASeat(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		room := g.room(host, `{"board":["110","100"]}`)
		spectator, player := g.watch(room.Watch, ""), g.play(room.ID, host, "a")
		equal(t, "the spectator's id for the room", spectator.welcome.Room.ID, room.Watch)
		player.must(press(0, 0))
		replay := spectator.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" }).Room.Replay

		seen := append(spectator.heard, g.log.String()) //nolint:gocritic // heard is not used again
		for _, path := range []string{
			"/api/v1/rooms/" + room.Watch, "/w/" + room.Watch, "/api/v1/replays/" + replay, "/api/v1/players/" + host.ID,
		} {
			seen = append(seen, g.request("GET "+path, "", "").body)
		}
		for _, text := range seen {
			if strings.Contains(text, room.ID) || strings.Contains(text, host.Token) {
				t.Errorf("the room's id or a token is in %s", text)
			}
		}
		intruder := g.dial(room.Watch)
		intruder.send(hello(host, "b"))
		intruder.closedWith(protocol.Unauthorized)
	})
}

func TestTheEditorTakesAWholeBoard(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"edit":true}`).ID
		editor := g.play(id, host, "a")
		equal(t, "a dark start", editor.do(`"t":"start"`), protocol.AlreadySolved)
		drawn := decoded[protocol.Room](t, g.request("PUT /api/v1/rooms/"+id+"/board", host.Token, `{"board":["10"]}`), http.StatusOK)
		equal(t, "the board", fmt.Sprint(drawn.Board), "[10]")
		contains(t, g.request("POST /api/v1/boards/analyze", "", `{"board":["10"]}`).body, `"repair":[[1,0]]`)
		equal(t, "an unsolvable start", editor.do(`"t":"start"`), protocol.Unsolvable)

		// The start is solved on the board that the press before it makes, though both are in flight together.
		editor.post(press(1, 0))
		editor.must(`"t":"start"`)
		started := g.view(id)
		equal(t, "the round", fmt.Sprintln(started.Phase, started.Board, started.Par, started.Players[0].Presses), "playing [11] 1 0\n")
	})
}

func TestInvitationsUseAnAddressThatOthersCanOpen(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{LocalURL: "http://192.168.1.5:8080"})
	contains(t, g.request("GET /api/v1/info", "", "").body, `"share_url":"http://192.168.1.5:8080"`)
	equal(t, "the QR code", g.qrCode("/api/v1/qr?path=/r/abc"), "http://192.168.1.5:8080/r/abc")
}

// qrCode gives what a picture's code says.
func (g *game) qrCode(path string) string {
	g.t.Helper()
	picture, err := png.Decode(strings.NewReader(g.request("GET "+path, "", "").body))
	must(g.t, err)
	text, err := qr.Decode(picture)
	must(g.t, err)
	return text
}
