//go:build unix

package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server"
)

func (p *peer) steps(count int) (progress protocol.Progress) {
	for len(progress.Steps) < count {
		next := *p.next(protocol.TypeProgress).Progress
		next.Steps = append(progress.Steps[:next.From], next.Steps...)
		next.Percent = append(progress.Percent[:next.From], next.Percent...)
		next.Wasted = append(progress.Wasted, next.Wasted...)
		progress = next
	}
	return progress
}

func TestPressesToGoIsTheSolversParAtEveryStep(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		for _, settings := range []string{
			`"width":9,"height":9`, `"rule":"torus","width":6,"height":6`, `"rule":"rect","width":6,"height":6`,
		} {
			host := g.guest()
			id := g.room(host, `{"mode":"race","countdown_ms":0,`+settings+`}`).ID
			racers := []*peer{g.play(id, host, "a"), g.play(id, g.guest(), "a")}
			early := g.watch(id, "")
			room := startRace(racers...)
			random := rand.New(rand.NewPCG(5, 5))
			const presses = 40
			for range presses {
				racers[random.IntN(2)].must(press(random.IntN(room.Width), random.IntN(room.Height)))
			}
			for _, spectator := range []*peer{early, g.watch(id, "")} {
				progress := spectator.steps(presses)
				equal(t, "the start", fmt.Sprint(progress.Start, progress.Exact), fmt.Sprint(room.Par, true))
				start, err := board.FromRows(room.Board)
				must(t, err)
				boards := []*board.Board{start, start.Clone()}
				for i, step := range progress.Steps {
					boards[step[1]].Press(board.Rule(room.Rule), step[2], step[3])
					solution, err := board.Solve(g.ctx, board.Rule(room.Rule), boards[step[1]])
					must(t, err)
					equal(t, fmt.Sprint(settings, " step ", i), step[4], len(solution.Presses))
				}
			}
			if heard := strings.Join(racers[0].heard, ""); strings.Contains(heard, `"progress"`) {
				t.Errorf("a racer was told the presses to go: %s", heard)
			}
		}
	})
}

