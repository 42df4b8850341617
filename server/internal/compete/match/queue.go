package match

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxWaiting = 10_000
	// neighbours is how many tickets on either side of its own rating a search looks at.
	neighbours = 8

	// Polling rewrites a ticket every renewMS. A ticket that is not polled for silentMS leaves the queue, and
	// a poll within waitingLifetime puts it back.
	renewMS         = 2000
	silentMS        = 6000
	waitingLifetime = time.Minute
	// matchedLifetime outlasts three rounds at the longest time limit.
	matchedLifetime = 30 * time.Minute

	firstWindow    = 100
	widenPerSecond = 50
	anyoneAfterMS  = 8000

	sweepEvery = 30 * time.Second
	sweepBatch = 256
)

func ticketKey(player string) string { return "ticket:" + player }

// queueIndex lists a pool's waiting players by rating. It may be out of date, so readers check the tickets.
func queueIndex(pool string) string { return "queue:" + pool }

type ticket struct {
	Player     room.Guest `json:"player"`
	Pool       string     `json:"pool"`
	Rating     int        `json:"rating"`
	Since      int64      `json:"since"`
	Seen       int64      `json:"seen"`
	Avoid      string     `json:"avoid,omitempty"`
	AvoidUntil int64      `json:"avoid_until,omitempty"`
	Match      *pairing   `json:"match,omitempty"`
	// rivalName is known only to the request that has just paired the ticket. A name is stored in its own player's alone.
	rivalName string
}

type pairing struct {
	Room    string        `json:"room"`
	At      int64         `json:"at"`
	Players [2]room.Guest `json:"players"`
}

func (k *ticket) matched() bool { return k != nil && k.Match != nil }

func (k *ticket) waitingIn(pool string, now int64) bool {
	return k != nil && k.Match == nil && k.Pool == pool && now-k.Seen < silentMS
}

func (k *ticket) opponent() string {
	if first := k.Match.Players[0].ID; first != k.Player.ID {
		return first
	}
	return k.Match.Players[1].ID
}

// window is the widest gap in rating that the ticket accepts by now, or zero for any.
func (k *ticket) window(now int64) int {
	if waited := max(now-k.Since, 0); waited < anyoneAfterMS {
		return firstWindow + int(waited*widenPerSecond/1000)
	}
	return 0
}

func (k *ticket) gap(other *ticket) int { return max(k.Rating-other.Rating, other.Rating-k.Rating) }

func (k *ticket) avoids(other *ticket, now int64) bool {
	return k.Avoid == other.Player.ID && now < k.AvoidUntil
}

func (k *ticket) accepts(other *ticket, now int64) bool {
	near := k.window(now) == 0 || k.gap(other) <= k.window(now)
	return near && other.Player.ID != k.Player.ID && !k.avoids(other, now) && !other.avoids(k, now)
}

func (k *ticket) leaveQueue(t *txn.Txn) { t.Remove(queueIndex(k.Pool), k.Player.ID) }

func (k *ticket) status(now int64) Status {
	switch {
	case k == nil:
		return Status{State: Idle}
	case k.matched():
		return Status{State: Matched, Pool: k.Pool, Room: k.Match.Room}
	}
	status := Status{State: Waiting, Pool: k.Pool, WaitedMS: max(now-k.Since, 0), Rating: k.Rating, Window: k.window(now)}
	if status.WaitedMS >= botOfferMS {
		status.Bot = botFor(k.Rating)
	}
	return status
}

// search pairs a waiting ticket with the nearest that it accepts, or else keeps it in the queue.
func (s *Service) search(ctx context.Context, t *txn.Txn, own *ticket) (paired bool, err error) {
	members, err := s.nearestMembers(ctx, own)
	if err != nil {
		return false, err
	}
	others, err := s.readTickets(t, own.Pool, slices.DeleteFunc(members, func(m store.Member) bool { return m.Name == own.Player.ID }))
	if err != nil {
		return false, err
	}
	now := s.Now()
	var other *ticket
	if accepted := slices.DeleteFunc(slices.Clone(others), func(k *ticket) bool { return !own.accepts(k, now) }); len(accepted) > 0 {
		other = slices.MinFunc(accepted, func(a, b *ticket) int { return cmp.Or(own.gap(a)-own.gap(b), cmp.Compare(a.Since, b.Since)) })
	}
	ignoreAllBut(t, others, other)
	if other != nil {
		match := &pairing{Room: s.NewRoomID(), At: now, Players: [2]room.Guest{{ID: other.Player.ID}, {ID: own.Player.ID}}}
		own.rivalName = other.Player.Name
		for _, k := range []*ticket{own, other} {
			k.Match = match
			k.leaveQueue(t)
			t.Put(ticketKey(k.Player.ID), k, matchedLifetime)
		}
		return true, nil
	}
	if now-own.Seen >= renewMS {
		own.Seen = now
		t.Put(ticketKey(own.Player.ID), own, waitingLifetime)
		t.Add(queueIndex(own.Pool), own.Player.ID, int64(own.Rating))
	}
	return false, nil
}

