//go:build unix

package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server"
)

// clearSlowly is slow enough for the time to count as a person's.
func (p *peer) clearSlowly(room protocol.Room) {
	p.t.Helper()
	lights, err := board.FromRows(room.Board)
	must(p.t, err)
	solution, err := board.Solve(p.ctx, board.Rule(room.Rule), lights)
	must(p.t, err)
	for i, cell := range solution.Presses {
		time.Sleep(450 * time.Millisecond)
		if i == 0 && room.Mode == protocol.Coop {
			p.must(pressIn(room, cell.X, cell.Y)) // A shared board's clock starts only once this is stored.
		} else {
			p.post(pressIn(room, cell.X, cell.Y))
		}
	}
}

func TestARacerWhoWaitsIsSentNoBoardOrPress(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"mode":"race","countdown_ms":0,"playlist":[{"par":3},{"par":9}]}`).ID
		fast, slow := g.play(id, host, "a"), g.play(id, g.guest(), "a")
		first := startRace(fast, slow)
		fast.clearSlowly(first)
		slow.clearSlowly(first)
		fast.phase(protocol.Finished)
		slow.phase(protocol.Finished)
		g.eventuallyOK("GET /api/v1/players/" + host.ID)

		second := startRace(fast, slow)
		handicap := int64(second.Players[0].HandicapMS)
		equal(t, "who starts later", fmt.Sprint(handicap > 0, second.Players[1].HandicapMS), "true 0")
		fast.heard = fast.heard[len(fast.heard)-1:]
		slow.must(pressIn(second, 0, 0))
		slow.send(`{"t":"cursor","x":0.5,"y":0.5}`)
		equal(t, "an early press", fast.do(pressIn(second, 0, 0)), protocol.NotPlaying)
		fast = &peer{t: t, ctx: g.ctx, ws: g.dial(id).ws, heard: fast.heard, n: fast.n}
		fast.send(hello(host, "a"))
		fast.welcome = fast.read()
		start := fast.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Board != nil })

		if waited := time.Now().UnixMilli() - second.StartsAt; waited < handicap {
			t.Errorf("the board came after %d ms of %d", waited, handicap)
		}
		equal(t, "the rival's presses by then", start.Room.Players[1].Presses, 1)
		for _, text := range fast.heard[:len(fast.heard)-1] {
			for _, giveaway := range []string{`"board":[`, `"presses":[`, `"presses":1`, `"cursors"`} {
				if strings.Contains(text, giveaway) {
					t.Errorf("while waiting, they were sent %s", text)
				}
			}
		}

		fast.clearSlowly(second)
		slow.must(`"t":"resign","round":2`)
		eventually(t, "both rounds on the page", func() bool { return strings.Count(g.text("players/"+host.ID), `"par":9`) > 0 })
		equal(t, "rounds and best times of par 9", strings.Count(g.text("players/"+host.ID), `"par":9`), 1)
	})
}
