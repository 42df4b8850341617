package records_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/limits"
)

func (w *world) merge(player string, stars ...int) []int {
	return must(w.Profiles.MergeStars(w.Context(), player, stars))
}

func (w *world) stars(player string) []int { return must(w.Profiles.Stars(w.Context(), player)) }

func TestStarsAreMergedByBest(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.same("no stars", w.merge("ann", 0, 0), []int{})
		w.same("what that stored", len(w.table.values), 0)
		w.merge("ann", 3, 1, 0, 2, 0)
		w.same("two devices", w.merge("ann", 1, 2, 1), []int{3, 2, 1, 2})
		for _, bad := range [][]int{{3, 3, 4}, {-1}, make([]int, 1001)} {
			_, err := w.Profiles.MergeStars(w.Context(), "ann", bad)
			w.refused("bad stars", err, protocol.BadRequest)
		}
		w.same("the export", must(w.Export(w.Context(), "ann", "")).Stars, []int{3, 2, 1, 2})

		var devices sync.WaitGroup
		for level := range 8 {
			devices.Go(func() { w.merge("bob", append(make([]int, level), 2)...) })
		}
		devices.Wait()
		w.same("eight devices at once", w.stars("bob"), slices.Repeat([]int{2}, 8))
	})
}

func TestStarsGoWithTheirPlayer(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.merge("ann", 3)
		ok(w.Erase(w.Context(), "ann"))
		w.merge("ann", 3, 3)
		w.same("a deleted player's stars", w.stars("ann"), []int{})
		for member := range w.table.members {
			w.same(member[0]+" lists stars", strings.Contains(member[0], "stars"), false)
		}
	})
}

func TestStarsAreBounded(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.merge("ann", 1)
		w.merge("bob", 2)
		w.pass(100 * day)
		w.merge("bob")
		w.pass(100 * day)
		ok(w.Sweep(w.Context()))
		w.same("who stayed away, and who looked in", [][]int{w.stars("ann"), w.stars("bob")}, [][]int{{}, {2}})

		w.limit(func(l *limits.Limits) { l.MaxPlayers = 3 })
		w.merge("cat", 1)
		w.merge("dan", 1)
		_, err := w.Profiles.MergeStars(w.Context(), "eve", []int{1})
		w.refused("a fourth player's stars", err, protocol.Unavailable)
		w.merge("bob", 3)
		w.same("those that were there", [][]int{w.stars("bob"), w.stars("cat"), w.stars("eve")}, [][]int{{3}, {1}, {}})
	})
}
