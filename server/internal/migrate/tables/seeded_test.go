//go:build unix

package tables_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

// The tests in this file write what the pinned stores happen to lack, in the old layout.

const today = "2030-03-04"

// onSeeded converts a seeded table, and checks that a conversion of it resumes.
func onSeeded(t *testing.T, seed func(*world)) *world {
	t.Parallel()
	var worlds [2]*world
	for i := range worlds {
		worlds[i] = newWorld(t, must(embedded.Open(t.TempDir(), store.Options{})), time.Date(2030, 3, 4, 12, 0, 0, 0, time.UTC))
		seed(worlds[i])
	}
	wantResumable(worlds[0], worlds[1])
	return worlds[1]
}

func TestALongLeaderboardByPressesCatchesUp(t *testing.T) {
	var players []string
	for i := range 70 {
		players = append(players, fmt.Sprint("player", i))
	}
	w := onSeeded(t, func(w *world) {
		for i, player := range players {
			w.put("attempt:"+today+":"+player,
				fmt.Sprintf(`{"room":"r","round":{"cleared":true,"presses":%d,"time_ms":%d}}`, 2+i, 90_000-i),
				store.Member{Index: "records:days", Name: today},
				store.Member{Index: "table:daily:" + today, Name: player, Score: int64(90_000 - i)},
				store.Member{Index: "table:daily_presses:" + today, Name: "deleted" + player})
		}
	})
	w.same("by presses", w.names("table:daily_presses:"+today), players)
}

func TestAWaitingDailyResultSettlesItsAttempt(t *testing.T) {
	w := onSeeded(t, func(w *world) {
		for player, status := range map[string]protocol.Status{"cleared": protocol.Cleared, "cutoff": protocol.Forfeited, "playing": ""} {
			key := "attempt:" + today + ":" + player
			w.put(key, `{"room":"r"}`,
				store.Member{Index: "records:unplayed", Name: key, Score: w.now + attempts.UnplayedLifetime.Milliseconds()})
			if status != "" {
				w.put("result:"+player, fmt.Sprintf(`{"size":1,"void_round":%t,"round":{"id":%q,"mode":"race","daily":%q,"started_at":%d,`+
					`"players":[{"id":%[2]q,"status":%[5]q,"presses":5,"time_ms":5000}]}}`,
					status != protocol.Cleared, player, today, w.now, status),
					store.Member{Index: "records:outbox", Name: player})
			}
		}
	})
	check(w.ProcessOutbox(w.Context()))
	w.same("the leaderboard", w.names(compete.Leaderboard{Ranking: compete.DailyByTime, Name: today}.Index()), []string{"cleared"})
	w.same("the attempt that was given back", must(w.Attempts.ReadDays(w.Context(), "cutoff", today))[0], &attempts.Attempt{Repeated: true})
	w.same("the attempts to recover", w.names("attempts:started"), []string{"attempt:" + today + ":playing"})
}

func TestADeletedPlayersStarsGo(t *testing.T) {
	w := onSeeded(t, func(w *world) {
		for player, erased := range map[string]bool{"gone": true, "here": false} {
			w.put("profile:"+player, fmt.Sprintf(`{"id":%q,"erased":%t}`, player, erased),
				store.Member{Index: "records:players", Name: player + "/0"})
			w.put("stars:"+player, oldStars, store.Member{Index: "records:stars", Name: "stars:" + player})
		}
	})
	w.same("the stars", []any{string(w.value("stars:gone")), string(w.value("stars:here")), w.names("records:stars")},
		[]any{"", oldStars, []string{"stars:here"}})
}

const oldStars = `{"stars":[3,2]}`

func TestClearsOfAChallengeByFewestPressesGetTodaysScore(t *testing.T) {
	w := onSeeded(t, func(w *world) {
		w.put("challenge:c", `{"stages":[{"Goal":"fewest"}]}`)
		w.put("challenge:c:ann", `{"id":"ann","number":1,"runs":[{"at":1,"cleared":true,"presses":7,"time_ms":5000}]}`,
			store.Member{Index: "challenges", Name: "challenge:c:ann"}, store.Member{Index: "challenge-clears:c:0", Name: "ann", Score: 1})
	})
	cleared := compete.Round{Cleared: true, Presses: 7, TimeMS: 5000}.Run()
	w.same("the score", w.members("challenge-clears:c:0")[0].Score, cleared.Cost(protocol.FewestPresses))
}

func TestAPlayerWhoFellOffTheLeaderboardsIsPutBack(t *testing.T) {
	w := onSeeded(t, func(w *world) {
		w.put("profile:ann", `{"id":"ann","ratings":{"small":{"value":1600,"deviation":80,"volatility":0.06,"at":1}},`+
			`"fastest":{"small":{"cleared":true,"time_ms":4000}}}`, store.Member{Index: "records:players", Name: "ann/0"})
	})
	w.same("by rating", w.members("table:rating:small"), []store.Member{{Index: "table:rating:small", Name: "ann", Score: -1_600_000}})
	w.same("by time", w.members("table:fastest:small"), []store.Member{{Index: "table:fastest:small", Name: "ann", Score: 4000}})
	w.same("the ratings that will lapse", w.names("records:lapses"), []string{"ann/small"})
}
