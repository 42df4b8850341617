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
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
)

// A press on each end clears twoEnds. Under this goal no test depends on who was quicker.
const (
	twoEnds       = `"1100011"`
	fewestOnEnds  = `{"board":[` + twoEnds + `],"goal":"fewest"}`
	challengesURL = "/api/v1/challenges/"
)

func (g *game) challenge(maker protocol.Guest, body string) string {
	g.t.Helper()
	return decoded[struct{ ID string }](g.t, g.request("POST /api/v1/challenges", maker.Token, body), http.StatusCreated).ID
}

func (g *game) attempt(id string, player protocol.Guest) string {
	g.t.Helper()
	return decoded[struct{ Room string }](g.t, g.request("POST "+challengesURL+id+"/play", player.Token, ""), http.StatusOK).Room
}

func (g *game) standing(id string, viewer protocol.Guest) challenge.View {
	g.t.Helper()
	return decoded[challenge.View](g.t, g.request("GET "+challengesURL+id, viewer.Token, ""), http.StatusOK)
}

func (g *game) games(player protocol.Guest) challenge.Games {
	g.t.Helper()
	return decoded[challenge.Games](g.t, g.request("GET /api/v1/players/me/games", player.Token, ""), http.StatusOK)
}

func (g *game) done(route string, player protocol.Guest) {
	g.t.Helper()
	equal(g.t, route, g.request(route, player.Token, "").status, http.StatusNoContent)
}

// ready readies each player's next attempt, and returns once all have started, so that the countdowns overlap.
func (g *game) ready(id string, players ...protocol.Guest) (racers []*peer) {
	for _, player := range players {
		racers = append(racers, g.dial(g.attempt(id, player)).greet(hello(player, "a")))
	}
	startRace(racers...)
	return racers
}

// think takes as long as a person needs for some presses. A faster clear would not count.
func think(presses int) { time.Sleep(time.Duration(520+100*presses) * time.Millisecond) }

// finishWith makes presses on the first row, the last of which clears it.
func (p *peer) finishWith(xs ...int) protocol.Room {
	think(len(xs))
	for _, x := range xs {
		p.post(press(x, 0))
	}
	return p.phase(protocol.Finished)
}

