package tables

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// unplayedIndex lists the daily attempts without a result, by the end of their unplayedLifetime.
	unplayedIndex    = "records:unplayed"
	unplayedLifetime = 48 * time.Hour
	// startedIndex lists the attempts whose rooms a node opens as it starts, by when they started.
	startedIndex = "attempts:started"

	// daysIndex lists the dates that have leaderboards. Those by presses were listed apart, in pressDaysIndex.
	daysIndex      = "records:days"
	pressDaysIndex = "records:days:presses"

	// cleared is the status of a run that turned every light off.
	cleared = "cleared"
)

// attemptKey takes a date, or the id of a challenge.
func attemptKey(contest, player string) string { return "attempt:" + contest + ":" + player }

func byTimeIndex(date string) string    { return "table:daily:" + date }
func byPressesIndex(date string) string { return "table:daily_presses:" + date }

// An attempt had only Room and Round, and only the daily board had them.
type attempt struct {
	Room     string `json:"room,omitempty"`
	Board    int    `json:"board,omitempty"`
	Repeated bool   `json:"repeated,omitempty"`
	Spent    bool   `json:"spent,omitempty"`
	Round    *round `json:"round,omitempty"`
}

func (a *attempt) open() bool { return a != nil && a.Room != "" && !a.Spent && a.Round == nil }

// A round is one player's part in one.
type round struct {
	At      int64  `json:"at"`
	Daily   string `json:"daily"`
	Cleared bool   `json:"cleared"`
	Presses int    `json:"presses"`
	TimeMS  int64  `json:"time_ms"`
}

// costByPresses ranks clears by presses and then by time.
func costByPresses(presses int, timeMS int64) int64 {
	const perPress = 1 << 24
	return int64(presses)*perPress + min(timeMS, perPress-1)
}

// listDailiesUnderWay has the first node look at the rooms of the last day's open attempts, any of which may hold a result.
func (c conversion) listDailiesUnderWay(ctx context.Context, unplayed []store.Member) (removed bool, err error) {
	attempts, err := txn.Read[attempt](ctx, c.table, keysOf(unplayed, func(key string) string { return key })...)
	if err != nil {
		return false, err
	}
	var started []store.Member
	for i, member := range unplayed {
		begunAt := member.Score - unplayedLifetime.Milliseconds()
		if attempts[i].open() && begunAt > c.now-dayMS {
			started = append(started, store.Member{Index: startedIndex, Name: member.Name, Score: begunAt})
		}
	}
	return false, c.list(ctx, started)
}

func (c conversion) mergeDays(ctx context.Context, days []store.Member) (removed bool, err error) {
	return true, c.table.Commit(ctx, store.Change{Add: inIndex(daysIndex, days), Remove: days})
}

// rankDays gives each day's leaderboard by presses exactly the rows of the one by time. The first release kept only the
// latter.
func (c conversion) rankDays(ctx context.Context, days []store.Member) (removed bool, err error) {
	for _, day := range days {
		if err := c.scan(ctx, byTimeIndex(day.Name), c.rankByPresses(day.Name)); err != nil {
			return false, err
		}
		if err := c.scan(ctx, byPressesIndex(day.Name), c.removeStrayRows(day.Name)); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (c conversion) rankByPresses(date string) converter {
	return func(ctx context.Context, rows []store.Member) (bool, error) {
		attempts, err := txn.Read[attempt](ctx, c.table, keysOf(rows, func(player string) string { return attemptKey(date, player) })...)
		if err != nil {
			return false, err
		}
		var ranked []store.Member
		for i, a := range attempts {
			if a != nil && a.Round != nil {
				cost := costByPresses(a.Round.Presses, a.Round.TimeMS)
				ranked = append(ranked, store.Member{Index: byPressesIndex(date), Name: rows[i].Name, Score: cost})
			}
		}
		return false, c.list(ctx, ranked)
	}
}

func (c conversion) removeStrayRows(date string) converter {
	return func(ctx context.Context, rows []store.Member) (bool, error) {
		byTime, err := c.find(ctx, inIndex(byTimeIndex(date), rows))
		var change store.Change
		for i, listed := range byTime {
			if listed == nil {
				change.Remove = append(change.Remove, rows[i])
			}
		}
		if len(change.Remove) == 0 {
			return false, err
		}
		return true, c.table.Commit(ctx, change)
	}
}
