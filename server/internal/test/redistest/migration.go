//go:build unix

package redistest

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// Migration is the move of one slot between two masters, taken step by step.
type Migration struct {
	from, to *Server
	slot     any
}

// AddMaster joins a master without slots to the cluster, and waits until all know each other.
func (c Cluster) AddMaster() *Server {
	newcomer := StartClusterNode(c[0].t)
	c.meet(newcomer)
	for _, s := range c {
		s.Await("it knows the new master", func() bool { return s.Says(newcomer.id(), "cluster", "nodes") })
		newcomer.Await("it knows the others", func() bool { return newcomer.Says(s.id(), "cluster", "nodes") })
	}
	newcomer.Await("it knows every slot", func() bool { return newcomer.Says("cluster_state:ok", "cluster", "info") })
	return newcomer
}

// Next gives a master that does not hold a key.
func (c Cluster) Next(key string) *Server {
	i, _ := c.owner(key)
	return c[(i+1)%len(c)]
}

// HashTags lists one hash tag, with its braces, for each slot that holds a key.
func (c Cluster) HashTags() []string {
	bySlot := map[any]string{}
	for _, s := range c {
		for _, tag := range regexp.MustCompile(`\{\w+\}`).FindAllString(fmt.Sprint(s.Do("keys", "*")), -1) {
			bySlot[s.Do("cluster", "keyslot", tag)] = tag
		}
	}
	return slices.Sorted(maps.Values(bySlot))
}

// BeginMigration marks the slot of a key as moving.
func (c Cluster) BeginMigration(key string, to *Server) Migration {
	i, slot := c.owner(key)
	m := Migration{c[i], to, slot}
	to.Do("cluster", "setslot", slot, "importing", m.from.id())
	m.from.Do("cluster", "setslot", slot, "migrating", to.id())
	return m
}

// MoveKeys moves some of the slot's keys at once.
func (m Migration) MoveKeys(keys ...any) {
	m.from.Do(slices.Concat([]any{"migrate", "127.0.0.1", rig.Port(m.to.Addr), "", 0, 10000, "keys"}, keys)...)
}

// AwaitRefusal waits until either master has answered a call with TRYAGAIN.
func (m Migration) AwaitRefusal() {
	m.from.Await("a call is refused", func() bool {
		return m.from.Says("TRYAGAIN", "info", "errorstats") || m.to.Says("TRYAGAIN", "info", "errorstats")
	})
}

// MoveAllKeys moves the keys that are left.
func (m Migration) MoveAllKeys() {
	if keys, _ := m.from.Do("cluster", "getkeysinslot", m.slot, 100_000).([]any); len(keys) > 0 {
		m.MoveKeys(keys...)
	}
}

// Finish moves the keys that are left, and gives the slot to its new master.
func (m Migration) Finish() {
	m.MoveAllKeys()
	m.to.Do("cluster", "setslot", m.slot, "node", m.to.id())
	m.from.Do("cluster", "setslot", m.slot, "node", m.to.id())
}

// DoAsking is Do for a key in a slot that the server is importing.
func (s *Server) DoAsking(args ...any) any {
	s.t.Helper()
	ctx, pipe := context.WithoutCancel(s.t.Context()), s.client.Pipeline()
	pipe.Do(ctx, "asking")
	cmd := pipe.Do(ctx, args...)
	_, err := pipe.Exec(ctx)
	rig.Must(s.t, err)
	return cmd.Val()
}

func (s *Server) id() string {
	id, _ := s.Do("cluster", "myid").(string)
	return id
}
