package embedded

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

// BenchmarkStart opens a store of rooms of 1 KiB each.
func BenchmarkStart(b *testing.B) {
	for _, rooms := range []int{2_000, 20_000, 200_000} {
		s := openIn(b, b.TempDir())
		var group errgroup.Group
		group.SetLimit(2000)
		for _, room := range storetest.Numbered("room", rooms) {
			group.Go(func() error { return s.Create(b.Context(), room, make([]byte, 1<<10)) })
		}
		ok(b, group.Wait())

		start := func(b *testing.B, dir string) {
			b.StartTimer()
			started, err := Open(dir, store.Options{})
			b.StopTimer()
			ok(b, err)
			ok(b, started.Close())
		}
		b.Run(fmt.Sprint("crashed/", rooms), func(b *testing.B) {
			b.StopTimer()
			for range b.N {
				dir := crashCopy(b, s)
				start(b, dir)
				ok(b, os.RemoveAll(dir))
			}
		})
		ok(b, s.Close())
		b.Run(fmt.Sprint("stopped/", rooms), func(b *testing.B) {
			b.StopTimer()
			for range b.N {
				start(b, s.dir)
			}
		})
	}
}
