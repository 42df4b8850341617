//go:build unix

package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

func (g *game) configure(c *client.Client, settings protocol.Settings) protocol.Room {
	g.t.Helper()
	must(g.t, c.Do(g.ctx, protocol.Command{T: protocol.TypeConfigure, Settings: &settings}))
	return c.Room()
}

func TestOnlyAHelloThatStatesAnOlderFormatIsRefused(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		owner := g.guest()
		for settings, needed := range map[string]int{
			`{}`: 1, `{"rule":"diagonal"}`: 2, `{"rule":"wired"}`: 2, `{"district":5}`: 2, `{"mode":"event","playlist":[{}]}`: 2,
		} {
			id := g.room(owner, settings).ID
			for format := range 4 {
				for _, token := range []string{owner.Token, ""} {
					joined, err := client.Server{URLs: []string{g.url()}, Format: format}.Join(g.ctx, id, client.Options{Token: token})
					refusal, _ := errors.AsType[*protocol.Error](err)
					refused := refusal != nil && refusal.Code == protocol.UpgradeNeeded
					equal(t, fmt.Sprint("format ", format, " is refused by ", settings), refused, format != 0 && format < needed)
					if !refused {
						must(t, err)
						joined.Close()
					}
				}
			}
			equal(t, "reading the room", g.request("GET /api/v1/rooms/"+id+"?format=1", "", "").status, http.StatusOK)
		}
	})
}

func TestADelayShowsAnOlderSpectatorNoNewRule(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	owner := g.guest()
	id := g.room(owner, `{"mode":"race","rule":"wired","spectator_delay_ms":60000}`).ID
	g.configure(g.join(id, client.Options{Token: owner.Token}), protocol.Settings{Rule: "cross"})
	spectator := g.dial(id)
	spectator.send(`{"t":"hello","role":"spectator","format":1}`)
	spectator.closedWith(protocol.UpgradeNeeded)
	g.join(id, client.Options{Token: g.guest().Token, Format: 1})
}

func TestTheLobbyListsEveryRoomWhateverTheFormat(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	owner := g.guest()
	for _, settings := range []string{
		`"rule":"cross"`, `"rule":"wired"`, `"rule":"rect"`, `"district":5`, `"rule":"diagonal"`, `"rule":"torus"`,
	} {
		g.room(owner, `{"public":true,`+settings+`}`)
	}
	for _, query := range []string{"", "&format=1", "&format=2"} {
		var listed []string
		for cursor := "0"; cursor != ""; {
			page := g.lobby("?limit=1&cursor=" + cursor + query)
			equal(t, "rooms on a page", len(page.Rooms), 1)
			listed = append(listed, fmt.Sprint(page.Rooms[0].Rule, page.Rooms[0].District))
			cursor = page.Next
		}
		slices.Sort(listed)
		equal(t, "the lobby", strings.Join(listed, " "), "cross0 cross5 diagonal0 rect0 torus0 wired0")
	}
}

func TestAGivenWiringIsKeptAndAGeneratedOneIsNot(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	owner := g.guest()
	host := g.join(g.room(owner, `{"rule":"wired"}`).ID, client.Options{Token: owner.Token})
	nextWiring := func() string {
		eventually(t, "the next board is dealt", func() bool {
			return host.Do(g.ctx, protocol.Command{T: protocol.TypeRestart, Fresh: true}) == nil
		})
		return fmt.Sprint(host.Room().Wiring)
	}
	equal(t, "a generated wiring comes again", fmt.Sprint(host.Room().Wiring) == nextWiring(), false)
	for _, pattern := range []int{16, 48} {
		given := slices.Repeat([]int{pattern}, 25)
		g.configure(host, protocol.Settings{Wiring: given})
		equal(t, "the next wiring", nextWiring(), fmt.Sprint(given))
		equal(t, "the wiring after another change",
			fmt.Sprint(g.configure(host, protocol.Settings{Rule: "wired", Par: new(2)}).Wiring), fmt.Sprint(given))
	}
	equal(t, "keeps_wiring", g.configure(host, protocol.Settings{Wiring: []int{}}).KeepsWiring, false)
	equal(t, "a wiring under cross", len(g.configure(host, protocol.Settings{Rule: "cross"}).Wiring), 0)
}

func TestBadWiringsAndDistrictsAreNamed(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	owner := g.guest()
	editor := "PUT /api/v1/rooms/" + g.room(owner, `{"rule":"wired","edit":true}`).ID + "/board"
	const create, analyze = "POST /api/v1/rooms", "POST /api/v1/boards/analyze"
	for _, c := range []struct{ route, body, want string }{
		{create, `{"wiring":[16]}`, "needs 25 numbers, not 1"},
		{create, `{"board":["1"],"wiring":[512]}`, "from 0 to 511"},
		{create, `{"rule":"cross","board":["1"],"wiring":[16]}`, "goes with the rule wired"},
		{create, `{"rule":"wired","width":33}`, "at most 32 a side"},
		{create, `{"board":["11"],"wiring":[16,0]}`, "no presses clear"},
		{create, `{"width":1,"height":1,"wiring":[0]}`, "no board of that par"},
		{create, `{"district":4}`, "do not divide"},
		{create, `{"district":-5}`, "from 3 to 8"},
		{create, `{"district":5,"mode":"race"}`, "for co-op"},
		{create, `{"district":5,"rule":"wired"}`, "not for the rule wired"},
		{create, `{"district":5,"width":10,"par":1}`, "sum over these 2 districts"},
		{editor, `{"board":["11"]}`, "a wiring of its own size"},
		{editor, `{"board":["11"],"wiring":[16]}`, "needs 2 numbers"},
		{analyze, `{"rule":"wired","board":["1"]}`, "needs a wiring"},
		{analyze, `{"district":3,"board":["1"]}`, "do not divide"},
		{"POST /api/v1/boards/parse", `{"board":["10"],"district":3}`, "do not divide"},
		{"POST /api/v1/boards/parse", `{"board":["10"],"rule":"wired"}`, `needs "wiring"`},
	} {
		contains(t, g.request(c.route, owner.Token, c.body).failure().Message, c.want)
	}
	contains(t, g.request(analyze, "", `{"board":["111"],"wiring":[48,24,0]}`).body, `"repair":[[2,0]],"proof":[[2,0]]`)
	contains(t, g.request("POST /api/v1/boards/parse", "", "2x2:8421,8").body, `"rule":"wired","wiring":[16,16,16,16]`)
}
