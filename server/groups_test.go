//go:build unix

package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
)

// class is a group in which every name on the roster has joined. The members' numbers count from 1.
type class struct {
	*game
	id      string
	leader  protocol.Guest
	members []protocol.Guest
}

func (g *game) class(roster ...string) *class {
	g.t.Helper()
	c := &class{game: g, leader: g.named("Ms Lark")}
	body, _ := json.Marshal(map[string]any{"name": "Year Seven", "roster": roster})
	c.id = decoded[struct{ ID string }](g.t, g.request("POST /api/v1/groups", c.leader.Token, string(body)), http.StatusCreated).ID
	for _, name := range roster {
		c.members = append(c.members, g.guest())
		c.ask(c.members[len(c.members)-1], name)
	}
	c.lead("POST /admit", "")
	return c
}

func (c *class) call(route string, who protocol.Guest, body string) answer {
	method, path, _ := strings.Cut(route, " ")
	return c.request(method+" /api/v1/groups/"+c.id+path, who.Token, body)
}

func (c *class) ask(who protocol.Guest, name string) {
	c.t.Helper()
	equal(c.t, "asking to join", c.call("POST /members", who, fmt.Sprintf(`{"name":%q}`, name)).status, http.StatusAccepted)
}

func (c *class) lead(route, body string) {
	c.t.Helper()
	answer := c.call(route, c.leader, body)
	equal(c.t, route+" "+answer.body, answer.status, http.StatusNoContent)
}

func (c *class) seenBy(who protocol.Guest) groups.View {
	c.t.Helper()
	return decoded[groups.View](c.t, c.call("GET ", who, ""), http.StatusOK)
}

func (c *class) awaitTable(want string) {
	c.t.Helper()
	var got string
	defer func() { equal(c.t, "the table", got, want) }()
	eventually(c.t, "the table", func() bool {
		got = ""
		for _, row := range c.seenBy(c.leader).Rows {
			got += fmt.Sprintf("%s %d/%d; ", row.Name, row.Points, row.Played)
		}
		return got == want
	})
}

func (c *class) event(rounds int) *event {
	c.t.Helper()
	e := &event{game: c.game, owner: c.leader}
	playlist := strings.Join(slices.Repeat([]string{twoPresses}, rounds), ",")
	e.Room = c.room(c.leader, fmt.Sprintf(`{"mode":"event","countdown_ms":0,"group":%q,"title":"Finals","playlist":[%s]}`, c.id, playlist))
	e.host = e.enter(c.leader, "projector")
	return e
}

func (c *class) challenge(more string) string {
	return c.game.challenge(c.leader, fmt.Sprintf(`{"group":%q,"title":"Week 1","playlist":[%s,%[2]s]%s}`, c.id, twoPresses, more))
}

// clear wins a round of twoPresses.
func (p *peer) clear(round int) { p.presses(round, 0, 3) }

