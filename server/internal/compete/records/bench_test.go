package records_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// BenchmarkLeaderboard reads 25 rows from a random place, and one row with a random player's own.
func BenchmarkLeaderboard(b *testing.B) {
	for _, backend := range []string{"embedded", "redis"} {
		for _, players := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", backend, players), func(b *testing.B) {
				w := newWorld(b, backends[backend](b))
				w.crowd(players)
				b.Run("page", func(b *testing.B) {
					for b.Loop() {
						page := must(w.Leaderboards.Page(b.Context(), classic, rand.N(players-25), 25, ""))
						if page.Total != players || page.Rows[24].Rating == nil {
							b.Fatalf("got %+v", page)
						}
					}
				})
				b.Run("own-place", func(b *testing.B) {
					for b.Loop() {
						page := must(w.Leaderboards.Page(b.Context(), classic, 0, 1, fmt.Sprint("p", rand.N(players))))
						if page.You == nil {
							b.Fatalf("got %+v", page)
						}
					}
				})
			})
		}
	}
}

// crowd fills the table with copies of a real winner's card, which is far quicker than playing the matches.
func (w *world) crowd(players int) {
	w.count(w.match(4000, "p0", "p1"))
	card := w.table.values["card:p0"].Value
	var change store.Change
	for i := range players {
		id := fmt.Sprint("p", i)
		change.Put = append(change.Put, store.Put{Key: "card:" + id, Value: card})
		change.Add = append(change.Add, store.Member{Index: "table:rating:classic", Name: id, Score: -rand.Int64N(3_000_000)})
		if len(change.Put) == 1000 || i == players-1 {
			ok(w.table.Table.Commit(w.Context(), change))
			change = store.Change{}
		}
	}
}
