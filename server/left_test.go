//go:build unix

package server_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

func checkShort(t *testing.T, messages []string) {
	t.Helper()
	for _, message := range messages {
		if len(message) > 500 {
			t.Errorf("a message has %d bytes: %.100s", len(message), message)
		}
	}
}

func TestOneSeatsChangeIsShort(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host, stayer := g.guest(), g.guest()
		id := g.room(host, `{"width":256,"height":256,"seats":500}`).ID
		first := g.play(id, host, "tab")
		viewers := []*peer{
			g.dial(id).greet(hello(stayer, "new")), g.dial(id).greet(`{"t":"hello","role":"spectator"}`),
		}
		mirror := g.join(id, client.Options{})

		// One player leaves, one drops and is removed, one is banned, and the host hands the room on by leaving.
		leaver, removed, banned := g.guest(), g.guest(), g.guest()
		g.play(id, leaver, "tab").must(`"t":"leave"`)
		must(t, g.play(id, removed, "tab").ws.CloseNow())
		first.must(fmt.Sprintf(`"t":"kick","player":%q`, removed.ID))
		outlaw := g.play(id, banned, "tab")
		outlaw.must(press(0, 0))
		g.request("PUT /api/v1/admin/bans/"+banned.ID, operatorToken, "")
		outlaw.closedWith(protocol.Banned)
		first.must(`"t":"leave"`)

		truth := g.view(id)
		for _, p := range viewers {
			var left []protocol.Message
			for len(left) < 4 {
				left = append(left, p.next(protocol.TypeLeft))
			}
			if last := left[3]; left[0].Host != nil || *last.Seat != 0 || *last.Host != stayer.ID || last.V != truth.V {
				t.Errorf("the seats were freed by %q", p.heard[1:])
			}
			checkShort(t, p.heard[1:])
		}
		held := g.until(mirror, func(r protocol.Room) bool { return r.V == truth.V })
		if held.Host != truth.Host || !reflect.DeepEqual(held.Players, truth.Players) {
			t.Errorf("the Go client holds %s and %+v, want %s and %+v", held.Host, held.Players, truth.Host, truth.Players)
		}
	})
}

func TestTheWaitingRoomIsShort(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"width":256,"height":256,"seats":500,"waiting_room":true}`).ID
		door := g.play(id, host, "door")
		viewers := []*peer{
			g.dial(id).greet(hello(host, "new")), g.dial(id).greet(`{"t":"hello","role":"spectator"}`),
		}
		mirror := g.join(id, client.Options{})

		// Five knock. One is let in, one turned away, one removed and one banned.
		var newcomers [5]protocol.Guest
		for i := range newcomers {
			newcomers[i] = g.guest()
			knocking := g.dial(id)
			knocking.send(hello(newcomers[i], "tab"))
			knocking.closedWith(protocol.RoomLocked)
		}
		door.must(fmt.Sprintf(`"t":"admit","player":%q,"on":true`, newcomers[0].ID))
		door.must(fmt.Sprintf(`"t":"admit","player":%q`, newcomers[1].ID))
		door.must(fmt.Sprintf(`"t":"kick","player":%q`, newcomers[2].ID))
		g.request("PUT /api/v1/admin/bans/"+newcomers[3].ID, operatorToken, "")

		for _, p := range viewers {
			var counts []int
			for len(counts) < 9 {
				counts = append(counts, *p.next(protocol.TypeWaiting).Count)
			}
			equal(t, "the counts", fmt.Sprint(counts), "[1 2 3 4 5 4 3 2 1]")
			checkShort(t, p.heard[1:])
		}
		truth := g.view(id)
		equal(t, "the Go client's count", g.until(mirror, func(r protocol.Room) bool { return r.V == truth.V }).Waiting, 1)
	})
}

func TestLeftCarriesEachRacersOwnVersionInAHiddenRace(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{"mode":"race","seats":3,"hide_boards":true,"countdown_ms":0,"lag_credit_ms":0}`).ID
	presser := g.dial(id).greet(hello(host, "tab"))
	other, leaver := g.play(id, g.guest(), "tab"), g.play(id, g.guest(), "tab")
	started := startRace(presser, other, leaver)
	presser.must(press(0, 0))
	leaver.must(`"t":"leave"`)
	equal(t, "the version of the racer who pressed", presser.next(protocol.TypeLeft).V, started.V+2)
	equal(t, "the version of the other", other.next(protocol.TypeLeft).V, started.V+1)
}
