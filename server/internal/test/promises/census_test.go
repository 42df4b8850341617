//go:build unix

package promises

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

// everyKind is what a fixture must hold: each form of room, each type of entry by its tag, and how each
// kind of key and index begins.
var everyKind = []string{
	"snapshot", "log",
	"entry O", "entry J", "entry G", "entry C", "entry p", "entry T", "entry D", "entry B", "entry R", "entry S", "entry W", "entry E", "entry U", "entry L",
	"key identity:keys", "key identity:offer:", "key identity:transfer:", "key identity:revoked:", "index identity:revoked", "index identity:deleted",
	"key identity:name:", "index identity:names",
	"key identity:recovery:", "index identity:recoveries", "key identity:overlay:", "index identity:overlays", "key report:", "key act:", "index reports:",
	"key listing/", "index lobby", "index rooms", "key ticket:", "index queue:", "key code:", "key daily:", "key attempt:",
	"key replay:", "key result:", "key series:", "key profile:", "key card:", "key pace:", "key stars:", "index records:stars",
	"key games:", "index games", "key challenge:", "index challenges", "index challenge-",
	"index played:", "index records:days", "index records:players", "index records:replays", "index records:series", "index records:unplayed",
	"index table:daily:", "index table:daily_presses:", "index table:fastest:", "index table:rating:",
}

// census notes the kinds of record that pass into a store.
type census struct {
	store.Importer
	kinds map[string]bool
}

func (c *census) Import(ctx context.Context, room string, history store.History) error {
	if history.Base.Seq > 0 {
		c.kinds["snapshot"] = true
	} else {
		c.kinds["log"] = true
	}
	for _, entry := range history.Entries {
		c.kinds["entry "+string(entry.Data[0])] = true
	}
	return c.Importer.Import(ctx, room, history)
}

func (c *census) Commit(ctx context.Context, change store.Change) error {
	for _, put := range change.Put {
		c.note("key " + put.Key)
	}
	for _, member := range change.Add {
		c.note("index " + member.Index)
	}
	return c.Importer.Commit(ctx, change)
}

func (c *census) note(name string) {
	if i := slices.IndexFunc(everyKind, func(kind string) bool { return strings.HasPrefix(name, kind) }); i >= 0 {
		name = everyKind[i]
	}
	c.kinds[name] = true
}

func wantEveryBucketUsed(t *testing.T, data string) {
	db := must(bolt.Open(filepath.Join(data, embedded.FileName), 0, &bolt.Options{ReadOnly: true}))
	check(db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			if key, _ := bucket.Cursor().First(); key == nil {
				t.Errorf("the fixture has nothing in the bucket %s", name)
			}
			return nil
		})
	}))
	check(db.Close())
}

func (c *census) wantEveryKind(t *testing.T) {
	for _, kind := range everyKind {
		if !c.kinds[kind] {
			t.Errorf("the fixture has no %s", kind)
		}
		delete(c.kinds, kind)
	}
	if len(c.kinds) > 0 {
		t.Errorf("these are of no kind that is listed: %q", slices.Sorted(maps.Keys(c.kinds)))
	}
}
