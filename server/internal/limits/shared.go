package limits

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	rosterKey      = "limits"
	refreshTimeout = 5 * time.Second
)

// Config is what Share needs.
type Config struct {
	Store  store.Store
	Node   uint64
	Own    Limits
	Logger *slog.Logger
	// Every is how often the other nodes' limits are read; 2 s if zero.
	Every time.Duration
	// Grace is how long the limits of a node that has stopped still hold; 5 min if zero.
	Grace time.Duration
}

// Shared tracks the most generous limits among the nodes of one store.
type Shared struct {
	config  Config
	current atomic.Pointer[Limits]

	// Only Share and then Run use the fields below.

	// missingSince is when this node first missed each stopped node. Timing the grace here, and only while
	// the store answers, means that neither an outage nor a step of a clock can use it up.
	missingSince map[uint64]time.Time
	// disagreement is what the last refresh found, so that only changes are logged.
	disagreement string
}

// A roster has the limits of each node that is live or within its grace.
type roster map[uint64]Limits

// Share publishes a node's limits and reads the others'. It succeeds on a store that can be read but not
// written, so that a node can start and free a full store.
func Share(ctx context.Context, config Config) (*Shared, error) {
	config.Every = cmp.Or(config.Every, 2*time.Second)
	config.Grace = cmp.Or(config.Grace, 5*time.Minute)
	s := &Shared{config: config, missingSince: map[uint64]time.Time{}}
	if err := s.refresh(ctx); s.current.Load() == nil {
		return nil, fmt.Errorf("read the other nodes' limits: %w", err)
	}
	return s, nil
}

// Alone gives the limits of a node that shares its store with no other.
func Alone(own Limits) *Shared {
	s := &Shared{}
	s.current.Store(&own)
	return s
}

// Current is the limits in force. It does no I/O, and is safe for concurrent use.
func (s *Shared) Current() Limits { return *s.current.Load() }

// Run keeps Current up to date until ctx ends.
func (s *Shared) Run(ctx context.Context) {
	if s.config.Store == nil {
		return
	}
	ticker := time.NewTicker(s.config.Every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			store.AwaitAwake(ctx, s.config.Store)
			_ = s.refresh(ctx) // The store reports its own failures, and the last limits stay in force.
		}
	}
}

func (s *Shared) refresh(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	nodes, err := s.config.Store.Nodes(ctx)
	if err != nil {
		clear(s.missingSince)
		return err
	}
	live := map[uint64]bool{s.config.Node: true}
	for _, node := range nodes {
		live[node.ID] = true
	}
	var updated roster
	err = txn.Run(ctx, s.config.Store, func(t *txn.Txn) error {
		stored, err := txn.Get[roster](t, rosterKey)
		if err != nil {
			return err
		}
		if stored == nil {
			stored = &roster{}
		}
		updated = s.update(*stored, live)
		if !maps.Equal(updated, *stored) {
			t.Put(rosterKey, updated, 0)
		}
		return nil
	})
	if updated != nil {
		s.adopt(updated, live)
	}
	return err
}

// update lists every live node, and keeps a stopped one during its grace unless live ones are as generous.
func (s *Shared) update(stored roster, live map[uint64]bool) roster {
	updated := roster{}
	for id := range live {
		if limits, published := stored[id]; published {
			updated[id] = limits
		}
	}
	updated[s.config.Node] = s.config.Own
	ofLive := updated.mostGenerous()
	for id, limits := range stored {
		since, missed := s.missingSince[id]
		inGrace := !missed || time.Since(since) < s.config.Grace
		if !live[id] && inGrace && mostGenerous(ofLive, limits) != ofLive {
			updated[id] = limits
		}
	}
	return updated
}

func (r roster) mostGenerous() (highest Limits) {
	for _, limits := range r {
		highest = mostGenerous(highest, limits)
	}
	return highest
}

func (s *Shared) adopt(nodes roster, live map[uint64]bool) {
	s.current.Store(new(nodes.mostGenerous()))
	missingSince := map[uint64]time.Time{}
	for id := range nodes {
		if !live[id] {
			missingSince[id] = cmp.Or(s.missingSince[id], time.Now())
		}
	}
	s.missingSince = missingSince
	s.logChanges(slices.Collect(maps.Values(nodes)))
}

func (s *Shared) logChanges(nodes []Limits) {
	disagreement, logger := differences(nodes), s.config.Logger
	switch disagreement {
	case s.disagreement:
	case "":
		logger.Info("nodes agree on the store's limits again")
	default:
		logger.Warn("nodes disagree on the store's limits, so the most generous hold",
			"limits", disagreement, "after_a_node_stops", s.config.Grace)
	}
	s.disagreement = disagreement
}
