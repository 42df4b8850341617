//go:build unix

package redisstore_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestFillFromTheEmbeddedStore(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	source, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	defer source.Close()
	// Each room is checkpointed at another entry: none, the first, or the last.
	rooms, want := []string{"plain", "partly", "wholly"}, map[string]store.History{}
	for i, room := range rooms {
		rig.Must(t, source.Create(ctx, room, []byte("first")))
		r := storetest.Follow(t, source, room)
		r.Store("a", "b")
		if i > 0 {
			rig.Must(t, r.Log.Checkpoint(ctx, r.History().Entries[2*i-2].Position, []byte("snapshot")))
		}
		r.Log.Close()
		want[room] = storetest.Follow(t, source, room).History()
	}
	change := store.Change{Put: []store.Put{{Key: "passing", Value: []byte("v"), TTL: time.Hour}, {Key: "lasting", Value: []byte("v")}}}
	for i, name := range storetest.Numbered("m", 300) {
		change.Add = append(change.Add, store.Member{Index: "index", Name: name, Score: int64(i - 100)})
	}
	rig.Must(t, source.Commit(ctx, change))

	server := redistest.Start(t)
	config := redisstore.Config{URL: server.URL(), Patience: patient}
	interruption := errors.New("interrupted")
	says(t, redisstore.Fill(ctx, config, store.Options{}, func(to *redisstore.Store) error {
		rig.Must(t, to.Commit(ctx, store.Change{Put: []store.Put{{Key: "stale", Value: []byte("v")}}}))
		return interruption
	}), "interrupted")
	_, err = try(t, config)
	says(t, err, "run lightsout migrate")

	export := func(to *redisstore.Store) error { _, err := source.Export(ctx, to); return err }
	rig.Must(t, redisstore.Fill(ctx, config, store.Options{}, export))
	says(t, redisstore.Fill(ctx, config, store.Options{}, export), "already holds a game")

	n := open(t, config)
	for _, room := range rooms {
		r := storetest.Follow(t, n, room)
		got, want := r.History(), want[room]
		if got.Base.Seq != want.Base.Seq || string(got.Snapshot) != string(want.Snapshot) || !slices.EqualFunc(got.Entries, want.Entries,
			func(a, b store.Entry) bool { return a.Seq == b.Seq && a.At == b.At && string(a.Data) == string(b.Data) }) {
			t.Errorf("%s is %+v, want %+v", room, got, want)
		}
		r.Store("next")
		rig.Must(t, r.Log.Checkpoint(ctx, r.History().Head(), []byte("later")))
	}
	members, err := n.Range(ctx, store.Query{Index: "index", Min: store.MinScore, Max: store.MaxScore, Limit: 1000})
	rig.Must(t, err)
	ttl := func(key string) int64 {
		seconds, _ := server.Do("ttl", "lightsout:v3:{table}:value:"+key).(int64)
		return seconds
	}
	if !slices.Equal(members, change.Add) || ttl("passing") < 3000 || ttl("lasting") != -1 || ttl("stale") != -2 {
		t.Errorf("the table has %d members, and TTLs of %d, %d and %d", len(members), ttl("passing"), ttl("lasting"), ttl("stale"))
	}
}
