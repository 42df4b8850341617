//go:build unix

package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

// stream is a bare stream of events, which does only what a test tells it to.
type stream struct {
	g      *game
	lines  *bufio.Scanner
	handle string
	close  func() error
}

func (g *game) stream(id string) *stream {
	g.t.Helper()
	request, err := http.NewRequestWithContext(g.ctx, http.MethodGet, g.url()+"/api/v1/rooms/"+id+"/stream", nil)
	must(g.t, err)
	request.Header.Set("Accept", "text/event-stream")
	response, err := oneShot.Do(request)
	must(g.t, err)
	g.t.Cleanup(func() { _ = response.Body.Close() })
	s := &stream{g: g, lines: bufio.NewScanner(response.Body), close: response.Body.Close}
	s.handle = s.after("event: handle")
	return s
}

// after gives the data of the next event that has the text.
func (s *stream) after(text string) string {
	s.g.t.Helper()
	for found := false; s.lines.Scan(); {
		found = found || strings.Contains(s.lines.Text(), text)
		if data, isData := strings.CutPrefix(s.lines.Text(), "data: "); isData && found {
			return data
		}
	}
	s.g.t.Fatalf("the stream ended before %s: %v", text, s.lines.Err())
	return ""
}

func (s *stream) post(n int, messages ...string) answer {
	body := fmt.Sprintf(`{"handle":%q,"n":%d,"messages":[%s]}`, s.handle, n, strings.Join(messages, ","))
	return s.g.request("POST /api/v1/stream", "", body)
}

func (s *stream) closedWith(code protocol.Code) {
	s.g.t.Helper()
	var closing protocol.Closing
	must(s.g.t, json.Unmarshal([]byte(s.after("event: close")), &closing))
	equal(s.g.t, "the close code", closing.Code, code.CloseCode())
}

func numbered(n int, fields string) string { return fmt.Sprintf(`{"n":%d,%s}`, n, fields) }

func TestAStreamTakesEachPostOnceThroughAnyNode(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{`+roomy+`}`).ID
		s := g.stream(id)
		// Requests go to the nodes in turn, so each post reaches both.
		for n, messages := range [][]string{
			{hello(host, "a")}, {numbered(1, press(0, 0)), numbered(2, press(1, 1))}, {`{"t":"ping"}`, numbered(3, press(2, 2))},
		} {
			for range 2 {
				equal(t, "a post's status", s.post(n+1, messages...).status, http.StatusNoContent)
			}
		}
		s.post(4, numbered(4, `"t":"chat","text":"two\nlines"`))
		s.after(`"t":"chat"`)
		equal(t, "the presses", g.view(id).Players[0].Presses, 3)
		equal(t, "the streams", g.metric("lightsout_streams"), 1)

		equal(t, "a post that overtakes", s.post(6).failure().Code, protocol.OutOfOrder)
		s.closedWith(protocol.OutOfOrder)
		eventually(t, "the handle to end", func() bool { return s.post(1).status+s.post(1).status == 2*http.StatusNotFound })
		eventually(t, "the player to be offline", func() bool { return !g.view(id).Players[0].Online })
	})
}

func TestAStreamHasASocketsLimits(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{SocketsPerAddress: 2})
	host := g.guest()
	id := g.room(host, "").ID
	open := func(headers ...string) answer {
		return g.request("GET /api/v1/rooms/"+id+"/stream", "", "", append(headers, "Accept", "text/event-stream")...)
	}
	equal(t, "another site's page", open("Origin", "https://other.example").status, http.StatusForbidden)

	flooder, forger := g.stream(id), g.stream(id)
	equal(t, "one too many", open().status, http.StatusTooManyRequests)
	forger.post(1, hello(protocol.Guest{Token: "made up"}, "a"))
	forger.closedWith(protocol.Unauthorized)

	node, _, _ := strings.Cut(flooder.handle, ".")
	equal(t, "a guessed handle", (&stream{g: g, handle: node + ".AAAA"}).post(1).status, http.StatusNotFound)
	equal(t, "a large post", flooder.post(1, strings.Repeat("1", protocol.MaxPostBytes)).failure().Code, protocol.TooLarge)
	flooder.post(1, hello(host, "a"))
	flood := strings.Fields(strings.Repeat(`{"t":"ping"} `, 1000))
	flooder.post(2, flood...)
	flooder.closedWith(protocol.RateLimited)
}

func TestRacersOnBothTransportsPlayThroughARestart(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		guests := []protocol.Guest{g.guest(), g.guest()}
		id := g.room(guests[0], `{"mode":"race","countdown_ms":0,"board":["101","111","111"]}`).ID
		var racers []*client.Client
		for i, guest := range guests {
			racers = append(racers, g.join(id, client.Options{Token: guest.Token, Stream: i == 0}))
			must(t, racers[i].Do(g.ctx, protocol.Command{T: protocol.TypeReady}))
		}
		for _, racer := range racers {
			g.until(racer, func(room protocol.Room) bool { return room.Phase == protocol.Playing })
			must(t, racer.Press(g.ctx, 0, 0))
		}
		g.stop()
		g.start()
		must(t, racers[0].Press(g.ctx, 2, 0))
		must(t, racers[0].Press(g.ctx, 1, 2))
		for _, racer := range racers {
			room := g.until(racer, func(room protocol.Room) bool { return room.Phase == protocol.Finished })
			equal(t, "the winner and the presses", fmt.Sprint(*room.Winner, room.Players[0].Presses, room.Players[1].Presses), "0 3 1")
		}
		equal(t, "the streams", g.metric("lightsout_streams"), 1)
	})
}
