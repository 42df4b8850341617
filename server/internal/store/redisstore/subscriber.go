package redisstore

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// subscriber is the connection on which one server's messages arrive. A cluster has one for each master, since the
// cluster client of go-redis would ask a single master for all channels.
type subscriber struct {
	server *redis.Client
	wake   chan struct{}
	// heard is passed by this node's echo or, on a connection that does not carry that, by a pong.
	heard healthCheck

	// The lock of the subscriptions guards these. changed has the channels that came or went since the server was last told.
	changed    map[string]struct{}
	pingWanted bool
}

func (u *subscriber) note(channel string) {
	u.changed[channel] = struct{}{}
	nudge(u.wake)
}

// listen lasts as long as the connection, and then has the channels asked for anew.
func (s *Store) listen(ctx context.Context, u *subscriber) {
	err := s.receive(ctx, u)
	lost := s.subscriptions.remove(u)
	if ctx.Err() != nil || len(lost) == 0 {
		return
	}
	s.stir()
	if slices.Contains(lost, s.ownChannel()) {
		s.health.messages.record(err)
	}
	s.observer.StoreCall("subscribe", 0, err)
	s.live.servers.rediscover(ctx)
	if sleep(ctx, retryPause) {
		s.placeAll(ctx)
	}
}

// receive ends when its connection fails or goes quiet, which go-redis alone would never notice.
func (s *Store) receive(ctx context.Context, u *subscriber) error {
	ctx, cancel := context.WithCancel(ctx)
	own := s.ownChannel()
	pubsub := u.server.Subscribe(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	group.Go(func() { s.sendOrders(ctx, u, pubsub) })

	for heard := time.Now(); time.Since(heard) < s.timeout() || s.idleWithin(s.timeout()); {
		received, err := pubsub.ReceiveTimeout(ctx, s.timeout())
		switch movedTo, _ := redirection(err); {
		case errors.Is(err, os.ErrDeadlineExceeded) && s.idleWithin(s.timeout()):
		case movedTo != "":
			s.subscriptions.withdrawUnconfirmed(u)
			s.live.servers.rediscover(ctx)
		case err != nil:
			return err
		case s.dispatch(ctx, u, own, received):
			heard = time.Now()
			u.heard.record(nil)
		}
	}
	return errNoMessages
}

// dispatch passes on what has arrived, and reports whether that was the answer to a test of the connection.
func (s *Store) dispatch(ctx context.Context, u *subscriber, own string, received any) (tested bool) {
	switch received := received.(type) {
	case *redis.Pong:
		return true
	case *redis.Subscription:
		begun, log := s.subscriptions.hear(u, received), s.logOf(received.Channel)
		switch wanted := log != nil || received.Channel == own; {
		case !wanted:
		case !begun:
			s.stir()
			s.live.servers.rediscover(ctx)
		case log != nil:
			// Only from here on are a channel's messages sure to arrive, so read what came before.
			log.requestRead(nil)
		default:
			s.echo()
		}
	case *redis.Message:
		if told, isTold := strings.CutPrefix(received.Payload, signalMessage); isTold && received.Channel == own {
			s.told([]byte(told))
		} else if received.Channel == own {
			s.health.messages.record(nil)
			return true
		} else if log := s.logOf(received.Channel); log != nil {
			log.onMessage(received.Payload)
		}
	}
	return false
}

// sendOrders closes the connection when it ends, so that a failure here ends the receiving too.
func (s *Store) sendOrders(ctx context.Context, u *subscriber, pubsub *redis.PubSub) {
	defer pubsub.Close()
	subscribe, unsubscribe := pubsub.Subscribe, pubsub.Unsubscribe
	if s.address.topology == cluster {
		subscribe, unsubscribe = oneByOne(pubsub.SSubscribe), oneByOne(pubsub.SUnsubscribe)
	}
	for {
		select {
		case <-u.wake:
		case <-ctx.Done():
			return
		}
		opened, closed, ping := s.subscriptions.takeOrders(u)
		if len(opened) > 0 && subscribe(ctx, opened...) != nil ||
			len(closed) > 0 && unsubscribe(ctx, closed...) != nil ||
			ping && pubsub.Ping(ctx) != nil {
			return
		}
	}
}

// oneByOne is for a cluster, which refuses a command that names channels of two slots.
func oneByOne(send func(context.Context, ...string) error) func(context.Context, ...string) error {
	return func(ctx context.Context, channels ...string) error {
		for _, channel := range channels {
			if err := send(ctx, channel); err != nil {
				return err
			}
		}
		return nil
	}
}
