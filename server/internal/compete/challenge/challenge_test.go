//go:build unix

package challenge_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAnAttemptThatWasGivenBackShowsNothing(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 2)
		w.clear(id, "ann", 5000)
		first := w.begin(id, "bo")
		void := w.race(first, "bo", 0)
		void.CutShort = true
		w.save(void)
		again := w.begin(id, "bo")
		ok(w.nodes[1].Save(w.Context(), void))
		you := w.view(id, "bo").You
		w.same("the next attempt", []any{again != first, you.Next, you.Room}, []any{true, 1, again})
		w.same("the board's replays", reason(nil, w.CheckReplay(w.Context(), &void.Replay, "bo")), "challenge_replay")
	})
}

func TestRunsArePlacedAsInAnEvent(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		w.clear(id, "bo", 0)
		w.clear(id, "cy", 6000)
		w.clear(id, "di", 5000)
		w.clear(id, "ed", 5000)
		w.clear(id, "flo", 0)
		var rows []string
		for _, row := range w.view(id, "").Rows {
			rows = append(rows, fmt.Sprint(row.ID, " ", row.Place, " ", row.Points))
		}
		w.same("the standings", rows, []string{"di 1 1000", "ed 2 875", "cy 3 750", "bo 4 200", "flo 4 200"})
	})
}

func TestABoardBegunAfterTheEndDoesNotCount(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		late := w.begin(id, "bo")
		w.same("the board while it is open", len(w.view(id, "").Playlist[0].Board), 0)
		w.clock.Add((7 * day).Milliseconds())
		w.save(w.race(late, "bo", 5000))
		view := w.view(id, "")
		w.same("the end", []any{view.Over, len(view.Rows), view.Playlist[0].Board, len(w.listed("bo"))}, []any{true, 0, twoEnds.Board, 0})
		w.same("playing", reason(w.Play(w.Context(), id, guest("cy"), admitted)), "challenge_over")
	})
}

func TestLostAnswersCountNothingTwice(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 2)
		w.table.loseEvery.Store(2)
		persist := func(try func() (string, error)) string {
			for {
				if value, err := try(); !errors.Is(err, errLost) {
					return must(value, err)
				}
			}
		}
		for range 2 {
			for player, ms := range map[string]int64{"ann": 5000, "bo": 4000} {
				record := w.race(persist(func() (string, error) { return w.Play(w.Context(), id, guest(player), admitted) }), player, ms)
				for _, node := range w.nodes {
					persist(func() (string, error) { return "", node.Save(w.Context(), record) })
				}
			}
		}
		answer := persist(func() (string, error) { return w.Answer(w.Context(), id, guest("ann"), challenge.Terms{}, nil) })
		again := persist(func() (string, error) { return w.other.Answer(w.Context(), id, guest("bo"), challenge.Terms{}, nil) })
		w.same("the other's answer", again, answer)
		w.same("the challenges listed", len(w.listed("bo")), 2)
		w.same("the score", w.view(answer, "bo").You.Scores, []challenge.Score{{Person: challenge.Person(guest("ann")), Wins: 1}})
	})
}

func TestRefusingAndDismissing(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		w.clear(id, "bo", 5000)
		w.clear(id, "cy", 6000)
		ok(w.Dismiss(w.Context(), "bo", id))
		ok(w.Refuse(w.Context(), "bo", "ann"))
		w.same("the refused", must(w.Refused(w.Context(), "bo")), []challenge.Person{challenge.Person(guest("ann"))})
		answer := must(w.Answer(w.Context(), id, guest("ann"), challenge.Terms{}, nil))
		ok(w.Allow(w.Context(), "bo", "ann"))
		w.same("the lists", []int{len(w.listed("bo")), len(w.listed("cy")), len(w.view(answer, "").Waiting)}, []int{0, 2, 2})
		ok(w.Refuse(w.Context(), "cy", "ann"))
		w.same("the list after a refusal", len(w.listed("cy")), 1)
		ok(w.Allow(w.Context(), "cy", "ann"))
		w.same("the list after allowing again", len(w.listed("cy")), 2)

		for i := range 100 {
			ok(w.Refuse(w.Context(), "di", fmt.Sprint("p", i)))
		}
		w.same("one refusal too many", reason(nil, w.Refuse(w.Context(), "di", "ann")), "too_many_refused")
	})
}

