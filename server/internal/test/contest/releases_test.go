//go:build unix

package contest

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// through gives the same player, who now uses only one node.
func (p *player) through(n *rig.Node) *player {
	moved := *p
	moved.server = client.Server{URLs: []string{n.URL()}, HTTP: p.http}
	return &moved
}

func TestTheFirstReleaseAndThisOneShareARedis(t *testing.T) {
	t.Parallel()
	flags := []string{"--redis", redistest.Start(t).URL(), "--ip-limits=false"}
	old := rig.StartNode(t, rig.Release(t, rig.FirstRelease), flags...)
	g := start(t, 1, flags...)
	current := g.nodes[0]
	ann, bo, cy := g.player(), g.player().through(old), g.player()
	create := func(settings object) string {
		var created protocol.Room
		ann.must("POST", "/rooms", settings, &created)
		return created.ID
	}

	// The new node's very first room is one that the old node can hold.
	shared := create(object{"width": 9, "height": 9, "seats": 3, "lag_credit_ms": 400})
	here, there := ann.join(shared), bo.join(shared)
	newer, err := cy.server.Join(g.ctx, shared, client.Options{Token: cy.Token, Format: 2})
	rig.Must(t, err)
	t.Cleanup(newer.Close)
	for i := range 20 {
		rig.Must(t, here.Press(g.ctx, 0, i%2))
		rig.Must(t, there.Press(g.ctx, 8, i%3))
	}
	there.do(protocol.TypeLeave)
	there = bo.join(shared)
	rig.Must(t, there.Press(g.ctx, 4, 4))
	truth := there.Room()
	g.same("the setting that the old node lacks", here.Room().LagCreditMS, 0)
	for _, viewer := range []seat{here, {cy, newer}} {
		seen := viewer.await(func(room protocol.Room) bool { return room.V == truth.V })
		g.same("the board and the players", fmt.Sprint(seen.Board, seen.Players), fmt.Sprint(truth.Board, truth.Players))
	}

	// A rated match across the two counts once.
	match := meet(ann, bo, "small")
	winner, loser := ann.join(match), bo.join(match)
	winner.clear()
	loser.do(protocol.TypeLeave)
	winner.await(seriesOver)
	for _, p := range []*player{ann, bo} {
		page := p.pageOnce("the match is rated", func(page records.Page) bool { return len(page.Ratings) > 0 })
		g.same("matches rated", page.Ratings["small"].Wins+page.Ratings["small"].Losses, 1)
	}

	// Each opens what the other stored as it stopped, snapshots included.
	here.Close()
	newer.Close()
	current.Stop()
	there.Close()
	old.Stop()
	old.Start()
	current.Start()
	for _, p := range []*player{ann, bo} {
		g.same("the board after a restart", p.join(shared).Room().Board, truth.Board)
	}

	// Once the old node has gone, new rooms have the new format, which it would refuse rather than misread.
	old.Stop()
	rig.Eventually(t, "new rooms have format 2", func() bool { return current.Metric("lightsout_room_format") == 2 })
	late := create(object{})
	old.Start()
	bo.refused(protocol.Unavailable, "GET", "/rooms/"+late, nil)
	rig.Eventually(t, "new rooms have format 1 again", func() bool { return current.Metric("lightsout_room_format") == 1 })
}
