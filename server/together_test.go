//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

func TestTeammatesSeeAndHearEachOther(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, ``).ID
		first, second := g.play(id, host, "a"), g.play(id, g.guest(), "a")
		v := g.view(id).V
		second.send(`{"t":"cursor","x":1.5,"y":2.25}`)
		equal(t, "the cursor", fmt.Sprint(first.next(protocol.TypeCursors).Cursors), "[[1 1.5 2.25]]")
		second.send(`{"t":"mark","x":3,"y":4}`)
		equal(t, "the mark", *first.next(protocol.TypeMark).Mark, protocol.Mark{Seat: 1, X: 3, Y: 4})
		equal(t, "the version after signals", g.view(id).V, v)

		equal(t, "an empty line", second.do(`"t":"chat","text":" "`), protocol.BadText)
		second.must(`"t":"chat","text":"<b>שלום</b>\u202e\u001b[2J"`)
		for _, p := range []*peer{first, g.watch(id, "")} {
			equal(t, "the line", p.next(protocol.TypeChat).Lines[0].Text, "<b>שלום</b> [2J")
		}
		equal(t, "the spectators", *first.next(protocol.TypeSpectators).Count, 1)
	})
}

func TestLatecomersToACitySeeTheRoundsCallsForHelp(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host, late := g.guest(), g.guest()
		id := g.room(host, `{"width":20,"height":20,"district":5}`).ID
		play := func(guest protocol.Guest, tab string) *peer { return g.dial(id).greet(hello(guest, tab)) }
		watch := func() *peer { return g.dial(id).greet(`{"t":"hello","role":"spectator"}`) }
		caller := play(host, "a")
		call := func(x, y int) protocol.Mark {
			caller.send(fmt.Sprintf(`{"t":"mark","x":%d,"y":%d}`, x, y))
			return *caller.next(protocol.TypeMark).Mark
		}
		// The second call replaces the first, which is from the same district.
		call(0, 0)
		standing := []protocol.Mark{call(4, 4), call(5, 4)}
		// With two nodes, the first of these comes to one that has no socket in the room yet.
		for _, p := range []*peer{play(late, "a"), watch(), watch(), play(late, "b")} {
			for _, mark := range standing {
				equal(t, "the call", *p.next(protocol.TypeMark).Mark, mark)
			}
		}

		caller.must(`"t":"restart","round":1`)
		newcomers := []*peer{watch(), watch()}
		fresh := call(19, 19)
		for _, p := range newcomers {
			equal(t, "the next round's first call", *p.next(protocol.TypeMark).Mark, fresh)
		}
	})
}

func TestHintsClearABoardInPar(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		room := g.room(host, `{"par":12}`)
		p := g.play(room.ID, host, "a")
		for toGo := 12; toGo > 0; toGo-- {
			p.must(`"t":"hint","round":1`)
			hint := p.next(protocol.TypeHint).Hint
			equal(t, "presses to go", hint.ToGo, toGo)
			p.must(press(hint.X, hint.Y))
		}
		finished := p.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" }).Room
		replay := decoded[protocol.Replay](t, g.request("GET /api/v1/replays/"+finished.Replay, "", ""), http.StatusOK)
		equal(t, "the replay", fmt.Sprint(len(replay.Presses), replay.Assisted), "12 true")

		p.post(`"t":"ready"`)
		next := p.phase(protocol.Playing)
		equal(t, "the next round", fmt.Sprint(next.Round, next.Par, next.Assisted), "2 12 false")
	})
}

func TestTheHostChangesTheGameWithoutANewLink(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, ``).ID
		p, other := g.play(id, host, "a"), g.play(id, g.guest(), "a")
		equal(t, "a race too large", p.do(`"t":"configure","settings":{"mode":"race","width":40}`), protocol.BadSettings)
		equal(t, "a par too high", p.do(`"t":"configure","settings":{"par":16}`), protocol.ParUnreachable)
		p.must(`"t":"configure","settings":{"mode":"race","rule":"rect","width":7,"par":4,"countdown_ms":0}`)
		other.phase(protocol.Lobby)
		race := startRace(p, other)
		equal(t, "the race", fmt.Sprintln(race.ID, race.Rule, len(race.Board[0]), race.Par), id+" rect 7 4\n")
		equal(t, "a change in mid-race", p.do(`"t":"configure","settings":{"width":4}`), protocol.NotAllowed)
	})
}

func TestABotRacesOnThroughARestart(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"mode":"race","par":3,"countdown_ms":0,"bots":["perfect"]}`).ID
		player := g.join(id, client.Options{Token: host.Token})
		must(t, player.Do(g.ctx, protocol.Command{T: protocol.TypeReady}))
		g.until(player, func(r protocol.Room) bool { return r.Players[0].Presses > 0 })
		g.stop()
		g.start()
		bot := g.until(player, func(r protocol.Room) bool { return r.Phase == protocol.Finished }).Results[0]
		equal(t, "the winner", fmt.Sprintln(bot.Bot, bot.Status, bot.Presses), "perfect cleared 3\n")
	})
}

func TestABotHelpsOnASharedBoard(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	p := g.play(g.room(host, `{"board":["1100011"],"bots":["perfect"]}`).ID, host, "a")
	p.must(press(0, 0))
	equal(t, "the bot's presses", p.phase(protocol.Finished).Players[0].Presses, 1)
}

func TestARaceThatEveryoneLeftEndsAndItsRoomExpires(t *testing.T) {
	onBothStores(t, server.Config{RoomTTL: 2 * time.Second}, func(t *testing.T, g *game) {
		host := g.guest()
		room := g.room(host, `{"mode":"race","public":true,"countdown_ms":0,"time_limit_ms":3000}`)
		racers := []*peer{g.play(room.ID, host, "a"), g.play(room.ID, g.guest(), "a")}
		startRace(racers...)
		racers[0].must(press(0, 0))
		for _, racer := range racers {
			must(t, racer.ws.CloseNow())
		}
		// Nothing here asks for the room itself, so only the sweeper can have done this.
		eventually(t, "the room to leave the lobby and memory", func() bool {
			return len(g.lobby("").Rooms) == 0 && g.metric("lightsout_rooms") == 0
		})
		equal(t, "the room's status", g.request("GET /api/v1/rooms/"+room.ID, "", "").status, http.StatusNotFound)
		contains(t, g.request("GET /api/v1/players/"+host.ID, "", "").body, `"replay"`)
	})
}

func TestALongLogSurvivesItsSnapshots(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{`+roomy+`,"seats":40}`).ID
		var players []*peer
		for range 40 {
			p := g.play(id, g.guest(), "a")
			for i := range 60 {
				p.post(press(i%12, i%5))
			}
			p.must(press(0, 0))
			players = append(players, p)
		}
		before := g.view(id)
		for _, p := range players {
			must(t, p.ws.CloseNow())
		}
		g.stop()
		g.start()
		after := g.view(id)
		equal(t, "the board", fmt.Sprint(after.Board), fmt.Sprint(before.Board))
		for _, player := range after.Players {
			equal(t, "a player's presses", player.Presses, 61)
		}
	})
}
