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

func (n *node) awaitRest() <-chan struct{} {
	n.t.Helper()
	var ended <-chan struct{}
	rig.Eventually(n.t, "the node rests", func() bool { ended = n.Resting(); return ended != nil })
	return ended
}

func TestARestingNodeStaysAliveAndWakesForARoom(t *testing.T) {
	t.Parallel()
	config := redisstore.Config{URL: redistest.Start(t).URL(), Patience: hasty}
	idle, busy := open(t, config), open(t, config)
	writer := busy.create()
	// The rest is longer than a heartbeat's lifetime.
	for ended, over := idle.awaitRest(), false; !over; {
		nodes, err := busy.Nodes(t.Context())
		if rig.Must(t, err); !slices.Contains(nodes, store.Node{ID: idle.id}) || idle.Err() != nil || busy.Resting() != nil {
			t.Fatalf("the nodes are %v, and the idle one has %v; or the one with a room rests", nodes, idle.Err())
		}
		select {
		case <-ended:
			over = true
		case <-time.After(50 * time.Millisecond):
		}
	}
	idle.awaitRest()
	reader := idle.follow()
	if idle.Resting() != nil {
		t.Error("the node rests with a room open")
	}
	writer.Store("awake")
	reader.Await("awake")
	holds(t, reader, "first", "awake")
}

func TestARestingNodeNoticesThatRedisHasGone(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*redistest.Server){"killed": (*redistest.Server).Kill, "frozen": (*redistest.Server).Freeze} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			n := open(t, redisstore.Config{URL: server.URL(), Patience: hasty / 2})
			n.awaitRest()
			fail(server)
			rig.Eventually(t, "the node is not ready", func() bool { return n.Err() != nil })
		})
	}
}
