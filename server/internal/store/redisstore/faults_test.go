//go:build unix

package redisstore_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestBlipsAreRiddenThrough(t *testing.T) {
	t.Parallel()
	for name, blip := range map[string]func(*redistest.Server, *rig.Link){
		"scripts flushed":     func(s *redistest.Server, _ *rig.Link) { s.Do("script", "flush") },
		"subscription killed": func(s *redistest.Server, _ *rig.Link) { s.Do("client", "kill", "type", "pubsub") },
		"link cut":            func(_ *redistest.Server, l *rig.Link) { l.Cut() },
		"restart":             func(s *redistest.Server, _ *rig.Link) { s.Kill(); s.Start() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t, redistest.Durable)
			a, link := linked(t, server, patient)
			writer, reader := a.create(), open(t, redisstore.Config{URL: server.URL(), Patience: patient}).follow()
			texts := storetest.Numbered("e", 60)
			for i, text := range texts {
				writer.Append(text)
				if i%10 == 5 {
					blip(server, link)
					rig.Must(t, a.Commit(t.Context(),
						store.Change{Expect: map[string][]byte{text: nil}, Put: []store.Put{{Key: text, Value: []byte("v")}}}))
				}
			}
			for _, r := range []*storetest.Recorder{writer, reader} {
				r.Await("e59")
				holds(t, r, append([]string{"first"}, texts...)...)
			}
		})
	}
}

func TestLostMessagesAreRepaired(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "user mute on nopass ~* +@all resetchannels &lightsout:v3:0:{game}:node:*")
	reader := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	r := reader.create()
	awaitSubscribers(t, server, 1)
	rig.Must(t, r.Log.Sync(t.Context()))

	// This node may not publish to rooms.
	mute := open(t, redisstore.Config{URL: "redis://mute:any@" + server.Addr, Patience: patient}).follow()
	mute.Store("before a gap")
	open(t, redisstore.Config{URL: server.URL(), Patience: patient}).follow().Store("after the gap")
	r.Await("after the gap")
	mute.Store("before a silence")
	r.Await("before a silence")
	holds(t, r, "first", "before a gap", "after the gap", "before a silence")
	rig.Eventually(t, "both repairs are counted", func() bool { return reader.repairs.Load() >= 2 })
}

func TestNodeWithoutMessagesCatchesUpAndIsNotReady(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	writer := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).create()
	n, link := linked(t, server, 2*hasty)
	r := n.follow()
	awaitSubscribers(t, server, 2)

	link.Set(rig.Fault{NoMessages: true})
	writer.Store("unheard")
	r.Await("unheard")
	says(t, r.AwaitFailure(), "unavailable")
	if n.Err() == nil {
		t.Fatal("the node is ready without its subscription")
	}
	link.Set(rig.Fault{})
	r = n.follow()
	writer.Store("heard")
	r.Await("heard")
}

func TestOutage(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]rig.Fault{"refused": {Down: true}, "silent": {Stalled: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			witness := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
			n, link := linked(t, server, hasty)
			r := n.create()
			seen := func() bool {
				nodes, err := witness.Nodes(t.Context())
				rig.Must(t, err)
				return slices.Contains(nodes, store.Node{ID: n.id})
			}

			link.Set(fault)
			var err error
			for err == nil {
				err = r.Log.Append(make([]byte, 1<<16))
			}
			if !errors.Is(err, store.ErrBusy) {
				t.Fatalf("the queue ended with %v", err)
			}
			says(t, r.AwaitFailure(), "unavailable")
			holds(t, r, "first")
			rig.Eventually(t, "the node is not ready, and counts as dead", func() bool { return n.Err() != nil && !seen() })
			if _, err := n.Get(t.Context(), "key"); err == nil {
				t.Fatal("a read worked without Redis")
			}

			link.Cut()
			n.follow().Store("resumed")
			rig.Eventually(t, "the node counts as alive", seen)
		})
	}
}

func TestFullRedis(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n := open(t, redisstore.Config{URL: server.URL(), Patience: hasty})
	r := n.create()
	put := store.Change{Put: []store.Put{{Key: "key", Value: []byte("value")}}}
	rig.Must(t, n.Commit(t.Context(), put))
	rig.Must(t, n.Create(t.Context(), "old", []byte("first")))

	server.Do("config", "set", "maxmemory", 1)
	r.Append("refused")
	says(t, r.AwaitFailure(), "full")
	rig.Eventually(t, "the node is not ready", func() bool { return n.Err() != nil && strings.Contains(n.Err().Error(), "full") })
	says(t, n.Commit(t.Context(), put), "OOM")
	for _, err := range []error{r.Failure(), n.Err(), n.Commit(t.Context(), put), n.Create(t.Context(), "new", []byte("first"))} {
		isFull(t, err)
	}

	// All that makes room still works.
	holds(t, storetest.Follow(t, n, "old"), "first")
	rig.Must(t, n.Delete(t.Context(), "old"))
	rig.Must(t, n.Commit(t.Context(), store.Change{Delete: []string{"key"}}))

	server.Do("config", "set", "maxmemory", 0)
	r = n.follow()
	r.Store("resumed")
	holds(t, r, "first", "resumed")
}

func TestReaderBehindTheTrimFails(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	writer := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).create()
	n, link := linked(t, server, patient)
	r := n.follow()

	link.Set(rig.Fault{Down: true})
	writer.Store("trimmed")
	writer.Store(storetest.Numbered("e", 200)...)
	rig.Must(t, writer.Log.Checkpoint(t.Context(), writer.History().Head(), []byte("snapshot")))
	link.Cut()
	if err := r.AwaitFailure(); !errors.Is(err, store.ErrDiverged) {
		t.Fatal(err)
	}
	if got := n.follow().History(); got.Base != writer.History().Head() {
		t.Fatalf("the room reopened as %+v", got)
	}
}

func TestOnlyFollowedRoomsAreSubscribed(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	r := n.create()
	awaitSubscribers(t, server, 1)
	r.Log.Close()
	awaitSubscribers(t, server, 0)
	rig.Must(t, n.Delete(t.Context(), "room"))
	if server.Says("room", "keys", "*") {
		t.Fatalf("a deleted room left %v", server.Do("keys", "*"))
	}
}
