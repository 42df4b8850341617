//go:build unix && slow

package outages

import (
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

// A fault takes the server away from a game, and gives the function that brings it back.
type fault func(*game) (mend func())

func freezeRedis(g *game) func() {
	g.redis.Freeze()
	return g.redis.Thaw
}

func killNode(g *game) func() {
	g.nodes[0].Kill()
	return g.nodes[0].Start
}

// freezeNode is what a sleeping machine does to the server.
func freezeNode(g *game) func() {
	g.nodes[0].Freeze()
	return g.nodes[0].Thaw
}

func stopNode(g *game) func() {
	g.nodes[0].Stop()
	return g.nodes[0].Start
}

func killRedis(g *game) func() {
	g.redis.Kill()
	return g.redis.Start
}

// freezeMaster freezes the master of a Cluster that holds the latest round.
func freezeMaster(g *game) func() { return freeze(g.latest.master())(g) }

func freeze(master *redistest.Server) fault {
	return func(*game) func() {
		master.Freeze()
		return master.Thaw
	}
}

// master gives the one that holds the room, whose keys have its watch id as their hash tag.
func (r *round) master() *redistest.Server {
	return r.cluster.Master("{" + r.racers[0].Room().Watch + "}")
}

// eachOutage runs a test on each kind of store, with a fault that takes its rooms out of service.
func eachOutage(t *testing.T, test func(*game, fault)) {
	together(t, map[string]func(*testing.T){
		"the node is killed":                func(t *testing.T) { test(onEmbedded(t), killNode) },
		"Redis freezes":                     func(t *testing.T) { test(onRedis(t), freezeRedis) },
		"Redis freezes beside an idle node": func(t *testing.T) { test(besideAnIdleNode(t), freezeRedis) },
		"a master freezes":                  func(t *testing.T) { test(onCluster(t), freezeMaster) },
	})
}

// amidPresses strikes while racers press all the time, so that the node has presses in hand. They undo each other.
func amidPresses(strike fault, events ...*round) fault {
	return func(g *game) func() {
		const pairs = 25
		var pressing sync.WaitGroup
		defer pressing.Wait()
		for _, r := range events {
			for _, racer := range r.racers {
				pressing.Go(func() {
					for range 2 * pairs {
						_, _ = racer.Send(g.ctx, protocol.Command{T: protocol.TypePress, Round: 1}) // the score would show a failure
						time.Sleep(5 * time.Millisecond)
					}
				})
			}
		}
		time.Sleep(100 * time.Millisecond)
		return strike(g)
	}
}
