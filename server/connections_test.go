//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

// roomy is a board that a few stray presses do not clear.
const roomy = `"width":12,"height":12`

func TestBadHellosAreRefusedForGood(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, ``).ID
	for text, code := range map[string]protocol.Code{
		`hello`:                                    protocol.BadHello,
		`{"t":"ping"}`:                             protocol.BadHello,
		`{"t":"hello","role":"referee"}`:           protocol.BadHello,
		hello(host, ""):                            protocol.BadHello,
		hello(host, strings.Repeat("é", 33)):       protocol.BadHello,
		hello(protocol.Guest{}, "a"):               protocol.Unauthorized,
		hello(protocol.Guest{Token: host.ID}, "a"): protocol.Unauthorized,
	} {
		p := g.dial(id)
		p.send(text)
		p.closedWith(code)
	}
	p := g.dial("aaaaaaaaaaaaaaaa")
	p.send(hello(host, "a"))
	p.closedWith(protocol.RoomNotFound)
}

func TestASocketThatNeverSaysHelloIsDropped(t *testing.T) {
	t.Parallel()
	contains(t, newGame(t, server.Config{}).dial("any").closedWith(protocol.BadHello), "10s")
}

func TestBadMessagesLeaveTheSocketOpenAndUseNoN(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	p := g.play(g.room(host, `{`+roomy+`}`).ID, host, "a")
	for _, text := range []string{
		`{`, `[]`, `{"t":"dance","n":1}`, `{"t":"press","n":1,"round":1,"x":0}`,
		`{"t":"press","n":1,"round":1,"x":"0","y":0}`,
	} {
		p.send(text)
		equal(t, text, p.next(protocol.TypeError).Code, protocol.BadMessage)
	}
	must(t, p.ws.Write(g.ctx, websocket.MessageBinary, []byte(`{"t":"ping"}`)))
	equal(t, "a binary message", p.next(protocol.TypeError).Code, protocol.BadMessage)
	p.send(`{"t":"ping","text":5}`)
	if p.next(protocol.TypePong).Now < p.welcome.Now {
		t.Error("the pong has no time")
	}
	p.must(press(0, 0) + `,"pad":"` + strings.Repeat("x", 4000) + `"`)
	equal(t, "n", p.n, 1)
}

func TestSocketsPastTheirLimitsAreClosed(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{`+roomy+`}`).ID

	p := g.play(id, host, "large")
	p.send(strings.Repeat(" ", protocol.MaxMessageBytes-12) + `{"t":"ping"}`)
	p.next(protocol.TypePong)
	p.send(strings.Repeat(" ", protocol.MaxMessageBytes-11) + `{"t":"ping"}`)
	_, err := p.tryRead()
	equal(t, "the close code", websocket.CloseStatus(err), 1009)
	contains(t, err.Error(), "4096 bytes")

	p = g.play(id, host, "fast")
	for range 10 * protocol.MessageBurst {
		_ = p.ws.Write(g.ctx, websocket.MessageText, []byte(`{"t":"ping"}`))
	}
	contains(t, p.closedWith(protocol.RateLimited), "30 messages a second")

	p = g.play(id, host, "skips")
	p.send(`{"n":2,` + press(0, 0) + `}`)
	contains(t, p.closedWith(protocol.OutOfOrder), "expected n 1")
}

func TestAResentPressIsAppliedOnce(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{`+roomy+`}`).ID
		old := g.play(id, host, "a")
		old.post(press(0, 0))
		eventually(t, "the press to be stored", func() bool { return g.view(id).Players[0].Presses == 1 })

		// The old socket is half open: its client never read the answer.
		fresh := g.play(id, host, "a")
		equal(t, "you", *fresh.welcome.You, protocol.You{Link: old.welcome.You.Link, Acked: 1})
		fresh.n = 0
		fresh.must(press(0, 0))
		old.closedWith(protocol.Replaced)
		fresh.must(press(1, 1))
		player := g.view(id).Players[0]
		equal(t, "presses and presence", fmt.Sprint(player.Presses, player.Online), "2 true")
	})
}

