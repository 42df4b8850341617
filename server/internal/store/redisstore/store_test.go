//go:build unix

package redisstore_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A patient store does not take a loaded machine for an outage. A hasty one keeps tests of outages short.
const (
	patient = 20 * time.Second
	hasty   = 2 * time.Second
)

const (
	headKey  = "lightsout:v3:room:{room}:head"
	logKey   = "lightsout:v3:room:{room}:log"
	nodesKey = "lightsout:v3:{game}:nodes"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestConformance(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) redisstore.Config{
		"Redis":    func(t *testing.T) redisstore.Config { return redisstore.Config{URL: redistest.Start(t).URL()} },
		"Valkey":   func(t *testing.T) redisstore.Config { return redisstore.Config{URL: redistest.StartValkey(t).URL()} },
		"Sentinel": func(t *testing.T) redisstore.Config { return redisstore.Config{URL: steadySentinel(t).URL()} },
		"Cluster":  func(t *testing.T) redisstore.Config { return redisstore.Config{URL: redistest.StartCluster(t).URL()} },
		"Sentinel waiting for a replica": func(t *testing.T) redisstore.Config {
			return redisstore.Config{URL: steadySentinel(t).URL(), WaitReplicas: 1}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shared := start(t)
			var games atomic.Int32
			// Every test is a game of its own on the same servers, which also proves the prefix.
			newGame := func(t *testing.T) func(store.Options) (store.Store, error) {
				config := shared
				config.Prefix = fmt.Sprint("game", games.Add(1))
				config.Patience = patient
				return func(options store.Options) (store.Store, error) { return redisstore.Open(t.Context(), config, options) }
			}
			storetest.Run(t, storetest.Backend{Shared: true, New: newGame, Outdate: redisstore.Outdate})
		})
	}
}

// steadySentinel does not fail over just because the machine is busy.
func steadySentinel(t *testing.T) *redistest.Replicated {
	t.Helper()
	r := redistest.StartSentinel(t)
	r.Sentinel.Do("sentinel", "set", "game", "down-after-milliseconds", 60000)
	return r
}

// node is an open store that counts what it observes.
type node struct {
	*redisstore.Store
	t                     testing.TB
	id                    uint64
	repairs, failedRounds atomic.Int32
}

func (n *node) GapRepaired() { n.repairs.Add(1) }

func (n *node) StoreCall(op string, _ time.Duration, err error) {
	if op == "pipeline" && err != nil {
		n.failedRounds.Add(1)
	}
}

func open(t testing.TB, config redisstore.Config) *node {
	t.Helper()
	n := &node{t: t, id: rand.Uint64()}
	config.Volatile = true // Some tests rewind Redis.
	var err error
	n.Store, err = redisstore.Open(t.Context(), config, store.Options{Node: store.Node{ID: n.id}, Observer: n})
	rig.Must(t, err)
	t.Cleanup(func() { _ = n.Close() })
	return n
}

// linked opens a store through a link of its own.
func linked(t testing.TB, server *redistest.Server, patience time.Duration) (*node, *rig.Link) {
	t.Helper()
	link := rig.NewLink(t, server.Addr)
	return open(t, redisstore.Config{URL: "redis://" + link.Addr, Patience: patience}), link
}

func (n *node) create() *storetest.Recorder {
	n.t.Helper()
	rig.Must(n.t, n.Create(n.t.Context(), "room", []byte("first")))
	return n.follow()
}

// follow waits until the node is healthy.
func (n *node) follow() *storetest.Recorder {
	n.t.Helper()
	rig.Eventually(n.t, "the store is healthy", func() bool { return n.Err() == nil })
	return storetest.Follow(n.t, n, "room")
}

func holds(t *testing.T, r *storetest.Recorder, want ...string) {
	t.Helper()
	if got := r.Texts(); !slices.Equal(got, want) {
		t.Fatalf("the follower holds %.20q, want %.20q", got, want)
	}
}

func awaitSubscribers(t *testing.T, server *redistest.Server, count int) {
	t.Helper()
	rig.Eventually(t, fmt.Sprint("the room has ", count, " subscribers"), func() bool {
		return server.Says(fmt.Sprintf(" %d]", count), "pubsub", "numsub", "lightsout:v3:0:room:{room}")
	})
}
