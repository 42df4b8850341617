package embedded_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

type counter struct {
	store.Follower
	applied chan struct{}
}

func (c counter) Apply([]store.Entry) { c.applied <- struct{}{} }

// BenchmarkCommit stores an entry for each of 20 rooms out of 500. Its time is the writer's interval, so
// read its allocations and its CPU profile.
func BenchmarkCommit(b *testing.B) {
	const perCommit = 20
	s := open(b, b.TempDir())
	follower := counter{applied: make(chan struct{}, perCommit)}
	var logs []store.Log
	for _, room := range storetest.Numbered("k7m2xq9", 500) {
		must(b, s.Create(b.Context(), room, []byte("first")))
		log, err := s.Follow(b.Context(), room, follower)
		must(b, err)
		<-follower.applied
		logs = append(logs, log)
	}
	entry := make([]byte, 24)
	b.ReportAllocs()
	for next := 0; b.Loop(); next += perCommit {
		for i := range perCommit {
			must(b, logs[(next+i)%len(logs)].Append(entry))
		}
		for range perCommit {
			<-follower.applied
		}
	}
}

func BenchmarkLastRank(b *testing.B) {
	for _, size := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := open(b, b.TempDir())
			var change store.Change
			for i, name := range storetest.Numbered("player", size) {
				change.Add = append(change.Add, store.Member{Index: "ratings", Name: name, Score: int64(i)})
				if len(change.Add) == 1000 {
					must(b, s.Commit(b.Context(), change))
					change.Add = nil
				}
			}
			for b.Loop() {
				if _, before, err := s.Rank(b.Context(), "ratings", fmt.Sprint("player", size-1)); before != size-1 {
					b.Fatal(before, err)
				}
			}
		})
	}
}