func TestAChallengeIsPlayedAcrossARestartAndAnswered(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		ann, bo := g.named("Ann Moth"), g.named("Bo Newt")
		id := g.challenge(ann, `{"title":" Friday\n","playlist":[`+fewestOnEnds+`,`+fewestOnEnds+`]}`)
		g.ready(id, ann)[0].finishWith(3, 3, 0, 6)
		racers := g.ready(id, ann, bo)
		racers[0].finishWith(3, 3, 0, 6)
		first := racers[1].finishWith(0, 6)
		equal(t, "the room", first.Origin, protocol.Origin{
			Kind: protocol.KindChallenge, Challenge: id, ChallengeBoard: 1, ChallengeBoards: 2, GhostOf: ann.ID,
		})
		equal(t, "the ghost's presses", first.Results[1].Presses, 4)
		equal(t, "a third board", g.request("POST "+challengesURL+id+"/play", ann.Token, "").failure().Reason, "challenge_played")
		equal(t, "an early answer", g.request("POST "+challengesURL+id+"/answer", bo.Token, "").failure().Reason, "challenge_answer")

		g.stop()
		g.start()
		ann = decoded[protocol.Guest](t, g.request("PATCH /api/v1/players/me", ann.Token, `{"name":"Annika"}`), http.StatusOK)
		contains(t, g.request("GET /c/"+id, "", "").body, "challenged by Annika")
		contains(t, g.request("GET /c/"+id, "", "").body, "To beat: 0:")
		midway := g.standing(id, bo)
		equal(t, "the title", midway.Title, "Friday")
		equal(t, "the next board", midway.You.Next, 2)
		equal(t, "who is waited for", fmt.Sprint(midway.Waiting),
			fmt.Sprint([]challenge.Waiting{{Person: challenge.Person{ID: bo.ID, Name: bo.Name}, Played: 1}}))
		equal(t, "new results so far", g.games(ann).Challenges[0].NewResults, 0)
		g.ready(id, bo)[0].finishWith(6, 0)
		end := g.standing(id, bo)
		equal(t, "the table", fmt.Sprint(end.Rows[0].ID, end.Rows[0].Points, end.Rows[1].Points), fmt.Sprint(bo.ID, 2000, 1000))
		equal(t, "the winner's score", end.You.Scores[0], challenge.Score{Person: challenge.Person{ID: ann.ID, Name: ann.Name}, Wins: 1})

		news := g.games(ann).Challenges[0]
		equal(t, "the news", fmt.Sprintln(news.NewResults, news.Latest.ID, news.Outcome, news.Opponent.Losses),
			fmt.Sprintln(1, bo.ID, "lost", 1))
		g.done("POST "+challengesURL+id+"/seen", ann)
		equal(t, "new results once seen", g.games(ann).Challenges[0].NewResults, 0)
		contains(t, g.request("GET "+challengesURL+id+"?format=csv&sep=semicolon", ann.Token, "").body, `1;"`+bo.Name+`";;2000;`)
		equal(t, "another's download", g.request("GET "+challengesURL+id+"?format=csv", bo.Token, "").status, http.StatusForbidden)

		answers := atOnce(func() string { return g.request("POST "+challengesURL+id+"/answer", ann.Token, "").body })
		equal(t, "the different answers", len(answers), 1)
		waiting := g.games(bo).Challenges
		equal(t, "the challenges listed", len(waiting), 2)
		contains(t, answers[0], waiting[0].ID)
		equal(t, "what waits", fmt.Sprintln(waiting[0].YourTurn, waiting[0].Answers, waiting[0].Boards, waiting[0].Opponent.Wins),
			fmt.Sprintln(true, id, 2, 1))

		eventually(t, "the history to name the opponent", func() bool {
			var page profiles.Page
			_ = json.Unmarshal([]byte(g.request("GET /api/v1/players/"+bo.ID, "", "").body), &page)
			return len(page.Recent) == 2 && page.Recent[0].Won &&
				page.Recent[0].Opponent == compete.Opponent{ID: ann.ID, Name: ann.Name, Bot: protocol.BotGhost}
		})
		contains(t, g.request("GET /api/v1/players/me/export", ann.Token, "").body, `"title":"Friday"`)
		g.done("DELETE /api/v1/players/me", ann)
		for _, path := range []string{
			challengesURL + id, challengesURL + waiting[0].ID, "/c/" + id, "/api/v1/players/me/games", "/api/v1/players/me/export",
			"/api/v1/replays/" + end.Rows[0].Rounds[0].Replay, "/api/v1/replays/" + end.Rows[1].Rounds[0].Replay,
		} {
			left := g.request("GET "+path, bo.Token, "")
			if left.status != http.StatusOK || strings.Contains(left.body, ann.ID) ||
				strings.Contains(left.body, "Friday") || strings.Contains(left.body, ann.Name) {
				t.Errorf("after the deletion, %s gives %d %s", path, left.status, left.body)
			}
		}
	})
}

func TestLeavingInTheCountdownLeadsToTheNextBoard(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	ann := g.guest()
	id := g.challenge(ann, `{"playlist":[`+fewestOnEnds+`,`+fewestOnEnds+`]}`)
	racer := g.dial(g.attempt(id, ann)).greet(hello(ann, "a"))
	racer.must(`"t":"ready"`)
	racer.must(`"t":"leave"`)
	equal(t, "the board", g.view(g.attempt(id, ann)).ChallengeBoard, 2)
}

