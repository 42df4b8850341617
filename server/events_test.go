//go:build unix

package server_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

// twoPresses has one solution: (0, 0) and (3, 0).
const twoPresses = `{"board":["1111"],"time_limit_ms":600000}`

var spectatorCount = regexp.MustCompile(`"spectators":\d+`)

// event is a room of that mode with its host in it.
type event struct {
	*game
	protocol.Room
	owner protocol.Guest
	host  *peer
}

func (g *game) event(rounds int, settings string) *event {
	g.t.Helper()
	e := &event{game: g, owner: g.guest()}
	playlist := strings.Join(slices.Repeat([]string{twoPresses}, rounds), ",")
	e.Room = g.room(e.owner, `{"mode":"event","countdown_ms":0,"playlist":[`+playlist+`]`+settings+`}`)
	e.host = e.enter(e.owner, "projector")
	return e
}

func (e *event) enter(guest protocol.Guest, client string) *peer {
	e.t.Helper()
	p := e.dial(e.ID).greet(hello(guest, client))
	p.n = p.welcome.You.Acked
	return p
}

func (e *event) screen(id string) *peer {
	e.t.Helper()
	return e.dial(id).greet(`{"t":"hello","role":"spectator"}`)
}

func (g *game) named(name string) protocol.Guest {
	g.t.Helper()
	body, _ := json.Marshal(map[string]string{"name": name})
	return decoded[protocol.Guest](g.t, g.request("POST /api/v1/players", "", string(body)), http.StatusCreated)
}

// start returns once the host has seen the round begin.
func (e *event) start(round int) {
	e.t.Helper()
	e.host.post(`"t":"start"`)
	e.host.until(func(m protocol.Message) bool {
		return m.Room != nil && m.Room.Round == round && m.Room.Phase == protocol.Playing
	})
}

func (p *peer) presses(round int, columns ...int) {
	p.t.Helper()
	for _, x := range columns {
		p.must(fmt.Sprintf(`"t":"press","round":%d,"x":%d,"y":0`, round, x))
	}
}

func (e *event) standings() protocol.Scoreboard {
	e.t.Helper()
	return decoded[protocol.Scoreboard](e.t, e.request("GET /api/v1/rooms/"+e.ID+"/standings", e.owner.Token, ""), http.StatusOK)
}

// stored waits for the public standings to meet a condition.
func (e *event) stored(wanted func(protocol.Scoreboard) bool) (standings protocol.Scoreboard) {
	e.t.Helper()
	eventually(e.t, "the standings to be stored", func() bool {
		id := e.standings().ID
		if id != "" {
			standings = decoded[protocol.Scoreboard](e.t, e.request("GET /api/v1/standings/"+id, "", ""), http.StatusOK)
		}
		return id != "" && wanted(standings)
	})
	return standings
}

func summarise(rows []protocol.Standing) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("%d %s team %d:", row.Place, row.Name, row.Team)
		for _, round := range row.Rounds {
			text += fmt.Sprint(" ", round.Points)
		}
		text += fmt.Sprintf(" = %d\n", row.Points)
	}
	return text
}

