package records_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/activity"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
)

// site takes results unless it is down.
type site struct {
	mu    sync.Mutex
	down  bool
	tries int
	taken []protocol.Conclusion
}

func (s *site) serve(node *records.Service) *records.Service {
	node.Dispatch.SiteIDs = func(context.Context, []string) (map[string]string, error) { return nil, nil }
	node.Dispatch.Deliver = func(_ context.Context, result protocol.Conclusion) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.tries++
		if s.down {
			return errors.New("down")
		}
		s.taken = append(s.taken, result)
		return nil
	}
	return node
}

// deliver ignores a failure, which the site's own counts show.
func (w *world) deliver(node *records.Service) {
	for due := 1; due > 0; {
		due, _, _ = node.Dispatch.DeliverDue(w.Context())
	}
}

func TestAResultWaitsForASiteThatIsDownForADay(t *testing.T) {
	onBothStores(t, func(w *world) {
		s := &site{down: true}
		s.serve(w.Service)
		record := w.match(4000, "ann", "bo")
		w.count(record, record)
		for range 24 {
			w.deliver(w.Service)
			w.deliver(w.Service)
			w.pass(time.Hour)
			ok(w.Sweep(w.Context()))
		}
		w.same("the tries of a round and its series", s.tries, 2*24)
		w.same("the backlog", w.Dispatch.Waiting.Load(), int64(2))

		ok(w.Erase(w.Context(), "bo"))
		s.down = false
		w.deliver(w.Service)
		w.count(record)
		w.deliver(w.Service)
		w.same("the results", len(s.taken), 2)
		for _, result := range s.taken {
			if result.Type == protocol.RoundFinished {
				w.same("the names", result.Data.Results[0].Name+"|"+result.Data.Results[1].Name+result.Data.Results[1].ID, "Name of ann|")
			}
		}
		w.same("what the backlog takes", must(w.Dispatch.Fill(w.Context())).Used, int64(0))
	})
}

func TestAnotherNodeTakesOverFromOneThatDiesWhileDelivering(t *testing.T) {
	onBothStores(t, func(w *world) {
		s := &site{}
		other := s.serve(w.node(w.table))
		s.serve(w.Service)
		var id string
		w.Dispatch.Deliver = func(_ context.Context, result protocol.Conclusion) error {
			// While this node has yet to answer, it might as well be dead.
			id = result.ID
			w.deliver(other)
			w.same("the tries within the lease", s.tries, 0)
			w.pass(time.Minute)
			w.deliver(other)
			return errors.New("too late")
		}
		w.count(w.race(4000, "ann"))
		w.deliver(w.Service)
		w.pass(time.Hour)
		w.deliver(other)
		w.same("the results", len(s.taken), 1)
		w.same("its id", s.taken[0].ID, id)
	})
}

func TestTheBacklogIsBounded(t *testing.T) {
	t.Parallel()
	w, s := newWorld(t, openEmbedded(t)), &site{down: true}
	s.serve(w.Service)
	w.limit(func(l *limits.Limits) { l.MaxReplayMiB = 1 })
	crowd := make([]string, 60)
	for i := range crowd {
		crowd[i] = fmt.Sprint("player", i)
	}
	const rounds = 40
	for range rounds {
		w.count(w.race(4000, crowd...))
	}
	ok(w.Sweep(w.Context()))
	w.deliver(w.Service)
	fill, waiting, dropped := must(w.Dispatch.Fill(w.Context())), w.Dispatch.Waiting.Load(), w.Dispatch.Dropped.Load()
	if fill.Used > fill.Limit || dropped == 0 || waiting == 0 || waiting+dropped != rounds {
		t.Errorf("the backlog is %+v, with %d waiting and %d dropped", fill, waiting, dropped)
	}

	w.pass(3*day + time.Minute)
	ok(w.Sweep(w.Context()))
	w.deliver(w.Service)
	w.same("those dropped after three days", w.Dispatch.Dropped.Load(), int64(rounds))
}

func TestTheSiteGetsNoNameFromAGroup(t *testing.T) {
	t.Parallel()
	w, s := newWorld(t, openEmbedded(t)), &site{}
	record := w.race(4000, "ann")
	record.Replay.Group = "class"
	ok(s.serve(w.Service).Save(w.Context(), record))
	w.deliver(w.Service)
	w.same("the player", s.taken[0].Data.Results[0].ID+"|"+s.taken[0].Data.Results[0].Name, "ann|")
}

func TestEachDaysPlayersAndGamesAreCountedAcrossNodes(t *testing.T) {
	onBothStores(t, func(w *world) {
		nodes := []*records.Service{w.Service, w.node(w.table)}
		play := func(rounds, players int) {
			for i := range rounds {
				record := w.race(4000, fmt.Sprint("a", i%players), fmt.Sprint("b", i%players))
				// Both nodes that hold a room may save its record.
				ok(nodes[i%2].Save(w.Context(), record))
				ok(nodes[0].Save(w.Context(), record))
			}
			for _, node := range nodes {
				ok(node.Activity.Flush(w.Context()))
			}
		}
		play(150, 75)
		w.pass(2 * day)
		play(3, 1)
		days := must(w.Activity.Recent(w.Context()))
		w.same("today", days[activity.Days-1], activity.Day{Date: w.today(), Players: 2, Games: 3})
		w.same("yesterday's games", days[activity.Days-2].Games, 0)
		if busy := days[activity.Days-3]; busy.Games != 150 || math.Abs(float64(busy.Players)-150) > 8 {
			w.Errorf("the busy day is %+v", busy)
		}
	})
}
