//go:build unix

package tables_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/migrate/tables"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

const pinnedStores = "../../test/promises/testdata"

// A world is an old table, and today's services on it. Its clock stands still.
type world struct {
	*testing.T
	*records.Service
	table *journal
	now   int64
}

func newWorld(t *testing.T, opened store.Convertible, now time.Time) *world {
	t.Cleanup(func() { _ = opened.Close() })
	if must(opened.Outdated(t.Context())) {
		check(opened.BeginConversion(t.Context()))
	}
	table := &journal{Table: opened, written: map[string]string{}}
	service := records.New(table, now.UnixMilli, limits.Default, slog.New(slog.DiscardHandler))
	return &world{T: t, Service: service, table: table, now: now.UnixMilli()}
}

func openEmbedded(t *testing.T, format int) *world {
	data := t.TempDir()
	for _, packed := range must(filepath.Glob(pinnedFile(format, "embedded/*.gz"))) {
		unpack(packed, filepath.Join(data, strings.TrimSuffix(filepath.Base(packed), ".gz")))
	}
	return newWorld(t, must(embedded.Open(data, store.Options{})), pinnedTime(format))
}

func openRedis(t *testing.T, format int) *world {
	home := t.TempDir()
	unpack(pinnedFile(format, "redis.rdb.gz"), filepath.Join(home, "appendonly.aof"))
	config := redisstore.Config{URL: redistest.Start(t, "dir "+home).URL(), Prefix: "lightsout"}
	return newWorld(t, must(redisstore.Open(t.Context(), config, store.Options{Node: store.Node{ID: 1}})), pinnedTime(format))
}

func onBothStores(t *testing.T, format int, test func(*world)) {
	t.Run(fmt.Sprint("embedded, format ", format), func(t *testing.T) { test(openEmbedded(t, format)) })
	t.Run(fmt.Sprint("Redis, format ", format), func(t *testing.T) { test(openRedis(t, format)) })
}

func pinnedFile(format int, name string) string {
	return filepath.Join(pinnedStores, fmt.Sprint("v", format), name)
}

// pinnedTime is just after a pinned store was last written.
func pinnedTime(format int) time.Time {
	var heading struct{ Start time.Time }
	check(json.NewDecoder(bytes.NewReader(must(os.ReadFile(pinnedFile(format, "resume.jsonl"))))).Decode(&heading))
	return heading.Start
}

func unpack(from, to string) {
	check(os.WriteFile(to, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(from))))))), 0o600))
}

func (w *world) convert() { check(tables.Convert(w.Context(), w.table, w.now)) }

func (w *world) members(index string) []store.Member {
	return must(w.table.Range(w.Context(), store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Limit: 1000}))
}

func (w *world) names(index string) []string {
	return compete.Map(w.members(index), func(member store.Member) string { return member.Name })
}

func (w *world) value(key string) []byte { return must(w.table.Get(w.Context(), key))[0] }

func (w *world) put(key, value string, members ...store.Member) {
	check(w.table.Commit(w.Context(), store.Change{Put: []store.Put{{Key: key, Value: []byte(value)}}, Add: members}))
}

func (w *world) same(what string, got, want any) {
	w.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// some fails the test if a pinned store lacks what it is about.
func some[T any](w *world, what string, items []T) []T {
	w.Helper()
	if len(items) == 0 {
		w.Fatalf("the store has no %s", what)
	}
	return items
}

var errStopped = errors.New("the node stopped")

// A journal notes what has been written to a table.
type journal struct {
	store.Table
	mu      sync.Mutex
	commits int
	// stops has every commit made, and then reported as failed.
	stops   bool
	written map[string]string
}

func (j *journal) Commit(ctx context.Context, change store.Change) error {
	if err := j.Table.Commit(ctx, change); err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.commits++
	for _, put := range change.Put {
		j.written[put.Key] = fmt.Sprintf("%s for %s", put.Value, put.TTL)
	}
	for _, key := range change.Delete {
		j.written[key] = "deleted"
	}
	for _, member := range change.Add {
		j.written[member.Index+" "+member.Name] = fmt.Sprint(member.Score)
	}
	for _, member := range change.Remove {
		j.written[member.Index+" "+member.Name] = "removed"
	}
	if j.stops {
		return errStopped
	}
	return nil
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
