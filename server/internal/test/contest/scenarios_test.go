//go:build unix

package contest

import (
	"encoding/json"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// together runs subtests at once whatever -parallel says, since they spend their time on the game's clocks.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

// Scenarios that search share a game, so each keeps to a pool of its own.
var scenarios = map[string]func(*game){
	"a loser closes the tab":      aLoserClosesTheTab,
	"an opponent never arrives":   anOpponentNeverArrives,
	"a search from two tabs":      aSearchFromTwoTabs,
	"a racer looks from outside":  aRacerLooksFromOutside,
	"a hint, then a reload":       aHintThenAReload,
	"a bot, then one's own ghost": aBotThenAGhost,
	"the daily board":             theDailyBoard,
	"a move, then a deletion":     aMoveThenADeletion,
	"bad requests":                badRequests,
}

func TestScenarios(t *testing.T) {
	on := func(open func(*testing.T) *game) func(*testing.T) {
		return func(t *testing.T) {
			shared, tests := open(t), map[string]func(*testing.T){}
			for name, scenario := range scenarios {
				tests[name] = func(t *testing.T) { scenario(&game{T: t, ctx: shared.ctx, nodes: shared.nodes, http: shared.http}) }
			}
			together(t, tests)
		}
	}
	together(t, map[string]func(*testing.T){
		"embedded":  on(func(t *testing.T) *game { return start(t, 1, "--data", t.TempDir()) }),
		"two nodes": on(onTwoNodes),
	})
}

func rated(page profiles.Page) bool  { return len(page.Matches) > 0 }
func played(page profiles.Page) bool { return len(page.Recent) > 0 }

func aLoserClosesTheTab(g *game) {
	winner, loser := g.player(), g.player()
	room := meet(winner, loser, "small")
	stays, goes := winner.join(room), loser.join(room)
	stays.clear()
	goes.Close()
	last := stays.clear()
	g.same("the series", []any{last.Series.Played, last.Series.Over, last.Series.Winner}, []any{2, true, winner.ID})
	won, lost := winner.pageOnce("the win counts", rated), loser.pageOnce("the loss counts", rated)
	g.same("the changes", []int{len(won.Matches), won.Matches[0].Change, lost.Matches[0].Change}, []int{1, 162, -162})
	g.same("the loser's place", loser.table("rating/small").You.Place, 2)
	g.same("the search", winner.search("GET", nil).State, match.Idle)

	strike := exec.CommandContext(g.ctx, rig.Program(g.T), "admin", "--url", g.nodes[0].URL(),
		"--operator-token", operatorToken, "strike", g.nodes[0].URL()+"/replay/"+last.Replay)
	if output, err := strike.CombinedOutput(); err != nil {
		g.Fatalf("admin strike: %v\n%s", err, output)
	}
	g.same("rated players after the strike", loser.table("rating/small").Total, 0)
}

func anOpponentNeverArrives(g *game) {
	present, absent := g.player(), g.player()
	present.join(meet(present, absent, "large")).await(func(room protocol.Room) bool { return room.Abandoned })
	g.same("the search", present.search("GET", nil).State, match.Waiting)
	meet(present, g.player(), "large")
	g.same("rated players", present.table("rating/large").Total, 0)
}

func aSearchFromTwoTabs(g *game) {
	p, other := g.player(), g.player()
	tab := &player{game: g, Guest: p.Guest, server: other.server}
	for _, method := range []string{"PUT", "GET", "PUT"} {
		g.same("alone", []match.State{p.search(method, object{"pool": "rect"}).State, tab.search(method, object{"pool": "rect"}).State},
			[]match.State{match.Waiting, match.Waiting})
	}
	tab.search("DELETE", nil)
	g.same("cancelled in the other tab", p.search("GET", nil).State, match.Idle)
	room := meet(p, other, "rect")
	g.same("the other tab's match", tab.search("PUT", object{"pool": "rect"}).Room, room)
}

func aRacerLooksFromOutside(g *game) {
	spy, rival := g.player(), g.player()
	id := meet(spy, rival, "classic")
	spying, racing := spy.join(id), rival.join(id)
	racing.await(playing)
	outside := func() (seen []string) {
		for _, path := range []string{
			"/rooms/" + id, "/rooms/" + racing.Room().Watch, "/match", "/players/me/export",
			"/leaderboards/rating/classic", "/leaderboards/fastest/classic",
		} {
			var answer json.RawMessage
			spy.must("GET", path, nil, &answer)
			seen = append(seen, string(answer))
		}
		return seen
	}
	before := outside()
	rig.Must(g.T, racing.Press(g.ctx, 2, 2))
	g.same("what a rival's press changes", outside(), before)
	spy.refused(protocol.NotFound, "GET", "/players/"+rival.ID, nil)

	spying.do(protocol.TypeResign)
	var replay protocol.Replay
	spy.must("GET", "/replays/"+spying.await(recorded).Replay, nil, &replay)
	g.same("afterwards", []int{len(replay.Presses), len(replay.ToGo), len(replay.Solution)}, []int{1, 1, replay.Par})
}

func aHintThenAReload(g *game) {
	p := g.player()
	room, err := p.server.CreateRoom(g.ctx, p.Token, protocol.Settings{})
	rig.Must(g.T, err)
	first := p.join(room.ID)
	first.do(protocol.TypeHint)
	first.Close()
	g.same("the room", p.join(room.ID).clear().Assisted, true)
	page := p.pageOnce("the round counts", played)
	g.same("the page", []any{page.Recent[0].Unranked, len(page.Bests)}, []any{compete.Assisted, 0})
}

func aBotThenAGhost(g *game) {
	p := g.player()
	var status match.Status
	p.must("POST", "/match/bot", object{"pool": "classic"}, &status)
	against := p.join(status.Room)
	won := against.clear()
	against.do(protocol.TypeLeave)
	g.same("the rival", []any{won.Results[1].Bot, won.Rated}, []any{protocol.BotEasy, false})
	page := p.pageOnce("the round counts", played)
	g.same("the page", []any{page.Bests[0].Replay, len(page.Ratings)}, []any{won.Replay, 0})

	var room protocol.Room
	p.must("POST", "/replays/"+won.Replay+"/ghost", nil, &room)
	haunted := p.join(room.ID).await(recorded)
	ghost, original := haunted.Results[0], won.Results[0]
	g.same("the ghost", []any{haunted.Board, ghost.Bot, ghost.Presses, ghost.TimeMS},
		[]any{won.Board, protocol.BotGhost, original.Presses, original.TimeMS})
}

func theDailyBoard(g *game) {
	p, other := g.player(), g.player()
	var day daily.Day
	var attempt, again struct{ Room string }
	p.must("POST", "/daily/today/play", nil, &attempt)
	s := p.join(attempt.Room)
	s.do(protocol.TypeReady)
	done := s.clear()
	p.pageOnce("the attempt counts", played)
	p.must("POST", "/daily/"+done.Daily+"/play", nil, &again)
	p.must("GET", "/daily/"+done.Daily, nil, &day)
	if !day.Today {
		g.Skip("midnight came in the middle of the attempt")
	}
	g.same("asking again", again, attempt)
	g.same("the result", []any{day.Streak.Days, strings.Count(day.Share, "🟨") > 0, p.table("daily/today").You.Round.TimeMS},
		[]any{1, true, done.Results[0].TimeMS})

	other.refused(protocol.Forbidden, "GET", "/replays/"+done.Replay, nil)
	other.refused(protocol.Forbidden, "POST", "/replays/"+done.Replay+"/ghost", nil)
	rows, _ := json.Marshal(done.Board)
	for _, path := range []string{"/rooms/" + attempt.Room, "/daily/today", "/leaderboards/daily/today", "/players/" + p.ID} {
		var answer json.RawMessage
		other.must("GET", path, nil, &answer)
		if strings.Contains(string(answer), string(rows)) {
			g.Errorf("%s shows the board: %s", path, answer)
		}
	}
}

func aMoveThenADeletion(g *game) {
	p, device := g.player(), g.player()
	room, err := p.server.CreateRoom(g.ctx, p.Token, protocol.Settings{})
	rig.Must(g.T, err)
	id := p.join(room.ID).clear().Replay
	p.pageOnce("the round counts", played)

	var transfer struct{ Code string }
	var export records.Export
	p.must("POST", "/players/me/transfer", nil, &transfer)
	device.must("POST", "/players/transfer", object{"code": transfer.Code}, &device.Guest)
	device.must("GET", "/players/me/export", nil, &export)
	g.same("the export", []any{export.ID, export.Replays}, []any{p.ID, []string{id}})

	device.must("DELETE", "/players/me", nil, nil)
	p.refused(protocol.Unauthorized, "GET", "/players/me", nil)
	var replay protocol.Replay
	stranger := g.player()
	stranger.refused(protocol.NotFound, "GET", "/players/"+p.ID, nil)
	stranger.must("GET", "/replays/"+id, nil, &replay)
	g.same("the replay", []string{replay.Players[0].ID, replay.Players[0].Name}, []string{"", "Deleted player"})
}

func badRequests(g *game) {
	p := g.player()
	p.refused(protocol.BadRequest, "PUT", "/match", object{"pool": "huge"})
	p.refused(protocol.BadRequest, "PUT", "/match", nil)
	p.refused(protocol.BadRequest, "GET", "/match?wait=long", nil)
	p.refused(protocol.BadRequest, "POST", "/match/bot", object{"pool": "small", "level": "ghost"})
	p.refused(protocol.BadRequest, "GET", "/daily/yesterday", nil)
	p.refused(protocol.NotFound, "POST", "/daily/2999-01-01/play", nil)
	p.refused(protocol.NotFound, "GET", "/leaderboards/slowest/small", nil)
	p.refused(protocol.BadRequest, "GET", "/leaderboards/rating/a%00b", nil)
	p.refused(protocol.BadRequest, "GET", "/leaderboards/rating/small?limit=101", nil)
	p.refused(protocol.NotFound, "GET", "/players/a%00b", nil)
	p.refused(protocol.NotFound, "GET", "/replays/"+strings.Repeat("a", 2000), nil)
	p.refused(protocol.NotFound, "POST", "/players/transfer", object{"code": "AAAA-AAAA-AAAA"})
	p.refused(protocol.Unauthorized, "POST", "/admin/strikes/"+p.ID, nil)
}
