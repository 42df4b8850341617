package redisstore

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

// subscriptions keeps each channel that this node wants on the server that holds the channel's slot.
type subscriptions struct {
	mu        sync.Mutex
	byChannel map[string]*subscription
	byServer  map[string]*subscriber
}

type subscription struct {
	// on is the subscriber that has asked for the channel, or nil while none has.
	on        *subscriber
	confirmed bool
}

func (s *Store) subscribe(ctx context.Context, channel string) {
	s.subscriptions.mu.Lock()
	defer s.subscriptions.mu.Unlock()
	wanted := &subscription{}
	s.subscriptions.byChannel[channel] = wanted
	s.place(ctx, channel, wanted)
}

func (s *Store) unsubscribe(channel string) {
	s.subscriptions.mu.Lock()
	defer s.subscriptions.mu.Unlock()
	if wanted := s.subscriptions.byChannel[channel]; wanted != nil && wanted.on != nil {
		wanted.on.note(channel)
	}
	delete(s.subscriptions.byChannel, channel)
}

// place gives a channel to the subscriber of its server, unless that has it. The caller holds the lock.
func (s *Store) place(ctx context.Context, channel string, wanted *subscription) {
	server, err := s.live.servers.owner(ctx, channel)
	if err != nil {
		return // The next beat tries again.
	}
	address := server.Options().Addr
	u := s.subscriptions.byServer[address]
	if u == nil {
		u = &subscriber{server: server, wake: make(chan struct{}, 1), changed: map[string]struct{}{}}
		s.subscriptions.byServer[address] = u
		s.spawn(func(ctx context.Context) { s.listen(ctx, u) })
	}
	if wanted.on == u {
		return
	}
	if wanted.on != nil {
		wanted.on.note(channel)
	}
	*wanted = subscription{on: u}
	u.note(channel)
}

// placeAll mends what a lost connection or a moved slot has undone. It gives the channels whose messages may not arrive.
func (s *Store) placeAll(ctx context.Context) (unheard map[string]bool) {
	s.subscriptions.mu.Lock()
	defer s.subscriptions.mu.Unlock()
	unheard = map[string]bool{}
	for channel, wanted := range s.subscriptions.byChannel {
		heard := wanted.on != nil && wanted.on.heard.failure(3*beatEvery, errNoMessages) == nil
		if !heard {
			unheard[channel] = true
		}
		s.place(ctx, channel, wanted)
	}
	return unheard
}

// pingAllBut tests every connection but that of one channel.
func (all *subscriptions) pingAllBut(channel string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, u := range all.byServer {
		if u != all.byChannel[channel].on {
			u.pingWanted = true
			nudge(u.wake)
		}
	}
}

// takeOrders gives what a subscriber has yet to tell its server.
func (all *subscriptions) takeOrders(u *subscriber) (opened, closed []string, ping bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for channel := range u.changed {
		if wanted := all.byChannel[channel]; wanted != nil && wanted.on == u {
			opened = append(opened, channel)
		} else {
			closed = append(closed, channel)
		}
	}
	clear(u.changed)
	ping = u.pingWanted
	u.pingWanted = false
	return opened, closed, ping
}

// hear takes a server's word that a subscription has begun or ended. A server ends one by itself when the slot moves.
func (all *subscriptions) hear(u *subscriber, change *redis.Subscription) (begun bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	begun = change.Kind == "subscribe" || change.Kind == "ssubscribe"
	switch wanted := all.byChannel[change.Channel]; {
	case wanted != nil && begun && (wanted.on == u || wanted.on == nil):
		*wanted = subscription{on: u, confirmed: true}
	case wanted != nil && wanted.on == u:
		*wanted = subscription{}
	case begun:
		u.note(change.Channel) // Nobody wants it from this server any more.
	}
	return begun
}

// withdrawUnconfirmed is for a refusal, which does not say what channel it is about.
func (all *subscriptions) withdrawUnconfirmed(u *subscriber) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, wanted := range all.byChannel {
		if wanted.on == u && !wanted.confirmed {
			*wanted = subscription{}
		}
	}
}

// remove forgets a subscriber whose connection has ended, and gives the channels that it had.
func (all *subscriptions) remove(u *subscriber) (channels []string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.byServer, u.server.Options().Addr)
	for channel, wanted := range all.byChannel {
		if wanted.on == u {
			*wanted = subscription{}
			channels = append(channels, channel)
		}
	}
	return channels
}
