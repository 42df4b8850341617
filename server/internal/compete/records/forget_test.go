package records_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/limits"
)

func TestErasingLeavesNoNameAnywhere(t *testing.T) {
	onBothStores(t, func(w *world) {
		played, haunted, uncounted := w.match(4000, "ann", "bob"), w.race(4000, "bob", "bot1"), w.race(4000, "ann", "bob")
		haunted.Replay.Players[1].Bot, haunted.Replay.Players[1].Name = protocol.BotGhost, "Name of ann"
		w.count(played, haunted, w.daily(4000, "ann"))
		export := must(w.Export(w.Context(), "ann", ""))
		w.same("the export", []int{len(export.Replays), len(export.Attempts), len(export.Matches)}, []int{2, 1, 1})

		ok(w.Save(w.Context(), uncounted))
		ok(w.Erase(w.Context(), "ann"))
		ok(w.Erase(w.Context(), "ann"))
		w.count(w.match(4000, "bob", "ann"))
		for key, put := range w.table.values {
			if strings.Contains(string(put.Value), "Name of ann") ||
				strings.HasPrefix(key, "replay:") && strings.Contains(string(put.Value), `"ann"`) {
				w.Errorf("%s still holds %s", key, put.Value)
			}
		}
		for member := range w.table.members {
			if member[0] == "played:ann" || strings.HasPrefix(member[0], "table:") && member[1] == "ann" {
				w.Errorf("%s still lists %s", member[0], member[1])
			}
		}
		_, err := w.Profiles.Page(w.Context(), "ann")
		w.refused("the page", err, protocol.NotFound)
		w.same("the export", must(w.Export(w.Context(), "ann", "")).Page, profiles.BlankPage("ann", ""))
		w.same("the rival's replay", must(w.Replays.Replay(w.Context(), played.Replay.ID)).Players[1].Name, "Name of bob")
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
		w.same("members of indexes", w.table.members, map[[2]string]bool{})
		for key, put := range w.table.values {
			if put.TTL == 0 || put.TTL > 180*day {
				w.Errorf("%s is kept for %v", key, put.TTL)
			}
		}
	})
}

func TestAFloodEvictsNothingThatWasEarned(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limit(func(l *limits.Limits) { l.MaxReplayMiB, l.MaxPlayers = 1, 10 })
		earned, ordinary := w.match(4000, "ann", "bob"), w.race(1, "cat")
		w.count(earned, ordinary)
		var last room.Record
		for i := range 30 {
			last = w.race(1, fmt.Sprint("guest", i))
			last.Replay.Presses = slices.Repeat([][4]int{{3_599_999, 999, 255, 255}}, 5000)
			w.count(last)
		}
		bytes, players := 0, 0
		for key, put := range w.table.values {
			bytes += len(put.Value)
			if strings.HasPrefix(key, "profile:") {
				players++
			}
		}
		w.same("within the limits", []any{bytes <= 1<<20, players}, []any{true, 10})
		w.same("replays", []bool{w.kept(earned), w.kept(ordinary), w.kept(last)}, []bool{true, false, true})
		w.same("the rated", w.order(classic), []string{"ann", "bob"})

		w.limit(func(l *limits.Limits) { l.MaxPlayers = 1 })
		ok(w.Sweep(w.Context()))
		w.same("the rated, under a lower limit", len(w.order(classic)), 2)

		w.limit(func(l *limits.Limits) { l.MaxPlayers = 4 })
		w.count(w.match(4000, "eve", "fay"), w.match(4000, "gus", "hal"), w.race(4000, "newcomer"))
		w.same("room for a newcomer among the rated", len(w.page("newcomer").Recent), 1)
		w.same("those who were rated first", len(w.page("ann").Matches)+len(w.page("bob").Matches), 2)
	})
}

func TestOneVisitorsAttemptsEvictNobodysRatedReplay(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limit(func(l *limits.Limits) { l.MaxReplayMiB = 1 })
		earned := w.match(4000, "ann", "bob")
		w.count(earned)
		for i := range 40 {
			attempt := w.race(1, fmt.Sprint("guest", i%20))
			attempt.Replay.Challenge, attempt.Address = "theirown", "flood"
			attempt.Replay.Presses = slices.Repeat([][4]int{{3_599_999, 999, 255, 255}}, 2000)
			w.count(attempt)
		}
		later := w.match(4000, "cat", "dan")
		w.count(later)
		w.same("rated replays from before and after", []bool{w.kept(earned), w.kept(later)}, []bool{true, true})
	})
}

func TestARoundInAFullQuotaKeepsItsResultOnceAndDropsItsReplay(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limit(func(l *limits.Limits) { l.MaxReplayMiB = 1 })
		var matches []room.Record
		for i := range 4 {
			match := w.match(4000, fmt.Sprint("winner", i), fmt.Sprint("loser", i))
			match.Replay.Presses = slices.Repeat([][4]int{{3_599_999, 999, 255, 255}}, 15_000)
			w.count(match)
			matches = append(matches, match)
		}
		w.count(matches[3])
		w.same("replays", compete.Map(matches, w.kept), []bool{true, true, true, false})
		w.same("the last winner", []int{len(w.page("winner3").Matches), len(w.page("winner3").Recent)}, []int{1, 1})
	})
}

func TestShortLifetimesStillLastTheDailyBoardsDay(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limit(func(l *limits.Limits) { l.ResultTTL, l.PlayerTTL = time.Minute, time.Minute })
		leaderboard := compete.Leaderboard{Ranking: compete.DailyByTime, Name: w.today()}
		daily, race := w.daily(4000, "ann"), w.race(4000, "ann", "bob")
		w.count(daily, race)
		w.pass(12*time.Hour + 30*time.Second)
		ok(w.Sweep(w.Context()))
		w.same("just after midnight", []any{w.order(leaderboard), w.kept(daily), w.kept(race), w.page("ann").Recent[1].Replay},
			[]any{[]string{"ann"}, true, false, daily.Replay.ID})
		w.pass(time.Minute)
		ok(w.Sweep(w.Context()))
		w.same("a minute later", w.table.members, map[[2]string]bool{})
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
		today := compete.Leaderboard{Ranking: compete.DailyByTime, Name: w.today()}
		second, other, daily := w.match(2000, "ann", "bob"), w.match(4000, "cat", "dan"), w.daily(4000, "cat")
		w.count(w.match(4000, "bob", "ann"), other, daily, w.daily(5000, "bob"))
		before := w.page("ann").Ratings["classic"]
		ok(w.Save(w.Context(), second))

		strike(second.Replay.ID, "round")
		after := w.page("ann").Ratings["classic"]
		w.same("the rating", []int{after.Rating.Rating, after.Wins, after.Losses}, []int{before.Rating.Rating, 0, 1})
		w.same("the marks", []any{w.page("ann").Recent[1].Unranked, w.page("bob").Matches[0].Unranked},
			[]any{compete.Struck, compete.Struck})
		w.same("times", w.order(fastest), []string{"bob", "cat"})

		strike(other.Series.ID, "match")
		w.same("ratings", w.order(classic), []string{"bob", "ann"})
		strike(daily.Replay.ID, "round")
		w.same("the day", w.order(today), []string{"bob"})
		strike("bob", "player")
		w.same("the leaderboards", [][]string{w.order(classic), w.order(fastest), w.order(today)}, [][]string{{"ann"}, {"cat"}, nil})
		_, err := w.Strike(w.Context(), "nothing")
		w.refused("an unknown id", err, protocol.NotFound)
	})
}