func TestAGroupsTableAddsUpItsGamesOverATerm(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class("Ann Moth", "Bo Newt", "=Cy")
		ann, bo := c.members[0], c.members[1]
		c.awaitTable("Ann Moth 0/0; Bo Newt 0/0; =Cy 0/0; ")

		e := c.event(1)
		racers := []*peer{e.enter(bo, "a"), e.enter(ann, "a")}
		equal(t, "a racer's name", racers[0].welcome.Room.Players[0].Name, "Bo Newt")
		e.start(1)
		equal(t, "who has yet to play", fmt.Sprint(c.seenBy(ann).Games[0].YetToPlay), "[Ann Moth Bo Newt =Cy]")
		for _, racer := range racers {
			racer.clear(1)
		}
		c.awaitTable("Bo Newt 1000/1; Ann Moth 500/1; =Cy 0/0; ")
		equal(t, "whether the event is on", c.seenBy(ann).Games[0].On, false)

		party := g.room(c.leader,
			fmt.Sprintf(`{"mode":"race","countdown_ms":0,"lag_credit_ms":0,"group":%q,"playlist":[%s]}`, c.id, twoPresses))
		racers = []*peer{g.play(party.ID, ann, "a"), g.play(party.ID, c.leader, "a")}
		equal(t, "making it public", racers[1].do(`"t":"configure","settings":{"public":true}`), protocol.BadSettings)
		startRace(racers...)
		for _, racer := range racers {
			racer.clear(1)
		}
		c.awaitTable("Ann Moth 1500/2; Bo Newt 1000/1; Ms Lark 500/1; =Cy 0/0; ")

		attempt := g.ready(c.challenge(""), bo)[0]
		attempt.clearSlowly(protocol.Room{Config: protocol.Config{Rule: "cross"}, Round: 1, Board: []string{"1111"}})
		c.awaitTable("Bo Newt 2000/2; Ann Moth 1500/2; Ms Lark 500/1; =Cy 0/0; ")
		lines := strings.Split(c.call("GET ?format=csv", c.leader, "").body, "\r\n")
		equal(t, "the CSV", strings.Join(lines[1:], "|"),
			`1,"Bo Newt",2000,2,1000,,1000|2,"Ann Moth",1500,2,500,1000,|3,"Ms Lark",500,1,,500,|,"'=Cy",0,0,,,|`)
		g.request("POST /api/v1/admin/strikes/"+attempt.replay(), operatorToken, "")
		c.awaitTable("Ann Moth 1500/2; Bo Newt 1000/2; Ms Lark 500/1; =Cy 0/0; ")

		c.lead("POST /close-term", "")
		c.lead("POST /close-term", "")
		c.awaitTable("Ann Moth 0/0; Bo Newt 0/0; =Cy 0/0; ")
		old := decoded[groups.View](t, c.call("GET ?term=1", ann, ""), http.StatusOK)
		equal(t, "the closed term", fmt.Sprint(old.Terms, old.Rows[0].Points, len(old.Games)), "[1 2] 1500 3")
	})
}

func TestAGroupsNamesAppearNowhereOutsideIt(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class("Ann Moth")
		ann, stranger := c.members[0], g.guest()
		e := c.event(1)
		racer := e.enter(ann, "a")
		racer.must(`"t":"chat","text":"hello"`)
		e.start(1)
		racer.clear(1)
		raced, standings := racer.replay(), e.standings().ID
		challenge := c.challenge("")
		room := g.attempt(challenge, ann)
		attempt := g.ready(challenge, ann)[0]
		attempt.clear(1)
		attempted := attempt.replay()
		report := func(who protocol.Guest) int {
			return g.request("POST /api/v1/reports", who.Token, fmt.Sprintf(`{"player":%q,"room":%q,"line":1}`, ann.ID, e.ID)).status
		}
		equal(t, "reports by a stranger and by the leader", fmt.Sprint(report(stranger), report(c.leader)), "403 204")

		private := []string{
			"groups/" + c.id, "rooms/" + e.ID, "rooms/" + e.Watch, "rooms/" + room, "standings/" + standings,
			"standings/" + standings + "?format=csv", "replays/" + raced, "replays/" + attempted, "challenges/" + challenge,
		}
		var outside []answer
		for _, path := range private {
			equal(t, path+" for a member", g.request("GET /api/v1/"+path, ann.Token, "").status, http.StatusOK)
			outside = append(outside, g.request("GET /api/v1/"+path, "", ""), g.request("GET /api/v1/"+path, stranger.Token, ""))
			equal(t, path+" for a stranger", outside[len(outside)-1].status, http.StatusForbidden)
		}
		for _, path := range []string{
			"/g/" + c.id, "/r/" + e.ID, "/w/" + e.Watch, "/overlay/" + e.Watch, "/r/" + room, "/standings/" + standings, "/replay/" + raced,
			"/ghost/" + raced, "/c/" + challenge, "/api/v1/players/" + ann.ID, "/api/v1/rooms", "/api/v1/codes/" + e.Code,
		} {
			outside = append(outside, g.request("GET "+path, stranger.Token, ""))
		}
		for _, path := range []string{"/preview/w/" + e.Watch, "/preview/replay/" + raced} {
			equal(t, path, g.request("GET "+path, "", "").status, http.StatusForbidden)
		}
		g.done("PUT /api/v1/players/me/refused/"+ann.ID, stranger)
		c.ask(stranger, "Ann")
		outside = append(outside,
			g.request("GET /api/v1/players/me/refused", stranger.Token, ""), g.request("GET /api/v1/players/me/export", stranger.Token, ""),
			g.request("GET /api/v1/players/me/groups", stranger.Token, ""), c.call("GET ", stranger, ""),
			g.request("GET /api/v1/admin/overview", operatorToken, ""), g.request("GET /api/v1/admin/overview", operatorToken, ""),
			g.request("POST /api/v1/replays/"+raced+"/ghost", ann.Token, ""), answer{body: g.log.String()})
		for _, each := range outside {
			for _, secret := range []string{"Ann Moth", "Ms Lark", "Year Seven", "Finals", "Week 1"} {
				if strings.Contains(each.body, secret) {
					t.Errorf("%s is in %s", secret, each.body)
				}
			}
		}
		for _, greeting := range []string{hello(stranger, "a"), `{"t":"hello","role":"spectator"}`} {
			p := g.dial(e.ID)
			p.send(greeting)
			p.closedWith(protocol.Kicked)
			equal(t, "the messages before the close", len(p.heard), 1)
		}
	})
}

