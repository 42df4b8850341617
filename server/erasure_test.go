//go:build unix

package server_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/edge/api"
)

// All that the player under test types has this in it.
const trace = "Zorblat"

var anyID = regexp.MustCompile(`\b[a-z2-7]{16,20}\b`)

// trail is where one player has left their name.
type trail struct {
	*game
	player, friend protocol.Guest
	// inRooms and inResults are ids to look up.
	inRooms, inResults []string
}

func (p *peer) replay() string {
	return p.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" }).Room.Replay
}

// leaveTrail has a player host, chat, win, race in an event, send a challenge, report and be quoted in a report.
func leaveTrail(g *game) *trail {
	tr := &trail{game: g, player: g.named(trace), friend: g.named("Amber")}
	hosted := g.room(tr.player, `{"public":true,"board":["110","100"]}`)
	solver := g.play(hosted.ID, tr.player, "a")
	solver.must(`"t":"chat","text":"` + trace + ` was here"`)
	solver.post(press(0, 0))
	replay := solver.replay()

	visited, third := g.room(tr.friend, ""), g.guest()
	visitor := g.play(visited.ID, tr.player, "a")
	visitor.must(`"t":"chat","text":"` + trace + ` says hello"`)
	g.play(visited.ID, third, "a").must(`"t":"chat","text":"rude"`)
	visitor.must(`"t":"leave"`)
	for _, reporter := range []protocol.Guest{tr.friend, tr.player} {
		report := fmt.Sprintf(`{"player":%q,"room":%q,"line":2}`, third.ID, visited.ID)
		equal(g.t, "a report", g.request("POST /api/v1/reports", reporter.Token, report).status, http.StatusNoContent)
	}

	e := &event{game: g, owner: tr.friend}
	e.Room = g.room(tr.friend, `{"mode":"event","countdown_ms":0,"playlist":[`+twoPresses+`]}`)
	e.host = e.enter(tr.friend, "projector")
	racer := e.enter(tr.player, "a")
	e.start(1)
	racer.presses(1, 0, 3)
	standings := e.stored(func(s protocol.Scoreboard) bool { return s.Over })

	challenge := g.challenge(tr.player, `{"playlist":[{}],"title":"By `+trace+`"}`)
	g.attempt(challenge, tr.friend)
	g.eventuallyOK("GET /api/v1/players/" + tr.player.ID)
	eventually(g.t, "the lobby to name a host", func() bool { return strings.Contains(g.text("rooms"), "host_name") })
	tr.inRooms = []string{hosted.ID, hosted.Watch, visited.ID, visited.Watch, e.ID, e.Watch}
	tr.inResults = []string{tr.player.ID, replay, standings.ID, standings.Rows[0].Rounds[0].Replay, challenge}
	return tr
}

// search gives the places that show the trace to the holder of a token: each route and page with each id, and sockets.
func (tr *trail) search(token string, ids []string) (found []string) {
	paths := []string{"/r/{id}", "/w/{id}", "/p/{id}", "/c/{id}", "/replay/{id}", "/ghost/{id}", "/standings/{id}"}
	for _, pattern := range api.Patterns() {
		if path, isGet := strings.CutPrefix(pattern, "GET /api/"); isGet && !strings.HasSuffix(path, "/backup") {
			paths = append(paths, "/api/"+path, "/api/"+path+"?format=csv")
		}
	}
	// Asking for a room opens it, which would hide a line in the lobby that is out of date.
	if strings.Contains(tr.text("rooms"), trace) {
		found = append(found, "the lobby")
	}
	for _, path := range paths {
		for _, id := range ids {
			filled := strings.NewReplacer("{id}", id, "{kind}/{name}", "rating/classic", "{date}", "today").Replace(path)
			if strings.Contains(tr.request("GET "+filled, token, "").body, trace) {
				found = append(found, filled)
			}
			if !strings.Contains(path, "{id}") {
				break
			}
		}
	}
	for _, id := range ids {
		if slices.Contains(tr.inRooms, id) && strings.Contains(tr.welcomeOf(id), trace) {
			found = append(found, "/ws/"+id)
		}
	}
	return found
}

// welcomeOf is all that a spectator is sent on arrival.
func (g *game) welcomeOf(id string) string {
	p := g.watch(id, "")
	defer func() { _ = p.ws.CloseNow() }()
	p.send(`{"t":"ping"}`)
	p.next(protocol.TypePong)
	return strings.Join(p.heard, "")
}

func (g *game) backup() []byte {
	unzipped, err := gzip.NewReader(strings.NewReader(g.request("GET /api/v1/admin/backup", operatorToken, "").body))
	must(g.t, err)
	data, err := io.ReadAll(unzipped)
	must(g.t, err)
	return data
}

func TestAnErasedNameIsOnNoRouteAndInNoBackup(t *testing.T) {
	t.Parallel()
	for _, act := range []string{"DELETE /api/v1/players/me", "PUT /api/v1/admin/removals/", "PUT /api/v1/admin/bans/"} {
		for _, held := range []bool{true, false} {
			t.Run(fmt.Sprint(act, ", with the rooms held: ", held), func(t *testing.T) {
				onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) { eraseAndSearch(t, g, act, held) })
			})
		}
	}
}

