//go:build unix

package redisstore_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const duelBytes = 24_000

// createRooms makes rooms of one size through a direct connection.
func createRooms(t testing.TB, server *redistest.Server, count, size int) []string {
	t.Helper()
	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	rooms := storetest.Numbered("duel", count)
	rig.Must(t, atOnce(rooms, func(room string) error { return n.Create(t.Context(), room, make([]byte, size)) }))
	rig.Must(t, n.Close())
	return rooms
}

func atOnce(names []string, do func(name string) error) error {
	var group errgroup.Group
	for _, name := range names {
		group.Go(func() error { return do(name) })
	}
	return group.Wait()
}

func (n *node) reopen(ctx context.Context, room string, size int) error {
	var r storetest.Recorder
	log, err := n.Follow(ctx, room, &r)
	if err != nil {
		return err
	}
	n.t.Cleanup(log.Close)
	if got := len(r.History().Entries[0].Data); got != size {
		return fmt.Errorf("room %s opened with %d bytes", room, got)
	}
	return nil
}

// pressDuring stores one entry after another for as long as some work takes, and gives the time of each.
func pressDuring(t testing.TB, r *storetest.Recorder, work func() error) (waits []time.Duration) {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- work() }()
	for len(done) == 0 {
		started := time.Now()
		r.Store(fmt.Sprint("press", len(r.History().Entries)))
		waits = append(waits, time.Since(started))
	}
	rig.Must(t, <-done)
	return waits
}

// TestPlayGoesOnBesideBulk gives a slow link work that takes longer than the store's patience.
func TestPlayGoesOnBesideBulk(t *testing.T) {
	t.Parallel()
	const rate, total, duels = 1_000_000, 3_600_000, 150
	value := bytes.Repeat([]byte("v"), total/duels)
	put := func(key string) store.Change { return store.Change{Put: []store.Put{{Key: key, Value: value}}} }
	keys := storetest.Numbered("key", duels)
	for name, prepare := range map[string]func(*testing.T, *redistest.Server, *node, *storetest.Recorder) func() error{
		"many rooms open": func(t *testing.T, server *redistest.Server, n *node, _ *storetest.Recorder) func() error {
			rooms := createRooms(t, server, duels, total/duels)
			return func() error {
				return atOnce(rooms, func(room string) error { return n.reopen(t.Context(), room, total/duels) })
			}
		},
		"a large room opens": func(t *testing.T, server *redistest.Server, n *node, _ *storetest.Recorder) func() error {
			rooms := createRooms(t, server, 1, total)
			return func() error { return n.reopen(t.Context(), rooms[0], total) }
		},
		"a large snapshot is stored": func(t *testing.T, _ *redistest.Server, _ *node, r *storetest.Recorder) func() error {
			return func() error { return r.Log.Checkpoint(t.Context(), r.History().Head(), make([]byte, total)) }
		},
		"values are written": func(t *testing.T, _ *redistest.Server, n *node, _ *storetest.Recorder) func() error {
			return func() error { return atOnce(keys, func(key string) error { return n.Commit(t.Context(), put(key)) }) }
		},
		"values are read": func(t *testing.T, _ *redistest.Server, n *node, _ *storetest.Recorder) func() error {
			rig.Must(t, n.Commit(t.Context(), put("key")))
			return func() error {
				return atOnce(keys, func(string) error {
					values, err := n.Get(t.Context(), "key")
					if err == nil && !bytes.Equal(values[0], value) {
						err = fmt.Errorf("a value came back with %d bytes", len(values[0]))
					}
					return err
				})
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			n, link := linked(t, server, 0)
			r := n.create()
			work := prepare(t, server, n, r)
			link.Set(rig.Fault{BytesPerSecond: rate})
			pressDuring(t, r, work)
			r.Store("last")
			rig.Must(t, n.Err())
		})
	}
}

func TestAbandonedOpensAreNotSent(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	rooms := createRooms(t, server, 21, 200_000)
	n, link := linked(t, server, patient)
	link.Set(rig.Fault{BytesPerSecond: 1_000_000})
	server.Do("config", "resetstat")

	ctx, cancel := context.WithCancel(t.Context())
	var opened atomic.Int32
	_ = atOnce(rooms[1:], func(room string) error { // All but the first give up.
		defer cancel()
		err := n.reopen(ctx, room, 200_000)
		if err == nil {
			opened.Add(1)
		}
		return err
	})
	rig.Must(t, n.reopen(t.Context(), rooms[0], 200_000))
	_, stats, _ := strings.Cut(fmt.Sprint(server.Do("info", "stats")), "total_net_output_bytes:")
	var sent int
	_, err := fmt.Sscan(stats, &sent)
	rig.Must(t, err)
	if opened.Load() == 0 || sent > 10*200_000 {
		t.Fatalf("Redis sent %d bytes for %d rooms that opened", sent, opened.Load()+1)
	}
}

func TestLongBacklogIsSentAndReadInParts(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	writer, writerLink := linked(t, server, patient)
	reader, readerLink := linked(t, server, patient)
	w, r := writer.create(), reader.follow()
	texts := storetest.Numbered(strings.Repeat("e", 1000), 2000)

	readerLink.Set(rig.Fault{Down: true})
	writerLink.Set(rig.Fault{Down: true})
	w.Append(texts...)
	writerLink.Cut()
	w.Await(texts[len(texts)-1])
	if chunks, _ := server.Do("xlen", logKey).(int64); chunks < 8 {
		t.Errorf("2 MB went into %d chunks", chunks)
	}
	readerLink.Cut()
	rig.Must(t, r.Log.Sync(t.Context()))
	if !slices.Equal(r.Texts()[1:], texts) {
		t.Fatalf("after Sync, the reader has %d of %d entries", len(r.Texts())-1, len(texts))
	}
}

// BenchmarkReopen opens a dead node's 800 duels over a link of 5 MB/s, while another room plays on it.
func BenchmarkReopen(b *testing.B) {
	const duels, rate = 800, 5_000_000
	server := redistest.Start(b)
	rooms := createRooms(b, server, duels, duelBytes)
	var waits []time.Duration
	var took time.Duration
	for i := 0; b.Loop(); i++ {
		n, link := linked(b, server, 0)
		room := fmt.Sprint("playing", i)
		rig.Must(b, n.Create(b.Context(), room, []byte("first")))
		r := storetest.Follow(b, n, room)
		link.Set(rig.Fault{BytesPerSecond: rate})
		started := time.Now()
		waits = append(waits, pressDuring(b, r, func() error {
			return atOnce(rooms, func(room string) error { return n.reopen(b.Context(), room, duelBytes) })
		})...)
		took += time.Since(started)
		rig.Must(b, n.Close())
	}
	slices.Sort(waits)
	b.ReportMetric(took.Seconds()/float64(b.N)/(float64(duels*duelBytes)/rate), "x-link-time")
	b.ReportMetric(float64(waits[len(waits)*99/100].Milliseconds()), "press-p99-ms")
}
