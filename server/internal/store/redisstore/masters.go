package redisstore

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

// maxMasterLanes bounds the lanes that a cluster's masters get. Any further master shares the node's own three.
const maxMasterLanes = 3 * 256

// masterLanes has lanes for each master of a cluster. A round ends only when its slowest server has answered, so on a
// shared lane one frozen master would hold up all others.
type masterLanes struct {
	mu     sync.Mutex
	lanes  map[masterLane]*lane
	sealed bool
}

type masterLane struct {
	kind    *lane
	address string
}

// laneFor gives the lane of a kind (live, small or bulk) for the server of a key. Any lane can reach any server, so a room
// keeps its lane if its slot moves, and the kind's own lane will do where the server is not known.
func (s *Store) laneFor(kind *lane, key string) *lane {
	if s.address.topology != cluster {
		return kind
	}
	master, err := s.live.servers.owner(context.Background(), key)
	if err != nil {
		return kind
	}
	m, which := &s.masters, masterLane{kind, master.Options().Addr}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.lanes[which] != nil:
		return m.lanes[which]
	case m.sealed || len(m.lanes) >= maxMasterLanes:
		return kind
	}
	l := newLane(&servers{kind.servers.UniversalClient, kind.servers.options, map[string]*redis.Client{}})
	m.lanes[which] = l
	s.spawn(func(ctx context.Context) { s.sendRounds(ctx, l) })
	return l
}

// seal ends the making of lanes, and gives those that there are.
func (m *masterLanes) seal() []*lane {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sealed = true
	return slices.Collect(maps.Values(m.lanes))
}
