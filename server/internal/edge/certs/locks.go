package certs

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// lockLifetime is how long a dead node's lock stands. certmagic holds one through retries that may take
	// days, so a live node renews it.
	lockLifetime                      = 30 * time.Second
	renewalsALifetime, triesALifetime = 3, 30
	storeTimeout                      = 2 * time.Second
)

// locks is certmagic.Locker: a lock is a key that holds its owner's token, and expires.
type locks struct {
	table    store.Table
	lifetime time.Duration

	mu sync.Mutex
	// held has the release of each lock that this node holds.
	held map[string]func() error
}

// Lock waits through faults of the store too.
func (l *locks) Lock(ctx context.Context, name string) error {
	key, token := "acme:lock:"+url.QueryEscape(name), []byte(rand.Text())
	for l.tryLock(ctx, name, key, token) != nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(l.lifetime / triesALifetime):
		}
	}
	return nil
}

// tryLock sees its claim through, and holds mu meanwhile. One that a shutdown cut short might be stored all the same,
// and would then never be released.
func (l *locks) tryLock(ctx context.Context, name, key string, token []byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	claiming, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	if err := l.claim(claiming, key, token); err != nil {
		return err
	}
	holding, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-holding.Done():
				return
			case <-time.After(l.lifetime / renewalsALifetime):
				_ = l.claim(holding, key, token) // a lost lock costs at worst a second certificate
			}
		}
	})
	if lost := l.held[name]; lost != nil {
		_ = lost() // it had expired, and this only ends its renewals
	}
	l.held[name] = func() error {
		stop()
		renewing.Wait()
		bounded, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
		defer cancel()
		err := l.table.Commit(bounded, store.Change{Expect: map[string][]byte{key: token}, Delete: []string{key}})
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
		return nil
	}
	return nil
}

// claim takes a lock that is free, or renews one that has the token, as it may after a lost answer.
func (l *locks) claim(ctx context.Context, key string, token []byte) error {
	owner, err := l.table.Get(ctx, key)
	if err != nil {
		return err
	}
	if owner[0] != nil && !bytes.Equal(owner[0], token) {
		return store.ErrConflict
	}
	return l.table.Commit(ctx, store.Change{
		Expect: map[string][]byte{key: owner[0]}, Put: []store.Put{{Key: key, Value: token, TTL: l.lifetime}},
	})
}

func (l *locks) Unlock(_ context.Context, name string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	release := l.held[name]
	delete(l.held, name)
	if release == nil {
		return nil
	}
	return release()
}

// unlockAll spares the next node the wait for a lock whose job was still under way at shutdown.
func (l *locks) unlockAll() {
	l.mu.Lock()
	names := slices.Collect(maps.Keys(l.held))
	l.mu.Unlock()
	for _, name := range names {
		_ = l.Unlock(context.Background(), name) // it expires otherwise
	}
}
