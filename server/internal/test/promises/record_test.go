//go:build unix

package promises

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

var record = flag.String("record", "", "keep this build's fixtures as testdata/`NAME`, which must be new")

// TestThisRelease makes fixtures with this build, holding all of the traffic to the schemas, and then tries
// them as a later release will.
func TestThisRelease(t *testing.T) {
	dir, c := t.TempDir(), newContract()
	var story past
	var crash time.Time
	at(t, firstDay, func(t *testing.T) {
		image := t.TempDir()
		story, crash = livePast(t, c, image), time.Now()
		for _, file := range must(os.ReadDir(image)) {
			pack(filepath.Join(image, file.Name()), filepath.Join(dir, embeddedDir, file.Name()+".gz"))
		}
	})
	for file, script := range map[string]func(*recorder){resumeFile: story.resume, tourFile: story.tour} {
		at(t, crash, func(t *testing.T) {
			r := &recorder{wire: newWire(t, startNode(t, server.Config{Data: unpackStore(t, dir)}), c)}
			script(r)
			writeConversation(filepath.Join(dir, file), crash, r.steps)
		})
	}
	for _, fault := range c.faults {
		t.Error(fault)
	}
	if len(c.unseen) > 0 {
		t.Errorf("the tour lacks %q", slices.Sorted(maps.Keys(c.unseen)))
	}
	dumpThroughRedis(t, dir)

	tryFixtures(t, dir)
	if *record != "" && !t.Failed() {
		if err := os.CopyFS(filepath.Join("testdata", *record), os.DirFS(dir)); err != nil {
			t.Fatalf("a release's fixtures are never replaced: %v", err)
		}
	}
}

func pack(from, to string) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	must(zip.Write(must(os.ReadFile(from))))
	check(zip.Close())
	check(os.MkdirAll(filepath.Dir(to), 0o750))
	check(os.WriteFile(to, packed.Bytes(), 0o600))
}

func writeConversation(path string, start time.Time, steps []step) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	check(encoder.Encode(heading{Start: start.UTC(), PauseMS: pauseAfterAct.Milliseconds()}))
	for _, s := range steps {
		check(encoder.Encode(s))
	}
	check(os.WriteFile(path, lines.Bytes(), 0o600))
}

// dumpThroughRedis moves the store to a Redis as lightsout migrate does, which keeps its stamps.
func dumpThroughRedis(t *testing.T, dir string) {
	home := t.TempDir()
	redis := redistest.Start(t, "dir "+home)
	from := must(embedded.Open(unpackStore(t, dir), store.Options{}))
	to := must(redisstore.Open(t.Context(), redisstore.Config{URL: redis.URL(), Prefix: "lightsout"},
		store.Options{Node: store.Node{ID: 1}}))
	counted := &census{Store: to, kinds: map[string]bool{}}
	must(from.Export(t.Context(), counted))
	// Only nodes that share a Redis publish their limits.
	must(limits.Share(t.Context(), limits.Config{Store: counted, Node: 1, Own: generousLimits(), Logger: slog.Default()}))
	counted.wantEveryKind(t)
	check(from.Close())
	check(to.Close())
	redis.Do("SAVE")
	pack(filepath.Join(home, "dump.rdb"), filepath.Join(dir, redisFile))
}
