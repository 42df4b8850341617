package records_test

import (
	"testing"

	"github.com/lightsout/lightsout/server/internal/compete"
)

func (w *world) clearDaily(player string, presses int, timeMS int64) {
	record := w.daily(timeMS, player)
	record.Replay.Players[0].Presses = presses
	w.count(record)
}

func TestTheDailyIsAlsoRankedByPresses(t *testing.T) {
	onBothStores(t, func(w *world) {
		leaderboard := compete.Leaderboard{Ranking: compete.DailyByPresses, Name: w.today()}
		w.clearDaily("quick", 9, 3000)
		w.clearDaily("slow", 2, 90_000)
		w.clearDaily("best", 2, 8000)
		w.clearDaily("inhuman", 2, 100)
		w.same("by presses", w.order(leaderboard), []string{"best", "slow", "quick"})
		w.same("by time", w.order(compete.Leaderboard{Ranking: compete.DailyByTime, Name: w.today()}), []string{"quick", "best", "slow"})
		you := must(w.Leaderboards.Page(w.Context(), leaderboard, 0, 1, "quick")).You
		w.same("the viewer's row", []int{you.Place, you.Round.Presses}, []int{3, 9})

		must(w.Strike(w.Context(), "best"))
		ok(w.Erase(w.Context(), "slow"))
		w.same("after a strike and a deletion", w.order(leaderboard), []string{"quick"})
	})
}
