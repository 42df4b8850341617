// Package erasure is the one path by which a player's name leaves the server, for a ban, a removal or a deletion.
//
// One transaction revokes the player and puts them in a queue in the store. Any node then works the queue off, many
// players at a time, so that an event's standings are rewritten once for them all. Every step may be repeated, and a
// player leaves the queue only after the last, so a node's death or a failure loses no erasure.
package erasure

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/reports"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// queueIndex lists the players who have a job, the longest waiting first.
	queueIndex = "erasures"

	batch      = 256
	checkEvery = 5 * time.Second
	jobTimeout = 2 * time.Minute
	// A request waits for its erasure, but not for so long that it times out.
	longestWait = 20 * time.Second
)

// A job is what is left to erase of one player.
type job struct {
	// Results says that their results go too, and not only their name and lines in rooms and reports.
	Results bool `json:"results,omitempty"`
	// At tells a job from an earlier one that is being worked on.
	At int64 `json:"at"`
}

func jobKey(player string) string { return "erasure:" + player }

// Queue is safe for concurrent use. New makes it, and Run must be called.
type Queue struct {
	Config
	wake chan struct{}
	// worked is closed, and replaced, after each batch.
	worked atomic.Pointer[chan struct{}]
}

// Config has all that can hold a player's name.
type Config struct {
	Store    store.Store
	Identity *identity.Service
	Rooms    *registry.Registry
	Match    *match.Service
	Records  *records.Service
	Reports  *reports.Desk
	Logger   *slog.Logger
}

// New makes a queue.
func New(config Config) *Queue {
	q := &Queue{Config: config, wake: make(chan struct{}, 1)}
	q.worked.Store(new(make(chan struct{})))
	return q
}

// Ban keeps a player out, and takes their name and lines out of rooms and of reports about others. Their results stay.
func (q *Queue) Ban(ctx context.Context, player string) error {
	return q.add(ctx, player, false, func(t *txn.Txn) error { return q.Identity.Ban(t, player) })
}

// Remove is Ban that also erases their results and the reports about them.
func (q *Queue) Remove(ctx context.Context, player string) error {
	return q.add(ctx, player, true, func(t *txn.Txn) error {
		q.Identity.Disown(t, player)
		return q.Identity.Ban(t, player)
	})
}

// Delete is Remove at the player's own wish, and for good.
func (q *Queue) Delete(ctx context.Context, player string) error {
	return q.add(ctx, player, true, func(t *txn.Txn) error {
		q.Identity.Delete(t, player)
		return nil
	})
}

// add gives nil once the player is in the queue. It waits for a while until they have left it.
func (q *Queue) add(ctx context.Context, player string, results bool, revoke func(*txn.Txn) error) error {
	if err := identity.CheckID(player); err != nil {
		return err
	}
	err := txn.Run(ctx, q.Store, func(t *txn.Txn) error {
		earlier, err := txn.Get[job](t, jobKey(player))
		t.Fail(err)
		t.Put(jobKey(player), job{Results: results || earlier != nil && earlier.Results, At: q.Store.Now()}, 0)
		t.Add(queueIndex, player, q.Store.Now())
		return revoke(t)
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	for {
		worked := *q.worked.Load()
		// If the store cannot say, the erasure follows when it is back.
		if waiting, _ := txn.ReadOne[job](ctx, q.Store, jobKey(player)); waiting == nil {
			return nil
		}
		select {
		case q.wake <- struct{}{}:
		default:
		}
		select {
		case <-worked:
		case <-ctx.Done():
			return nil
		}
	}
}

// Run works the queue off until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-q.wake:
		case <-ticker.C:
			store.AwaitAwake(ctx, q.Store)
		}
		err := q.drain(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			q.Logger.Warn("erasures are falling behind, and will be tried again", "error", err)
		}
		failing = err != nil
	}
}

func (q *Queue) drain(ctx context.Context) error {
	for {
		waiting, err := q.Store.Range(ctx, store.Query{Index: queueIndex, Min: store.MinScore, Max: store.MaxScore, Limit: batch})
		if len(waiting) > 0 {
			err = q.erase(ctx, waiting)
		}
		if err != nil {
			return err
		}
		close(*q.worked.Swap(new(make(chan struct{}))))
		if len(waiting) == 0 {
			return nil
		}
	}
}

func (q *Queue) erase(ctx context.Context, waiting []store.Member) error {
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()
	players := compete.Map(waiting, func(member store.Member) string { return member.Name })
	keys := compete.Map(players, jobKey)
	jobs, err := txn.Read[job](ctx, q.Store, keys...)
	if err != nil {
		return err
	}
	// Someone whose ban has been lifted meanwhile is left as they are.
	revoked, err := q.Identity.RevokedAmong(ctx, players)
	if err != nil {
		return err
	}
	var silenced, erased []string
	for _, revocation := range revoked {
		silenced = append(silenced, revocation.ID)
		if j := jobs[slices.Index(players, revocation.ID)]; j != nil && j.Results {
			erased = append(erased, revocation.ID)
		}
	}
	err = errors.Join(
		compete.InParallel(silenced, func(player string) error {
			return errors.Join(q.Match.Forget(ctx, player), q.Records.Groups.Silence(ctx, player))
		}),
		// A round that this ends is saved with the name, so the records come after it.
		q.Rooms.Erase(ctx, revoked),
		q.Records.Erase(ctx, erased...),
		q.Reports.Erase(ctx, silenced, erased),
	)
	if err != nil {
		return err
	}
	return txn.Run(ctx, q.Store, func(t *txn.Txn) error { return finish(t, players, jobs) })
}

// finish takes players off the queue, unless they have been given another job.
func finish(t *txn.Txn, players []string, done []*job) error {
	if err := t.Watch(compete.Map(players, jobKey)...); err != nil {
		return err
	}
	for i, player := range players {
		current, err := txn.Get[job](t, jobKey(player))
		t.Fail(err)
		if current == nil || done[i] != nil && *current == *done[i] {
			t.Delete(jobKey(player))
			t.Remove(queueIndex, player)
		}
	}
	return nil
}
