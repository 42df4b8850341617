//go:build unix

package promises

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
)

// everyKind is what a fixture must hold: each form of room, each type of entry by its tag, and each kind of key and
// index. A name that ends in a colon or a slash is the start of many. The entries R, E and V are missing, as a snapshot
// replaces them at once.
var everyKind = []string{
	"snapshot", "log",
	"entry O", "entry J", "entry G", "entry C", "entry p", "entry T", "entry D", "entry B",
	"entry S", "entry W", "entry Z", "entry L",

	"key identity:keys", "key identity:offer:", "key identity:transfer:", "key identity:revoked:", "index identity:revoked",
	"index identity:deleted",
	"key identity:name:", "index identity:names", "key identity:overlay:", "index identity:overlays",
	"key identity:recovery:", "index identity:recoveries",
	"key report:", "key act:", "index reports:open", "index reports:acts",
	"key listing/", "index lobby", "index rooms", "key ticket:", "index queue:", "key code:", "key daily:", "key attempt:", "key limits",

	"key replay:", "key result:", "key series:", "key profile:", "key card:", "key pace:", "key void:", "key stars:", "index played:",
	"index records:stars", "index records:days", "index records:series", "index records:unplayed",
	"index records:lapses",
	"index records:players", "index records:players:ordinary", "index records:replays", "index records:replays:ordinary",
	"index records:outbox", "key standings:", "index placed:",
	"index table:daily:", "index table:daily_presses:", "index table:fastest:", "index table:rating:",

	"key bytes:", "key share:", "key names:", "index named:",

	"key games:", "index games", "index games:casual", "key challenge:", "index challenges", "index challenge-unjoined:",
	"index challenge-players:", "index challenge-finished:", "index challenge-clears:", "index challenge-entered:",

	"key group:", "key group-results:", "key group-lists:", "index groups", "index groups-of:",

	"index challenge-ending", "key identity:account:", "key identity:site:", "index identity:accounts",
	"key dispatch:result:", "index dispatch:due", "index dispatch:results", "index dispatch:naming:",
	"key activity:games:", "key activity:players:", "key activity:sketch:",
}

// census notes the kinds of record that pass into a store.
type census struct {
	*redisstore.Store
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
	return c.Store.Import(ctx, room, history)
}

func (c *census) Commit(ctx context.Context, change store.Change) error {
	for _, put := range change.Put {
		c.note("key " + put.Key)
	}
	for _, member := range change.Add {
		c.note("index " + member.Index)
	}
	return c.Store.Commit(ctx, change)
}

func (c *census) note(name string) {
	starts := func(kind string) bool {
		return strings.ContainsAny(kind[len(kind)-1:], ":/") && strings.HasPrefix(name, kind)
	}
	if i := slices.IndexFunc(everyKind, starts); i >= 0 {
		name = everyKind[i]
	}
	c.kinds[name] = true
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

func TestTheManualHasEveryKindOfKey(t *testing.T) {
	page := string(must(os.ReadFile(docs + "developing/keys.md")))
	for _, kind := range everyKind {
		if what, name, _ := strings.Cut(kind, " "); (what == "key" || what == "index") && !strings.Contains(page, "`"+name+"`") {
			t.Errorf("keys.md lacks the %s", kind)
		}
	}
}
