//go:build unix

package redisstore_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func diverges(t *testing.T, r *storetest.Recorder) {
	t.Helper()
	if err := r.AwaitFailure(); !errors.Is(err, store.ErrDiverged) {
		t.Fatalf("the follower failed with %v", err)
	}
}

// TestRewrittenLogIsNoticed restores Redis to an earlier state, and writes as many entries as were lost, or
// fewer, or more, before the follower can look.
func TestRewrittenLogIsNoticed(t *testing.T) {
	t.Parallel()
	for rewritten := range 4 {
		server := redistest.Start(t, redistest.Rewinding)
		n, link := linked(t, server, patient)
		r := n.create()
		server.Do("save")
		r.Store("lost0")
		r.Store("lost1")

		link.Set(rig.Fault{Down: true})
		server.Kill()
		server.Start()
		writer := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).follow()
		for _, text := range storetest.Numbered("new", rewritten) {
			writer.Store(text)
		}
		link.Cut()
		diverges(t, r)
		holds(t, r, "first", "lost0", "lost1")
		holds(t, n.follow(), writer.Texts()...)
	}
}

func TestFailoverToLaggingReplica(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	config := redisstore.Config{URL: group.URL(), Patience: patient, WaitReplicas: redisstore.NoReplicas}
	a, b := open(t, config), open(t, config)
	ra, rb := a.create(), b.follow()
	ra.Store("kept")
	group.AwaitReplica()

	group.Replication.Set(rig.Fault{Stalled: true})
	ra.Store("lost")
	rb.Await("lost")
	group.FailOver()
	diverges(t, ra)
	diverges(t, rb)

	ra, rb = a.follow(), b.follow()
	rb.Store("after")
	ra.Await("after")
	holds(t, ra, "first", "kept", "after")
	holds(t, rb, "first", "kept", "after")
}

func TestWaitingForReplicasLosesNothingHeard(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	config := redisstore.Config{URL: group.URL(), Patience: patient, WaitReplicas: 1}
	a, b := open(t, config), open(t, config)
	ra, rb := a.create(), b.follow()
	ra.Store("kept")

	// The link carries the master's writes as answers to the replica.
	group.Replication.Set(rig.Fault{NoAnswers: true})
	ra.Append("unconfirmed")
	onMaster := func() bool {
		return group.Master.Says("unconfirmed", "xrange", "lightsout:v3:room:{room}:log", "-", "+")
	}
	rig.Eventually(t, "the master has the entry", onMaster)
	synced := make(chan error, 1)
	go func() { synced <- rb.Log.Sync(t.Context()) }()
	group.FailOver()
	for _, r := range []*storetest.Recorder{ra, rb} {
		if slices.Contains(r.Texts(), "unconfirmed") {
			t.Fatal("an entry was heard of before the replica had it")
		}
	}

	redistest.StartReplica(t, group.Replica)
	rig.Must(t, <-synced)
	for _, r := range []*storetest.Recorder{ra, rb} {
		r.Await("unconfirmed")
		holds(t, r, "first", "kept", "unconfirmed")
	}
	rig.Must(t, errors.Join(a.Close(), b.Close())) // While there is a replica to hear of it.
}

func TestClusterFailover(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	config := redisstore.Config{URL: cluster.URL(), Patience: patient}
	a, b := open(t, config), open(t, config)
	writer, reader := a.create(), b.follow()
	writer.Store("before")
	master := cluster.Master("{room}")
	replica := cluster.AddReplica(master)

	master.Kill()
	writer.Append("during")
	replica.Do("cluster", "failover", "takeover")
	reader.Store("after")
	for _, r := range []*storetest.Recorder{writer, reader} {
		r.Await("during")
		r.Await("after")
	}
	holds(t, reader, writer.Texts()...)
	rig.Must(t, errors.Join(a.Close(), b.Close()))
}

// The patience is such that the frozen master's round cannot time out while the test waits.
func TestAFrozenMasterHoldsUpOnlyItsOwnRooms(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	n := open(t, redisstore.Config{URL: cluster.URL(), Patience: time.Hour})
	stalled := n.create()
	frozen := cluster.Master("{room}")
	other := ""
	for other == "" || cluster.Master("{"+other+"}") == frozen {
		other += "x"
		rig.Must(t, n.Create(t.Context(), other, []byte("first")))
	}
	served := storetest.Follow(t, n, other)

	frozen.Freeze()
	stalled.Append("held up")
	served.Store("one")
	served.Store("two")
	frozen.Thaw()
	stalled.Await("held up")
}

// TestPlannedFailover leaves the old master running, where a careless client would go on writing.
func TestPlannedFailover(t *testing.T) {
	t.Parallel()
	group := steadySentinel(t)
	n := open(t, redisstore.Config{URL: group.URL(), Patience: patient / 2})
	r := n.create()
	group.AwaitReplica()
	group.Sentinel.Do("sentinel", "failover", "game")
	group.Replica.Await("the node has moved", func() bool {
		return group.Replica.Says("role:master", "info", "replication") &&
			group.Replica.Says(" 1]", "pubsub", "numsub", "lightsout:v3:0:room:{room}") &&
			group.Master.Says(" 0]", "pubsub", "numsub", "lightsout:v3:0:room:{room}")
	})
	r.Store("after")
	if !group.Replica.Says("after", "xrange", "lightsout:v3:room:{room}:log", "-", "+") {
		t.Fatal("the entry went to the old master")
	}
}