func TestARoomThatIsLostAfterItsBoardWasShownSpendsTheAttempt(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		ann := g.guest()
		id := g.challenge(ann, `{"playlist":[`+fewestOnEnds+`,`+fewestOnEnds+`]}`)
		room := g.attempt(id, ann)
		g.ready(id, ann)[0].must(press(0, 0))
		equal(t, "closing the room", g.request("DELETE /api/v1/admin/rooms/"+room, operatorToken, "").status, http.StatusNoContent)
		eventually(t, "the next board", func() bool {
			var given struct{ Room string }
			_ = json.Unmarshal([]byte(g.request("POST "+challengesURL+id+"/play", ann.Token, "").body), &given)
			return given.Room != "" && given.Room != room
		})
		equal(t, "the board", g.view(g.attempt(id, ann)).ChallengeBoard, 2)
	})
}

// atOnce asks several times at the same moment, and gives the different answers.
func atOnce(ask func() string) []string {
	answers := make([]string, 8)
	var group sync.WaitGroup
	for i := range answers {
		group.Go(func() { answers[i] = ask() })
	}
	group.Wait()
	slices.Sort(answers)
	return slices.Compact(answers)
}

func TestABoardHasOneAttempt(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		player := g.guest()
		id := g.challenge(g.guest(), `{"playlist":[`+fewestOnEnds+`,{"rule":"wired","width":3,"height":3}]}`)
		equal(t, "the rooms of many tabs",
			len(atOnce(func() string { return g.request("POST "+challengesURL+id+"/play", player.Token, "").body })), 1)
		room := g.attempt(id, player)
		g.play(room, player, "before").must(`"t":"leave"`)
		racer := g.ready(id, player)[0]
		equal(t, "the room in mid-round", g.attempt(id, player), room)
		racer.must(press(0, 0))
		racer.must(`"t":"leave"`)
		next := g.attempt(id, player)
		equal(t, "the next board",
			decoded[protocol.Room](t, g.request("GET /api/v1/rooms/"+next, "", ""), http.StatusOK).ChallengeBoard, 2)
		equal(t, "the wiring that an outsider sees",
			strings.Contains(g.request("GET /api/v1/rooms/"+next, "", "").body, `"wiring"`), false)
		equal(t, "the wiring that its player sees", len(g.dial(next).greet(hello(player, "a")).welcome.Room.Wiring), 9)
		equal(t, "another round in the first room", g.play(room, player, "after").do(`"t":"ready"`), protocol.NotAllowed)
		view := g.standing(id, player)
		equal(t, "the points for half a board", view.Rows[0].Points, 200)
		equal(t, "the players", view.Players, 1)
	})
}

