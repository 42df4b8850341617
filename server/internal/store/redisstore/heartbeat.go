package redisstore

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

// beat queues a heartbeat, unless the last is still under way. The write check and the echo follow only a
// heartbeat that worked, so that a game of a newer format is left untouched.
func (s *Store) beat() {
	if s.health.beating.Swap(true) {
		return
	}
	sent := time.Now()
	c := s.beatCall(false, 0)
	c.finish = func(reply any, err error) {
		defer s.health.beating.Store(false)
		if now, ok := reply.(int64); ok {
			s.clock.observe(now, time.Since(sent))
			s.echo()
			s.live.force(&call{
				script: probeScript, keys: []string{s.names.probe()}, retry: isUnknownScript,
				finish: func(_ any, err error) { s.health.writes.record(err) },
			})
		}
		s.health.heartbeat.record(err)
	}
	_ = s.live.add(c) // It is refused only once the store is closing.
}

// echo publishes to this node alone, which tests the whole path of an entry's message.
func (s *Store) echo() { s.live.publish(s.ownChannel(), "echo") }

func (s *Store) ownChannel() string { return s.names.nodeChannel(s.node.ID) }

// Tell implements store.Store.
func (s *Store) Tell(node uint64, message []byte) {
	s.live.publish(s.names.nodeChannel(node), signalMessage+string(message))
}

// beatCall marks this node as alive, for an idle period too, or as gone if it is leaving.
func (s *Store) beatCall(leaving bool, idle time.Duration) *call {
	lifetime := s.config.Patience + deathMargin
	c := &call{
		script: beatScript,
		keys:   []string{s.names.nodes(), s.names.format(), s.names.filling(), s.names.stage()},
		args: []any{
			store.Format, s.node.ID, lifetime.Milliseconds(), leaving, s.filling, s.Now(), s.converted.Load(),
			idle.Milliseconds(), longestIdle * s.config.Patience.Milliseconds(),
		},
	}
	retry := s.retryRule()
	c.retry = func(err error) bool {
		if !leaving && s.health.closing.Load() {
			return false
		}
		// While a slot moves, a cluster refuses a script with several keys unless all exist. A node that
		// has passed the checks of the other keys before goes on without them.
		if redis.IsTryAgainError(err) && len(c.keys) > 1 && s.Now() != 0 {
			c.keys = c.keys[:1]
			return true
		}
		return isUnknownScript(err) || leaving && retry(err)
	}
	return c
}

// Nodes implements store.Store.
func (s *Store) Nodes(ctx context.Context) ([]store.Node, error) {
	reply, err := s.run(ctx, nodesScript, []string{s.names.nodes()}, s.Now())
	if err != nil {
		return nil, err
	}
	nodes := []store.Node{s.node}
	for _, text := range textsOf(reply) {
		var node store.Node
		if _, err := fmt.Sscanf(text, "%d", &node.ID); err == nil && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}
