//go:build unix

package contest

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
)

func TestTheWiredPoolAndItsGhost(t *testing.T) {
	t.Parallel()
	g := onTwoNodes(t)
	ann, bo := g.player(), g.player()
	id := meet(ann, bo, "wired")
	winner, loser := ann.join(id), bo.join(id)
	end := winner.clear()
	loser.do(protocol.TypeLeave)
	page := ann.pageOnce("the match is rated", func(page profiles.Page) bool { return page.Ratings["wired"].Wins == 1 })
	g.same("the best time", []string{page.Bests[0].Rule, page.Bests[0].Replay}, []string{"wired", end.Replay})

	var replay protocol.Replay
	bo.must("GET", "/replays/"+end.Replay, nil, &replay)
	g.same("the replay", []any{replay.Wiring, replay.ToGo}, []any{end.Wiring, []int{4, 3, 2, 1, 0}})
	var rematch protocol.Room
	bo.must("POST", "/replays/"+end.Replay+"/ghost", nil, &rematch)
	lost := bo.join(rematch.ID).await(recorded)
	g.same("the ghost's race", []any{lost.Wiring, lost.Results[0].Bot, lost.Results[0].Status},
		[]any{end.Wiring, protocol.BotGhost, protocol.Cleared})
}

func TestThePoolWonByFewestPresses(t *testing.T) {
	t.Parallel()
	p := start(t, 1).player()
	var pools struct{ Pools []match.Queue }
	for _, query := range []string{"", "?format=1"} {
		p.must("GET", "/match/pools"+query, nil, &pools)
		p.same("pools for "+query, len(pools.Pools), 6)
	}
	var status match.Status
	p.must("POST", "/match/bot", object{"pool": "fewest"}, &status)
	p.same("the goal", p.join(status.Room).Room().Goal, protocol.FewestPresses)
}
