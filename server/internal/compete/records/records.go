// Package records keeps what outlives a room: replays, ratings, best times, daily results and the
// tables made of them.
//
// A finished round enters an outbox together with its replay. Any node then credits it to its players.
// Each transaction updates some players and removes them from the outbox's entry, so a result counts
// exactly once even if a node fails halfway.
package records

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	day = 24 * time.Hour

	// batch bounds the members or keys that one step of any longer job handles.
	batch       = 64
	maxIDLength = 64

	// workers is how many transactions of one job run at once, so that they share the store's commits.
	workers = 16

	outboxEvery = time.Second
	jobTimeout  = 30 * time.Second
)

const (
	outboxIndex = "records:outbox" // results, by the time they were saved
	// voidOutboxIndex holds the void results apart, since a node of the first release would rank them.
	voidOutboxIndex = "records:outbox:void"
	daysIndex       = "records:days" // dates that have a table, by when it expires
	// pressDaysIndex does the same for the tables by presses, which a node of the first release would leave behind.
	pressDaysIndex = "records:days:presses"
)

func replayKey(id string) string            { return "replay:" + id }
func resultKey(id string) string            { return "result:" + id }
func seriesKey(id string) string            { return "series:" + id }
func profileKey(player string) string       { return "profile:" + player }
func cardKey(player string) string          { return "card:" + player }
func attemptKey(date, player string) string { return "attempt:" + date + ":" + player }

// tooFastKey marks a player who has just cleared a rated round faster than a person can.
func tooFastKey(player string) string { return "pace:" + player }

// playedIndex lists the replays that name a player, so that deleting the player can reach them all.
func playedIndex(player string) string { return "played:" + player }

// Service is safe for concurrent use, and any number of nodes may share one table.
type Service struct {
	table  store.Table
	now    func() int64
	limits func() limits.Limits
	logger *slog.Logger
	saved  chan struct{}
	// mending is held while a table by presses is rebuilt.
	mending sync.Mutex
}

// New keeps records in a table, by the store's clock in Unix ms and the limits in force.
// Results count only once Run or ProcessOutbox is called.
func New(table store.Table, now func() int64, current func() limits.Limits, logger *slog.Logger) *Service {
	return &Service{table: table, now: now, limits: current, logger: logger, saved: make(chan struct{}, 1)}
}

// Run processes the outbox and sweeps away what has expired, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	outbox, sweep := time.NewTicker(outboxEvery), time.NewTicker(s.sweepEvery())
	defer outbox.Stop()
	defer sweep.Stop()
	for failing := false; ; {
		job := s.ProcessOutbox
		select {
		case <-ctx.Done():
			return
		case <-sweep.C:
			job = s.Sweep
			sweep.Reset(s.sweepEvery())
		case <-outbox.C:
		case <-s.saved:
		}
		store.AwaitAwake(ctx, s.table)
		bounded, cancel := context.WithTimeout(ctx, jobTimeout)
		err := job(bounded)
		cancel()
		if err != nil && !failing && ctx.Err() == nil {
			s.logger.Warn("records are falling behind, and will be tried again", "error", err)
		}
		failing = err != nil
	}
}

func (s *Service) sweepEvery() time.Duration {
	return min(max(min(s.limits().ResultTTL, s.limits().PlayerTTL)/10, time.Second), time.Minute)
}

// drain hands an index's members with scores up to a limit to a function that removes them, a batch at a time.
func (s *Service) drain(ctx context.Context, index string, upTo int64, remove func([]store.Member) error) error {
	for {
		members, err := s.table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: upTo, Limit: batch})
		if err != nil || len(members) == 0 {
			return err
		}
		if err := remove(members); err != nil || len(members) < batch {
			return err
		}
	}
}

func inParallel(members []store.Member, job func(store.Member) error) error {
	var group errgroup.Group
	group.SetLimit(workers)
	for _, member := range members {
		group.Go(func() error { return job(member) })
	}
	return group.Wait()
}

// wellFormed reports whether an id from a request is safe to use in a key.
func wellFormed(id string) bool {
	return id != "" && len(id) <= maxIDLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

func notFound(format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: protocol.NotFound, Message: fmt.Sprintf(format, args...)}
}

// Date is the UTC date of a time in Unix ms, as 2006-01-02.
func Date(unixMS int64) string { return time.UnixMilli(unixMS).UTC().Format(time.DateOnly) }