func TestAChallengeGivesNothingAway(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		maker, first, second := g.guest(), g.guest(), g.guest()
		id := g.challenge(maker, `{"playlist":[{"board":[`+twoEnds+`]}]}`)
		room := g.view(g.attempt(id, first))
		spectators := []*peer{g.watch(room.ID, second.Token), g.watch(room.Watch, "")}
		racer := g.ready(id, first)[0]
		racer.finishWith(0, 6)
		replay := g.standing(id, first).Rows[0].Rounds[0].Replay
		equal(t, "the board for who has played it", len(g.standing(id, first).Playlist[0].Board), 1)
		contains(t, g.request("GET /api/v1/replays/"+replay, first.Token, "").body, twoEnds)
		g.eventuallyOK("GET /api/v1/players/" + first.ID)

		for _, outsider := range []protocol.Guest{{}, second} {
			for _, path := range []string{
				challengesURL + id, challengesURL + id + "?format=csv",
				"/c/" + id, "/api/v1/rooms/" + room.ID, "/api/v1/rooms/" + room.Watch,
				"/api/v1/rooms/" + room.ID + "/board", "/api/v1/replays/" + replay,
				"/api/v1/players/" + first.ID, "/api/v1/players/me/games",
				"/api/v1/players/me/export", "/replay/" + replay, "/ghost/" + replay,
			} {
				body := g.request("GET "+path, outsider.Token, "").body
				if strings.Contains(body, twoEnds) || strings.Contains(body, "/preview/replay") {
					t.Errorf("%s gives %s", path, body)
				}
			}
			equal(t, "the replay in the table", g.standing(id, outsider).Rows[0].Rounds[0].Replay, "")
		}
		equal(t, "the board for a maker who may yet play", len(g.standing(id, maker).Playlist[0].Board), 0)
		g.attempt(id, maker)
		equal(t, "the replay for one who has begun", g.request("GET /api/v1/replays/"+replay, maker.Token, "").status, http.StatusForbidden)
		equal(t, "the replay's picture", g.request("GET /preview/replay/"+replay, "", "").status, http.StatusForbidden)
		equal(t, "the room's picture", g.request("GET /preview/w/"+room.Watch, "", "").body,
			g.request("GET /preview/b/cross-5x7-dEIiAIA", "", "").body)
		equal(t, "a ghost of it", g.request("POST /api/v1/replays/"+replay+"/ghost", first.Token, "").failure().Reason, "challenge_replay")
		equal(t, "a challenge of it",
			g.request("POST /api/v1/challenges", first.Token, `{"replay":"`+replay+`"}`).failure().Reason, "challenge_replay")

		// The ghost clears, and the round goes on.
		rival := g.ready(id, second)[0]
		cleared := false
		for progressed := false; !cleared || !progressed; {
			m := rival.read()
			cleared = cleared || m.Room != nil && m.Room.Players[1].Status == protocol.Cleared
			progressed = progressed || m.Standings != nil && len(m.Standings.Percent) > 0
		}
		for _, spectator := range spectators {
			spectator.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" })
		}
		for _, p := range append(spectators, rival) {
			for _, text := range p.heard {
				var m protocol.Message
				must(t, json.Unmarshal([]byte(text), &m))
				if m.Presses != nil || m.Progress != nil || m.Cursors != nil ||
					m.Mark != nil || p != rival && strings.Contains(text, `"board":[`) ||
					p == rival && m.Room != nil && m.Room.Players[1].Board != nil {
					t.Errorf("somebody was sent %s", text)
				}
			}
		}
		rival.finishWith(0, 6)
		equal(t, "the second's clear", g.standing(id, second).You.Row.Rounds[0].Cleared, true)
		equal(t, "the replay once played", g.request("GET /api/v1/replays/"+replay, second.Token, "").status, http.StatusOK)
	})
}

func TestASentResultIsTheSendersAttempt(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		sender, friend := g.guest(), g.guest()
		solve := func(settings string, commands ...string) string {
			p := g.play(g.room(sender, settings).ID, sender, "a")
			think(len(commands))
			for _, command := range commands {
				p.post(command)
			}
			return p.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" }).Room.Replay
		}
		send := func(who protocol.Guest, replay string) challenge.View {
			return g.standing(g.challenge(who, `{"replay":"`+replay+`"}`), who)
		}
		const board = `{"board":[` + twoEnds + `]}`
		fair := solve(board, press(0, 0), press(6, 0))
		equal(t, "the next board of someone who sends another's round", send(friend, fair).You.Next, 1)
		g.eventuallyOK("GET /api/v1/players/" + sender.ID)
		contains(t, g.request("GET /api/v1/players/"+sender.ID, "", "").body, fair)
		sent := send(sender, fair)
		equal(t, "the sender's part", fmt.Sprint(sent.You.Next, sent.Finished, sent.ToBeat.Presses), "0 1 2")
		if sent.ToBeat.TimeMS < 700 {
			t.Errorf("the time to beat is %d ms, without the look at the board before the first press", sent.ToBeat.TimeMS)
		}
		equal(t, "a link on the sender's page",
			strings.Contains(g.request("GET /api/v1/players/"+sender.ID, friend.Token, "").body, fair), false)
		equal(t, "the friend's rival", g.view(g.attempt(sent.ID, friend)).GhostOf, sender.ID)
		equal(t, "the next board after a hint", send(sender, solve(board, `"t":"hint","round":1`, press(0, 0), press(6, 0))).You.Next, 1)

		wide := solve(`{"board":["11000000000000000"]}`, press(0, 0))
		for body, reason := range map[string]string{
			`{"replay":"` + wide + `"}`: "challenge_board", `{"replay":"gone"}`: "replay", `{}`: "playlist_length",
			`{"playlist":[{}],"days":31}`: "challenge_days", `{"playlist":[{}],"days":0}`: "challenge_days",
			`{"playlist":[{}],"title":"` + strings.Repeat("x", 61) + `"}`: "too_long",
		} {
			equal(t, body, g.request("POST /api/v1/challenges", sender.Token, body).failure().Reason, reason)
		}
	})
}

