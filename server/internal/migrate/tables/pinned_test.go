//go:build unix

package tables_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/migrate/tables"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// wantResumable converts one table at one go, and another that is like it with a stop after every commit.
func wantResumable(whole, stopped *world) {
	whole.convert()
	commits := whole.table.commits
	whole.convert()
	whole.same("commits of a second conversion", whole.table.commits-commits, 0)

	stopped.table.stops = true
	stops := 0
	for errors.Is(tables.Convert(stopped.Context(), stopped.table, stopped.now), errStopped) && stops <= commits {
		stops++
	}
	stopped.table.stops = false
	stopped.same("stopped, and came to an end", stops > 0 && stops <= commits, true)
	stopped.same("what was written", stopped.table.written, whole.table.written)
}

func TestAConversionResumesAndThenWritesNothing(t *testing.T) {
	t.Parallel()
	for format := 1; format <= 2; format++ {
		wantResumable(openEmbedded(t, format), openEmbedded(t, format))
		wantResumable(openRedis(t, format), openRedis(t, format))
	}
}

func TestEachDayIsRankedByPressesToo(t *testing.T) {
	t.Parallel()
	for format := 1; format <= 2; format++ {
		onBothStores(t, format, func(w *world) {
			w.convert()
			for _, date := range some(w, "daily leaderboard", w.names("records:days")) {
				byPresses := w.members("table:daily_presses:" + date)
				w.same("the rows of "+date, len(byPresses), len(w.members("table:daily:"+date)))
				for _, row := range byPresses {
					attempt := must(w.Attempts.ReadDays(w.Context(), row.Name, date))[0]
					w.same("the score", row.Score, attempt.Round.Run().Cost(protocol.FewestPresses))
				}
			}
			w.same("days that are listed apart", w.names("records:days:presses"), []string{})
		})
	}
}

func TestProfilesAreListedAsTodaysCodeWouldListThem(t *testing.T) {
	t.Parallel()
	for format := 1; format <= 2; format++ {
		onBothStores(t, format, func(w *world) {
			w.convert()
			var rated, onStreak []string
			for _, unit := range w.names("records:players") {
				p := must(txn.ReadOne[profiles.Profile](w.Context(), w.table, "profile:"+unit))
				for _, member := range p.Ratings.Members(p.ID) {
					w.same("listed in "+member.Index, slices.Contains(w.members(member.Index), member), true)
					rated = append(rated, p.ID)
				}
				if p.Streak.Last != "" {
					w.same("the day of the last clear", compete.Date(p.Streak.LastAt), p.Streak.Last)
					w.same("the streak", must(w.Profiles.Streak(w.Context(), p.ID)).Days, 1)
					onStreak = append(onStreak, p.ID)
				}
			}
			some(w, "rating", rated)
			some(w, "streak", onStreak)
		})
	}
}

func TestStandingsAreNoLongerAReplay(t *testing.T) {
	t.Parallel()
	onBothStores(t, 2, func(w *world) {
		var kept []protocol.Scoreboard
		values := 0
		for _, unit := range w.names("records:replays") {
			id, isFirst := strings.CutSuffix(unit, "/0")
			if !isFirst {
				continue
			}
			values++
			var old struct{ Standings *protocol.Scoreboard }
			check(json.Unmarshal(w.value("replay:"+id), &old))
			if old.Standings != nil {
				kept = append(kept, *old.Standings)
			}
		}
		w.convert()
		w.same("the values in the quota", len(w.names("records:replays")), values)
		for _, old := range some(w, "standings", kept) {
			standings := must(w.Replays.Standings(w.Context(), old.ID))
			w.same("the standings", string(must(json.Marshal(standings))), string(must(json.Marshal(old))))
			w.same("the old key", w.value("replay:"+old.ID), []byte{})
			player := old.Rows[0].ID
			export := must(w.Export(w.Context(), player, ""))
			w.same("among standings and replays",
				[]bool{slices.Contains(export.Standings, old.ID), slices.Contains(export.Replays, old.ID)}, []bool{true, false})
			check(w.Erase(w.Context(), player))
			w.same("a deleted player's id", must(w.Replays.Standings(w.Context(), old.ID)).Rows[0].ID, "")
		}
	})
}

func TestAChallengeKeepsItsRunsAndAttempts(t *testing.T) {
	t.Parallel()
	onBothStores(t, 2, func(w *world) {
		type oldParticipant struct {
			Challenge, ID, Room string
			Runs                []struct {
				Cleared bool
				TimeMS  int64 `json:"time_ms"`
			}
		}
		var played, underWay []oldParticipant
		for _, key := range w.names("challenges") {
			if parts := strings.Split(key, ":"); len(parts) == 3 {
				old := oldParticipant{Challenge: parts[1]}
				check(json.Unmarshal(w.value(key), &old))
				if old.Room != "" {
					underWay = append(underWay, old)
				} else if len(old.Runs) > 0 {
					played = append(played, old)
				}
			}
		}
		w.convert()
		for _, old := range some(w, "attempt under way", underWay) {
			attempt := must(w.Attempts.Read(w.Context(), protocol.Origin{Challenge: old.Challenge}, old.ID))[0]
			w.same("the attempt", []any{attempt.Open(), attempt.Room, attempt.Board}, []any{true, old.Room, len(old.Runs) + 1})
		}
		for _, old := range some(w, "run", played) {
			var score protocol.RoundScore
			check(w.Challenges.View(w.Context(), old.Challenge, old.ID, func(view challenge.View) error {
				score = view.You.Row.Rounds[0]
				return nil
			}))
			w.same("the run", []any{score.Cleared, score.TimeMS}, []any{old.Runs[0].Cleared, old.Runs[0].TimeMS})
		}
	})
}

func TestVoidResultsWaitWithTheOthers(t *testing.T) {
	t.Parallel()
	onBothStores(t, 2, func(w *world) {
		waiting := append(some(w, "void result", w.names("records:outbox:void")), w.names("records:outbox")...)
		w.convert()
		w.same("the outbox", slices.Sorted(slices.Values(w.names("records:outbox"))), slices.Sorted(slices.Values(waiting)))
		check(w.ProcessOutbox(w.Context()))
		w.same("what still waits", append(w.names("records:outbox"), w.names("records:outbox:void")...), []string{})
	})
}

func TestWhatIsConvertedGivesAllOfItsQuotaBack(t *testing.T) {
	t.Parallel()
	onBothStores(t, 2, func(w *world) {
		w.convert()
		totals := []string{"bytes:records:replays", "bytes:records:replays:kept", "bytes:challenges", "bytes:challenges:kept"}
		for _, key := range totals {
			w.same(key+" is counted", len(w.value(key)) > 3, true)
		}
		check(w.ProcessOutbox(w.Context()))
		w.Service = records.New(w.table, func() int64 { return store.MaxScore }, limits.Default, slog.New(slog.DiscardHandler))
		check(errors.Join(w.Replays.Expire(w.Context()), w.Challenges.Sweep(w.Context())))
		for _, key := range totals {
			w.same(key+" once all has expired", string(w.value(key)), "")
		}
	})
}