// The points are worked out by hand from docs/developing/events-protocol.md.
func TestAnEventFromTheLobbyToItsStoredStandings(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		e := g.event(3, `,"teams":2,"seats":4`)
		guests := []protocol.Guest{g.named("Ann"), g.named("=1+1"), g.named(`a;=2,"b"`), g.named("Zoë")}
		ann, formula, sleeper := e.enter(guests[0], "a"), e.enter(guests[1], "a"), e.enter(guests[2], "a")
		phone := e.enter(e.owner, "phone")

		e.start(1)
		late := e.enter(guests[3], "a")
		equal(t, "that a latecomer plays along", late.welcome.Room.Players[0].Unranked, true)
		late.presses(1, 0, 3)
		sleeper.presses(1, 0, 3)
		ann.presses(1, 0, 3)
		formula.presses(1, 0)
		phone.must(`"t":"end_round","round":1`)
		equal(t, "the first round", summarise(e.standings().Rows),
			"1 a;=2,\"b\" team 1: 1000 = 1000\n2 Ann team 1: 750 = 750\n3 =1+1 team 2: 200 = 200\n4 Zoë team 2: 0 = 0\n")
		fifth := g.dial(e.ID)
		fifth.send(hello(g.guest(), "a"))
		fifth.closedWith(protocol.RoomFull)

		must(t, sleeper.ws.CloseNow())
		e.start(2)
		formula.presses(2, 1, 1, 0, 3)
		late.presses(2, 3, 0)
		ann.presses(2, 3, 0)
		e.host.must(`"t":"end_round","round":2`)

		g.stop()
		g.start()
		e.host = e.enter(e.owner, "projector")
		ann = e.enter(guests[0], "a")
		formula = e.enter(guests[1], "a")
		sleeper = e.enter(guests[2], "a")
		late = e.enter(guests[3], "a")
		equal(t, "the sleeper's points", sleeper.welcome.Room.Players[0].Standing.Points, 1000)
		e.start(3)
		ann.presses(3, 0, 3)
		sleeper.presses(3, 0, 3)
		late.must(`"t":"resign","round":3`)
		formula.presses(3, 3, 0)
		podium := ann.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Over }).Room
		equal(t, "the podium", summarise(podium.Leaders), "1 Ann team 1: = 2416\n2 =1+1 team 2: = 1866\n"+
			"3 a;=2,\"b\" team 1: = 1833\n")
		equal(t, "a start after the last round", e.host.do(`"t":"start"`), protocol.NotAllowed)
		equal(t, "the code afterwards", g.request("GET /api/v1/codes/"+e.Code, "", "").status, http.StatusNotFound)

		const want = "1 Ann team 1: 750 666 1000 = 2416\n2 =1+1 team 2: 200 1000 666 = 1866\n" +
			"3 a;=2,\"b\" team 1: 1000 0 833 = 1833\n4 Zoë team 2: 0 833 0 = 833\n"
		standings := e.standings()
		equal(t, "the standings", summarise(standings.Rows), want)
		equal(t, "the teams", fmt.Sprint(standings.Teams), fmt.Sprint([]protocol.TeamStanding{
			{Place: 1, Team: 1, Members: 2, Points: 875 + 333 + 917}, {Place: 2, Team: 2, Members: 2, Points: 200 + 917 + 333},
		}))
		for query, comma := range map[string]rune{"": ',', "&sep=semicolon": ';'} {
			checkCSV(t, g.request("GET /api/v1/rooms/"+e.ID+"/standings?format=csv"+query, e.owner.Token, ""), comma)
		}

		stored := e.stored(func(s protocol.Scoreboard) bool { return s.Over })
		equal(t, "closing the room", g.request("DELETE /api/v1/admin/rooms/"+e.ID, operatorToken, "").status, http.StatusNoContent)
		outliving := g.request("GET /api/v1/standings/"+stored.ID, "", "")
		equal(t, "the stored standings", summarise(decoded[protocol.Scoreboard](t, outliving, http.StatusOK).Rows), want)
		equal(t, "that they hold a mark for the host", strings.Contains(outliving.body, "too_fast"), false)
		contains(t, g.request("GET /standings/"+stored.ID, "", "").body, "After round 3 of 3. First of 4: Ann")
		replay := decoded[protocol.Replay](t, g.request("GET /api/v1/replays/"+stored.Rows[1].Rounds[1].Replay, "", ""), http.StatusOK)
		equal(t, "a replay", fmt.Sprint(replay.Players[0].Name, replay.ToGo, replay.StandingsID),
			fmt.Sprint("=1+1", []int{3, 2, 1, 0}, stored.ID))
	})
}

func checkCSV(t *testing.T, file answer, comma rune) {
	t.Helper()
	text, marked := strings.CutPrefix(file.body, "\ufeff")
	equal(t, "the mark and the type", fmt.Sprint(marked, " ", file.header.Get("Content-Type")), "true text/csv; charset=utf-8")
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = comma
	rows, err := reader.ReadAll()
	must(t, err)
	var got []string
	for _, row := range rows {
		got = append(got, strings.Join([]string{row[0], row[1], row[2], row[3], row[6], row[11], row[12], row[13], row[16]}, "|"))
	}
	equal(t, "the file", strings.Join(got, "\n"),
		`place|name|team|points|round_1_points|round_2_points|round_2_cleared|round_2_presses|round_3_points
1|Ann|1|2416|750|666|1|2|1000
2|'=1+1|2|1866|200|1000|1|4|666
3|a;'=2,"b"|1|1833|1000|0|0|0|833
4|Zoë|2|833||833|1|2|0`)
}

