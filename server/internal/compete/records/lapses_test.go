package records_test

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
)

// trade plays pairs of matches in which each of two wins once, with a pause before each match.
func (w *world) trade(a, b string, pairs int, pause time.Duration) {
	for range pairs {
		w.pass(pause)
		w.count(w.match(5000, a, b))
		w.pass(pause)
		w.count(w.match(5000, b, a))
	}
}

func TestAFortnightlyPlayerSettles(t *testing.T) {
	t.Parallel()
	w := newWorld(t, openEmbedded(t))
	w.trade("ann", "bo", 20, 14*day)
	w.pass(14 * day)
	w.same("provisional just before the next match", w.page("ann").Ratings["classic"].Provisional, false)
}

// absentLeader leaves ann with the best rating, and then lets only cy and di play for half a year.
func (w *world) absentLeader() (deviation int) {
	w.trade("ann", "bo", 9, 0)
	w.count(w.match(5000, "ann", "bo"), w.match(5000, "ann", "bo"), w.match(5000, "ann", "bo"))
	w.trade("cy", "di", 9, 0)
	w.same("the order at first", w.order(classic), []string{"ann", "di", "cy", "bo"})
	deviation = w.page("ann").Ratings["classic"].Deviation
	w.trade("cy", "di", 8, 10*day)
	return deviation
}

func TestTheAbsentDropAmongTheProvisional(t *testing.T) {
	onBothStores(t, func(w *world) {
		before := w.absentLeader()
		w.same("the place of someone who stayed", w.page("di").Ratings["classic"].Place, 1)
		page := must(w.Leaderboards.Page(w.Context(), classic, 0, 100, "ann"))
		aged := *page.You.Rating
		w.same("the absent leader", []any{page.You.Place, aged.Provisional, aged.Deviation > before+20}, []any{3, true, true})
		w.same("the rating on their page", w.page("ann").Ratings["classic"], profiles.Rated{Rating: aged, Place: 3})
		w.same("the rating in a search", must(w.Profiles.Rating(w.Context(), "ann", "classic")), aged)
		w.trade("ann", "cy", 4, 0)
		w.same("provisional after a return", w.page("ann").Ratings["classic"].Provisional, false)
		w.same("the last of the leaderboard", w.order(classic)[3], "bo")
	})
}

func TestAHistoryNamesTheOpponentUntilTheyAreDeleted(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.count(w.race(5000, "ann", "bo"), w.race(5000, "ann", "bo", "cy"))
		must(w.Profiles.Rename(w.Context(), "bo", "Bo"))
		w.same("the opponent among three", w.page("ann").Recent[0].Opponent, compete.Opponent{})
		w.same("the opponent", w.page("ann").Recent[1].Opponent, compete.Opponent{ID: "bo", Name: "Bo"})
		ok(w.Erase(w.Context(), "bo"))
		w.same("the deleted opponent", w.page("ann").Recent[1].Opponent, compete.Opponent{})
	})
}
