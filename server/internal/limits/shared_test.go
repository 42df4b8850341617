//go:build unix

package limits_test

import (
	"context"
	"log/slog"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

var low = limits.Limits{RoomTTL: 1, ResultTTL: 1, PlayerTTL: 1, MaxStoredRooms: 1, MaxReplayMiB: 1, MaxPlayers: 1}

type game struct {
	*testing.T
	redis *redistest.Server
	nodes uint64
}

func newGame(t *testing.T) *game {
	t.Parallel()
	return &game{T: t, redis: redistest.Start(t)}
}

func (g *game) open() store.Store {
	g.nodes++
	opened, err := redisstore.Open(g.Context(), redisstore.Config{URL: g.redis.URL()}, store.Options{Node: store.Node{ID: g.nodes}})
	rig.Must(g, err)
	g.Cleanup(func() { _ = opened.Close() })
	return opened
}

func (g *game) start(own limits.Limits, grace time.Duration) (shared *limits.Shared, stop func()) {
	opened := g.open()
	shared, err := limits.Share(g.Context(), limits.Config{
		Store: opened, Node: g.nodes, Own: own, Logger: slog.New(slog.DiscardHandler), Every: 10 * time.Millisecond, Grace: grace,
	})
	rig.Must(g, err)
	ctx, cancel := context.WithCancel(g.Context())
	var running sync.WaitGroup
	running.Go(func() { shared.Run(ctx) })
	stop = func() { cancel(); running.Wait(); _ = opened.Close() }
	g.Cleanup(stop)
	return shared, stop
}

func (g *game) await(shared *limits.Shared, what string, want limits.Limits) {
	g.Helper()
	rig.Eventually(g, what, func() bool { return shared.Current() == want })
}

func TestEachLimitIsTheMostGenerousOfAnyNode(t *testing.T) {
	g := newGame(t)
	first, _ := g.start(low, time.Hour)
	want := low
	for i := range reflect.TypeFor[limits.Limits]().NumField() {
		own := low
		reflect.ValueOf(&own).Elem().Field(i).SetInt(2)
		reflect.ValueOf(&want).Elem().Field(i).SetInt(2)
		joined, _ := g.start(own, time.Hour)
		g.await(joined, "the new node has the limits of all", want)
		g.await(first, "the first node has them too", want)
	}
}

func TestAStoppedNodesLimitsHoldForTheGrace(t *testing.T) {
	const grace = 300 * time.Millisecond
	g := newGame(t)
	_, stop := g.start(limits.Default(), grace)
	stop()
	started := time.Now()
	stingy, _ := g.start(low, grace)
	g.await(stingy, "the lower limits hold", low)
	if took := time.Since(started); took < grace {
		t.Errorf("the lower limits held after %v, within the grace of %v", took, grace)
	}
}

func TestRestartsDoNotGrowTheStoredList(t *testing.T) {
	g := newGame(t)
	for range 5 {
		_, stop := g.start(low, time.Hour)
		stop()
	}
	listed, err := txn.ReadOne[map[uint64]any](t.Context(), g.open(), "limits")
	if err != nil || len(*listed) != 1 {
		t.Errorf("the store lists %v: %v", listed, err)
	}
}

func TestLimitsArePublishedAgainAfterRedisLosesThem(t *testing.T) {
	g := newGame(t)
	g.start(limits.Default(), time.Hour)
	g.redis.Do("FLUSHALL")
	stingy, _ := g.start(low, time.Hour)
	g.await(stingy, "the generous limits hold", limits.Default())
}
