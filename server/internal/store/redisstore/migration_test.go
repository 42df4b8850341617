//go:build unix

package redisstore_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestRoomPlaysAtEachStepOfAMigration(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	config := redisstore.Config{URL: cluster.URL(), Patience: patient}
	a, b := open(t, config), open(t, config)
	writer, reader := a.create(), b.follow()

	// The new master holds no slot yet, so no client knows of it.
	migration := cluster.BeginMigration("{room}", cluster.AddMaster())
	writer.Store("begun")
	migration.MoveKeys(headKey)
	writer.Append("split")
	migration.AwaitRefusal()
	migration.MoveKeys(logKey)
	writer.Store("moved")
	rig.Must(t, reader.Log.Sync(t.Context()))
	rig.Must(t, writer.Log.Checkpoint(t.Context(), writer.History().Entries[0].Position, []byte("snapshot")))
	late := open(t, config).follow()
	migration.Finish()
	writer.Store("finished")

	reader.Await("finished")
	late.Await("finished")
	holds(t, reader, "first", "begun", "split", "moved", "finished")
	holds(t, late, "begun", "split", "moved", "finished")
}

func TestTableDuringAMigration(t *testing.T) {
	t.Parallel()
	cluster, ctx := redistest.StartCluster(t), t.Context()
	n := open(t, redisstore.Config{URL: cluster.URL(), Patience: patient})
	member := store.Member{Index: "index", Name: "name", Score: 7}
	rig.Must(t, n.Commit(ctx, store.Change{Put: []store.Put{{Key: "moved", Value: []byte("a")}, {Key: "stays", Value: []byte("b")}},
		Add: []store.Member{member}}))

	migration := cluster.BeginMigration("{table}", cluster.Next("{table}"))
	migration.MoveKeys("lightsout:v3:{table}:value:moved", "lightsout:v3:{table}:index:index")
	committed := make(chan error, 1)
	go func() {
		committed <- n.Commit(ctx, store.Change{Expect: map[string][]byte{"moved": []byte("a")}, Delete: []string{"stays"}})
	}()
	migration.AwaitRefusal()
	values, err := n.Get(ctx, "moved", "stays", "missing")
	rig.Must(t, err)
	members, err := n.Range(ctx, store.Query{Index: "index", Max: 9, Limit: 9})
	rig.Must(t, err)
	if got := fmt.Sprintf("%q %v", values, members); got != `["a" "b" ""] [{index name 7}]` {
		t.Errorf("a table that is split between two masters gave %s", got)
	}
	migration.Finish()
	rig.Must(t, <-committed)
}

func TestHeartbeatDuringAMigration(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	config := redisstore.Config{URL: cluster.URL(), Patience: 2 * hasty}
	n, other := open(t, config), open(t, config)
	r := n.create()
	to := cluster.Next("{game}")
	cluster.BeginMigration("{game}", to).MoveKeys(nodesKey)

	deadAt := func() int64 {
		var score int64
		_, err := fmt.Sscan(fmt.Sprint(to.DoAsking("zscore", nodesKey, fmt.Sprint(n.id))), &score)
		rig.Must(t, err)
		return score
	}
	before := deadAt()
	rig.Eventually(t, "the node has beaten for longer than its patience", func() bool {
		return time.Duration(deadAt()-before)*time.Millisecond > config.Patience
	})
	r.Store("still playing")
	rig.Must(t, n.Err())
	if nodes, err := other.Nodes(t.Context()); len(nodes) != 2 {
		t.Fatalf("the live nodes are %v (%v)", nodes, err)
	}
}

// TestWaitingForReplicasDuringAMigration plays on both sides of a slot's move. The source refuses new keys
// in that slot, and so the key that WAIT usually follows.
func TestWaitingForReplicasDuringAMigration(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	for _, master := range cluster {
		cluster.AddReplica(master)
	}
	config := redisstore.Config{URL: cluster.URL(), Patience: patient, WaitReplicas: 1}
	a, b := open(t, config), open(t, config)
	writer, reader := a.create(), b.follow()
	source := cluster.Master("{room}")
	migration := cluster.BeginMigration("{room}", cluster.Next("{room}"))
	source.Says("", "del", "lightsout:barrier:{room}") // It is refused if the key has already expired.
	texts := storetest.Numbered("e", 10)
	for i, text := range texts {
		if i == len(texts)/2 {
			migration.MoveKeys(headKey, logKey)
		}
		writer.Store(text)
		reader.Await(text)
	}
	holds(t, reader, append([]string{"first"}, texts...)...)
}
