//go:build unix

package redisstore_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// startWithScripts gives a Redis that knows the scripts, so that no answer that a test loses is a NOSCRIPT.
func startWithScripts(t *testing.T) *redistest.Server {
	t.Helper()
	server := redistest.Start(t, redistest.Rewinding)
	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	rig.Must(t, n.Create(t.Context(), "warm", []byte("warm")))
	storetest.Follow(t, n, "warm").Store("entry")
	rig.Must(t, n.Commit(t.Context(), store.Change{Put: []store.Put{{Key: "warm", Value: []byte("v")}}}))
	rig.Must(t, n.Close())
	return server
}

// awaitMessages waits until a follower is sure to be told of entries by pub/sub alone.
func awaitMessages(t *testing.T, r *storetest.Recorder) {
	t.Helper()
	mark := fmt.Sprint(rand.Uint64())
	rig.Eventually(t, "a signal comes back", func() bool { r.Log.Signal([]byte(mark)); return slices.Contains(r.Signals(), mark) })
	rig.Must(t, r.Log.Sync(t.Context()))
}

// loseAnswers loses the answer to every request that holds a text, and counts them.
func loseAnswers(link *rig.Link, text string) *atomic.Int32 {
	var lost atomic.Int32
	link.Set(rig.Fault{LoseAnswer: func(request []byte) bool { return bytes.Contains(request, []byte(text)) && lost.Add(1) > 0 }})
	return &lost
}

func awaitLosses(t *testing.T, lost *atomic.Int32, more int32) {
	t.Helper()
	want := lost.Load() + more
	rig.Eventually(t, "answers are lost", func() bool { return lost.Load() >= want })
}

// TestAnyStretchSentAgainIsStoredOnce has two nodes append, checkpoint and reopen one room at random, while
// runs of answers are lost. Each run makes a node send a longer stretch of its entries again.
func TestAnyStretchSentAgainIsStoredOnce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			server := startWithScripts(t)
			witness := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).create()
			sent := make([][]string, 2)
			var writers sync.WaitGroup
			for i := range sent {
				n, link := linked(t, server, patient)
				writers.Go(func() {
					sent[i] = appendWithLosses(t, n, link, fmt.Sprint("node", i), rand.New(rand.NewPCG(seed, uint64(i))))
				})
			}
			writers.Wait()
			rig.Must(t, witness.Log.Sync(t.Context()))
			for i, want := range sent {
				got := slices.DeleteFunc(witness.Texts(), func(text string) bool { return !strings.HasPrefix(text, fmt.Sprint("node", i)) })
				if !slices.Equal(got, want) {
					t.Errorf("node %d sent %d entries, and %d are stored: %.12q", i, len(want), len(got), got)
				}
			}
		})
	}
}

func appendWithLosses(t *testing.T, n *node, link *rig.Link, name string, random *rand.Rand) (sent []string) {
	r := n.follow()
	next := func() string {
		// The lengths cross 128 and 16,384, where an entry's length takes another byte.
		sent = append(sent, fmt.Sprint(name, "/", len(sent), strings.Repeat(" ", []int{0, 0, 0, 120, 300, 17000}[random.IntN(6)])))
		return sent[len(sent)-1]
	}
	for range 6 {
		lost := loseAnswers(link, name)
		for range 1 + random.IntN(3) {
			for range 1 + random.IntN(3) {
				r.Append(next())
			}
			awaitLosses(t, lost, 1+random.Int32N(2))
		}
		switch random.IntN(3) {
		case 0:
			if err := r.Log.Checkpoint(t.Context(), r.History().Head(), []byte("snapshot")); err != nil {
				t.Error(err)
			}
		case 1:
			r.Log.Close()
			r = n.follow()
		}
		link.Set(rig.Fault{})
		r.Store(next())
	}
	return sent
}

func TestResendAfterTheStreamWasTrimmed(t *testing.T) {
	t.Parallel()
	server := startWithScripts(t)
	other := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).create()
	n, link := linked(t, server, patient)
	r := n.follow()
	awaitMessages(t, r)
	lost := loseAnswers(link, "once")
	r.Append("once")
	other.Await("once")
	texts := storetest.Numbered("e", 200)
	other.Store(texts...)
	r.Await("e199")
	rig.Must(t, other.Log.Checkpoint(t.Context(), other.History().Head(), []byte("snapshot")))
	if server.Says("once", "xrange", logKey, "-", "+") {
		t.Fatal("the stream was not trimmed")
	}
	awaitLosses(t, lost, 2)
	link.Set(rig.Fault{})
	r.Store("last")
	holds(t, r, slices.Concat([]string{"first", "once"}, texts, []string{"last"})...)
}