func TestAPlaceMovesToANewDeviceAndTheOldOneIsOut(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class("Ann Moth")
		old, found := c.members[0], g.named("Other")
		homework := c.challenge(`,"practice":true`)
		attempt := g.ready(homework, old)[0]
		attempt.clear(1)
		attempt.replay()
		e := c.event(2)
		racer, watching := e.enter(old, "a"), g.watch(e.Watch, old.Token)
		e.start(1)
		racer.clear(1)

		c.ask(found, "moth, ann")
		equal(t, "the match", *c.seenBy(c.leader).Waiting[0].Match, groups.Place{Member: 1, Name: "Ann Moth", Joined: true})
		c.lead("POST /admit", fmt.Sprintf(`{"player":%q,"member":1}`, found.ID))
		racer.closedWith(protocol.Kicked)
		watching.closedWith(protocol.Kicked)
		equal(t, "the old device", c.call("GET ", old, "").status, http.StatusForbidden)
		equal(t, "the new player's own name",
			decoded[protocol.Guest](t, g.request("GET /api/v1/players/me", found.Token, ""), http.StatusOK).Name, "Other")
		equal(t, "their next board of homework", g.standing(homework, found).You.Next, 2)

		racer = e.enter(found, "a")
		e.start(2)
		racer.clear(2)
		c.awaitTable("Ann Moth 2000/1; ")
	})
}

