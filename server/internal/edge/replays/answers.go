package replays

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/semaphore"

	"github.com/lightsout/lightsout/server/internal/edge/flight"
)

const (
	// maxBytesInUse bounds the answers that are being prepared or sent. One of up to smallBytes does not count, so
	// that slow readers of large replays cannot hold up a duel's. The limit on connections bounds those.
	maxBytesInUse = 32 << 20
	smallBytes    = 16 << 10

	// These bound the answers that are kept for later requests.
	maxCached      = 1024
	maxCachedBytes = 8 << 20
)

// prepared is a replay as it is sent.
type prepared struct {
	encoded []byte
	// complete is false if the solver ran out of time. Such an answer is not cached, since it may do better later.
	complete bool
}

// answers holds one copy of each prepared replay, by its version.
type answers struct {
	memory    *semaphore.Weighted
	preparing flight.Group[[]byte]

	mu          sync.Mutex
	inUse       map[string]*answer
	cache       *simplelru.LRU[string, []byte]
	cachedBytes int
}

// An answer lives for as long as a request waits for it or sends it.
type answer struct {
	// users is under the lock of answers.
	users int
	// These two are set once, by one call of preparing. reserved is the answer's share of memory.
	encoded  []byte
	reserved int64
}

func newAnswers() *answers {
	a := &answers{memory: semaphore.NewWeighted(maxBytesInUse), inUse: map[string]*answer{}}
	// This fails only for a size below 1.
	a.cache, _ = simplelru.NewLRU(maxCached, func(_ string, encoded []byte) { a.cachedBytes -= len(encoded) })
	return a
}

// use calls write with a version's answer. If there is none, it waits for size bytes of memory and calls prepare.
func (a *answers) use(ctx context.Context, version string, size int64, prepare func() (prepared, error), write func([]byte)) error {
	shared := a.join(version)
	defer a.leave(version, shared)
	encoded, err := a.preparing.Do(ctx, version, func() (encoded []byte, err error) {
		if shared.encoded != nil {
			return shared.encoded, nil
		}
		if shared.reserved == 0 && size > smallBytes {
			size = min(size, maxBytesInUse)
			if a.memory.Acquire(ctx, size) != nil {
				return nil, errBusy
			}
			shared.reserved = size
		}
		shared.encoded, err = a.cachedOr(version, prepare)
		return shared.encoded, err
	})
	if err == nil {
		write(encoded)
	}
	return err
}

func (a *answers) join(version string) *answer {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.inUse[version] == nil {
		a.inUse[version] = new(answer)
	}
	a.inUse[version].users++
	return a.inUse[version]
}

func (a *answers) leave(version string, shared *answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	shared.users--
	if shared.users == 0 {
		delete(a.inUse, version)
		a.memory.Release(shared.reserved)
	}
}

// cachedOr runs at most once at a time for a version.
func (a *answers) cachedOr(version string, prepare func() (prepared, error)) ([]byte, error) {
	a.mu.Lock()
	encoded, found := a.cache.Get(version)
	a.mu.Unlock()
	if found {
		return encoded, nil
	}
	made, err := prepare()
	if err != nil {
		return nil, err
	}
	if made.complete {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.cache.Add(version, made.encoded)
		a.cachedBytes += len(made.encoded)
		for a.cachedBytes > maxCachedBytes {
			a.cache.RemoveOldest()
		}
	}
	return made.encoded, nil
}