// TestResendAfterARewind takes Redis back to when it had only the first half of an unconfirmed batch.
func TestResendAfterARewind(t *testing.T) {
	t.Parallel()
	server := startWithScripts(t)
	n, link := linked(t, server, patient)
	r := n.create()
	awaitMessages(t, r)
	loseAnswers(link, "kept")
	r.Store("kept")
	server.Do("save")
	r.Store("rewound")
	link.Set(rig.Fault{Down: true})
	server.Kill()
	server.Start()
	link.Cut()

	reader := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).follow()
	reader.Await("rewound")
	rig.Must(t, n.Close())
	rig.Must(t, reader.Log.Sync(t.Context()))
	holds(t, reader, "first", "kept", "rewound")
}

// TestWritersAreForgottenSafely has so many Logs write that Redis forgets one whose answer is still lost.
func TestWritersAreForgottenSafely(t *testing.T) {
	t.Parallel()
	server := startWithScripts(t)
	other := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	rig.Must(t, other.Create(t.Context(), "room", []byte("first")))
	n, link := linked(t, server, patient)
	r := n.follow()
	awaitMessages(t, r)
	loseAnswers(link, "once")
	r.Store("once")
	link.Set(rig.Fault{Down: true})
	const writers = 300
	for _, text := range storetest.Numbered("e", writers) {
		w := other.follow()
		w.Store(text)
		w.Log.Close()
	}
	if fields, _ := server.Do("hlen", headKey).(int64); fields >= writers {
		t.Errorf("after %d writers, the room's head has %d fields", writers, fields)
	}
	link.Cut()
	diverges(t, r)
	holds(t, other.follow(), append([]string{"first", "once"}, storetest.Numbered("e", writers)...)...)
}

func TestIdleWritersAreForgotten(t *testing.T) {
	t.Parallel()
	server := startWithScripts(t)
	config := redisstore.Config{URL: server.URL(), Patience: patient}
	a, b := open(t, config), open(t, config)
	idle := a.create()
	idle.Store("before")
	late := b.follow()
	late.Log.StampFrom(b.Now() + 3_600_000)
	late.Store("an hour later")
	if fields := fmt.Sprint(server.Do("hkeys", headKey)); strings.Count(fields, "writer:") != 1 {
		t.Errorf("the room's head has the fields %s", fields)
	}
	idle.Store("after")
	holds(t, idle, "first", "before", "an hour later", "after")
}

// TestCallSentAgainTakesEffectOnce lets another node build on each call before its sender hears that it ran.
func TestCallSentAgainTakesEffectOnce(t *testing.T) {
	t.Parallel()
	server, ctx := startWithScripts(t), t.Context()
	other := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	n, link := linked(t, server, patient)
	resend := func(text string, call func() error, meanwhile func()) {
		t.Helper()
		lost, answer := loseAnswers(link, text), make(chan error, 1)
		go func() { answer <- call() }()
		meanwhile()
		awaitLosses(t, lost, 2)
		link.Set(rig.Fault{})
		rig.Must(t, <-answer)
	}
	await := func(text string, command ...any) {
		server.Await("it has run the call", func() bool { return server.Says(text, command...) })
	}

	var r *storetest.Recorder
	resend("first", func() error { return n.Create(ctx, "room", []byte("first")) }, func() {
		await("1", "exists", headKey)
		r = other.follow()
		r.Store("a", "b")
	})
	mine := n.follow()
	holds(t, mine, "first", "a", "b")

	entries := mine.History().Entries
	rig.Must(t, r.Log.Checkpoint(ctx, entries[0].Position, []byte("oldest")))
	resend("older", func() error { return mine.Log.Checkpoint(ctx, entries[1].Position, []byte("older")) }, func() {
		await("older", "hget", headKey, "snapshot")
		rig.Must(t, r.Log.Checkpoint(ctx, entries[2].Position, []byte("newer")))
	})
	await("newer", "hget", headKey, "snapshot")

	claim := store.Change{Expect: map[string][]byte{"key": nil}, Put: []store.Put{{Key: "key", Value: []byte("claimed")}}}
	resend("claimed", func() error { return n.Commit(ctx, claim) }, func() {
		await("claimed", "get", "lightsout:v3:{table}:value:key")
		rig.Must(t, other.Commit(ctx, store.Change{Delete: []string{"key"}}))
	})
	await("0", "exists", "lightsout:v3:{table}:value:key")
}
