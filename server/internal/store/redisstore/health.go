package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// beatEvery is how often a node shows that it is alive, and tests its own hearing.
	beatEvery = 250 * time.Millisecond
	// graveDelay is how long after its own followers have failed a silent node counts as dead to others.
	graveDelay = time.Second
	// checkBeats is how many beats pass between two checks of a quiet room's head. Nothing else notices
	// that the last message before a silence was lost.
	checkBeats = 12
)

var (
	errSilent = errors.New("no answer")
	errDeaf   = errors.New("its messages do not arrive")
)

// vital is something that has to keep working.
type vital struct {
	mu     sync.Mutex
	worked time.Time
	err    error
}

func (v *vital) record(err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.err = err; err == nil {
		v.worked = time.Now()
	}
}

// lapse says why the thing has not worked within a time, or gives nil.
func (v *vital) lapse(within time.Duration, otherwise error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if time.Since(v.worked) <= within {
		return nil
	}
	return cmp.Or(v.err, otherwise)
}

type health struct {
	// reach is the heartbeat, room a write that a full Redis refuses, and hearing a message to oneself.
	reach, room, hearing vital
	// beating is set while a heartbeat is queued.
	beating, closing atomic.Bool
}

func (h *health) trouble(patience time.Duration) error {
	return cmp.Or(h.reach.lapse(patience, errSilent), h.room.lapse(patience, errSilent))
}

// usable is nil while rooms can be followed. They can in a full Redis, since that is how they expire.
func (s *Store) usable() error {
	if s.health.closing.Load() {
		return errClosed
	}
	return cmp.Or(s.health.reach.lapse(s.config.Patience, errSilent), s.health.hearing.lapse(s.config.Patience, errDeaf))
}

// started is nil once every vital has been tried, and rooms can be followed.
func (s *Store) started() error {
	if err := s.usable(); err != nil {
		return err
	}
	if err := s.health.trouble(s.config.Patience); !redis.IsOOMError(err) {
		return err
	}
	return nil
}

// Err implements store.Store.
func (s *Store) Err() error {
	if err := cmp.Or(s.usable(), s.health.trouble(s.config.Patience)); err != nil {
		return unavailable(err)
	}
	return nil
}

func unavailable(err error) error {
	if redis.IsOOMError(err) {
		return fmt.Errorf("the Redis server is full: %w", err)
	}
	return fmt.Errorf("the Redis server is unavailable: %w", err)
}

// keepWatch beats, checks quiet rooms, and fails the followers once Redis has been away for too long.
func (s *Store) keepWatch(ctx context.Context) {
	var opened bool
	var reported error
	for beat := uint64(0); ; beat++ {
		s.beat()
		if !sleep(ctx, min(beatEvery, s.config.Patience/8)) || s.health.closing.Load() {
			return
		}
		unusable := s.usable()
		if opened = opened || unusable == nil; !opened {
			continue
		}
		deaf := s.health.hearing.lapse(3*beatEvery, errDeaf) != nil
		for _, log := range s.allLogs() {
			switch {
			case unusable != nil:
				log.fail(unavailable(unusable))
			case deaf, (beat+log.checkPhase)%checkBeats == 0 && !log.advanced.Swap(false):
				log.requestRead(nil)
			}
		}
		reported = s.report(reported)
	}
}

// report logs a change of health.
func (s *Store) report(before error) error {
	now := s.Err()
	if now != nil && before == nil {
		s.logger.Error("play is paused until Redis works again", "error", now)
	} else if now == nil && before != nil {
		s.logger.Info("Redis works again")
	}
	return now
}

// beat queues a heartbeat, unless the last is still under way. The probe and the echo follow one that
// worked, so that a game of a newer format is left untouched.
func (s *Store) beat() {
	if s.health.beating.Swap(true) {
		return
	}
	sent := time.Now()
	c := s.beatCall(s.config.Patience + graveDelay)
	c.retry = func(err error) bool { return isUnknownScript(err) && !s.health.closing.Load() }
	c.finish = func(reply any, err error) {
		defer s.health.beating.Store(false)
		if now, ok := reply.(int64); ok {
			s.clock.observe(now, time.Since(sent))
			s.echo()
			s.queue.force(&call{
				script: probeScript, keys: []string{s.names.probe()}, retry: isUnknownScript,
				finish: func(_ any, err error) { s.health.room.record(err) },
			})
		}
		s.health.reach.record(err)
	}
	s.queue.forceWhileOpen(c)
}

// echo publishes to this node alone, which proves the whole path of an entry's message.
func (s *Store) echo() { s.queue.publish(s.names.nodeChannel(s.node.ID), "echo") }

const nodeLayout = "%d/%d"

func (s *Store) beatCall(lifetime time.Duration) *call {
	return &call{
		script: beatScript,
		keys:   []string{s.names.format(), s.names.nodes(), s.names.filling()},
		args:   []any{format, fmt.Sprintf(nodeLayout, s.node.ID, s.node.Format), lifetime.Milliseconds(), s.filling},
	}
}

// Nodes implements store.Store.
func (s *Store) Nodes(ctx context.Context) ([]store.Node, error) {
	reply, err := s.run(ctx, nodesScript, []string{s.names.nodes()})
	if err != nil {
		return nil, err
	}
	nodes := []store.Node{s.node}
	for _, text := range textsOf(reply) {
		var node store.Node
		if _, err := fmt.Sscanf(text, nodeLayout, &node.ID, &node.Format); err == nil && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}
