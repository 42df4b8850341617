//go:build unix

package redisstore_test

import (
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func (n *node) awaitIdle() <-chan struct{} {
	n.t.Helper()
	var ended <-chan struct{}
	rig.Eventually(n.t, "the node is idle", func() bool { ended = n.Idle(); return ended != nil })
	return ended
}

func TestAnIdleNodeStaysAliveAndWakesForARoom(t *testing.T) {
	t.Parallel()
	config := redisstore.Config{URL: redistest.Start(t).URL(), Patience: hasty}
	idle, busy := open(t, config), open(t, config)
	writer := busy.create()
	// The idle period is longer than a heartbeat's lifetime.
	for ended, over := idle.awaitIdle(), false; !over; {
		nodes, err := busy.Nodes(t.Context())
		rig.Must(t, err)
		if !slices.Contains(nodes, store.Node{ID: idle.id}) || idle.Err() != nil || busy.Idle() != nil {
			t.Fatalf("the nodes are %v, and the idle one has %v; or the one with a room is idle", nodes, idle.Err())
		}
		select {
		case <-ended:
			over = true
		case <-time.After(50 * time.Millisecond):
		}
	}
	idle.awaitIdle()
	reader := idle.follow()
	if idle.Idle() != nil {
		t.Error("the node is idle with a room open")
	}
	writer.Store("awake")
	reader.Await("awake")
	holds(t, reader, "first", "awake")
}

func TestAnIdleNodeNoticesThatRedisHasGone(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*redistest.Server){"killed": (*redistest.Server).Kill, "frozen": (*redistest.Server).Freeze} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			n := open(t, redisstore.Config{URL: server.URL(), Patience: hasty / 2})
			n.awaitIdle()
			fail(server)
			rig.Eventually(t, "the node is not ready", func() bool { return n.Err() != nil })
		})
	}
}
