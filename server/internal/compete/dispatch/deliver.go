package dispatch

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	checkEvery = time.Second
	// deliveryTimeout is how long the site has for a result. After lease, another node takes over from one that has died.
	deliveryTimeout = 10 * time.Second
	lease           = deliveryTimeout + 5*time.Second
	// The wait after a failed try doubles from the first to the last.
	firstRetry, lastRetry = time.Second, 5 * time.Minute
	// restWhenRefused spares a site that is down the whole of a long backlog.
	restWhenRefused = 15 * time.Second
)

// Run delivers results until ctx ends.
func (s *Service) Run(ctx context.Context) {
	if s.Deliver == nil {
		return
	}
	for failing := false; ctx.Err() == nil; {
		store.AwaitAwake(ctx, s.Table)
		due, delivered, err := s.DeliverDue(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.Logger.Warn("the site did not take a result, which will be offered again", "error", err)
		}
		failing = err != nil || failing && delivered == 0
		rest := checkEvery
		if due == compete.Batch && delivered > 0 {
			rest = 0
		} else if due == compete.Batch && err != nil {
			rest = restWhenRefused
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

// DeliverDue tries a batch of the results whose turn has come.
func (s *Service) DeliverDue(ctx context.Context) (due, delivered int, err error) {
	batch, err := s.Table.Range(ctx, store.Query{Index: dueIndex, Min: store.MinScore, Max: s.Now(), Limit: compete.Batch})
	if err != nil {
		return 0, 0, err
	}
	var taken atomic.Int32
	err = compete.InParallel(batch, func(member store.Member) error {
		w, err := s.takeLease(ctx, member.Name)
		if w == nil || err != nil {
			return err
		}
		refusal := s.offer(ctx, w)
		if refusal == nil {
			taken.Add(1)
		}
		return errors.Join(refusal, s.endLease(ctx, w, refusal == nil))
	})
	return len(batch), int(taken.Load()), errors.Join(err, s.measure(ctx))
}

// takeLease gives nil if another node was first.
func (s *Service) takeLease(ctx context.Context, id string) (w *waitingResult, err error) {
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) (err error) {
		w, err = txn.Get[waitingResult](t, resultKey(id))
		if w == nil || w.Due > s.Now() {
			w = nil
			return err
		}
		w.Tries++
		w.putDue(t, s.Now()+lease.Milliseconds())
		return nil
	})
	return w, err
}

// offer looks the site's ids up only now, so that the backlog holds none.
func (s *Service) offer(ctx context.Context, w *waitingResult) error {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	members, err := s.SiteIDs(ctx, w.people())
	if err != nil {
		return err
	}
	for i, each := range w.Data.Results {
		w.Data.Results[i].Member = members[each.ID]
	}
	if caught := play.Contain(func() { err = s.Deliver(ctx, w.Conclusion) }); caught != nil {
		return fmt.Errorf("OnResult panicked: %v", caught.Cause)
	}
	return err
}

// endLease outlasts a shutdown for a moment, since the site would otherwise get the result again.
func (s *Service) endLease(ctx context.Context, leased *waitingResult, delivered bool) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), play.StoreTimeout)
	defer cancel()
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		if delivered {
			_, err := remove(t, leased.ID)
			return err
		}
		w, err := txn.Get[waitingResult](t, resultKey(leased.ID))
		if w != nil && w.Tries == leased.Tries {
			w.putDue(t, s.Now()+retryAfter(w.Tries).Milliseconds())
		}
		return err
	})
}

func retryAfter(tries int) time.Duration {
	const enoughDoublings = 16
	return min(firstRetry<<min(tries-1, enoughDoublings), lastRetry)
}

func (s *Service) measure(ctx context.Context) error {
	waiting, err := s.Table.Count(ctx, dueIndex, store.MinScore, store.MaxScore)
	if err != nil {
		return err
	}
	s.Waiting.Store(int64(waiting))
	dropped, err := txn.ReadOne[int64](ctx, s.Table, droppedKey)
	if dropped != nil {
		s.Dropped.Store(*dropped)
	}
	return err
}