func TestHomeworkHasRetriesAndOnlyItsMakerSeesTheOthers(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class("Ann Moth", "Bo Newt", "Cy Owl")
		ann, bo := c.members[0], c.members[1]
		id := c.challenge(`,"practice":true`)
		failed := g.ready(id, ann)[0]
		failed.must(`"t":"resign","round":1`)
		failed.replay()
		replays := map[string]string{}
		for _, pupil := range []protocol.Guest{ann, bo} {
			p := g.ready(id, pupil)[0]
			room := p.welcome.Room
			equal(t, "the board, its racers and its limit",
				fmt.Sprint(room.ChallengeBoard, len(room.Players), room.TimeLimitMS), "1 1 3600000")
			p.clear(1)
			replays[pupil.ID] = p.replay()
		}

		all := g.standing(id, c.leader)
		equal(t, "the maker's rows", fmt.Sprint(len(all.Rows), all.Rows[0].Rounds[0].Tries, all.Rows[0].Rounds[0].Cleared), "2 2 true")
		equal(t, "who has not begun", fmt.Sprint(all.Waiting[2].Name, all.Waiting[2].Played), "Cy Owl0")
		c.awaitTable("Ann Moth 0/0; Bo Newt 0/0; Cy Owl 0/0; ")
		eventually(t, "the group's page to follow", func() bool { return fmt.Sprint(c.seenBy(c.leader).Games[0].YetToPlay) == "[Cy Owl]" })
		own := g.request("GET "+challengesURL+id, bo.Token, "").body + c.call("GET /games/"+id, bo, "").body
		for _, secret := range []string{"Ann", "Cy Owl", "to_beat", replays[ann.ID]} {
			equal(t, "whether a pupil is told "+secret, strings.Contains(own, secret), false)
		}
		status := func(who protocol.Guest) int {
			return g.request("GET /api/v1/replays/"+replays[ann.ID], who.Token, "").status
		}
		equal(t, "Ann's replay for herself, Bo and the maker", fmt.Sprint(status(ann), status(bo), status(c.leader)), "200 403 200")
		equal(t, "Ann's public page", g.request("GET /api/v1/players/"+ann.ID, "", "").status, http.StatusNotFound)
	})
}

func TestDownloadDeleteAndBansCoverGroups(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class("Ann Moth", "Bo Newt", "Cy Owl")
		ann, bo, cy, troll := c.members[0], c.members[1], c.members[2], g.guest()
		e := c.event(1)
		racer := e.enter(ann, "a")
		e.start(1)
		racer.clear(1)
		c.awaitTable("Ann Moth 1000/1; Bo Newt 0/0; Cy Owl 0/0; ")
		export := g.request("GET /api/v1/players/me/export", ann.Token, "").body
		contains(t, export, `"group":"Year Seven","name":"Ann Moth","games":[{"kind":"event","title":"Finals"`)
		equal(t, "another's name in an export", strings.Contains(export, "Bo Newt"), false)

		c.ask(troll, "Grub")
		g.done("DELETE /api/v1/players/me", ann)
		for _, route := range []string{"bans/" + troll.ID, "bans/" + bo.ID, "removals/" + cy.ID} {
			g.done("PUT /api/v1/admin/"+route, protocol.Guest{Token: operatorToken})
		}
		c.awaitTable("Bo Newt 0/0; ")
		equal(t, "those who wait", len(c.seenBy(c.leader).Waiting), 0)
		equal(t, "a banned member", c.call("GET ", bo, "").failure().Code, protocol.Banned)
		standings := "GET /api/v1/standings/" + e.standings().ID
		equal(t, "a deleted name in the standings", strings.Contains(g.request(standings, c.leader.Token, "").body, "Ann"), false)

		heir := g.guest()
		c.ask(heir, "Di")
		c.lead("POST /admit", "")
		g.done("DELETE /api/v1/players/me", c.leader)
		equal(t, "the group and its standings without a leader",
			fmt.Sprint(c.call("GET ", heir, "").status, g.request(standings, heir.Token, "").status), "404 403")
	})
}

func TestAHundredAskToJoinAtOnceAndArriveByACode(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		c := g.class()
		code := decoded[struct{ Code string }](t, c.call("POST /code", c.leader, ""), http.StatusOK).Code
		contains(t, g.text("codes/"+code), `{"group":"`+c.id+`"}`)
		var asking sync.WaitGroup
		for range 100 {
			guest := g.guest()
			asking.Go(func() { c.ask(guest, "Max") })
		}
		asking.Wait()
		for _, newcomer := range c.seenBy(c.leader).Waiting {
			asking.Go(func() { c.lead("POST /admit", fmt.Sprintf(`{"player":%q}`, newcomer.Player)) })
		}
		asking.Wait()
		rows := c.seenBy(c.leader).Rows
		equal(t, "the rows", fmt.Sprint(len(rows), " ", rows[99].Name), "100 Max (100)")
	})
}
