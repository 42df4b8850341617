//go:build unix

package redisstore_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// stepClock leaves a node and the heartbeats in Redis as a step of Redis's clock would. A test cannot set
// that clock, so it moves every time that was taken from it the other way. The node comes back on a slow
// link, where a reading is least exact.
func stepClock(t *testing.T, server *redistest.Server, n *node, link *rig.Link, step time.Duration) {
	t.Helper()
	awaitFailedRounds := func() {
		want := n.failedRounds.Load() + 2
		rig.Eventually(t, "earlier heartbeats are over", func() bool { return n.failedRounds.Load() >= want })
	}
	link.Set(rig.Fault{Down: true})
	awaitFailedRounds()
	n.ShiftClock(-step)
	members, _ := server.Do("zrange", nodesKey, 0, -1).([]any)
	for _, member := range members {
		server.Do("zincrby", nodesKey, -step.Milliseconds(), member)
	}
	awaitFailedRounds()
	link.Set(rig.Fault{Delay: 30 * time.Millisecond})
}

func (n *node) awaitClock() {
	n.t.Helper()
	rig.Eventually(n.t, "the node's clock follows", func() bool { return time.Since(time.UnixMilli(n.Now())).Abs() < time.Minute })
}

func (n *node) sees(id uint64) bool {
	n.t.Helper()
	nodes, err := n.Nodes(n.t.Context())
	rig.Must(n.t, err)
	return slices.Contains(nodes, store.Node{ID: id})
}

// beatOnce is another node's heartbeat, which lasts a minute at most.
func beatOnce(server *redistest.Server, id uint64) {
	server.Do("zadd", nodesKey, time.Now().Add(time.Minute).UnixMilli(), fmt.Sprint(id, "/0"))
}

func TestClockStepsAhead(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n, link := linked(t, server, patient)
	beatOnce(server, 1)
	stepClock(t, server, n, link, time.Hour)
	before := n.sees(1)
	n.awaitClock()
	if !before || !n.sees(1) {
		t.Fatal("a node whose heartbeat was recent counts as dead")
	}
}

func TestClockStepsBack(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n, link := linked(t, server, hasty)
	beatOnce(server, 1)
	stepClock(t, server, n, link, -time.Hour)
	n.awaitClock()
	rig.Eventually(t, "the node that no longer beats counts as dead", func() bool { return n.Err() == nil && !n.sees(1) })
}
