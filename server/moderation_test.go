//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func (g *game) pointOverlay(host protocol.Guest, room, body string) string {
	return decoded[map[string]string](g.t, g.request("PUT /api/v1/rooms/"+room+"/overlay", host.Token, body), http.StatusOK)["id"]
}

// recoveryCode gives the body that redeems a new code.
func (g *game) recoveryCode(guest protocol.Guest) string {
	return fmt.Sprintf(`{"code":%q}`,
		decoded[map[string]string](g.t, g.request("POST /api/v1/players/me/recovery", guest.Token, ""), http.StatusCreated)["code"])
}

func (g *game) text(path string) string { return g.request("GET /api/v1/"+path, "", "").body }

// chatOf is what a newcomer to a room can read there.
func (g *game) chatOf(id string) (texts string) {
	p := g.dial(id).greet(`{"t":"hello","role":"spectator"}`)
	p.send(`{"t":"ping"}`)
	p.until(func(m protocol.Message) bool {
		for _, line := range m.Lines {
			texts += line.Text + ";"
		}
		return m.T == protocol.TypePong
	})
	return texts
}

func TestOneRemovalTakesAwayEveryPublicTrace(t *testing.T) {
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		troll, host := g.named("Grub"), g.named("Amber")
		own := g.room(troll, `{"public":true,"board":["110","100"]}`).ID
		solver := g.play(own, troll, "a")
		solver.must(`"t":"chat","text":"mine"`)
		solver.post(press(0, 0))
		replay := solver.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" }).Room.Replay
		e := g.event(1, "")
		e.enter(troll, "a")
		e.start(1)
		e.host.must(`"t":"end_round","round":1`)
		standings := e.stored(func(protocol.Scoreboard) bool { return true }).ID
		visited := g.room(host, "").ID
		g.play(visited, host, "a").must(`"t":"chat","text":"welcome"`)
		visitor := g.play(visited, troll, "a")
		visitor.must(`"t":"chat","text":"rude"`)
		visitor.must(`"t":"leave"`)
		challenge := decoded[map[string]any](t,
			g.request("POST /api/v1/challenges", troll.Token, `{"playlist":[{}],"title":"By Grub"}`), http.StatusCreated)["id"]
		public := []string{
			fmt.Sprint("challenges/", challenge), "rooms", "rooms/" + own, "players/" + troll.ID,
			"replays/" + replay, "standings/" + standings, "rooms/" + e.ID,
		}
		for _, path := range public {
			eventually(t, path+" to name the player", func() bool { return strings.Contains(g.text(path), "Grub") })
		}

		report := func(line int) int {
			return g.request("POST /api/v1/reports", host.Token,
				fmt.Sprintf(`{"player":%q,"room":%q,"line":%d}`, troll.ID, visited, line)).status
		}
		equal(t, "reports of another's line, and twice of their own", fmt.Sprint(report(1), report(2), report(2)), "404 204 204")
		overview := func() string { return g.request("GET /api/v1/admin/overview", operatorToken, "").body }
		for _, part := range []string{`"open_reports":1`, "welcome", "rude"} {
			contains(t, overview(), part)
		}
		equal(t, "a room's id in the overview", strings.Contains(overview(), visited), false)

		// No node holds the rooms at the time.
		g.stop()
		g.start()
		equal(t, "the removal", g.request("PUT /api/v1/admin/removals/"+troll.ID, operatorToken, "").status, http.StatusNoContent)
		for _, path := range public {
			eventually(t, path+" to lose the name", func() bool { return !strings.Contains(g.text(path), "Grub") })
		}
		equal(t, "the chat", g.chatOf(visited), "welcome;")
		contains(t, overview(), `"open_reports":0`)
		contains(t, overview(), fmt.Sprintf(`"act":"remove","target":%q`, troll.ID))
		equal(t, "their token", g.request("GET /api/v1/players/me", troll.Token, "").failure().Code, protocol.Banned)
		g.request("DELETE /api/v1/admin/bans/"+troll.ID, operatorToken, "")
		equal(t, "their old name",
			decoded[protocol.Guest](t, g.request("GET /api/v1/players/me", troll.Token, ""), http.StatusOK).Name == "Grub", false)
		equal(t, "a new challenge of theirs",
			g.request("POST /api/v1/challenges", troll.Token, `{"playlist":[{}]}`).status, http.StatusCreated)
		g.play(g.room(troll, `{"board":["110","100"]}`).ID, troll, "a").post(press(0, 0))
		g.eventuallyOK("GET /api/v1/players/" + troll.ID)
	})
}

