//go:build unix

package redisstore_test

import (
	"context"
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// picture is a store as text. As an importer, it lets the game go on between the pieces that it is given.
type picture struct {
	holds     map[string]string
	meanwhile func()
}

func (p picture) Import(_ context.Context, room string, history store.History) error {
	p.holds["room "+room] = fmt.Sprint(len(history.Entries))
	return nil
}

func (p picture) Delete(_ context.Context, room string) error {
	delete(p.holds, "room "+room)
	return nil
}

func (p picture) Commit(_ context.Context, change store.Change) error {
	for _, put := range change.Put {
		p.holds[put.Key] = fmt.Sprint(string(put.Value), put.TTL > 0)
	}
	for _, key := range change.Delete {
		delete(p.holds, key)
	}
	for _, member := range change.Add {
		p.holds[member.Index+"/"+member.Name] = fmt.Sprint(member.Score)
	}
	for _, member := range change.Remove {
		delete(p.holds, member.Index+"/"+member.Name)
	}
	p.meanwhile()
	return nil
}

func TestAnExportIsTheTableAtOneMoment(t *testing.T) {
	t.Parallel()
	for name, url := range map[string]string{"one Redis": redistest.Start(t).URL(), "a Cluster": redistest.StartCluster(t).URL()} {
		ctx, n := t.Context(), open(t, redisstore.Config{URL: url, Patience: patient})
		want := picture{map[string]string{"room room": "3"}, func() {}}
		commit := func(change store.Change) {
			rig.Must(t, n.Commit(ctx, change))
			rig.Must(t, want.Commit(ctx, change))
		}
		n.create().Store("a", "b")
		rig.Must(t, n.Create(ctx, "passing", []byte("first")))
		keys := storetest.Numbered("key", 200)
		for i, key := range keys {
			commit(store.Change{
				Put: []store.Put{{Key: key, Value: []byte("old"), TTL: time.Duration(i%2) * time.Hour}},
				Add: []store.Member{{Index: fmt.Sprint("index", i%3), Name: key + " with spaces", Score: int64(i - 100)}},
			})
		}

		// Some of the writes fall on what has been copied, and some on what has not. All come before the last piece.
		writes := 0
		got := picture{map[string]string{}, func() {
			if writes++; writes == 1 {
				rig.Must(t, n.Delete(ctx, "passing"))
				says(t, n.Export(ctx, picture{map[string]string{}, func() {}}), "another backup is under way")
			} else if writes < 10 {
				commit(store.Change{
					Put:    []store.Put{{Key: keys[writes], Value: []byte("new")}, {Key: keys[writes] + "+", Value: []byte("new")}},
					Delete: []string{keys[100+writes]}, Add: []store.Member{{Index: "later", Name: keys[writes], Score: 1 << 50}},
					Remove: []store.Member{{Index: fmt.Sprint("index", writes%3), Name: keys[writes] + " with spaces"}},
				})
			}
		}}
		rig.Must(t, n.Export(ctx, got))
		if writes < 10 || !maps.Equal(got.holds, want.holds) {
			t.Errorf("after %d writes, the copy of %s is\n%v, want\n%v", writes, name, got.holds, want.holds)
		}
	}
}
