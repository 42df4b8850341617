//go:build unix

package redisstore_test

import (
	"errors"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// TestNodeStartsOnAFullRedisAndFreesIt does all that a sweeper needs, on a Redis that has also lost its scripts.
func TestNodeStartsOnAFullRedisAndFreesIt(t *testing.T) {
	t.Parallel()
	servers := map[string]func(testing.TB, ...string) *redistest.Server{"Redis": redistest.Start, "Valkey": redistest.StartValkey}
	for name, start := range servers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, ctx := start(t), t.Context()
			const size = 500_000
			rooms := createRooms(t, server, 20, size)
			earlier := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
			for _, room := range rooms {
				rig.Must(t, earlier.Commit(ctx,
					store.Change{Put: []store.Put{{Key: room, Value: []byte("v")}}, Add: []store.Member{{Index: "due", Name: room}}}))
			}
			server.Do("config", "set", "maxmemory", len(rooms)*size*3/4)
			server.Do("script", "flush")

			n := open(t, redisstore.Config{URL: server.URL(), Patience: 2 * hasty})
			isFull(t, n.Err())
			isFull(t, n.Create(ctx, "room", []byte("first")))
			if !n.sees(earlier.id) || !earlier.sees(n.id) {
				t.Fatal("the nodes do not see each other's heartbeats")
			}
			due, err := n.Range(ctx, store.Query{Index: "due", Limit: 100})
			rig.Must(t, err)
			count, err := n.Count(ctx, "due", 0, 0)
			rig.Must(t, err)
			values, err := n.Get(ctx, rooms[0])
			if err != nil || string(values[0]) != "v" || count != len(rooms) || len(due) != count {
				t.Fatalf("got %q (%v), and %d of %d members", values, err, len(due), count)
			}
			for _, member := range due {
				r := storetest.Follow(t, n, member.Name)
				rig.Must(t, r.Log.Sync(ctx))
				r.Log.Close()
				rig.Must(t, n.Commit(ctx, store.Change{
					Expect: map[string][]byte{member.Name: []byte("v")}, Delete: []string{member.Name}, Remove: []store.Member{member},
				}))
				rig.Must(t, n.Delete(ctx, member.Name))
			}
			rig.Eventually(t, "the node is ready", func() bool { return n.Err() == nil })
			n.create().Store("resumed")
		})
	}
}

func isFull(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, store.ErrFull) {
		t.Fatalf("%v does not match ErrFull", err)
	}
}
