package records_test

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
)

func void(record room.Record) room.Record {
	record.Unranked = true
	return record
}

func TestAVoidRoundKeepsItsReplayAndCountsForNothing(t *testing.T) {
	onBothStores(t, func(w *world) {
		// The time is inhuman, as a step of the clock can make it.
		record := void(w.match(1, "ann", "bob"))
		w.count(record, record, void(w.race(4000, "cat")))
		w.same("the replay", w.kept(record), true)
		w.same("the tables", [][]string{w.order(classic), w.order(fastest)}, [][]string{nil, nil})
		w.same("best times", len(w.page("cat").Bests), 0)
		for _, player := range []string{"ann", "bob"} {
			page := w.page(player)
			w.same(player, []any{len(page.Recent), page.Recent[0].Unranked, page.Matches[0].Unranked, page.Matches[0].Change}, []any{1, records.Void, records.Void, 0})
		}
		w.count(w.match(4000, "ann", "bob"))
		w.same("their next match", w.order(classic), []string{"ann", "bob"})
	})
}

func TestAVoidRoundVoidsItsSeriesAndNoOther(t *testing.T) {
	onBothStores(t, func(w *world) {
		first := void(w.match(4000, "bob", "ann"))
		first.Series = nil
		w.count(first, w.match(4000, "ann", "bob"))
		page := w.page("ann")
		w.same("the series", []any{w.order(classic), page.Matches[0].Unranked}, []any{[]string(nil), records.Void})
		w.same("its sound round", []any{w.order(fastest), page.Recent[0].Unranked}, []any{[]string{"ann"}, records.Unranked("")})
		w.count(w.match(4000, "ann", "bob"))
		w.same("their next match", w.order(classic), []string{"ann", "bob"})

		forfeit := void(w.match(4000, "cat", "dan"))
		forfeit.Replay = protocol.Replay{Origin: forfeit.Replay.Origin, Players: forfeit.Replay.Players}
		w.count(forfeit)
		w.same("a forfeit between rounds", []any{len(w.page("dan").Ratings), w.page("dan").Matches[0].Unranked}, []any{0, records.Void})
	})
}

func TestAVoidDailyAttemptIsGivenBackUnlessItWasCleared(t *testing.T) {
	onBothStores(t, func(w *world) {
		table := records.Table{Kind: records.DailyTable, Name: w.today()}
		cleared, cutShort := void(w.daily(4000, "ann")), void(w.daily(4000, "bob"))
		cutShort.Replay.Players[0].Status = ""
		w.count(cleared, cutShort)
		w.same("the table", w.order(table), []string(nil))
		w.same("streaks", []int{w.page("ann").Streak.Days, w.page("bob").Streak.Days}, []int{1, 0})
		again := func(player string) string { return must(w.BeginAttempt(w.Context(), w.today(), player, "second")).Room }
		w.same("the rooms of their attempts", []string{again("ann"), again("bob")}, []string{"room", "second"})

		w.count(cutShort, w.daily(5000, "bob"))
		w.same("the second attempt", []any{w.order(table), w.page("bob").Streak.Days}, []any{[]string{"bob"}, 1})
	})
}

// A node of the first release credits all that is in "records:outbox" as ranked.
func TestAVoidResultIsKeptFromNodesOfTheFirstRelease(t *testing.T) {
	onBothStores(t, func(w *world) {
		first := void(w.match(4000, "ann", "bob"))
		first.Series = nil
		ok(w.Save(w.Context(), first))
		ok(w.Save(w.Context(), w.match(4000, "ann", "bob")))
		ok(w.Save(w.Context(), w.match(4000, "cat", "dan")))
		w.same("what they see", must(w.table.Count(w.Context(), "records:outbox", 0, w.clock.Load())), 1)
	})
}