func TestYourGamesLeadBackToASeat(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		player := g.guest()
		kept, left, dismissed, closed := g.room(player, ``).ID, g.room(player, ``).ID, g.room(player, ``).ID, g.room(player, ``).ID
		for _, id := range []string{kept, dismissed, closed} {
			_ = g.play(id, player, "a").ws.CloseNow()
		}
		leaver := g.play(left, player, "a")
		g.watch(g.room(g.guest(), ``).ID, player.Token)
		eventually(t, "four rooms to be listed", func() bool { return len(g.games(player).Rooms) == 4 })
		leaver.must(`"t":"leave"`)
		g.done("DELETE /api/v1/players/me/games/"+dismissed, player)
		g.done("DELETE /api/v1/admin/rooms/"+closed, protocol.Guest{Token: operatorToken})
		g.stop()
		g.start()
		rooms := g.games(player).Rooms
		equal(t, "the rooms", len(rooms), 1)
		equal(t, "the room", rooms[0].ID, kept)
	})
}

func TestAMakerNeedNotPlayAndCanThenSeeItAll(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	maker, pupil := g.guest(), g.guest()
	id := g.challenge(maker, `{"playlist":[`+twoPresses+`]}`)
	equal(t, "the maker's turn", g.games(maker).Challenges[0].YourTurn, false)
	attempt := g.ready(id, pupil)[0]
	attempt.clear(1)
	replay := attempt.replay()
	eventually(t, "the round on the pupil's page", func() bool {
		return strings.Contains(g.text("players/"+pupil.ID), `"kind":"challenge"`)
	})
	for _, viewer := range []protocol.Guest{{}, pupil} {
		page := g.request("GET /api/v1/players/"+pupil.ID, viewer.Token, "").body
		equal(t, "a link that would be refused", strings.Contains(page, replay), false)
	}

	before := g.standing(id, maker)
	equal(t, "before looking", fmt.Sprint(before.You.CanLook, before.You.Next, before.Playlist[0].Board), "true 1 []")
	equal(t, "the replay", g.request("GET /api/v1/replays/"+before.Rows[0].Rounds[0].Replay, maker.Token, "").status, http.StatusOK)
	after := g.standing(id, maker)
	equal(t, "after looking", fmt.Sprint(after.You.CanLook, after.You.Next, after.Playlist[0].Board), "false 0 [1111]")
	equal(t, "playing then", g.request("POST "+challengesURL+id+"/play", maker.Token, "").failure().Reason, "challenge_looked")
}

func TestAnswersAreNumberedAndARefusedSendersStayAwayOnceTheyAreDeleted(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	sender, friend := g.guest(), g.guest()
	id := g.challenge(sender, `{"playlist":[`+twoPresses+`]}`)
	g.attempt(id, friend)
	g.done("DELETE /api/v1/players/me/games/"+id, friend)
	for _, number := range []int{2, 3} {
		id = decoded[struct{ ID string }](t, g.request("POST "+challengesURL+id+"/answer", sender.Token, ""), http.StatusCreated).ID
		equal(t, "the answer's number", g.games(friend).Challenges[0].Number, number)
	}
	g.done("PUT /api/v1/players/me/refused/"+sender.ID, friend)
	g.done("DELETE /api/v1/players/me", sender)
	equal(t, "the challenges that are listed", len(g.games(friend).Challenges), 0)
}
