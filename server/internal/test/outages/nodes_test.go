//go:build unix && slow

package outages

import (
	"net/http"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// besideAnIdleNode gives a game whose faults wait until the second node is idle.
func besideAnIdleNode(t *testing.T) *game {
	g := twoNodes(t)
	g.hasIdleNode = true
	return g
}

// awaitIdle waits until the second node has stopped talking to Redis, and so notices nothing.
func (g *game) awaitIdle() {
	g.redis.Await("the second node is idle", func() bool {
		return g.redis.Says("/idle", "zrange", "lightsout:v3:{game}:nodes", 0, -1)
	})
}

func TestARoundGoesOnBesideAnIdleNode(t *testing.T) {
	t.Parallel()
	// The wait for the node must not use the round's time up.
	open := func(t *testing.T) *round {
		r := besideAnIdleNode(t).openEvent(shortLimit)
		r.awaitIdle()
		return r
	}
	// The racers cannot reach the idle node until the fault is over. The first node never comes back.
	lateMove := func(t *testing.T) {
		r := open(t)
		setNetworks := func(fault rig.Fault) {
			for _, s := range append([]*seat{r.host}, r.racers...) {
				s.links[1].Set(fault)
			}
		}
		roundsGoOn(func(g *game) func() {
			setNetworks(rig.Fault{Stalled: true})
			g.nodes[0].Kill()
			return func() { setNetworks(rig.Fault{}) }
		}, r)
	}
	together(t, map[string]func(*testing.T){
		"Redis freezes": func(t *testing.T) { roundsGoOn(freezeRedis, open(t)) },
		"the node sleeps": func(t *testing.T) {
			r := open(t)
			roundsGoOn(amidPresses(freezeNode, r), r)
		},
		"racers move to it": lateMove,
	})
}

func TestNoOutageIsInvented(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"one of two nodes is killed": func(t *testing.T) {
			staysRanked(twoNodes(t), func(r *round) { r.nodes[0].Kill() })
		},
		"the nodes restart in turn": func(t *testing.T) {
			staysRanked(twoNodes(t), func(r *round) {
				for _, node := range r.nodes {
					node.Stop()
					node.Start()
					// A client that loses two connections within a second backs off for longer.
					time.Sleep(2 * time.Second)
				}
			})
		},
		"a node starts, and opens the room": func(t *testing.T) {
			staysRanked(onRedis(t), func(r *round) {
				if status, body := rig.Get(r.T, r.addNode().URL()+"/api/v1/rooms/"+r.id); status != http.StatusOK {
					r.Fatalf("the new node answered %d %s", status, body)
				}
			})
		},
		"both racers are away": func(t *testing.T) {
			staysRanked(onEmbedded(t), func(r *round) {
				for _, racer := range r.racers {
					racer.setNetwork(rig.Fault{Down: true})
				}
				r.awaitLetGo()
				time.Sleep(shortOutage)
				for _, racer := range r.racers {
					racer.setNetwork(rig.Fault{})
				}
			})
		},
	})
}

// awaitLetGo waits until the first node holds no room.
func (g *game) awaitLetGo() {
	g.nodes[0].Await("it lets go of the room", func() bool { return g.nodes[0].Metric("lightsout_rooms") == 0 })
}

// staysRanked does something in a race in which nobody has pressed for longer than an outage takes.
func staysRanked(g *game, disturb func(*round)) {
	r := g.startRace(longLimit)
	winner := r.racers[0]
	solution := winner.solution()
	time.Sleep(shortOutage)
	disturb(r)

	winner.press(solution[0])
	cleared := winner.press(solution[1:]...)
	room := winner.await("the round ends", finished)
	if room.OutageMS != 0 || room.StartsAt != r.began.UnixMilli() {
		g.Errorf("the round has an outage of %d ms, and its start moved by %d ms", room.OutageMS, room.StartsAt-r.began.UnixMilli())
	}
	r.mustBeTimed(winner.resultIn(room).TimeMS, cleared, outage{})
	if round := winner.onlyRound(); round.Unranked != "" {
		g.Errorf("the round is unranked as %q", round.Unranked)
	}
}