func TestTwoTabsAreOneSeat(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{`+roomy+`}`).ID
		first, second, spectator := g.play(id, host, "a"), g.play(id, host, "b"), g.watch(id, "")
		first.must(press(0, 0))
		equal(t, "the other tab's press", second.next(protocol.TypeDelta).Presses[0].Link, first.welcome.You.Link)
		must(t, first.ws.Close(websocket.StatusNormalClosure, ""))
		second.must(press(1, 1))
		must(t, second.ws.CloseNow())
		player := spectator.next(protocol.TypePlayer).Player
		equal(t, "the first news of the seat", fmt.Sprint(player.Seat, player.Online, player.Presses), "0 false 2")
	})
}

func TestLeavingFreesTheSeatAndClosesEveryTab(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host, other := g.guest(), g.guest()
		id := g.room(host, ``).ID
		tabs := []*peer{g.play(id, host, "a"), g.play(id, host, "b")}
		heir := g.play(id, other, "a")
		tabs[0].must(`"t":"leave"`)
		for _, tab := range tabs {
			_, status := tab.closed()
			equal(t, "the close code", status, 1000)
		}
		left := heir.next(protocol.TypeLeft)
		equal(t, "the seat that is free", *left.Seat, 0)
		equal(t, "the host", *left.Host, other.ID)
	})
}

func TestOneOfTwentyGetsTheLastSeat(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"seats":2}`).ID
		g.play(id, host, "a")
		hellos := map[*peer]string{}
		for range 20 {
			hellos[g.dial(id)] = hello(g.guest(), "a")
		}
		for p, text := range hellos {
			p.send(text)
		}
		outcomes := map[string]int{}
		for p := range hellos {
			first := p.read()
			outcomes[first.T+string(first.Code)]++
		}
		equal(t, "the outcomes", fmt.Sprint(outcomes), "map[errorroom_full:19 welcome:1]")
	})
}

func TestSocketsCheckTheirOrigin(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{Origins: []string{"https://friend.example"}, PublicURL: "https://game.example/"})
	for origin, want := range map[string]int{
		g.url(): 101, "https://friend.example": 101, "https://game.example": 101,
		"https://friend.example.evil.example": 403, "http://127.0.0.1:1": 403, "null": 403,
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		ws, response, _ := websocket.Dial(g.ctx, g.url()+"/ws/any", options) //nolint:bodyclose // the library owns the body
		equal(t, origin, response.StatusCode, want)
		if ws != nil {
			_ = ws.CloseNow()
		}
	}
}

func TestAPlayerWhoIsLostWithTheStoreGoesOffline(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t, "enable-debug-command yes")
	g := newGame(t, server.Config{Redis: redis.URL()})
	host, other := g.guest(), g.guest()
	id := g.room(host, `{`+roomy+`}`).ID
	lost := g.play(id, host, "a")
	redis.Do("SAVE")
	lost.must(press(0, 0))
	redis.Do("DEBUG", "RELOAD", "NOSAVE")
	lost.closedWith(protocol.Unavailable)

	// The next node in turn is the other one, so nobody asks the player's own for the room again.
	teammate := g.join(id, client.Options{Token: other.Token})
	g.until(teammate, func(room protocol.Room) bool { return len(room.Players) == 2 && !room.Players[0].Online })
}

func TestADailyPlayerKeepsTheirOwnResultInView(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	guest := g.guest()
	id := decoded[struct{ Room string }](t, g.request("POST /api/v1/daily/today/play", guest.Token, ""), http.StatusOK).Room
	p := g.play(id, guest, "a")
	startRace(p)
	p.must(press(0, 0))
	p.post(`"t":"resign","round":1`)
	// The replay comes in a state, which would take the place of the message that is tested.
	p.replay()
	g.play(id, decoded[protocol.Guest](t, g.request("PATCH /api/v1/players/me", guest.Token, `{"name":"Ada"}`), http.StatusOK), "b")
	seat := p.next(protocol.TypePlayer).Player
	equal(t, "the renamed seat", fmt.Sprint(seat.Name, " ", seat.Presses, seat.Hidden), "Ada 1 false")
}
