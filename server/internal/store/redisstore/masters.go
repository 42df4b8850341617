package redisstore

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

// maxMasterLanes bounds the lanes that a cluster's masters get. The rooms of any further master share the live lane.
const maxMasterLanes = 256

// masterLanes has a lane for the rooms of each master of a cluster. A round ends only when its slowest server has
// answered, so on a shared lane one frozen master would hold up all other rooms, and the heartbeat too.
type masterLanes struct {
	mu        sync.Mutex
	byAddress map[string]*lane
	// start runs a new lane. It is nil once the store is closing.
	start func(*lane)
}

// laneFor gives the lane for the entries, reads and signals of the room with this key. The room keeps that lane if its
// slot moves, since any lane can reach any server.
func (s *Store) laneFor(ctx context.Context, key string) (*lane, error) {
	if s.address.topology != cluster {
		return s.live, nil
	}
	master, err := s.live.servers.owner(ctx, key)
	if err != nil {
		return nil, unavailable(err)
	}
	m, address := &s.masters, master.Options().Addr
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.byAddress[address] != nil:
		return m.byAddress[address], nil
	case m.start == nil || len(m.byAddress) >= maxMasterLanes:
		return s.live, nil
	}
	l := newLane(&servers{s.live.servers.UniversalClient, s.live.servers.options, map[string]*redis.Client{}}, key)
	m.byAddress[address] = l
	m.start(l)
	return l, nil
}

// seal ends the making of lanes, and gives those that there are.
func (m *masterLanes) seal() []*lane {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.start = nil
	return slices.Collect(maps.Values(m.byAddress))
}
