package records_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/store"
)

func (w *world) clearDaily(player string, presses int, timeMS int64) {
	record := w.daily(timeMS, player)
	record.Replay.Players[0].Presses = presses
	w.count(record)
}

func TestTheDailyIsAlsoRankedByPresses(t *testing.T) {
	onBothStores(t, func(w *world) {
		table := records.Table{Kind: records.DailyPressesTable, Name: w.today()}
		w.clearDaily("quick", 9, 3000)
		w.clearDaily("slow", 2, 90_000)
		w.clearDaily("best", 2, 8000)
		w.clearDaily("inhuman", 2, 100)
		w.same("by presses", w.order(table), []string{"best", "slow", "quick"})
		w.same("by time", w.order(records.Table{Kind: records.DailyTable, Name: w.today()}), []string{"quick", "best", "slow"})
		you := must(w.Leaderboard(w.Context(), table, 0, 1, "quick")).You
		w.same("the viewer's row", []int{you.Place, you.Round.Presses}, []int{3, 9})

		must(w.Strike(w.Context(), "best"))
		ok(w.Erase(w.Context(), "slow"))
		w.same("after a strike and a deletion", w.order(table), []string{"quick"})
	})
}

// A node of the first release writes only to the table by time.
func TestTheTableByPressesCatchesUpWithTheFirstRelease(t *testing.T) {
	w := newWorld(t, openEmbedded(t))
	table, index := records.Table{Kind: records.DailyPressesTable, Name: w.today()}, "table:daily_presses:"+w.today()
	change := store.Change{Add: []store.Member{{Index: index, Name: "deleted"}}}
	var want []string
	for i := range 66 {
		want = append(want, fmt.Sprint("player", i))
		w.clearDaily(want[i], 2+i, int64(90_000-i))
		change.Remove = append(change.Remove, store.Member{Index: index, Name: want[i]})
	}
	ok(w.table.Commit(w.Context(), change))
	w.same("by presses", w.order(table), want)
}
