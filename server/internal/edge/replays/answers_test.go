package replays

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// counting prepares answers of one size, and counts how often it did.
func counting(count *atomic.Int32, size int, complete bool) func() (prepared, error) {
	return func() (prepared, error) {
		count.Add(1)
		return prepared{encoded: make([]byte, size), complete: complete}, nil
	}
}

func TestAnAnswerIsPreparedOnceUnlessItIsIncomplete(t *testing.T) {
	for complete, want := range map[bool]int32{true: 1, false: 2} {
		synctest.Test(t, func(t *testing.T) {
			a := newAnswers()
			var count, sent atomic.Int32
			for range 2 {
				var requests sync.WaitGroup
				for range 150 {
					requests.Go(func() {
						_ = a.use(t.Context(), "v", 4<<20, counting(&count, 2<<20, complete), func([]byte) {
							time.Sleep(time.Second)
							sent.Add(1)
						})
					})
				}
				requests.Wait()
			}
			if count.Load() != want || sent.Load() != 300 {
				t.Errorf("complete %v: prepared %d times for %d answers, want %d for 300", complete, count.Load(), sent.Load(), want)
			}
		})
	}
}

func TestSlowReadersHoldBoundedMemoryAndDelayNoSmallReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size, requests = 4 << 20, 40
		a, read := newAnswers(), make(chan struct{})
		var count, sent atomic.Int32
		for i := range requests {
			go func() {
				_ = a.use(t.Context(), strconv.Itoa(i), size, counting(&count, size, true), func([]byte) {
					<-read
					sent.Add(1)
				})
			}()
		}
		synctest.Wait()
		if count.Load() != maxBytesInUse/size {
			t.Errorf("%d answers of %d bytes are in memory", count.Load(), size)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := a.use(ctx, "small", smallBytes, counting(&count, 1, true), func([]byte) {}); err != nil {
			t.Errorf("a small replay: %v", err)
		}
		if err := a.use(ctx, "large", size, counting(&count, size, true), func([]byte) {}); !errors.Is(err, errBusy) {
			t.Errorf("one more large replay: %v", err)
		}
		close(read)
		synctest.Wait()
		if sent.Load() != requests || len(a.inUse) != 0 || a.cachedBytes > maxCachedBytes || !a.memory.TryAcquire(maxBytesInUse) {
			t.Errorf("%d were sent, %d are in use and %d bytes are cached, or memory is still reserved",
				sent.Load(), len(a.inUse), a.cachedBytes)
		}
	})
}
