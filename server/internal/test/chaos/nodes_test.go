//go:build unix && slow

package chaos

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// pinned opens a co-op room with one player on each node, who knows of no other node.
func (c *cluster) pinned() (room string, players []*viewer) {
	c.t.Helper()
	guests := c.guests(len(c.nodes))
	created, err := c.direct().CreateRoom(c.t.Context(), guests[0].Token, coop)
	rig.Must(c.t, err)
	for i, n := range c.nodes {
		players = append(slices.Clone(players), c.join(routeThrough(n), created.ID, guests[i]))
	}
	return created.ID, players
}

func (c *cluster) press(v *viewer, x int) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute)
	defer cancel()
	rig.Must(c.t, v.Press(ctx, x, 0))
}

// awaitSeat waits until a viewer sees a player in some state.
func (c *cluster) awaitSeat(v, of *viewer, online bool, presses int) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute)
	defer cancel()
	room, err := v.Wait(ctx, func(room protocol.Room) bool {
		seat := of.seat(room)
		return seat.ID != "" && seat.Online == online && seat.Presses == presses
	})
	if err != nil {
		c.t.Fatalf("a seat stayed %+v, and should have online %t and %d presses: %v", of.seat(room), online, presses, err)
	}
}

func (v *viewer) wasTold(code protocol.Code) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.closes, code)
}

func TestNodeKilledMidRound(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2)
	_, pinned := c.pinned()
	g := c.play(1)
	g.awaitPlay()
	c.nodes[1].Kill()
	g.awaitPlay()
	c.awaitSeat(pinned[0], pinned[1], false, 0)
	g.mustHold()
}

func TestNodeFrozenThenWoken(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2)
	_, pinned := c.pinned()
	g := c.play(1)
	g.awaitPlay()

	c.nodes[1].Freeze()
	thaw := time.After(byLength(0, 30*time.Second))
	rig.Must(t, pinned[1].send(t.Context(), 1, board.Cell{}))
	c.awaitSeat(pinned[0], pinned[1], false, 0)
	g.awaitPlay()
	<-thaw
	c.nodes[1].Thaw()

	for _, v := range pinned {
		c.awaitSeat(v, pinned[1], true, 1)
	}
	// Everyone moves to the node that slept, and must find the same history there.
	c.nodes[0].front.Set(rig.Fault{Down: true})
	g.awaitPlay()
	g.mustHold()
}

func TestNodesReplacedOneByOne(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2)
	g := c.play(1)
	for _, n := range slices.Concat(c.nodes, c.nodes) {
		g.strike(drainNode, func() *node { return n }, 0)
	}
	g.mustHold()
	if !slices.ContainsFunc(g.players(), func(v *viewer) bool { return v.wasTold(protocol.Draining) }) {
		t.Error("no player was told of a drain")
	}
}

func TestNodeLosesItsSubscription(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2)
	_, pinned := c.pinned()
	unsubscribed := c.nodes[1]
	c.awaitSeat(pinned[1], pinned[0], true, 0)
	repairs := unsubscribed.Metric("lightsout_gaps_repaired_total")

	unsubscribed.back.Set(rig.Fault{NoMessages: true})
	c.press(pinned[0], 0)
	c.press(pinned[1], 1)
	c.awaitSeat(pinned[1], pinned[0], true, 1)
	if unsubscribed.Metric("lightsout_gaps_repaired_total") == repairs {
		t.Error("the repair was not counted")
	}
	rig.Eventually(t, "the unsubscribed node is not ready", func() bool { return !unsubscribed.Ready() })

	unsubscribed.back.Set(rig.Fault{})
	unsubscribed.AwaitReady()
	c.press(pinned[0], 2)
	c.awaitSeat(pinned[1], pinned[0], true, 2)
}

func TestRedisAway(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2)
	g := c.play(1)
	g.open(sprint)
	g.awaitPlay()

	c.redis.Kill()
	gone := time.Now()
	// In a long run this outlasts the minute after which a racer forfeits.
	back := time.After(byLength(outage, 65*time.Second))
	rig.Eventually(t, "every player is told, and no node is ready", func() bool {
		return !slices.ContainsFunc(g.players(), func(v *viewer) bool { return !v.wasTold(protocol.Unavailable) }) &&
			!slices.ContainsFunc(c.nodes, (*node).Ready)
	})
	if status, _ := rig.Get(t, c.nodes[0].URL()+"/healthz"); status != http.StatusOK {
		t.Errorf("/healthz gave %d, which would have the node restarted for nothing", status)
	}
	<-back
	returned := time.Now()
	c.blackouts = append(c.blackouts, span{gone, returned})
	c.redis.Start()

	g.awaitPlay()
	g.mustHold()
	for _, v := range g.players() {
		for _, p := range v.confirmedBetween(gone, returned) {
			if p.answered.Before(returned) {
				t.Fatal("a press was confirmed while Redis was away")
			}
		}
	}
}

