//go:build unix

package redistest

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// Replicated is a master and a replica, watched by a Sentinel.
type Replicated struct {
	Master, Replica, Sentinel *Server
	// Replication carries the master's writes to the replica.
	Replication *rig.Link
}

// StartReplica runs a replica behind a link, and waits until it confirms writes.
func StartReplica(t testing.TB, master *Server, config ...string) (*Server, *rig.Link) {
	t.Helper()
	link := rig.NewLink(t, master.Addr)
	replica := Start(t, append(config, "replicaof 127.0.0.1 "+rig.Port(link.Addr))...)
	replica.Await("it has the master's data", func() bool {
		master.Do("publish", "redistest", "hello")
		return replica.Says("master_link_status:up", "info", "replication") && master.Says("1", "wait", 1, 100)
	})
	return replica, link
}

// StartSentinel runs a Replicated whose Sentinel fails over a second after the master has gone.
func StartSentinel(t testing.TB) *Replicated {
	t.Helper()
	r := &Replicated{Master: Start(t)}
	r.Replica, r.Replication = StartReplica(t, r.Master)
	r.Sentinel = StartLoneSentinel(t,
		"sentinel monitor game 127.0.0.1 "+rig.Port(r.Master.Addr)+" 1",
		"sentinel down-after-milliseconds game 1000",
		// Sentinel waits this long before it corrects a replica, which would take the link out of its path.
		"sentinel failover-timeout game 60000",
	)
	r.Sentinel.Await("it knows the replica", func() bool {
		return r.Sentinel.Says("master-link-status ok", "sentinel", "replicas", "game")
	})
	return r
}

// StartLoneSentinel runs a Sentinel that watches what its configuration says.
func StartLoneSentinel(t testing.TB, config ...string) *Server {
	t.Helper()
	return start(t, "redis-server", []string{"--sentinel"}, config)
}

// URL leads to whichever is the master.
func (r *Replicated) URL() string { return "redis+sentinel://" + r.Sentinel.Addr + "/game" }

// AwaitReplica waits until the replica has all that the master had at the call.
func (r *Replicated) AwaitReplica() {
	mark := rand.Text()
	r.Master.Do("set", "redistest:mark", mark)
	r.Replica.Await("it has caught up", func() bool { return r.Replica.Says(mark, "get", "redistest:mark") })
}

// FailOver kills the master, loses what the link still holds, and waits for the replica's promotion.
func (r *Replicated) FailOver() {
	r.Master.Kill()
	r.Replication.Set(rig.Fault{Down: true})
	r.Sentinel.Await("it promotes the replica", func() bool {
		return r.Sentinel.Says(rig.Port(r.Replica.Addr), "sentinel", "get-master-addr-by-name", "game")
	})
}

// Cluster is masters that share the slots evenly.
type Cluster []*Server

// StartClusterNode runs a server that is ready to join a cluster.
func StartClusterNode(t testing.TB, config ...string) *Server {
	t.Helper()
	bus := rig.Port(rig.FreeAddr(t))
	s := Start(t, append(config, "cluster-enabled yes", "cluster-port "+bus)...)
	s.bus = bus
	return s
}

func (c Cluster) meet(newcomer *Server) {
	for _, s := range c {
		newcomer.Do("cluster", "meet", "127.0.0.1", rig.Port(s.Addr), s.bus)
	}
}

// StartCluster runs three masters, and waits until they agree.
func StartCluster(t testing.TB) Cluster {
	t.Helper()
	return StartClusterOf(t, func() []string { return nil })
}

// StartClusterOf is StartCluster with some more configuration for each master.
func StartClusterOf(t testing.TB, config func() []string) Cluster {
	t.Helper()
	const size, slots = 3, 16384
	var cluster Cluster
	for i := range size {
		s := StartClusterNode(t, config()...)
		s.Do("cluster", "set-config-epoch", i+1)
		s.Do("cluster", "addslotsrange", i*slots/size, (i+1)*slots/size-1)
		cluster.meet(s)
		cluster = append(cluster, s)
	}
	for _, s := range cluster {
		s.Await("the cluster forms", func() bool { return s.Says("cluster_state:ok", "cluster", "info") })
	}
	return cluster
}

// URL leads to the whole cluster.
func (c Cluster) URL() string {
	var hosts []string
	for _, s := range c {
		hosts = append(hosts, s.Addr)
	}
	return "redis+cluster://" + strings.Join(hosts, ",")
}

// owner finds the master that holds a key's slot, which must not be empty.
func (c Cluster) owner(key string) (index int, slot any) {
	slot = c[0].Do("cluster", "keyslot", key)
	index = slices.IndexFunc(c, func(s *Server) bool { return s.Do("cluster", "countkeysinslot", slot) != int64(0) })
	if index < 0 {
		c[0].t.Fatalf("no master holds %s", key)
	}
	return index, slot
}

// Master gives the master that holds a key.
func (c Cluster) Master(key string) *Server {
	i, _ := c.owner(key)
	return c[i]
}

// AddReplica gives a master a replica, and waits until that has its data.
func (c Cluster) AddReplica(master *Server) *Server {
	replica, id := c.AddMaster(), master.id()
	replica.Do("cluster", "replicate", id)
	replica.Await("it has the data", func() bool { return replica.Says("master_link_status:up", "info", "replication") })
	for _, s := range c {
		s.Await("it knows the replica", func() bool { return s.Says(replica.Addr, "cluster", "replicas", id) })
	}
	return replica
}
