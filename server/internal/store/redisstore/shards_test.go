//go:build unix

package redisstore_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// roomOnEachMaster makes rooms until every master has one.
func roomOnEachMaster(n *node, cluster redistest.Cluster) map[*redistest.Server]string {
	rooms := map[*redistest.Server]string{}
	for i := 0; len(rooms) < len(cluster); i++ {
		room := fmt.Sprint("room", i)
		rig.Must(n.t, n.Create(n.t.Context(), room, []byte("first")))
		rooms[cluster.Master("{"+room+"}")] = room
	}
	return rooms
}

func awaitShardSubscribers(t *testing.T, master *redistest.Server, room string, count int) {
	t.Helper()
	rig.Eventually(t, fmt.Sprint(room, " has ", count, " subscribers"), func() bool {
		return master.Says(fmt.Sprintf(" %d]", count), "pubsub", "shardnumsub", "lightsout:v3:0:room:{"+room+"}")
	})
}

// A signal is never read from the log, so only a subscription can have brought it.
func hearsSignals(t *testing.T, from, to *storetest.Recorder, text string) {
	t.Helper()
	rig.Eventually(t, "the signal arrives", func() bool {
		from.Log.Signal([]byte(text))
		return slices.Contains(to.Signals(), text)
	})
}

func TestNoMessagePassesBetweenMasters(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	config := redisstore.Config{URL: cluster.URL(), Patience: patient}
	a, b := open(t, config), open(t, config)
	for master, room := range roomOnEachMaster(a, cluster) {
		writer, reader := storetest.Follow(t, a, room), storetest.Follow(t, b, room)
		awaitShardSubscribers(t, master, room, 2)
		writer.Store("press")
		reader.Await("press")
		hearsSignals(t, writer, reader, "cursor")
	}
	for _, master := range cluster {
		if master.Says("publish", "cluster", "info") {
			t.Errorf("a master has passed messages on:\n%s", master.Do("cluster", "info"))
		}
	}
}

func TestSubscriptionsFollowTheirSlots(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	config := redisstore.Config{URL: cluster.URL(), Patience: patient}
	a, b := open(t, config), open(t, config)
	writer, reader := a.create(), b.follow()
	awaitShardSubscribers(t, cluster.Master("{room}"), "room", 2)
	for _, tag := range []string{"{room}", "{game}"} {
		cluster.BeginMigration(tag, cluster.Next(tag)).Finish()
	}
	awaitShardSubscribers(t, cluster.Master("{room}"), "room", 2)
	hearsSignals(t, writer, reader, "moved")
	rig.Eventually(t, "the nodes' own channels have moved", func() bool {
		return cluster.Master("{game}").Says(fmt.Sprint("node:", b.id), "pubsub", "shardchannels")
	})
}

func TestRoomsOutliveEveryOtherMaster(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartClusterOf(t, func() []string { return []string{"cluster-require-full-coverage no"} })
	config := redisstore.Config{URL: cluster.URL(), Patience: 2 * hasty}
	a, b := open(t, config), open(t, config)
	rooms, heartbeats := roomOnEachMaster(a, cluster), cluster.Master("{game}")
	spared := cluster.Next("{game}")
	writer, reader := storetest.Follow(t, a, rooms[spared]), storetest.Follow(t, b, rooms[spared])
	doomed := storetest.Follow(t, a, rooms[heartbeats])

	heartbeats.Kill()
	says(t, doomed.AwaitFailure(), "unavailable")
	for _, n := range []*node{a, b} {
		rig.Eventually(t, "the node misses the master", func() bool { return errors.Is(n.Err(), store.ErrPartial) })
	}
	writer.Store("goes on")
	reader.Await("goes on")
	hearsSignals(t, writer, reader, "cursor")
	reader.Log.Close()
	holds(t, storetest.Follow(t, b, rooms[spared]), "first", "goes on")
}