// nearestMembers lists the part of its queue whose ratings are nearest to a ticket's.
func (s *Service) nearestMembers(ctx context.Context, own *ticket) (members []store.Member, err error) {
	const limit = 2*neighbours + 1
	var before int
	// Most queues are so short that their front is all there is.
	err = store.Together(ctx, s.Table,
		func(ctx context.Context) (err error) {
			members, err = s.readQueue(ctx, own.Pool, 0, limit)
			return err
		},
		func(ctx context.Context) (err error) {
			before, err = s.placeOf(ctx, own)
			return err
		},
	)
	if err != nil || len(members) < limit || before <= neighbours {
		return members, err
	}
	return s.readQueue(ctx, own.Pool, before-neighbours, limit)
}

// placeOf counts the members of a queue before a ticket. A queued one goes by its rank. By rating alone, all
// players of one rating would try to pair with the same few tickets.
func (s *Service) placeOf(ctx context.Context, own *ticket) (int, error) {
	if own.Seen != 0 {
		if _, before, err := s.Table.Rank(ctx, queueIndex(own.Pool), own.Player.ID); !errors.Is(err, store.ErrNotFound) {
			return before, err
		}
	}
	return s.Table.Count(ctx, queueIndex(own.Pool), store.MinScore, int64(own.Rating))
}

func (s *Service) readQueue(ctx context.Context, pool string, offset, limit int) ([]store.Member, error) {
	return s.Table.Range(ctx, store.Query{Index: queueIndex(pool), Min: store.MinScore, Max: store.MaxScore, Offset: offset, Limit: limit})
}

// readTickets gives the tickets of a queue's members, and removes the members who are no longer waiting.
func (s *Service) readTickets(t *txn.Txn, pool string, members []store.Member) (waiting []*ticket, err error) {
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = ticketKey(member.Name)
	}
	if err := t.Watch(keys...); err != nil {
		return nil, err
	}
	for i, member := range members {
		k, err := txn.Get[ticket](t, keys[i])
		if err != nil {
			return nil, err
		}
		if k.waitingIn(pool, s.Now()) {
			waiting = append(waiting, k)
		} else {
			t.Remove(member.Index, member.Name)
		}
	}
	return waiting, nil
}

// ignoreAllBut lets tickets that a transaction leaves alone change while it runs.
func ignoreAllBut(t *txn.Txn, tickets []*ticket, kept *ticket) {
	for _, k := range tickets {
		if k != kept {
			t.Ignore(ticketKey(k.Player.ID))
		}
	}
}

var errQueueFull = protocol.Errorf(protocol.Busy, "this pool's queue is full; try again in a moment").Because("queue_full")

func (s *Service) queueLength(ctx context.Context, pool string) (int, error) {
	return s.Table.Count(ctx, queueIndex(pool), store.MinScore, store.MaxScore)
}

// Queue is a pool, and about how many are waiting in it.
type Queue struct {
	Pool
	Waiting int `json:"waiting"`
}

// Queues lists the pools.
func (s *Service) Queues(ctx context.Context) ([]Queue, error) {
	queues := make([]Queue, len(pools))
	var counts []func(context.Context) error
	for i, pool := range pools {
		queues[i].Pool = pool
		counts = append(counts, func(ctx context.Context) (err error) {
			queues[i].Waiting, err = s.queueLength(ctx, pool.Name)
			return err
		})
	}
	return queues, store.Together(ctx, s.Table, counts...)
}

// Sweep removes the players who have stopped polling. Searches do so too, but only near their own rating.
func (s *Service) Sweep(ctx context.Context) error {
	for _, pool := range pools {
		for offset, read := 0, sweepBatch; read == sweepBatch; {
			members, err := s.readQueue(ctx, pool.Name, offset, sweepBatch)
			if err != nil {
				return err
			}
			var waiting []*ticket
			err = txn.Run(ctx, s.Table, func(t *txn.Txn) (err error) {
				waiting, err = s.readTickets(t, pool.Name, members)
				ignoreAllBut(t, waiting, nil)
				return err
			})
			if err != nil {
				return err
			}
			offset += len(waiting)
			read = len(members)
		}
	}
	return nil
}

// Run sweeps until ctx ends.
func (s *Service) Run(ctx context.Context) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			store.AwaitAwake(ctx, s.Table)
			bounded, cancel := context.WithTimeout(ctx, sweepEvery)
			_ = s.Sweep(bounded) // the store reports its own trouble, and the next sweep makes up for this one
			cancel()
		}
	}
}
