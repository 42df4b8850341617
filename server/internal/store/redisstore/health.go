package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// beatEvery is how often a node shows that it is alive, and tests its subscription.
	beatEvery = 250 * time.Millisecond
	// deathMargin is added to the patience to give a heartbeat's lifetime, so that a node which has lost
	// Redis fails its own followers before the others count it as dead.
	deathMargin = time.Second
	// checkBeats is how many beats pass between two checks of a quiet room's head. If a room's last
	// message is lost, no later one reveals the gap.
	checkBeats = 12
)

var (
	errSilent     = errors.New("no answer")
	errNoMessages = errors.New("its messages do not arrive")
)

// healthCheck records when something last worked, and its error since then.
type healthCheck struct {
	mu     sync.Mutex
	worked time.Time
	err    error
	// untried says that worked is only the end of an idle period.
	untried bool
}

func (c *healthCheck) record(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
	if err == nil {
		c.worked = time.Now()
		c.untried = false
	}
}

// restart gives the check its whole time again after an idle period, in which it was not made.
func (c *healthCheck) restart() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.worked = time.Now()
	c.untried = true
}

// passing reports whether the check has been made since the last idle period, and passed when it was last made.
func (c *healthCheck) passing() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err == nil && !c.untried
}

// failure is nil if the check has passed within a time. Otherwise it is the last error, or the fallback.
func (c *healthCheck) failure(within time.Duration, fallback error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.worked) <= within {
		return nil
	}
	return cmp.Or(c.err, fallback)
}

type health struct {
	// writes is checked by a write that a full Redis refuses, and messages by one that the node sends itself.
	heartbeat, writes, messages healthCheck
	// beating is set while a heartbeat is queued.
	beating, closing atomic.Bool
}

func (h *health) checks() []*healthCheck { return []*healthCheck{&h.heartbeat, &h.writes, &h.messages} }

// usable is nil while rooms can be followed. They can in a full Redis, since that is how they expire.
func (s *Store) usable() error {
	if err := s.connected(); !s.isPartial(err) {
		return err
	}
	return nil
}

// isPartial reports a failed check that says nothing of most rooms. On a cluster the checks reach one master, and each
// room finds out by its own calls whether its master is away.
func (s *Store) isPartial(err error) bool {
	refused := errors.Is(err, errClosed) || errors.Is(err, errNewer) || errors.Is(err, errUnfinished) || errors.Is(err, errOutdated)
	return s.address.topology == cluster && !refused
}

// connected is nil while this node's heartbeats and messages get through.
func (s *Store) connected() error {
	if s.health.closing.Load() {
		return errClosed
	} else if s.Idle() != nil {
		return nil
	}
	return cmp.Or(s.health.heartbeat.failure(s.config.Patience, errSilent), s.health.messages.failure(s.config.Patience, errNoMessages))
}

// writable is nil while rooms can also be played.
func (s *Store) writable() error {
	if err := s.connected(); err != nil || s.Idle() != nil {
		return err
	}
	return s.health.writes.failure(s.config.Patience, errSilent)
}

// started is nil once every check has been made, and rooms can be followed.
func (s *Store) started() error {
	if err := s.writable(); !errors.Is(err, store.ErrFull) {
		return err
	}
	return nil
}

// Err implements store.Store.
func (s *Store) Err() error {
	switch err := s.writable(); {
	case err == nil:
		return nil
	case s.isPartial(err) && !errors.Is(err, store.ErrFull):
		return fmt.Errorf("%w; %w", unavailable(err), store.ErrPartial)
	default:
		return unavailable(err)
	}
}

func unavailable(err error) error {
	if errors.Is(err, store.ErrFull) {
		return fmt.Errorf("the Redis server is full: %w", err)
	}
	return fmt.Errorf("the Redis server is unavailable: %w", err)
}

// monitor beats, checks quiet rooms, and fails the followers once Redis has been away for too long.
func (s *Store) monitor(ctx context.Context) {
	var opened bool
	var reported error
	for beat := uint64(0); ; beat++ {
		s.beat()
		if !sleep(ctx, min(beatEvery, s.config.Patience/8)) || s.health.closing.Load() {
			return
		}
		unheard := s.placeAll(ctx)
		s.subscriptions.pingAllBut(s.ownChannel())
		// Until every check has been made once, a failure says nothing of Redis.
		opened = opened || s.started() == nil
		if !opened {
			continue
		}
		unusable := s.usable()
		logs := s.allLogs()
		for _, log := range logs {
			switch {
			case unusable != nil:
				log.fail(unavailable(unusable))
			case unheard[log.channel], (beat+log.checkPhase)%checkBeats == 0 && !log.advanced.Swap(false):
				log.requestRead(nil)
			}
		}
		reported = s.report(reported)
		if reported != nil || len(logs) > 0 {
			s.stir()
		}
		s.idleIfUnused(ctx)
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
