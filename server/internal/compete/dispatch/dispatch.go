// Package dispatch tells the site around the game of each result, at least once.
//
// A result joins a backlog in the transaction that stores it, so no node's death loses one. Any node then takes a lease
// on it, hands it to the site, and removes it. Games only ever write to the backlog, so a slow site slows none.
package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// lifetime is how long a result is offered to a site that does not take it.
	lifetime = 3 * compete.Day
	// dueIndex lists the results by their next try, and droppedKey counts those that were given up.
	dueIndex   = "dispatch:due"
	droppedKey = "dispatch:dropped"
	// listingBytes is about what a member of namingIndex takes.
	listingBytes = 64
)

func resultKey(id string) string { return "dispatch:result:" + id }

// namingIndex lists the waiting results that name a player, so that deleting the player can reach them.
func namingIndex(player string) string { return "dispatch:naming:" + player }

func quota() txn.Quota {
	return txn.Quota{Index: "dispatch:results", Spare: "dispatch:results", InBytes: true, Key: resultKey, Evict: drop}
}

// Service is safe for concurrent use, and any number of nodes may share its table.
type Service struct {
	compete.Env
	// Deliver is the site's. If it is nil, nothing is kept for it.
	Deliver func(context.Context, protocol.Conclusion) error
	// SiteIDs maps those of some players who are members to the site's ids for them.
	SiteIDs func(ctx context.Context, players []string) (map[string]string, error)
	// ErasedAmong picks out the players whose names must not be stored, and makes the transaction depend on that.
	ErasedAmong func(t *txn.Txn, players ...string) ([]string, error)
	Logger      *slog.Logger

	// Waiting and Dropped are as of Run's last look at the backlog.
	Waiting, Dropped atomic.Int64
}

type waitingResult struct {
	protocol.Conclusion
	Tries int   `json:"tries,omitempty"`
	Due   int64 `json:"due"`
	txn.Usage
}

func (w *waitingResult) people() (players []string) {
	for _, each := range w.Data.Results {
		if each.ID != "" && each.Bot == "" {
			players = append(players, each.ID)
		}
	}
	return players
}

func (w *waitingResult) anonymise(players []string) {
	for i, each := range w.Data.Results {
		if slices.Contains(players, each.ID) {
			w.Data.Results[i].ID, w.Data.Results[i].Name = "", ""
		}
	}
}

func (w *waitingResult) putDue(t *txn.Txn, due int64) {
	w.Due = due
	t.Put(resultKey(w.ID), w, 0)
	t.Add(dueIndex, w.ID, due)
}

// Add puts a result in the backlog. It belongs in a transaction that succeeds once for that result.
func (s *Service) Add(t *txn.Txn, result protocol.Conclusion) {
	if s.Deliver == nil {
		return
	}
	now := s.Now()
	w := waitingResult{Conclusion: result}
	w.Timestamp = time.UnixMilli(now).UTC()
	erased, err := s.ErasedAmong(t, w.people()...)
	t.Fail(err)
	w.anonymise(erased)
	// An event's replay that has been evicted can be stored again.
	if known, err := t.Has(resultKey(w.ID)); known || err != nil {
		t.Fail(err)
		return
	}
	w.Usage = txn.Usage{Bytes: txn.Size(w) + listingBytes*len(w.Data.Results), Spare: true}
	w.putDue(t, now)
	t.Charge(quota(), w.Usage)
	t.List(quota(), w.ID, now+lifetime.Milliseconds(), true)
	for _, player := range w.people() {
		t.Add(namingIndex(player), w.ID, now)
	}
}

// remove reports whether the result was still waiting.
func remove(t *txn.Txn, id string) (bool, error) {
	w, err := txn.Get[waitingResult](t, resultKey(id))
	t.Remove(dueIndex, id)
	if w == nil {
		return false, err
	}
	t.Delete(resultKey(id))
	t.Unlist(quota(), id)
	t.Refund(quota(), w.Usage)
	for _, player := range w.people() {
		t.Remove(namingIndex(player), id)
	}
	return true, nil
}

func drop(t *txn.Txn, id string) error {
	waited, err := remove(t, id)
	if waited {
		t.Increase(droppedKey, 1)
	}
	return err
}

// Erase takes a player out of the results that wait.
func (s *Service) Erase(ctx context.Context, player string) error {
	return s.Drain(ctx, namingIndex(player), store.MaxScore, func(naming []store.Member) error {
		return compete.InParallel(naming, func(member store.Member) error {
			return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
				t.Remove(member.Index, member.Name)
				w, err := txn.Get[waitingResult](t, resultKey(member.Name))
				if w != nil {
					w.anonymise([]string{player})
					w.putDue(t, w.Due)
				}
				return err
			})
		})
	})
}

// Sweep gives up the results that are too old, and then the oldest of those that exceed a quarter of what replays have.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(quota().Expire(ctx, s.Table, s.Now()), quota().Trim(ctx, s.Table, s.limit()))
}

func (s *Service) limit() int { return min(s.Limits().MaxReplayMiB, math.MaxInt>>20) << 20 / 4 }

// Fill says how much of its room the backlog takes.
func (s *Service) Fill(ctx context.Context) (txn.Fill, error) {
	return quota().Fill(ctx, s.Table, s.limit())
}
