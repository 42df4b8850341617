// Package storetest is the conformance suite that every store passes, and the parts that their own
// tests share.
package storetest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Patience is how long a test waits for what should take milliseconds.
const Patience = 30 * time.Second

// Backend is a kind of store under test.
type Backend struct {
	// New makes an empty store, and returns the function that opens it, as often as needed.
	New func(t *testing.T) func(store.Options) (store.Store, error)
	// Shared is set if several nodes can have one store open at once.
	Shared bool
	// Outdate leaves all that an open store holds as an older release would have left it. The store is closed next.
	Outdate func(t *testing.T, opened store.Store)
}

// world is one test's store.
type world struct {
	*testing.T
	ctx     context.Context
	opener  func(store.Options) (store.Store, error)
	shared  bool
	outdate func(*testing.T, store.Store)
	nodes   uint64
}

// Run holds a back end to the store interface.
func Run(t *testing.T, backend Backend) {
	t.Helper()
	for name, test := range map[string]func(*world){
		"a room is created once":                              createOnce,
		"entries arrive in order":                             entriesInOrder,
		"entries are arbitrary bytes":                         arbitraryBytes,
		"nodes and rooms agree on one order":                  oneOrder,
		"following misses nothing":                            followWhileAppending,
		"stamps start from a given time":                      stampFrom,
		"sync catches up":                                     syncCatchesUp,
		"a follower may append":                               appendFromApply,
		"a closed log still stores its queue":                 closeKeepsQueue,
		"a checkpoint replaces the log":                       checkpointReplaces,
		"a checkpoint must match the log":                     checkpointMustMatch,
		"checkpoints disturb no follower":                     checkpointWhileAppending,
		"deleting fails the followers":                        deleteFails,
		"signals reach every node":                            signals,
		"everything outlives the node":                        reopen,
		"values are compared and set":                         compareAndSet,
		"racing changes each count once":                      racingChanges,
		"a change may expect a short index":                   expectFewer,
		"numbers are increased up to a limit":                 increase,
		"jobs run together":                                   jobsTogether,
		"values expire":                                       valuesExpire,
		"indexes agree with a sorted list":                    indexModel,
		"an invalid change does nothing":                      invalidChange,
		"a change may be large":                               largeChange,
		"nodes are listed while they are open":                nodesListed,
		"a new store needs no conversion":                     newIsCurrent,
		"a conversion keeps all, and lasts until it is ended": conversionKeepsAll,
		"a snapshot replaces a whole room":                    replaceRoom,
		"a closed store refuses calls and says that":          closedStore,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), 2*Patience)
			defer cancel()
			test(&world{T: t, ctx: ctx, opener: backend.New(t), shared: backend.Shared, outdate: backend.Outdate})
		})
	}
}

// open starts a node.
func (w *world) open() store.Store {
	w.Helper()
	w.nodes++
	s, err := w.opener(store.Options{Node: store.Node{ID: 1<<63 + w.nodes}})
	w.ok(err)
	w.Cleanup(func() { _ = s.Close() })
	return s
}

// openAll starts as many nodes as the back end allows, up to three.
func (w *world) openAll() []store.Store {
	if w.shared {
		return []store.Store{w.open(), w.open(), w.open()}
	}
	return []store.Store{w.open()}
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) is(err, want error) {
	w.Helper()
	if !errors.Is(err, want) {
		w.Fatalf("got the error %v, want %v", err, want)
	}
}

func same[T comparable](w *world, got []T, want ...T) {
	w.Helper()
	if !slices.Equal(got, want) {
		w.Fatalf("got %.300v, want %.300v", got, want)
	}
}

// Eventually waits for a condition, and fails the test if it does not come.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func nodesListed(w *world) {
	stores := w.openAll()
	var want []store.Node
	for i := range stores {
		want = append(want, store.Node{ID: 1<<63 + uint64(i) + 1})
	}
	for i, s := range slices.Backward(stores) {
		w.ok(s.Err())
		nodes, err := stores[0].Nodes(w.ctx)
		w.ok(err)
		slices.SortFunc(nodes, func(a, b store.Node) int { return cmp.Compare(a.ID, b.ID) })
		same(w, nodes, want[:i+1]...)
		w.ok(s.Close())
	}
}

func closedStore(w *world) {
	s := w.open()
	r := w.create(s, "room")
	w.ok(s.Close())
	w.ok(s.Close())
	_, getErr := s.Get(w.ctx, "key")
	_, followErr := s.Follow(w.ctx, "other", &Recorder{})
	for call, err := range map[string]error{
		"Err": s.Err(), "Append": r.Log.Append([]byte("late")), "Sync": r.Log.Sync(w.ctx),
		"Create": s.Create(w.ctx, "other", []byte("first")), "Get": getErr, "Follow": followErr,
	} {
		if err == nil || errors.Is(err, context.DeadlineExceeded) {
			w.Errorf("%s gave %v", call, err)
		}
	}
}
