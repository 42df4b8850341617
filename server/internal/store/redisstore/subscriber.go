package redisstore

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// subscriber holds the channels whose rooms were opened or closed since Redis was last told.
type subscriber struct {
	wake chan struct{}

	mu      sync.Mutex
	changed map[string]struct{}
}

func (u *subscriber) note(channel string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.changed == nil {
		u.changed = map[string]struct{}{}
	}
	u.changed[channel] = struct{}{}
	nudge(u.wake)
}

func (u *subscriber) take() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	channels := slices.Collect(maps.Keys(u.changed))
	u.changed = nil
	return channels
}

// listen keeps one connection subscribed to the rooms that this node follows.
func (s *Store) listen(ctx context.Context) {
	for {
		err := s.listenOnce(ctx)
		if ctx.Err() != nil {
			return
		}
		s.stir()
		s.health.messages.record(err)
		s.observer.StoreCall("subscribe", 0, err)
		s.live.servers.rediscover(ctx)
		sleep(ctx, retryPause)
	}
}

// listenOnce ends when its connection fails or goes quiet, which go-redis alone would never notice.
func (s *Store) listenOnce(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	own := s.names.nodeChannel(s.node.ID)
	s.subscriber.take()
	pubsub := s.live.servers.Subscribe(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	if err := pubsub.Subscribe(ctx, own); err != nil {
		_ = pubsub.Close()
		return err
	}
	for _, log := range s.allLogs() {
		s.subscriber.note(log.channel)
	}
	group.Go(func() { s.updateChannels(ctx, pubsub) })

	for echoed := time.Now(); time.Since(echoed) < s.timeout() || s.idleWithin(s.timeout()); {
		received, err := pubsub.ReceiveTimeout(ctx, s.timeout())
		if errors.Is(err, os.ErrDeadlineExceeded) && s.idleWithin(s.timeout()) {
			continue
		} else if err != nil {
			return err
		}
		switch received := received.(type) {
		case *redis.Subscription:
			// Only from here on are a channel's messages sure to arrive, so read what came before.
			if log := s.logOf(received.Channel); log != nil {
				log.requestRead(nil)
			} else if received.Channel == own {
				s.echo()
			}
		case *redis.Message:
			if told, isTold := strings.CutPrefix(received.Payload, signalMessage); isTold && received.Channel == own {
				s.told([]byte(told))
			} else if received.Channel == own {
				echoed = time.Now()
				s.health.messages.record(nil)
			} else if log := s.logOf(received.Channel); log != nil {
				log.onMessage(received.Payload)
			}
		}
	}
	return errNoMessages
}

// updateChannels closes the connection when it ends, so that a failure here ends the listening too.
func (s *Store) updateChannels(ctx context.Context, pubsub *redis.PubSub) {
	defer pubsub.Close()
	for {
		select {
		case <-s.subscriber.wake:
		case <-ctx.Done():
			return
		}
		var opened, closed []string
		for _, channel := range s.subscriber.take() {
			if s.logOf(channel) != nil {
				opened = append(opened, channel)
			} else {
				closed = append(closed, channel)
			}
		}
		if len(opened) > 0 && pubsub.Subscribe(ctx, opened...) != nil || len(closed) > 0 && pubsub.Unsubscribe(ctx, closed...) != nil {
			return
		}
	}
}
