package records_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/records"
)

func TestErasingLeavesNoNameAnywhere(t *testing.T) {
	onBothStores(t, func(w *world) {
		played, haunted, unsettled := w.match(4000, "ann", "bob"), w.race(4000, "bob", "bot1"), w.race(4000, "ann", "bob")
		haunted.Replay.Players[1].Bot, haunted.Replay.Players[1].Name = protocol.BotGhost, "Name of ann"
		w.count(played, haunted, w.daily(4000, "ann"))
		export := must(w.Export(w.Context(), "ann", ""))
		w.same("the export", []int{len(export.Replays), len(export.Attempts), len(export.Matches)}, []int{2, 1, 1})

		ok(w.Save(w.Context(), unsettled))
		ok(w.Erase(w.Context(), "ann"))
		ok(w.Erase(w.Context(), "ann"))
		w.count(w.match(4000, "bob", "ann"))
		for key, put := range w.table.values {
			if strings.Contains(string(put.Value), "Name of ann") || strings.HasPrefix(key, "replay:") && strings.Contains(string(put.Value), `"ann"`) {
				w.Errorf("%s still holds %s", key, put.Value)
			}
		}
		for member := range w.table.members {
			if member[0] == "played:ann" || strings.HasPrefix(member[0], "table:") && member[1] == "ann" {
				w.Errorf("%s still lists %s", member[0], member[1])
			}
		}
		_, err := w.Page(w.Context(), "ann")
		w.refused("the page", err, protocol.NotFound)
		w.same("the export", must(w.Export(w.Context(), "ann", "")).Page, records.BlankPage("ann", ""))
		w.same("the rival's replay", must(w.Replay(w.Context(), played.Replay.ID)).Players[1].Name, "Name of bob")
		w.same("the rival's win", w.page("bob").Ratings["classic"].Wins, 1)
	})
}

func TestNothingIsKeptForGood(t *testing.T) {
	onBothStores(t, func(w *world) {
		var crowd []string
		for i := range 70 {
			crowd = append(crowd, fmt.Sprint("guest", i))
		}
		w.count(w.race(4000, crowd...), w.match(4000, "ann", "bob"), w.match(1, "cat", "dan"), w.daily(4000, "ann"))
		ok(w.Erase(w.Context(), "dan"))
		w.pass(179 * day)
		w.count(w.race(4000, "bob"))
		w.pass(2 * day)
		w.count(w.race(4000, "bob"))
		ok(w.Sweep(w.Context()))
		w.same("who still plays stays", w.order(classic), []string{"bob"})
		w.same("the replays that can still name them", len(must(w.Export(w.Context(), "bob", "")).Replays), 2)

		w.pass(181 * day)
		ok(w.Sweep(w.Context()))
		w.same("index entries", w.table.members, map[[2]string]bool{})
		for key, put := range w.table.values {
			if put.TTL == 0 || put.TTL > 180*day {
				w.Errorf("%s is kept for %v", key, put.TTL)
			}
		}
	})
}

func TestStriking(t *testing.T) {
	onBothStores(t, func(w *world) {
		strike := func(id, want string) {
			w.Helper()
			for range 2 {
				w.same("what "+id+" named", must(w.Strike(w.Context(), id)), want)
			}
		}
		today := records.Table{Kind: records.DailyTable, Name: w.today()}
		second, other, daily := w.match(2000, "ann", "bob"), w.match(4000, "cat", "dan"), w.daily(4000, "cat")
		w.count(w.match(4000, "bob", "ann"), other, daily, w.daily(5000, "bob"))
		before := w.page("ann").Ratings["classic"]
		ok(w.Save(w.Context(), second))

		strike(second.Replay.ID, "round")
		after := w.page("ann").Ratings["classic"]
		w.same("the rating", []int{after.Rating.Rating, after.Wins, after.Losses}, []int{before.Rating.Rating, 0, 1})
		w.same("the marks", []any{w.page("ann").Recent[1].Unranked, w.page("bob").Matches[0].Unranked}, []any{records.Struck, records.Struck})
		w.same("times", w.order(fastest), []string{"bob", "cat"})

		strike(other.Series.ID, "match")
		w.same("ratings", w.order(classic), []string{"bob", "ann"})
		strike(daily.Replay.ID, "round")
		w.same("the day", w.order(today), []string{"bob"})
		strike("bob", "player")
		w.same("the tables", [][]string{w.order(classic), w.order(fastest), w.order(today)}, [][]string{{"ann"}, {"cat"}, nil})
		_, err := w.Strike(w.Context(), "nothing")
		w.refused("an unknown id", err, protocol.NotFound)
	})
}
