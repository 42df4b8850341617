//go:build slow && unix

package contest

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// The sweeper would come to the room after two minutes, which is longer than this test waits.
func TestADailyClearReachesTheTableThoughItsNodeDies(t *testing.T) {
	t.Parallel()
	// This build never stores a result, which holds open the moment between the clear and its record.
	neverSaves := rig.Mutant(t, rig.Mutation{
		"server/internal/compete/records/outbox.go": {"if !compete.WellFormed(record.Key()) {", "if true {"},
	})
	clearAndDie := func(t *testing.T, flags ...string) (date string) {
		doomed := start(t, 0)
		doomed.nodes = append(doomed.nodes, rig.StartNode(t, neverSaves, flags...))
		p := doomed.player()
		var attempt struct{ Room string }
		p.must("POST", "/daily/today/play", nil, &attempt)
		s := p.join(attempt.Room)
		s.do(protocol.TypeReady)
		s.solve()
		room := s.await(func(room protocol.Room) bool { return room.Phase == protocol.Finished })
		doomed.nodes[0].Kill()
		s.Close()
		if compete.Date(room.StartsAt) != room.Daily {
			t.Skip("midnight came in the middle of the attempt")
		}
		return room.Daily
	}
	awaitRow := func(g *game, date string) {
		visitor := g.player()
		rig.Eventually(g.T, "the clear is on the table", func() bool { return visitor.table("daily/"+date).Total == 1 })
	}
	together(t, map[string]func(*testing.T){
		"another node runs": func(t *testing.T) {
			url := redistest.Start(t).URL()
			survivor := start(t, 1, "--redis", url)
			awaitRow(survivor, clearAndDie(t, "--redis", url))
		},
		"the only node restarts": func(t *testing.T) {
			data := t.TempDir()
			date := clearAndDie(t, "--data", data)
			awaitRow(start(t, 1, "--data", data), date)
		},
	})
}
