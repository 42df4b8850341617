package records

import (
	"context"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A settled rating lapses when idleness makes it provisional, and its row must then move down the table.

const (
	// lapsesIndex lists settled ratings, as player/pool, by when they lapse. It lacks those that the first release
	// wrote, which lapse when a page shows them.
	lapsesIndex = "records:lapses"
	// maxTableReads bounds how often one request reads a page again because rows on it have lapsed.
	maxTableReads = 8
)

func (st standing) listedAsSettled() bool { return !st.Provisional() && !st.Lapsed }

func (st standing) lapsesAt() int64 {
	const never = 1e4 // periods
	return st.At + int64(min(st.SettledFor(), never)*float64(idlePeriod.Milliseconds())) + 1
}

func (st standing) overdue(now int64) bool { return st.listedAsSettled() && now >= st.lapsesAt() }

func (s *Service) lapse(t *txn.Txn, player string) error {
	return edit(t, player, func(p *profile) {
		for pool, st := range p.Ratings {
			st.Lapsed = st.Lapsed || st.overdue(s.now())
			p.Ratings[pool] = st
		}
	})
}

func (s *Service) lapseDue(ctx context.Context) error {
	return s.drain(ctx, lapsesIndex, s.now(), func(due []store.Member) error {
		return inParallel(due, func(member store.Member) error {
			return txn.Run(ctx, s.table, func(t *txn.Txn) error {
				// The rating may be gone, if a node of the first release removed it.
				t.Remove(lapsesIndex, member.Name)
				player, _, _ := strings.Cut(member.Name, "/")
				return s.lapse(t, player)
			})
		})
	})
}

// catchUpOnLapses comes before reading places. A store that takes no writes can still show its tables as they were.
func (s *Service) catchUpOnLapses(ctx context.Context) { _ = s.lapseDue(ctx) }

// lapseOverdue moves the overdue among some players, and reports whether it moved any.
func (s *Service) lapseOverdue(ctx context.Context, cards map[string]*card) bool {
	var overdue []store.Member
	for player, c := range cards {
		for _, st := range c.Ratings {
			if st.overdue(s.now()) {
				overdue = append(overdue, store.Member{Name: player})
				break
			}
		}
	}
	return len(overdue) > 0 && inParallel(overdue, func(member store.Member) error {
		return txn.Run(ctx, s.table, func(t *txn.Txn) error { return s.lapse(t, member.Name) })
	}) == nil
}
