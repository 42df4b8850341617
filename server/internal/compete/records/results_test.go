package records_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/leaderboards"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/compete/replays"
)

func TestAMatchMovesBothRatings(t *testing.T) {
	onBothStores(t, func(w *world) {
		record := w.match(4000, "ann", "bob")
		w.count(record, record)
		won := ratings.Rating{Rating: 1662, Deviation: 290, Provisional: true, Wins: 1}
		w.same("the winner", w.page("ann").Ratings["classic"], profiles.Rated{Rating: won, Place: 1})
		lost := ratings.Match{
			ID: record.Series.ID, At: record.Replay.StartedAt, Pool: "classic", Rating: 1338, Change: -162, Provisional: true,
		}
		w.same("the loser", w.page("bob").Matches, []ratings.Match{lost})
		w.same("the fastest", w.order(fastest), []string{"ann"})
		w.same("another pool", must(w.Profiles.Rating(w.Context(), "ann", "small")).Rating, 1500)
		w.pass(100 * day)
		if idle := must(w.Profiles.Rating(w.Context(), "ann", "classic")); idle.Deviation <= 290 || idle.Rating != 1662 {
			w.Errorf("after 100 idle days: %+v", idle)
		}
	})
}

func TestAPlainRoundCostsFewCalls(t *testing.T) {
	w := newWorld(t, openEmbedded(t))
	w.count(w.race(3000, "ann", "bob"))
	w.table.calls.Store(0)
	ok(w.Save(w.Context(), w.race(4000, "ann", "bob")))
	w.same("reads and commits to save it", w.table.calls.Swap(0), int64(2))
	ok(w.ProcessOutbox(w.Context()))
	w.same("reads and commits to credit it", w.table.calls.Load(), int64(4))
}

func TestASeriesCanEndInADrawOrBetweenRounds(t *testing.T) {
	onBothStores(t, func(w *world) {
		draw, walkout := w.match(4000, "ann", "bob"), w.match(4000, "cat", "dan")
		draw.Series.Winner = ""
		walkout.Replay = protocol.Replay{Origin: walkout.Replay.Origin, Players: walkout.Replay.Players}
		w.count(draw, walkout, walkout)
		w.same("the leaderboard", w.order(classic), []string{"cat", "ann", "bob", "dan"})
		w.same("draws", w.page("ann").Ratings["classic"].Draws, 1)
		w.same("losses", w.page("dan").Ratings["classic"].Losses, 1)
		w.same("rounds", len(w.page("dan").Recent), 0)
	})
}

func TestOnlyRatedMatchesBetweenPeopleMoveRatings(t *testing.T) {
	onBothStores(t, func(w *world) {
		rematch, bot := w.match(4000, "ann", "bob"), w.match(4000, "ann", "bot1")
		rematch.Replay.Rated, bot.Replay.Players[1].Bot = false, protocol.BotEasy
		w.count(rematch, bot)
		w.same("the leaderboard", w.order(classic), []string(nil))
		w.same("rounds", len(w.page("ann").Recent), 2)
		_, err := w.Profiles.Page(w.Context(), "bot1")
		w.refused("a bot's page", err, protocol.NotFound)
	})
}

func TestNodesThatFailAndRaceEachOtherCountEveryResultOnce(t *testing.T) {
	onBothStores(t, func(w *world) {
		const players, matches, crowd = 10, 40, 150
		dice, wins, losses := rand.New(rand.NewPCG(1, 1)), map[string]int{}, map[string]int{}
		var everyone []string
		for i := range crowd {
			everyone = append(everyone, fmt.Sprint("p", i))
		}
		all := []room.Record{w.race(9000, everyone...)}
		for range matches {
			pair := dice.Perm(players)
			all = append(all, w.match(4000, everyone[pair[0]], everyone[pair[1]]))
			wins[everyone[pair[0]]]++
			losses[everyone[pair[1]]]++
		}
		var nodes sync.WaitGroup
		for seed := range uint64(3) {
			node := w.node(&failing{Table: w.table, dice: rand.New(rand.NewPCG(seed, 2))})
			nodes.Go(func() {
				for i, record := range all {
					for node.Save(w.Context(), record) != nil && w.Context().Err() == nil {
						continue
					}
					if i%8 == 0 {
						_ = node.ProcessOutbox(w.Context())
					}
				}
			})
		}
		nodes.Wait()
		ok(w.ProcessOutbox(w.Context()))
		for _, id := range everyone {
			page, played := w.page(id), wins[id]+losses[id]
			rating := page.Ratings["classic"]
			w.same(id, []int{rating.Wins, rating.Losses, len(page.Matches), len(page.Recent)},
				[]int{wins[id], losses[id], played, played + 1})
		}
	})
}

func TestInhumanSpeedAndHintsStayOffTheLeaderboards(t *testing.T) {
	onBothStores(t, func(w *world) {
		machine, hinted := w.match(699, "ann", "bob"), w.race(4000, "cat", "dan")
		machine.Series, hinted.Replay.Assisted = nil, true
		w.count(machine, w.match(4000, "ann", "bob"), hinted, w.daily(699, "dan"))
		w.same("a series with one such round", w.page("bob").Matches[0].Unranked, compete.TooFast)
		w.same("ratings", w.order(classic), []string(nil))
		w.same("the best that counts", w.page("ann").Bests[0].TimeMS, int64(4000))
		w.same("an assisted round", w.page("cat").Recent[0].Unranked, compete.Assisted)
		w.same("assisted bests", len(w.page("cat").Bests), 0)
		w.same("the daily leaderboard", w.order(compete.Leaderboard{Ranking: compete.DailyByTime, Name: w.today()}), []string(nil))

		w.count(w.match(700, "bob", "ann"))
		w.same("a suspect can still lose", w.order(classic), []string{"bob", "ann"})
	})
}

