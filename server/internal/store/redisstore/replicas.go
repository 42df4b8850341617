package redisstore

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

// NoReplicas is the Config.WaitReplicas that waits for none.
const NoReplicas = -1

const replicasEvery = time.Second

// onlineReplica matches a line of INFO. A replica reports to its master each second, and one that has missed two
// reports counts as gone, although its master lists it for a minute more.
var onlineReplica = regexp.MustCompile(`(?m)^slave\d+:.*state=online.*lag=[012]\b`)

// replicas knows which masters have a replica to wait for.
type replicas struct {
	// wanted is Config.WaitReplicas.
	wanted int
	// doubted asks for a new look at the masters.
	doubted chan struct{}

	mu sync.Mutex
	// online has each master by its address.
	online map[string]bool
	// masters are those that calls have gone to. Asking a cluster's client for them would reload its slots each time,
	// which races with its own reloads.
	masters map[string]*redis.Client
	// seenAny is set once a master has had one, and denied once Redis has forbidden WAIT.
	seenAny, denied bool
}

// mayWait reports whether any call could wait for a replica. Once it is true, it stays so.
func (r *replicas) mayWait() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.wanted > 0 || r.wanted == 0 && r.seenAny
}

func (r *replicas) wantedOf(master *redis.Client) int {
	if r.wanted != 0 {
		return max(0, r.wanted)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.masters[master.Options().Addr] == nil {
		r.masters[master.Options().Addr] = master
	}
	// A master that is new, as after a cluster's failover, is taken to be like the others until it has been asked.
	if online, known := r.online[master.Options().Addr]; !r.denied && (online || !known && r.seenAny) {
		return 1
	}
	return 0
}

// hear takes the outcome of a wait.
func (r *replicas) hear(err error) {
	if errors.Is(err, errWaitDenied) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.denied = true
	}
	if errors.Is(err, errWaitDenied) || errors.Is(err, errReplicas) {
		nudge(r.doubted)
	}
}

func (r *replicas) note(master *redis.Client, info string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	online := onlineReplica.MatchString(info)
	r.online[master.Options().Addr] = online
	r.masters[master.Options().Addr] = master
	r.seenAny = r.seenAny || online
}

// Unreplicated counts the masters whose presses are confirmed without a replica, once any has had one.
func (s *Store) Unreplicated() (masters int) {
	r := &s.replicas
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, online := range r.online {
		if r.seenAny && (!online || r.denied) {
			masters++
		}
	}
	return masters
}

func (s *Store) watchReplicas(ctx context.Context) {
	ticker := time.NewTicker(replicasEvery)
	defer ticker.Stop()
	for before := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-s.replicas.doubted:
		case <-ticker.C:
			store.AwaitAwake(ctx, s)
		}
		if isDenied(s.lookAtReplicas(ctx)) {
			return
		}
		now := s.Unreplicated()
		if now > before {
			s.logger.Warn("a Redis master has no replica to wait for, or forbids WAIT; a failover could now lose confirmed presses")
		} else if now == 0 && before > 0 {
			s.logger.Info("every Redis master has a replica again")
		}
		before = now
	}
}

func (s *Store) lookAtReplicas(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout())
	defer cancel()
	r := &s.replicas
	r.mu.Lock()
	masters := maps.Clone(r.masters)
	r.mu.Unlock()
	var group errgroup.Group
	for addr, master := range masters {
		group.Go(func() error {
			info, err := master.Info(ctx, "replication").Result()
			if err == nil && !strings.Contains(info, "role:slave") {
				r.note(master, info)
			} else {
				r.forget(addr)
			}
			return err
		})
	}
	return group.Wait()
}

// forget drops a master until a call goes to it again.
func (r *replicas) forget(addr string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.online, addr)
	delete(r.masters, addr)
}