func TestStoredStandingsFollowRenamingRemovalAndDeletion(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		e := g.event(2, "")
		guests := []protocol.Guest{g.named("Rude"), g.named("Leaver"), g.named("Cheat")}
		var racers []*peer
		for _, guest := range guests {
			racers = append(racers, e.enter(guest, "a"))
		}
		e.start(1)
		for _, racer := range racers {
			racer.presses(1, 0, 3)
		}
		first := e.stored(func(s protocol.Scoreboard) bool { return len(s.Rows) == 3 })
		type export struct{ Replays, Standings []string }
		equal(t, "the export",
			fmt.Sprint(decoded[export](t, g.request("GET /api/v1/players/me/export", guests[1].Token, ""), http.StatusOK)),
			fmt.Sprint(export{[]string{first.Rows[1].Rounds[0].Replay}, []string{first.ID}}))

		// The room hears of no deletion of a player who is offline, and goes on storing their name.
		must(t, racers[1].ws.CloseNow())
		e.host.until(func(m protocol.Message) bool { return m.Summary != nil && m.Summary.Online == 2 })
		equal(t, "the deletion", g.request("DELETE /api/v1/players/me", guests[1].Token, "").status, http.StatusNoContent)
		e.host.must(`"t":"rename","name":" Polite ","player":"` + guests[0].ID + `"`)
		e.host.must(`"t":"kick","player":"` + guests[2].ID + `"`)
		racers[2].closedWith(protocol.Kicked)
		e.start(2)
		e.host.must(`"t":"end_round","round":2`)
		last := e.stored(func(s protocol.Scoreboard) bool { return s.Over })
		equal(t, "the standings", summarise(last.Rows), "1 Polite team 0: 1000 0 = 1000\n2 Deleted player team 0: 750 0 = 750\n")
		equal(t, "the deleted id", last.Rows[1].ID, "")
		for _, row := range last.Rows {
			replay := decoded[protocol.Replay](t, g.request("GET /api/v1/replays/"+row.Rounds[0].Replay, "", ""), http.StatusOK)
			equal(t, "the replay's player", replay.Players[0].Name+replay.Players[0].ID, row.Name+row.ID)
		}
		equal(t, "standings read as a replay", g.request("GET /api/v1/replays/"+last.ID, "", "").status, http.StatusNotFound)
	})
}

func TestAnEventGivesNothingAway(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		e := g.event(2, "")
		ann, rival := g.guest(), g.guest()
		racer, other := e.enter(ann, "a"), e.enter(rival, "a")
		outsiders := []*peer{other, e.screen(e.Watch), e.screen(e.ID)}
		e.host.send(`{"t":"page","page":1}`)
		e.start(1)
		readAll := func() (all string) {
			for _, path := range []string{
				"/api/v1/rooms/" + e.ID, "/api/v1/rooms/" + e.Watch, "/r/" + e.ID, "/w/" + e.Watch,
			} {
				all += g.request("GET "+path, rival.Token, "").body + g.request("GET "+path, "", "").body
			}
			return spectatorCount.ReplaceAllString(all, "")
		}
		before := readAll()
		racer.presses(1, 0, 1, 2)
		equal(t, "what the routes give", readAll(), before)

		boards := e.host.until(func(m protocol.Message) bool { return m.Boards != nil && m.Boards.Racers[0].Presses == 3 }).Boards
		equal(t, "the host's view", fmt.Sprint(boards.Racers[0].Board, boards.Racers[0].ToGo, boards.Racers[0].ID),
			fmt.Sprint([]string{"1010"}, 3, ann.ID))
		// The big screen has the furthest that the racer came, and not where they are.
		outsiders[1].until(func(m protocol.Message) bool {
			return m.Field != nil && len(m.Field.Racers) > 0 && m.Field.Racers[0].Percent == 40
		})
		for _, p := range outsiders {
			p.send(`{"t":"page","page":1}`)
			equal(t, "asking for the boards", p.next(protocol.TypeError).Code, protocol.Forbidden)
		}
		outsiders = append(outsiders, e.screen(e.Watch), e.enter(rival, "another tab"))
		racer.must(`"t":"chat","text":"that is all"`)
		for i, outsider := range outsiders {
			outsider.next(protocol.TypeChat)
			heard, racing := strings.Join(outsider.heard[:len(outsider.heard)-1], "\n"), outsider.welcome.You != nil
			secrets := []string{`"` + e.Code + `"`, `"1010"`, `"delta"`, "to_go", `"solution"`, `"boards"`, ann.ID}
			if racing {
				secrets = append(secrets, `"percent"`)
			} else {
				secrets = append(secrets, `"1111"`)
			}
			if !racing && i != 2 {
				secrets = append(secrets, e.ID)
			}
			for _, secret := range secrets {
				if strings.Contains(heard, secret) {
					t.Errorf("outsider %d was sent %s in %s", i, secret, heard)
				}
			}
		}
		equal(t, "that a route gives the code", strings.Contains(before, `"`+e.Code+`"`), false)
		equal(t, "the host's code", e.host.welcome.Room.Code, e.Code)
		e.host.must(`"t":"end_round","round":1`)
		equal(t, "the solution", fmt.Sprint(outsiders[1].phase(protocol.Finished).Solution), "[[0 0] [3 0]]")
	})
}

