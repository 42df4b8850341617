package records_test

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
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
		w.same("the leaderboards", [][]string{w.order(classic), w.order(fastest)}, [][]string{nil, nil})
		w.same("best times", len(w.page("cat").Bests), 0)
		for _, player := range []string{"ann", "bob"} {
			page := w.page(player)
			w.same(player, []any{len(page.Recent), page.Recent[0].Unranked, page.Matches[0].Unranked, page.Matches[0].Change},
				[]any{1, compete.Void, compete.Void, 0})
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
		w.same("the series", []any{w.order(classic), page.Matches[0].Unranked}, []any{[]string(nil), compete.Void})
		w.same("its sound round", []any{w.order(fastest), page.Recent[0].Unranked}, []any{[]string{"ann"}, compete.Unranked("")})
		w.count(w.match(4000, "ann", "bob"))
		w.same("their next match", w.order(classic), []string{"ann", "bob"})

		forfeit := void(w.match(4000, "cat", "dan"))
		forfeit.Replay = protocol.Replay{Origin: forfeit.Replay.Origin, Players: forfeit.Replay.Players}
		w.count(forfeit)
		w.same("a forfeit between rounds", []any{len(w.page("dan").Ratings), w.page("dan").Matches[0].Unranked}, []any{0, compete.Void})
	})
}