func TestAPageKeepsTheBestTimesAndTheNewestRounds(t *testing.T) {
	onBothStores(t, func(w *world) {
		best, slower := w.race(3000, "ann", "bob"), w.race(4000, "ann", "bob")
		w.count(w.race(5000, "ann", "bob"), best, slower)
		page := w.page("ann")
		w.same("bests", []any{len(page.Bests), page.Bests[0].Replay}, []any{1, best.Replay.ID})
		w.same("rounds counted out of order", page.Recent[1].Replay, slower.Replay.ID)
		w.pass(31 * day)
		ok(w.Sweep(w.Context()))
		w.same("the best's replay outlives the others", []bool{w.kept(best), w.kept(slower)}, []bool{true, false})
		page = w.page("ann")
		w.same("links after a month", []string{page.Bests[0].Replay, page.Recent[0].Replay}, []string{best.Replay.ID, ""})
		for par := range 35 {
			record := w.race(5000, "ann", "bob")
			record.Replay.Par = par
			w.count(record)
		}
		w.same("bounds", []int{len(w.page("ann").Recent), len(w.page("ann").Bests)}, []int{30, 16})
	})
}

func TestLeaderboardsArePagedAndShowYourPlace(t *testing.T) {
	onBothStores(t, func(w *world) {
		for range 8 {
			w.count(w.match(5000, "bob", "ann"), w.match(4000, "ann", "bob"))
		}
		w.count(w.match(3000, "cat", "dan"))
		w.same("a renamed player has a page", must(w.Profiles.Rename(w.Context(), "dan", "Renamed")), true)
		w.same("provisional ratings come last", w.order(classic), []string{"ann", "bob", "cat", "dan"})
		w.same("times", w.order(fastest), []string{"cat", "ann", "bob"})
		page := must(w.Leaderboards.Page(w.Context(), classic, 1, 2, "dan"))
		w.same("a page", []any{page.Total, len(page.Rows), page.Rows[0].Place, page.Rows[0].Name}, []any{4, 2, 2, "Name of bob"})
		w.same("your place", []any{page.You.Place, page.You.Name, page.You.Rating.Rating}, []any{4, "Renamed", 1338})
		w.same("past the end", must(w.Leaderboards.Page(w.Context(), classic, 50, 2, "eve")),
			leaderboards.Page{Total: 4, Rows: []leaderboards.Row{}})
	})
}

func TestTheDailyBoardCountsOnceAndStaysHiddenUntilMidnight(t *testing.T) {
	onBothStores(t, func(w *world) {
		date, first := w.today(), w.daily(5000, "ann")
		leaderboard := compete.Leaderboard{Ranking: compete.DailyByTime, Name: date}
		w.count(first, w.daily(1000, "ann"), w.daily(4000, "bob"))
		w.same("the leaderboard", w.order(leaderboard), []string{"bob", "ann"})
		links := func() []string {
			attempt := must(w.Daily.Day(w.Context(), date, "ann")).Attempt
			return []string{
				attempt.Round.Replay, w.page("ann").Recent[1].Replay,
				must(w.Leaderboards.Page(w.Context(), leaderboard, 0, 5, "")).Rows[1].Round.Replay,
				must(w.Export(w.Context(), "ann", "")).Attempts[date].Round.Replay,
			}
		}
		_, err := w.Replays.Replay(w.Context(), first.Replay.ID)
		w.refused("today's replay", err, protocol.Forbidden)
		w.same("today's links", links(), make([]string, 4))

		late := w.daily(1000, "cat")
		w.pass(12 * time.Hour)
		late.Replay.StartedAt = w.clock.Load()
		w.count(late)
		w.same("an attempt begun after midnight", []any{w.order(leaderboard), w.page("cat").Streak},
			[]any{[]string{"bob", "ann"}, profiles.Streak{}})
		id := must(w.Replays.Replay(w.Context(), first.Replay.ID)).ID
		w.same("yesterday's links", links(), []string{id, id, id, id})
	})
}

func TestAStreakLastsUntilADayIsMissed(t *testing.T) {
	onBothStores(t, func(w *world) {
		streak := func() []int { s := w.page("ann").Streak; return []int{s.Days, s.Best} }
		for range 3 {
			w.count(w.daily(5000, "ann"))
			w.pass(day)
		}
		w.same("with today still to play", streak(), []int{3, 3})
		w.pass(day)
		w.same("after a missed day", streak(), []int{0, 3})
		w.count(w.daily(5000, "ann"))
		w.same("begun again", streak(), []int{1, 3})
	})
}

func TestAReplayIsAnnotatedForEachRacer(t *testing.T) {
	w := newWorld(t, openEmbedded(t))
	record := w.race(4000, "ann", "bob")
	w.count(record)
	replay := must(w.Replays.Replay(t.Context(), record.Replay.ID))
	w.same("as saved", replay, record.Replay)
	_, err := replays.Annotate(t.Context(), &replay)
	ok(err)
	w.same("annotated", []any{replay.Solution, replay.ToGo, replay.ToGoExact}, []any{[][2]int{{0, 0}, {2, 0}}, []int{3, 1, 0}, true})
	for _, id := range []string{"", "nothing", "a\x00b", "../" + record.Replay.ID} {
		_, err := w.Replays.Replay(t.Context(), id)
		w.refused(id, err, protocol.NotFound)
	}
}