func TestTheBigScreenKeepsTheDelay(t *testing.T) {
	t.Parallel()
	e := newGame(t, server.Config{}).event(2, `,"spectator_delay_ms":120000`)
	racer := e.enter(e.guest(), "a")
	e.start(1)
	racer.presses(1, 0, 3)
	e.stored(func(protocol.Scoreboard) bool { return true })
	screen := e.screen(e.Watch)
	room := screen.welcome.Room
	equal(t, "the big screen",
		fmt.Sprint(room.Phase, room.Summary.Racers, room.StandingsID, screen.next(protocol.TypeField).Field.Racers), "lobby0[]")
}

func TestTheFieldOnTheBigScreenFollowsArrivalsAndDepartures(t *testing.T) {
	t.Parallel()
	e := newGame(t, server.Config{}).event(1, "")
	screen, names := e.screen(e.Watch), map[int]string{}
	await := func(want string) {
		screen.until(func(m protocol.Message) bool {
			if m.Field != nil {
				for _, racer := range m.Field.Racers {
					names[racer.Racer] = racer.Name
				}
				for _, gone := range m.Field.Gone {
					delete(names, gone)
				}
			}
			return fmt.Sprint(names) == want
		})
	}
	ann, bo := e.enter(e.named("Ann"), "a"), e.enter(e.named("Bo"), "a")
	await("map[1:Ann 2:Bo]")
	ann.must(`"t":"leave"`)
	e.enter(e.named("Cy"), "a")
	await("map[2:Bo 3:Cy]")
	e.host.must(`"t":"configure","settings":{"made_up_names":true,"chat_off":true}`)
	if name := bo.next(protocol.TypeState).Room.Players[0].Name; name == "Bo" || name == "" {
		t.Errorf("the made-up name is %q", name)
	}
	equal(t, "a racer's chat", bo.do(`"t":"chat","text":"hello"`), protocol.Muted)
	e.host.must(`"t":"chat","text":"hello"`)
}

func TestPlaylistsAreDealtOrRefusedByRound(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	host := g.guest()
	equal(t, "the rounds by default", g.room(host, `{"mode":"event"}`).Rounds, 5)
	var names []string
	for _, list := range decoded[struct {
		Playlists []struct {
			Name     string
			Playlist json.RawMessage
		}
	}](t, g.request("GET /api/v1/playlists", "", ""), http.StatusOK).Playlists {
		names = append(names, list.Name)
		g.room(host, `{"mode":"event","playlist":`+string(list.Playlist)+`}`)
	}
	equal(t, "the names", fmt.Sprint(names), "[first_lesson party hard_evening]")
	equal(t, "a given wiring",
		fmt.Sprint(g.room(host, `{"mode":"event","playlist":[{"board":["110"],"wiring":[48,24,0]}]}`).Wiring), "[48 24 0]")
	for settings, want := range map[string]string{
		`"playlist":[]`:                               `bad_settings playlist_length {"max":20}`,
		`"playlist":[{},{"width":17}]`:                `bad_settings playlist_size {"max":16,"round":2}`,
		`"playlist":[{},{"rule":"spiral"}]`:           `bad_settings playlist_round {"round":2}`,
		`"playlist":[{},{},{"board":["10"]}]`:         `unsolvable playlist_round {"round":3}`,
		`"playlist":[{"board":["00"]}]`:               `already_solved playlist_round {"round":1}`,
		`"playlist":[{"width":2,"height":2,"par":5}]`: `par_unreachable playlist_round {"round":1}`,
		`"teams":1`:        `bad_settings teams {"max":16}`,
		`"seats":1001`:     `bad_settings seats {"max":1000,"min":1}`,
		`"scoring":"luck"`: `bad_settings  `,
		`"width":4`:        `bad_settings  `,
		`"public":true`:    `bad_settings  `,
	} {
		failure := g.request("POST /api/v1/rooms", host.Token, `{"mode":"event",`+settings+`}`).failure()
		equal(t, settings, fmt.Sprintf("%s %s %s", failure.Code, failure.Reason, failure.Values), want)
	}
}

func TestAnEventsTitleIsInItsStandingsUntilItsHostIsDeleted(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	e := g.event(1, `,"title":"Spring cup"`)
	racer := e.enter(g.guest(), "a")
	equal(t, "the room's title", racer.welcome.Room.Title, "Spring cup")
	e.start(1)
	racer.clear(1)
	standings := e.stored(func(s protocol.Scoreboard) bool { return s.Over })
	equal(t, "the standings' title", standings.Title, "Spring cup")
	g.done("DELETE /api/v1/players/me", e.owner)
	for _, path := range []string{"standings/" + standings.ID, "rooms/" + e.ID, "replays/" + standings.Rows[0].Rounds[0].Replay} {
		eventually(t, path+" to lose the title", func() bool { return !strings.Contains(g.text(path), "Spring") })
	}
}