func TestAResultThatComesWhileLookingStaysNew(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		w.clear(id, "bo", 5000)
		seen := w.view(id, "ann").At
		w.clear(id, "cy", 6000)
		ok(w.MarkSeen(w.Context(), "ann", id, seen))
		game := w.listed("ann")[0]
		w.same("the news", []any{game.Finished, game.NewResults, game.Latest.ID}, []any{2, 1, "cy"})
	})
}

func TestAListCostsTheSameWithTenTimesThePlayers(t *testing.T) {
	onBothStores(t, func(w *world) {
		id, players := w.send("ann", 1), 0
		costWith := func(count int) int64 {
			for ; players < count; players++ {
				player := fmt.Sprint("p", players)
				w.clear(id, player, 5000)
				w.send(player, 1)
			}
			before := w.table.reads.Load()
			w.same("the new results", w.listed("ann")[0].NewResults, count)
			return w.table.reads.Load() - before
		}
		few := costWith(5)
		w.same("the reads", costWith(50), few)
	})
}

func TestACrowdFillsAChallengeExactly(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		var full atomic.Int64
		var group errgroup.Group
		group.SetLimit(100)
		for i := range challenge.MaxPlayers + 9 {
			group.Go(func() error {
				_, err := []*challenge.Service{w.Service, w.other}[i%2].Play(w.Context(), id, guest(fmt.Sprint("p", i)), admitted)
				if reason(nil, err) == "challenge_full" {
					full.Add(1)
					return nil
				}
				return err
			})
		}
		ok(group.Wait())
		w.same("those let in and turned away", []any{w.view(id, "").Players, full.Load()}, []any{challenge.MaxPlayers - 1, 10})
		answer := must(w.Answer(w.Context(), id, guest("ann"), challenge.Terms{}, nil))
		w.same("those whom the answer waits for", w.view(answer, "").Players, challenge.MaxPlayers)
	})
}

func expiresByItself(key string) bool {
	return strings.HasPrefix(key, "result:") || strings.HasPrefix(key, "share:")
}

func TestAMakersOwnOldestChallengeGoesFirstAndNobodyElses(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limits.MaxReplayMiB = 1
		played, unjoined, joined := w.send("ann", 1), w.send("ann", 1), w.send("cy", 1)
		w.clear(played, "bo", 5000)
		w.begin(joined, "bo")
		first := w.send("cy", 1)
		latest := first
		for range 200 {
			latest = must(w.Answer(w.Context(), latest, guest("cy"), challenge.Terms{}, []protocol.PlaylistItem{twoEnds}))
		}
		w.same("the played one", len(w.view(played, "").Rows), 1)
		for _, id := range []string{unjoined, joined, latest} {
			w.same("a link that works", w.view(id, "").ID, id)
		}
		w.same("what is left of the maker's oldest", w.table.mentions("challenge:"+first), []string{})

		var made []string
		for refusal := ""; refusal != "quota_full"; {
			id, err := w.Send(w.Context(), guest(fmt.Sprint("maker", len(made))), challenge.Terms{}, []protocol.PlaylistItem{twoEnds})
			refusal = reason(id, err)
			if err == nil {
				made = append(made, id)
			}
		}
		for _, id := range append(made, played, unjoined, joined) {
			w.same("a link that works in a full quota", w.view(id, "").ID, id)
		}
		w.same("within a quarter of a MiB", len(made) > 100 && len(made) < 256, true)

		w.clock.Add((w.limits.PlayerTTL + day).Milliseconds())
		ok(w.nodes[0].ProcessOutbox(w.Context()))
		w.clock.Add((w.limits.PlayerTTL + day).Milliseconds())
		ok(w.nodes[0].Sweep(w.Context()))
		w.same("what is left in the end", slices.DeleteFunc(w.table.mentions(""), expiresByItself), []string{})
	})
}

func TestAClearThatIsTooFastOrStruckDoesNotLead(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		w.clear(id, "robot", 10)
		w.clear(id, "cheat", 2000)
		w.clear(id, "bo", 5000)
		w.same("who leads", w.view(id, "").ToBeat.ID, "cheat")
		cheat := w.view(id, "cheat").You.Row.Rounds[0]
		must(w.nodes[0].Strike(w.Context(), cheat.Replay))

		view := w.view(id, "bo")
		w.same("who leads then", []string{view.Rows[0].ID, view.ToBeat.ID}, []string{"bo", "bo"})
		w.same("the others' points", []int{view.Rows[1].Points, view.Rows[2].Points}, []int{0, 0})
		for _, score := range view.You.Scores {
			w.same("bo against "+score.ID, []int{score.Wins, score.Losses}, []int{1, 0})
		}
		w.same("who is told why", []bool{
			w.view(id, "cheat").You.Row.Rounds[0].Struck, w.view(id, "robot").You.Row.Rounds[0].TooFast,
			view.Rows[1].Rounds[0].Struck || view.Rows[1].Rounds[0].TooFast,
		}, []bool{true, true, false})
	})
}

