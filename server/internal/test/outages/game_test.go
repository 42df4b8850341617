//go:build unix && slow

package outages

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// game is a store and its nodes. Players start on the first node.
type game struct {
	*testing.T
	ctx   context.Context
	flags []string
	nodes []*rig.Node
	// redis is nil on the embedded store and on a Cluster.
	redis   *redistest.Server
	cluster redistest.Cluster
	// latest is the round that started last.
	latest      *round
	hasIdleNode bool
}

func newGame(t *testing.T, flags ...string) *game {
	g := &game{T: t, flags: slices.Concat(flags, []string{"--ip-limits=false", "--drain=300ms"})}
	g.addNode()
	ctx, cancel := context.WithTimeout(t.Context(), 150*time.Second)
	t.Cleanup(cancel)
	g.ctx = ctx
	return g
}

func onEmbedded(t *testing.T) *game { return newGame(t, "--data", t.TempDir()) }

func onRedis(t *testing.T) *game {
	redis := redistest.Start(t, redistest.Durable)
	g := newGame(t, "--redis", redis.URL())
	g.redis = redis
	return g
}

func twoNodes(t *testing.T) *game {
	g := onRedis(t)
	g.addNode()
	return g
}

func onCluster(t *testing.T) *game {
	cluster := redistest.StartCluster(t)
	g := newGame(t, "--redis", cluster.URL())
	g.cluster = cluster
	return g
}

func (g *game) addNode() *rig.Node {
	g.Helper()
	node := rig.StartNode(g.T, rig.Program(g.T), g.flags...)
	g.nodes = append(g.nodes, node)
	return node
}

// together runs subtests all at once. They mostly wait, so they need not queue for -parallel's few places.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}
