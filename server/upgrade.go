package server

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/migrate"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	upgradeRetry = 250 * time.Millisecond
	// foregroundUpgrade is how long New waits for the conversion of a Redis. After that, probes must be answered.
	foregroundUpgrade = 5 * time.Second
	// upgradeReminder is how often the log repeats why the node still waits.
	upgradeReminder = time.Minute
)

// upgrade is a node's wait for a Redis that holds an older release's game.
type upgrade struct {
	// why is the cause of the wait, for anyone to read.
	why  atomic.Pointer[string]
	stop context.CancelFunc
	// ended is closed once the node serves or was stopped, and blocked once it has met an older node.
	ended, blocked chan struct{}
}

// upgradeAndStart converts the store if it must, and starts the game. With Redis, both may go on after it has returned.
func (s *Server) upgradeAndStart(ctx context.Context) error {
	outdated, err := s.store.Outdated(ctx)
	if err != nil {
		return err
	}
	if !outdated || s.config.Redis == "" {
		return s.convertAndStart(ctx, outdated)
	}
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.upgrade = &upgrade{stop: stop, ended: make(chan struct{}), blocked: make(chan struct{})}
	s.upgrade.why.Store(new("it is converting the store"))
	go s.keepUpgrading(background)
	select {
	case <-s.upgrade.ended:
	case <-s.upgrade.blocked:
	case <-time.After(foregroundUpgrade):
	case <-ctx.Done():
		s.stopUpgrading()
		if !s.serving() {
			return ctx.Err()
		}
	}
	return nil
}

func (s *Server) convertAndStart(ctx context.Context, outdated bool) error {
	if outdated {
		converting := func() {
			if s.upgrade != nil {
				s.upgrade.why.Store(new("it is converting the store"))
			}
		}
		config := migrate.Config{Store: s.store, Node: s.node.ID, Logger: s.config.Logger, OnBegin: converting}
		if err := migrate.Run(ctx, config); err != nil {
			return err
		}
	}
	return s.start(ctx)
}

func (s *Server) keepUpgrading(ctx context.Context) {
	defer close(s.upgrade.ended)
	var logged string
	var loggedAt time.Time
	blocked := s.upgrade.blocked
	for {
		err := s.convertAndStart(ctx, true)
		if err == nil || ctx.Err() != nil {
			return
		}
		why := whyWaiting(err)
		s.upgrade.why.Store(&why)
		if why != logged || time.Since(loggedAt) >= upgradeReminder {
			s.config.Logger.Warn("this node is not ready: "+why, "error", err)
			logged, loggedAt = why, time.Now()
		}
		if errors.Is(err, store.ErrOlderNodes) && blocked != nil {
			close(blocked)
			blocked = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(upgradeRetry):
		}
	}
}

func whyWaiting(err error) string {
	switch {
	case errors.Is(err, store.ErrOlderNodes):
		return "it waits until every node of the older release has stopped, and will then convert the store"
	case errors.Is(err, migrate.ErrElsewhere):
		return "another node is converting the store"
	case errors.Is(err, store.ErrFull):
		return "Redis is too full to convert the store, so raise its maxmemory"
	}
	return "it could not convert the store and keeps trying, and its log says why"
}

// stopUpgrading returns once the node either serves or never will.
func (s *Server) stopUpgrading() {
	if s.upgrade != nil {
		s.upgrade.stop()
		<-s.upgrade.ended
	}
}
