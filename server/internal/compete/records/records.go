// Package records hands each finished round to those who keep something of it, and does what else spans them:
// striking, exporting, erasing and sweeping.
//
// A round is kept in two steps. One transaction saves it: that settles its attempt, enters it in its challenge, stores
// its replay and puts its result in an outbox. Any node then credits the result to its players. Each of those
// transactions takes the players whom it credits off the result, so a round counts exactly once even if a node fails
// halfway.
package records

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/activity"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/dispatch"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/compete/leaderboards"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/compete/replays"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	outboxEvery = time.Second
	jobTimeout  = 30 * time.Second
)

// Service is safe for concurrent use, and any number of nodes may share one table.
type Service struct {
	Replays      *replays.Service
	Profiles     *profiles.Service
	Ratings      *ratings.Service
	Attempts     *attempts.Ledger
	Daily        *daily.Service
	Challenges   *challenge.Service
	Groups       *groups.Service
	Leaderboards *leaderboards.Reader
	Dispatch     *dispatch.Service
	Activity     *activity.Service

	env    compete.Env
	logger *slog.Logger
	saved  chan struct{}
}

// New keeps records in a table, by the store's clock in Unix ms and the limits in force.
// Results count only once Run or ProcessOutbox is called.
func New(table store.Table, now func() int64, current func() limits.Limits, logger *slog.Logger) *Service {
	env := compete.Env{Table: table, Now: now, Limits: current}
	s := &Service{env: env, logger: logger, saved: make(chan struct{}, 1)}
	s.Dispatch = &dispatch.Service{Env: env, ErasedAmong: profiles.ErasedAmong, Logger: logger}
	s.Activity = &activity.Service{Env: env}
	s.Replays = &replays.Service{
		Env: env, ErasedAmong: profiles.ErasedAmong, Evicted: forgetResult, Added: s.announceRound, Concluded: s.announceEvent,
	}
	s.Profiles = &profiles.Service{Env: env, Evicted: s.forgetDailies}
	s.Ratings = &ratings.Service{Env: env}
	s.Attempts = &attempts.Ledger{Env: env, Save: s.Save}
	s.Daily = &daily.Service{Env: env, Attempts: s.Attempts, Streak: s.Profiles.Streak}
	s.Groups = groups.New(env)
	s.Challenges = challenge.New(challenge.Config{
		Env: env, Attempts: s.Attempts, Replay: s.Replays.Replay, Page: s.Profiles.Page, Members: s.Groups.Members,
		Concluded: s.announceChallenge, Logger: logger,
	})
	s.Leaderboards = &leaderboards.Reader{Env: env, Profiles: s.Profiles, Attempts: s.Attempts}
	return s
}

// Connect gives the daily board and challenges their rooms and their solver, before the first request. It is apart
// from New because rooms need Save first.
func (s *Service) Connect(rooms challenge.Rooms, pool *puzzles.Pool) {
	s.Attempts.Rooms = rooms
	s.Challenges.Rooms = rooms
	s.Challenges.Pool = pool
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
		store.AwaitAwake(ctx, s.env.Table)
		bounded, cancel := context.WithTimeout(ctx, jobTimeout)
		err := errors.Join(job(bounded), s.Activity.Flush(bounded))
		cancel()
		if err != nil && !failing && ctx.Err() == nil {
			s.logger.Warn("records are falling behind, and will be tried again", "error", err)
		}
		failing = err != nil
	}
}

func (s *Service) sweepEvery() time.Duration {
	current := s.env.Limits()
	return min(max(min(current.ResultTTL, current.PlayerTTL)/10, time.Second), time.Minute)
}