func startOnSentinel(t *testing.T, flags ...string) (*cluster, *redistest.Replicated) {
	t.Helper()
	c, program, group := newCluster(t), rig.Program(t), redistest.StartSentinel(t)
	for range 2 {
		c.addNode(program, slices.Concat(flags, []string{"--redis", group.URL()})...)
	}
	return c, group
}

func TestFailoverToAReplicaThatIsBehind(t *testing.T) {
	t.Parallel()
	c, group := startOnSentinel(t, "--redis-wait-replicas=0")
	id, players := c.pinned()
	viewers := append(slices.Clone(players), c.join(routeThrough(c.nodes[1]), id, protocol.Guest{}))
	agreeOn := func(presses int) {
		t.Helper()
		for _, v := range viewers {
			for _, player := range players {
				c.awaitSeat(v, player, true, presses)
			}
			for _, n := range c.nodes {
				rig.Eventually(t, "a node and a viewer agree", func() bool {
					stored, err := routeThrough(n).Room(t.Context(), id)
					return err == nil && slices.Equal(stored.Board, v.Room().Board)
				})
			}
		}
	}
	pressAll := func(x int) {
		t.Helper()
		for i, player := range players {
			c.press(player, x+i)
		}
	}

	pressAll(0)
	group.AwaitReplica()
	group.Replication.Set(rig.Fault{Stalled: true})
	pressAll(2)
	pressAll(4)
	agreeOn(3)
	group.FailOver()

	agreeOn(1)
	pressAll(6)
	agreeOn(2)
	for _, v := range viewers {
		if !v.wasTold(protocol.Unavailable) {
			t.Error("a viewer's room went back without its socket being closed")
		}
	}
}

func TestFailoverWhileWaitingForReplicas(t *testing.T) {
	t.Parallel()
	c, group := startOnSentinel(t, "--redis-wait-replicas=1")
	g := c.play(1)
	g.awaitPlay()
	group.Replication.Set(rig.Fault{Stalled: true})
	time.Sleep(10 * pressInterval) // Presses now reach the master alone.
	group.FailOver()
	redistest.StartReplica(t, group.Replica)
	g.awaitPlay()
	g.mustHold()
}

func TestByDefaultAFailoverLosesNothingAndPlayGoesOnWithoutAReplica(t *testing.T) {
	t.Parallel()
	c, group := startOnSentinel(t)
	unreplicated := func(want float64) {
		t.Helper()
		rig.Eventually(t, "the metric follows", func() bool { return c.nodes[0].Metric("lightsout_redis_unreplicated_masters") == want })
	}
	g := c.play(1)
	g.awaitPlay()
	group.Replication.Set(rig.Fault{Stalled: true})
	time.Sleep(10 * pressInterval) // Presses now reach the master alone.
	group.FailOver()
	unreplicated(1)
	g.awaitPlay()

	replica, _ := redistest.StartReplica(t, group.Replica)
	unreplicated(0)
	replica.Freeze()
	unreplicated(1)
	g.awaitPlay()
	g.mustHold()
}

func TestEveryoneLeaves(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 2, "--room-ttl=3s")
	id, players := c.pinned()
	c.press(players[0], 0)
	if !c.redis.Says(":room:", "keys", "*") || c.nodes[0].Metric("lightsout_rooms") != 1 {
		t.Fatal("the room is not where the test looks for it")
	}
	for _, v := range players {
		v.Close()
	}
	rig.Eventually(t, "the room has left the store and every node", func() bool {
		return !c.redis.Says(":room:", "keys", "*") && c.nodes[0].Metric("lightsout_rooms")+c.nodes[1].Metric("lightsout_rooms") == 0
	})
	if status, body := rig.Get(t, c.nodes[0].URL()+"/api/v1/rooms/"+id); status != http.StatusNotFound {
		t.Errorf("the expired room gave %d %s", status, body)
	}
}