func eraseAndSearch(t *testing.T, g *game, act string, held bool) {
	tr := leaveTrail(g)
	// A ban can be lifted, so it leaves the results as they are.
	ids, isBan := slices.Concat(tr.inRooms, tr.inResults), strings.Contains(act, "bans")
	if before := tr.search(tr.friend.Token, ids); len(before) < 15 {
		t.Fatalf("at first the name is only in %q", before)
	}
	// Redis is backed up by its own means.
	backup := func() bool { return g.config.Redis == "" && bytes.Contains(g.backup(), []byte(trace)) }
	equal(t, "the name in a backup at first", backup(), g.config.Redis == "")
	if !held {
		g.stop()
		g.start()
	}

	token := tr.player.Token
	if strings.HasSuffix(act, "/") {
		act, token = act+tr.player.ID, operatorToken
	}
	equal(t, act, g.request(act, token, "").status, http.StatusNoContent)
	if !isBan && backup() {
		t.Error("a backup has the name")
	}
	if isBan {
		ids = tr.inRooms
	}
	var found []string
	defer func() { equal(t, "the places with the name", fmt.Sprint(found), "[]") }()
	// A node that holds a room hears of an erasure on another within seconds.
	eventually(t, "the name to go", func() bool {
		found = slices.Concat(tr.search(tr.friend.Token, ids), tr.search(operatorToken, ids[:1]))
		found = slices.DeleteFunc(found, func(path string) bool { return isBan && strings.Contains(path, "/players/me/") })
		return len(found) == 0 || !held || g.config.Redis == ""
	})
}

func TestOpenPagesAreToldOfAnErasedName(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host, winner := g.guest(), g.named(trace)
		id := g.room(host, `{"board":["110","100"]}`).ID
		viewers := []*peer{g.play(id, host, "a"), g.watch(id, "")}
		leaver := g.play(id, winner, "a")
		leaver.must(press(0, 0))
		leaver.must(`"t":"leave"`)
		g.done("DELETE /api/v1/players/me", winner)
		for _, viewer := range viewers {
			equal(t, "the new name", viewer.next(protocol.TypeRenamed).Names[winner.ID], "Deleted player")
		}
	})
}

func TestHiddenNamesAreOnNoRouteThatAStrangerCanFind(t *testing.T) {
	t.Parallel()
	tr := leaveTrail(newGame(t, server.Config{HideNames: true, NoAddressLimits: true}))
	// A stranger begins with the lobby and the player's page, and follows every id that anything shows.
	ids, stranger := []string{tr.player.ID}, tr.guest()
	for i := 0; i < len(ids); i++ {
		shown := tr.text("rooms")
		for _, route := range []string{"players/", "rooms/", "replays/", "standings/", "challenges/"} {
			shown += tr.text(route + ids[i])
		}
		for _, id := range anyID.FindAllString(shown, -1) {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	watch, replay := tr.inRooms[1], tr.inResults[1]
	equal(t, "finding the room and the replay", slices.Contains(ids, watch) && slices.Contains(ids, replay), true)
	isTheRoom := func(path string) bool { return path == "/ws/"+watch || path == "/ws/"+tr.inRooms[0] }
	// That room's chat has what its player wrote, under a made-up name.
	equal(t, "the places with the name", fmt.Sprint(slices.DeleteFunc(tr.search(stranger.Token, ids), isTheRoom)), "[]")
	equal(t, "the name in the room", strings.Contains(tr.welcomeOf(watch), `"`+trace+`"`), false)
}

func TestManyRacersOfOneEventDeleteThemselvesAtOnce(t *testing.T) {
	const racers, leavers, rounds = 300, 200, 3
	onBothStores(t, server.Config{NoAddressLimits: true}, func(t *testing.T, g *game) {
		e := g.event(rounds, `,"seats":1000`)
		guests, field := make([]protocol.Guest, racers), make([]*peer, racers)
		var group sync.WaitGroup
		for i := range guests {
			group.Go(func() {
				guests[i] = g.named(fmt.Sprint(trace, i))
				field[i] = e.enter(guests[i], "a")
			})
		}
		group.Wait()
		for round := 1; round <= rounds; round++ {
			e.start(round)
			for _, racer := range field {
				group.Go(func() { racer.presses(round, 0, 3) })
			}
			group.Wait()
		}
		id := e.stored(func(s protocol.Scoreboard) bool { return s.Over }).ID

		statuses := make([]int, leavers)
		for i := range statuses {
			group.Go(func() { statuses[i] = g.request("DELETE /api/v1/players/me", guests[i].Token, "").status })
		}
		group.Wait()
		equal(t, "the answers", fmt.Sprint(slices.Compact(statuses)), "[204]")
		eventually(t, "the standings to lose them", func() bool { return strings.Count(g.text("standings/"+id), trace) == racers-leavers })
	})
}