func TestADeletedLineNeverReachesDelayedSpectators(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{"mode":"race","spectator_delay_ms":1500}`).ID
	player, spectator := g.play(id, host, "a"), g.watch(id, "")
	for _, command := range []string{`"t":"chat","text":"rude"`, `"t":"delete_line","line":1`, `"t":"chat","text":"kind"`} {
		player.must(command)
	}
	equal(t, "the first line", fmt.Sprint(spectator.next(protocol.TypeChat).Lines[0].Text), "kind")
}

func TestLinesGoWithAPlayerWhoDeletesThemselves(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	c := newCast(g, "")
	c.peers["spectator"].send(`{"t":"say","text":"oops"}`)
	c.peers["host"].next(protocol.TypeChat)
	g.request("DELETE /api/v1/players/me", c.guests["spectator"].Token, "")
	equal(t, "the author", c.peers["host"].next(protocol.TypeWithdrawn).Author, c.guests["spectator"].ID)
	equal(t, "the chat", g.chatOf(c.id), "")
}

func TestARecoveryCodeLastsUntilItIsReplacedOrRevoked(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	guest := g.named("Amber")
	redeem := func(body string) answer { return g.request("POST /api/v1/players/recovery", "", body) }
	code := g.recoveryCode(guest)
	g.request("PATCH /api/v1/players/me", guest.Token, `{"name":"Birch"}`)
	g.request("POST /api/v1/admin/keys", operatorToken, "")
	for _, typed := range []string{code, strings.ToLower(strings.ReplaceAll(code, "-", `\n`))} {
		back := decoded[protocol.Guest](t, redeem(typed), http.StatusOK)
		equal(t, "the player", back.ID+back.Name, guest.ID+"Birch")
	}
	newer := g.recoveryCode(guest)
	for _, wrong := range []string{code, fmt.Sprintf(`{"code":%q}`, guest.ID), `{"code":"ä"}`, `{}`} {
		equal(t, wrong, redeem(wrong).failure().Reason, "recovery_code")
	}
	g.request("PUT /api/v1/admin/bans/"+guest.ID, operatorToken, "")
	equal(t, "a banned player's code", redeem(newer).failure().Code, protocol.Banned)
	leaver, stayer := g.guest(), g.guest()
	deleted, revoked := g.recoveryCode(leaver), g.recoveryCode(stayer)
	g.request("DELETE /api/v1/players/me", leaver.Token, "")
	equal(t, "a deleted player's code", redeem(deleted).status, http.StatusNotFound)
	g.request("POST /api/v1/admin/keys", operatorToken, `{"revoke_old":true}`)
	equal(t, "a code from before the keys were revoked", redeem(revoked).status, http.StatusNotFound)
}

func TestAnOverlayFollowsItsHostAndNeedsItsSecret(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	first, second := g.room(host, ""), g.room(host, "")
	id := g.pointOverlay(host, first.ID, "")
	equal(t, "the id", g.pointOverlay(host, second.ID, ""), id)
	contains(t, g.text("overlays/"+id), second.Watch)
	g.pointOverlay(host, second.ID, `{"replace":true}`)
	for _, wrong := range []string{id, host.ID} {
		contains(t, g.text("overlays/"+wrong), "not_found")
	}
}

func TestTypedNamesCanBeKeptOffPublicLists(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{HideNames: true})
	guest := g.named("Grub")
	g.play(g.room(guest, `{"public":true,"board":["110","100"]}`).ID, guest, "a").post(press(0, 0))
	g.eventuallyOK("GET /api/v1/players/" + guest.ID)
	eventually(t, "a host in the lobby", func() bool { return g.lobby("").Rooms[0].HostName != "" })
	equal(t, "the name in public", strings.Contains(g.text("rooms")+g.text("players/"+guest.ID), "Grub"), false)
	contains(t, g.request("GET /api/v1/players/"+guest.ID, guest.Token, "").body, "Grub")

	rival := g.guest()
	id := g.challenge(guest, `{"playlist":[`+fewestOnEnds+`]}`)
	g.ready(id, guest)[0].finishWith(0, 6)
	eventually(t, "the first result", func() bool { return len(g.standing(id, guest).Rows) == 1 })
	g.ready(id, rival)[0].finishWith(0, 6)
	eventually(t, "the rival's history", func() bool { return strings.Contains(g.text("players/"+rival.ID), guest.ID) })
	equal(t, "the name on another's page", strings.Contains(g.text("players/"+rival.ID), "Grub"), false)
}

func TestALineCanBeReportedHoweverManyHaveFollowed(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	troll, host := g.named("Grub"), g.named("Amber")
	id := g.room(host, `{"seats":100}`).ID
	reader := g.play(id, host, "a")
	g.play(id, troll, "a").must(`"t":"chat","text":"rude"`)
	line := reader.next(protocol.TypeChat).Lines[0]
	for strings.Contains(g.chatOf(id), "rude") {
		g.play(id, g.guest(), "a").must(`"t":"chat","text":"hello"`)
	}
	report := func(player, text string) int {
		return g.request("POST /api/v1/reports", host.Token,
			fmt.Sprintf(`{"player":%q,"room":%q,"line":%d,"text":%q,"seal":%q}`, player, id, line.ID, text, line.Seal)).status
	}
	equal(t, "other words, another speaker, and the truth",
		fmt.Sprint(report(troll.ID, "ruder"), report(g.guest().ID, "rude"), report(troll.ID, "rude")), "404 404 204")
	overview := g.request("GET /api/v1/admin/overview", operatorToken, "").body
	contains(t, overview, `"rude"`)
	contains(t, overview, "Grub")
}

func TestTheHostFindsThoseWithoutASeatAndLetsThemBackIn(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host, helper, vandal, wronged := g.named("Amber"), g.named("Birch"), g.named("Grub"), g.named("Cedar")
		id := g.room(host, "").ID
		door, moderator := g.play(id, host, "a"), g.play(id, helper, "a")
		door.must(fmt.Sprintf(`"t":"appoint","player":%q,"on":true`, helper.ID))
		leaver := g.play(id, vandal, "a")
		leaver.must(press(0, 0))
		leaver.must(`"t":"leave"`)
		door.next(protocol.TypeLeft, protocol.TypeState)
		g.play(id, wronged, "a")
		moderator.must(fmt.Sprintf(`"t":"kick","player":%q`, wronged.ID))
		door.until(func(m protocol.Message) bool { return m.By == helper.ID })

		outsiders := func() string {
			return fmt.Sprint(decoded[struct{ Barred, Departed []struct{ Name string } }](t,
				g.request("GET /api/v1/rooms/"+id+"/waiting", host.Token, ""), http.StatusOK))
		}
		equal(t, "the barred and the departed", outsiders(), "{[{Cedar}] [{Grub}]}")
		door.must(fmt.Sprintf(`"t":"admit","player":%q,"on":true`, wronged.ID))
		door.must(fmt.Sprintf(`"t":"revert","player":%q`, vandal.ID))
		equal(t, "afterwards", outsiders(), "{[] []}")
		g.play(id, wronged, "b").must(`"t":"chat","text":"thanks"`)
	})
}