func TestSpectatorsAndTheReplayAgreeOnAChasersProgress(t *testing.T) {
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{"mode":"race","countdown_ms":0,"lag_credit_ms":0,"board":["100","000","000"]}`).ID
	chaser, rival := g.play(id, host, "a"), g.play(id, g.guest(), "a")
	early := g.watch(id, "")
	start, err := board.FromRows(startRace(chaser, rival).Board)
	must(t, err)
	chase, err := board.Chase(g.ctx, board.Cross, start)
	must(t, err)
	rival.must(press(1, 1))
	for _, at := range chase[:len(chase)-1] {
		chaser.must(press(at.X, at.Y))
	}
	seen := early.steps(len(chase))
	equal(t, "the wasted presses", fmt.Sprint(seen.Wasted), "[0]")
	if last := seen.Percent[len(chase)-1]; !slices.IsSorted(seen.Percent) || last < 80 || last == 100 {
		t.Errorf("up to one press from the end, the progress was %v", seen.Percent)
	}
	late := g.watch(id, "").steps(len(chase))
	equal(t, "what a latecomer is told", fmt.Sprint(late.Percent, late.Wasted), fmt.Sprint(seen.Percent, seen.Wasted))

	chaser.must(press(chase[len(chase)-1].X, chase[len(chase)-1].Y))
	var stored string
	for stored == "" {
		stored = chaser.next(protocol.TypeState).Room.Replay
	}
	var replay protocol.Replay
	must(t, json.Unmarshal([]byte(g.request("GET /api/v1/replays/"+stored, "", "").body), &replay))
	equal(t, "the replay's", fmt.Sprint(replay.Percent, replay.Wasted), fmt.Sprint(append(seen.Percent, 100), seen.Wasted))
}

func TestADelayHoldsOnEveryRouteAndMessage(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		const delay = 2000
		host, rival := g.guest(), g.guest()
		id := g.room(host,
			fmt.Sprintf(`{"mode":"race","seats":3,"board":["110","100"],"countdown_ms":0,"spectator_delay_ms":%d}`, delay)).ID
		racer := g.play(id, host, "a")
		started := startRace(racer, g.play(id, rival, "a"))
		racer.must(press(2, 1))
		racer.must(`"t":"chat","text":"pressed"`)
		serverNow := func() int64 {
			var info struct{ Now int64 }
			must(t, json.Unmarshal([]byte(g.request("GET /api/v1/info", "", "").body), &info))
			return info.Now
		}
		notEarly := func(what string) {
			if early := started.StartsAt + delay - serverNow(); early > 0 {
				t.Errorf("%s came %d ms early", what, early)
			}
		}

		latecomer := g.play(id, g.guest(), "a").welcome.Room
		equal(t, "what a free seat shows", fmt.Sprint(latecomer.Board, latecomer.Players[0].Board, latecomer.Players[0].Presses), "[] [] 0")

		// The entries that wait are part of the room's snapshot, so a restart does not let them out.
		must(t, racer.ws.CloseNow())
		g.stop()
		g.start()
		spectator := g.watch(id, "")
		if spectator.welcome.Room.Board != nil {
			notEarly("the welcome")
		} else {
			equal(t, "the spectator's start", spectator.phase(protocol.Playing).StartsAt, started.StartsAt+delay)
			notEarly("the start")
		}
		eventually(t, "the route to show the press", func() bool {
			view := g.view(id)
			if view.Board != nil {
				notEarly("the route's board")
			}
			return len(view.Players) > 0 && view.Players[0].Presses == 1
		})
		equal(t, "the spectator's press", spectator.steps(1).Steps[0][4], 2)
	})
}

// Each racer presses a cell of their own. Nothing that anyone else can read may change with those presses.
func TestAHiddenRaceGivesNothingAway(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		for _, hiding := range []string{`"goal":"fewest"`, `"hide_boards":true`} {
			host, rival := g.guest(), g.guest()
			room := g.room(host,
				`{"mode":"race","seats":3,"public":true,"board":["11000","10000","00000"],"rule":"cross","countdown_ms":0,`+hiding+`}`)
			racer, other := g.play(room.ID, host, "a"), g.play(room.ID, rival, "a")
			startRace(racer, other)
			outsiders := []*peer{other, g.play(room.ID, g.guest(), "a"), g.watch(room.ID, rival.Token), g.watch(room.Watch, "")}
			counts := regexp.MustCompile(`"spectators":\d+|"online":\d+|"host_name":"[^"]*"|\d+ watching`)
			readAll := func() (all string) {
				for _, path := range []string{
					"/api/v1/rooms/" + room.ID, "/api/v1/rooms/" + room.Watch, "/api/v1/players/" + host.ID,
					"/r/" + room.ID, "/w/" + room.Watch, "/overlay/" + room.Watch,
				} {
					// Two reads keep the turn of the nodes, whose addresses are in the pages.
					all += g.request("GET "+path, rival.Token, "").body + g.request("GET "+path, "", "").body
				}
				return counts.ReplaceAllString(all, "")
			}
			before := readAll()
			for _, x := range []int{4, 3, 4} {
				racer.must(press(x, 2))
			}
			racer.must(`"t":"undo","round":1`)
			racer.send(`{"t":"cursor","x":4.5,"y":2.5}`)
			racer.send(`{"t":"mark","x":4,"y":2}`)
			equal(t, "what the routes give", readAll(), before)

			outsiders = append(outsiders, g.watch(room.ID, ""), g.play(room.ID, rival, "another tab"))
			racer.must(`"t":"chat","text":"that is all"`)
			v := g.view(room.ID).V
			for _, outsider := range outsiders {
				outsider.next(protocol.TypeChat)
				for _, text := range outsider.heard {
					var m protocol.Message
					must(t, json.Unmarshal([]byte(text), &m))
					if m.Room != nil && m.Room.Phase == protocol.Playing {
						m.V = m.Room.V
						m.Player = &m.Room.Players[0]
					}
					revealing := m.Presses != nil || m.Progress != nil || m.Cursors != nil || m.Mark != nil || m.V > v
					if revealing || m.Player != nil && m.Player.Seat == 0 && (m.Player.Board != nil || m.Player.Presses != 0) {
						t.Errorf("%s: somebody was sent %s", hiding, text)
					}
				}
			}

			other.must(`"t":"resign","round":1`)
			equal(t, "the count at the end", outsiders[2].phase(protocol.Finished).Players[0].Presses, 4)
			equal(t, "the presses at the end", len(outsiders[2].steps(4).Steps), 4)
		}
	})
}

func TestHiddenBoardsShowCoarseProgress(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"mode":"race","board":["1100011"],"countdown_ms":0,"hide_boards":true}`).ID
		racer, rival := g.play(id, host, "a"), g.play(id, g.guest(), "a")
		startRace(racer, rival)
		racer.must(press(0, 0))
		for _, p := range []*peer{rival, g.watch(id, "")} {
			equal(t, "the standings", fmt.Sprint(p.next(protocol.TypeStandings).Standings.Percent), "[[0 40]]")
		}
	})
}

func TestRacersHearSpectatorsOnlyAfterTheRound(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{"mode":"race","board":["110","100"],"countdown_ms":0}`).ID
		racer := g.play(id, host, "a")
		startRace(racer, g.play(id, g.guest(), "a"))
		fan, anonymous := g.watch(id, g.guest().Token), g.watch(id, "")
		anonymous.send(`{"t":"say","text":"who am I"}`)
		equal(t, "a line without a token", anonymous.next(protocol.TypeError).Code, protocol.Forbidden)
		fan.send(`{"t":"say","text":"top left!"}`)
		equal(t, "the other spectator's line", anonymous.next(protocol.TypeChat).Lines[0].Text, "top left!")

		reloaded := g.play(id, host, "b")
		racer.must(press(0, 0))
		for _, p := range []*peer{racer, reloaded} {
			p.phase(protocol.Finished)
			if told := len(p.heard) - 2; strings.Contains(strings.Join(p.heard[:told], ""), "top left") {
				t.Errorf("a racer heard a spectator during the round: %s", p.heard)
			}
			if !strings.Contains(strings.Join(p.heard, ""), "top left") {
				contains(t, p.next(protocol.TypeChat).Lines[0].Text, "top left")
			}
		}
	})
}
