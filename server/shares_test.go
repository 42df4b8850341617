//go:build unix

package server_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server"
)

// sharedBy waits until so many players hold shares.
func (p *peer) sharedBy(players int) protocol.Room {
	p.t.Helper()
	return *p.until(func(m protocol.Message) bool {
		return m.Room != nil && len(slices.Compact(slices.Sorted(slices.Values(m.Room.Owners)))) == players
	}).Room
}

func pressIn(room protocol.Room, x, y int) string {
	return fmt.Sprintf(`"t":"press","round":%d,"x":%d,"y":%d`, room.Round, x, y)
}

// messages gives all that the peer has read.
func (p *peer) messages() []protocol.Message {
	messages := make([]protocol.Message, len(p.heard))
	for i, text := range p.heard {
		must(p.t, json.Unmarshal([]byte(text), &messages[i]))
	}
	return messages
}

func within(t *testing.T, rows, inSight []string) string {
	lights, err := board.FromRows(rows)
	must(t, err)
	sight, err := board.FromRows(inSight)
	must(t, err)
	return fmt.Sprint(lights.Within(sight).Rows())
}

func TestHiddenSharesSendAPlayerNoLightOutOfSight(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		guests := []protocol.Guest{g.guest(), g.guest(), g.guest()}
		id := g.room(guests[0], `{"shares":"hidden","par":9}`).ID
		first, second := g.play(id, guests[0], "a"), g.play(id, guests[1], "a")
		mirror := g.join(id, client.Options{Token: guests[2].Token})
		room := first.sharedBy(3)
		second.sharedBy(3)
		for cell, owner := range room.Owners {
			if owner == 0 {
				equal(t, "a friend's press", second.do(pressIn(room, cell%5, cell/5)), protocol.NotYours)
				first.must(pressIn(room, cell%5, cell/5))
				first.must(pressIn(room, cell%5, cell/5))
			}
		}
		own := slices.Index(room.Owners, 0)
		second.must(fmt.Sprintf(`"t":"show","round":%d`, room.Round))
		first.must(pressIn(room, own%5, own/5))

		truth := g.view(id)
		seen := g.until(mirror, func(r protocol.Room) bool { return r.V >= truth.V })
		equal(t, "the Go client's board", fmt.Sprint(seen.Board), within(t, truth.Board, seen.InSight))
		if seen.Shown != nil {
			equal(t, "what it is shown", fmt.Sprint(seen.Shown.Board), within(t, truth.Board, seen.Shown.InSight))
		}
		for _, p := range []*peer{first, second, g.play(id, guests[1], "another tab")} {
			for _, m := range p.messages() {
				if m.Progress != nil || m.Room != nil && fmt.Sprint(m.Room.Board) != within(t, m.Room.Board, m.Room.InSight) {
					t.Errorf("a player was sent %+v", m)
				}
			}
		}
		contains(t, strings.Join(room.InSight, ""), "0")
		equal(t, "a spectator's sight", len(truth.InSight), 0)
	})
}

func TestAHintNamesOnlyTheAskersCells(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"shares":"hidden","width":6,"height":6,"par":6}`).ID
		players := []*peer{g.play(id, host, "a"), g.play(id, g.guest(), "a")}
		room := players[1].sharedBy(2)
		hint := fmt.Sprintf(`"t":"hint","round":%d`, room.Round)
		for seat, p := range players {
			for g.view(id).Phase == protocol.Playing {
				p.post(hint)
				m := p.next(protocol.TypeHint, protocol.TypeError)
				if m.Hint == nil {
					equal(t, "a hint with no work left", m.Code, protocol.NotYours)
					break
				}
				equal(t, "the hinted cell's owner", room.Owners[m.Hint.Y*6+m.Hint.X], seat)
				p.must(pressIn(room, m.Hint.X, m.Hint.Y))
			}
		}
		finished := g.view(id)
		equal(t, "the end", fmt.Sprint(finished.Phase, finished.Assisted, finished.Streak), "finishedtrue 0")
	})
}

func TestSharesAndAHandicapNeedFormat3(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	for _, settings := range []string{`{"shares":"open"}`, `{"mode":"race","handicap":true}`, `{"mode":"race","playlist":[{}]}`} {
		id := g.room(host, settings).ID
		old := g.dial(id)
		old.send(`{"t":"hello","role":"spectator","format":2}`)
		old.closedWith(protocol.UpgradeNeeded)
		g.dial(id).greet(`{"t":"hello","role":"spectator","format":3}`)
	}
}

func TestABoardWithSharesSetsNoBestTime(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	for settings, wanted := range map[string]bool{`{"par":3}`: true, `{"par":3,"shares":"open"}`: false} {
		host := g.guest()
		id := g.room(host, settings).ID
		p := g.play(id, host, "a")
		if !wanted {
			p.sharedBy(1)
		}
		p.clearSlowly(g.view(id))
		g.eventuallyOK("GET /api/v1/players/" + host.ID)
		equal(t, settings+" has a best time", strings.Contains(g.text("players/"+host.ID), `"bests":[{`), wanted)
	}
}