func TestAClearAcrossAnOutageIsNeverTooFast(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		record := w.race(w.begin(id, "bo"), "bo", 10)
		record.Unranked = true
		w.save(record)
		score := w.view(id, "bo").You.Row.Rounds[0]
		w.same("cleared, and too fast", []bool{score.Cleared, score.TooFast}, []bool{true, false})
	})
}

func TestADeletedPlayerLeavesOnlyAMark(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("nia", 1)
		w.clear(id, "nia", 5000)
		w.clear(id, "bo", 6000)
		answer := must(w.Answer(w.Context(), id, guest("bo"), challenge.Terms{}, []protocol.PlaylistItem{twoEnds}))
		underWay := w.race(w.begin(answer, "nia"), "nia", 5000)
		w.same("the export", len(must(w.Export(w.Context(), "nia")).Challenges), 2)
		ok(w.nodes[0].ProcessOutbox(w.Context()))
		ok(w.nodes[0].Erase(w.Context(), "nia"))
		w.save(underWay)
		ok(w.nodes[0].ProcessOutbox(w.Context()))
		w.same("where the name is", w.table.mentions("Name of nia"), []string{})
		// Two are marks. The third is the round against nia's ghost, in which a name is looked up and never stored.
		w.same("where the id is", w.table.mentions(`"nia"`), []string{"games:nia", "profile:bo", "profile:nia"})
		w.same("the indexes, which list the mark", w.table.mentions(" nia"),
			[]string{"records:players nia", "records:players:ordinary nia"})
		w.same("the challenge goes on", len(w.view(id, "bo").Rows), 1)
	})
}

func TestTheOneOtherPlayerLeftIsTheOpponent(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("ann", 1)
		w.clear(id, "ann", 5000)
		w.clear(id, "bo", 6000)
		w.clear(id, "cy", 7000)
		w.same("an opponent among three", w.listed("ann")[0].Opponent != nil, false)
		ok(w.Erase(w.Context(), "bo"))
		w.same("the outcome between two", w.listed("ann")[0].Outcome, "won")
	})
}

func TestATitleGoesWithItsWriterFromEveryAnswer(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := must(w.Send(w.Context(), guest("nia"), challenge.Terms{Title: "Rude words"}, []protocol.PlaylistItem{twoEnds}))
		// Nia never plays, so the later answers leave her out.
		for range 3 {
			w.clear(id, "bo", 5000)
			w.clear(id, "cy", 6000)
			id = must(w.Answer(w.Context(), id, guest("bo"), challenge.Terms{}, []protocol.PlaylistItem{twoEnds}))
		}
		w.same("the last title", w.view(id, "bo").Title, "Rude words")
		ok(w.Erase(w.Context(), "nia"))
		w.same("where the title is", w.table.mentions("Rude words"), []string{})
		w.same("where the id is", w.table.mentions(`"nia"`), []string{"games:nia"})
	})
}

func TestANewNameOutlastsAnAttemptUnderWay(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.send("nia", 1)
		underWay := w.race(w.begin(id, "bo"), "bo", 5000)
		ok(w.Rename(w.Context(), room.Guest{ID: "bo", Name: "Birch"}))
		w.save(underWay)
		w.same("the name", w.view(id, "nia").Rows[0].Name, "Birch")
	})
}

func TestJoinsNeverWaitForTheStoreAndShareItsCommits(t *testing.T) {
	onBothStores(t, func(w *world) {
		// Nothing takes these notes yet, and they are more than may wait.
		for i := range 10_000 {
			w.NoteSeat(fmt.Sprint("p", i%20), fmt.Sprint("room", i))
		}
		ctx, stop := context.WithCancel(w.Context())
		var running sync.WaitGroup
		running.Go(func() { w.ListSeats(ctx) })
		rig.Eventually(w.T, "the last note that was taken", func() bool {
			return slices.Contains(must(w.Export(ctx, "p11")).Rooms, "room8191")
		})
		stop()
		running.Wait()
		w.same("the commits, and one player's rooms",
			[]any{w.table.commits.Load(), len(must(w.Export(w.Context(), "p0")).Rooms)}, []any{8192 / 128, 8})
	})
}
