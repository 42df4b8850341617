package records

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// TableKind says what a leaderboard ranks.
type TableKind string

// The kinds of leaderboard.
const (
	RatingTable  TableKind = "rating"
	FastestTable TableKind = "fastest"
	DailyTable   TableKind = "daily"
	// DailyPressesTable has the rows of DailyTable, by presses and then by time.
	DailyPressesTable TableKind = "daily_presses"
)

// Table names a leaderboard. Name is a pool, or for a daily table a date, which the caller has checked.
type Table struct {
	Kind TableKind
	Name string
}

func (t Table) index() string { return "table:" + string(t.Kind) + ":" + t.Name }

// Leaderboard is one page of a table.
type Leaderboard struct {
	Total int   `json:"total"`
	Rows  []Row `json:"rows"`
	// You is the viewer's row, on whichever page it is.
	You *Row `json:"you,omitempty"`
}

// Row is one player's line, with a Rating in a table of ratings and a Round in a table of times.
type Row struct {
	Place  int     `json:"place"`
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Rating *Rating `json:"rating,omitempty"`
	Round  *Round  `json:"round,omitempty"`
}

// entries are a player's places in the pools' tables.
func (p *profile) entries() []store.Member {
	// One lucky match must not top a table, so provisional ratings come after all the others.
	const provisionalHandicap, precision = 1 << 32, 1000
	var members []store.Member
	for pool, st := range p.Ratings {
		score := -int64(st.Value * precision)
		if st.listedAsSettled() {
			members = append(members, store.Member{Index: lapsesIndex, Name: p.ID + "/" + pool, Score: st.lapsesAt()})
		} else {
			score += provisionalHandicap
		}
		members = append(members, store.Member{Index: Table{RatingTable, pool}.index(), Name: p.ID, Score: score})
	}
	for pool, best := range p.Fastest {
		members = append(members, store.Member{Index: Table{FastestTable, pool}.index(), Name: p.ID, Score: best.TimeMS})
	}
	return members
}

// Leaderboard reads up to limit rows from an offset, and the viewer's own unless viewer is empty.
func (s *Service) Leaderboard(ctx context.Context, table Table, offset, limit int, viewer string) (Leaderboard, error) {
	if table.Kind == DailyPressesTable {
		if err := s.mendPresses(ctx, table.Name); err != nil {
			return Leaderboard{}, err
		}
	}
	if table.Kind == RatingTable {
		s.catchUpOnLapses(ctx)
	}
	for reads := 1; ; reads++ {
		cards := map[string]*card{}
		page, err := s.readPage(ctx, table, offset, limit, viewer, cards)
		if err != nil || table.Kind != RatingTable || reads == maxTableReads || !s.lapseOverdue(ctx, cards) {
			return page, err
		}
	}
}

// readPage adds the cards that it reads to seen.
func (s *Service) readPage(ctx context.Context, table Table, offset, limit int, viewer string, seen map[string]*card) (Leaderboard, error) {
	members, err := s.table.Range(ctx, store.Query{Index: table.index(), Min: store.MinScore, Max: store.MaxScore, Offset: offset, Limit: limit})
	if err != nil {
		return Leaderboard{}, err
	}
	page := Leaderboard{Rows: make([]Row, len(members))}
	for i, member := range members {
		page.Rows[i] = Row{Place: offset + i + 1, ID: member.Name}
	}
	if err := s.fill(ctx, table, page.Rows, seen); err != nil {
		return Leaderboard{}, err
	}
	if page.Total, err = s.table.Count(ctx, table.index(), store.MinScore, store.MaxScore); err != nil || viewer == "" {
		return page, err
	}
	page.You, err = s.rowOf(ctx, table, viewer, seen)
	return page, err
}

// rowOf is nil for a player who is not on the table.
func (s *Service) rowOf(ctx context.Context, table Table, player string, seen map[string]*card) (row *Row, err error) {
	_, before, err := s.table.Rank(ctx, table.index(), player)
	if errors.Is(err, store.ErrNotFound) {
		return row, nil
	} else if err != nil {
		return nil, err
	}
	rows := []Row{{Place: before + 1, ID: player}}
	return &rows[0], s.fill(ctx, table, rows, seen)
}

// fill completes rows that have a place and an id. A row whose player was just deleted keeps only those.
func (s *Service) fill(ctx context.Context, table Table, rows []Row, seen map[string]*card) error {
	cards, err := txn.Read[card](ctx, s.table, keysOf(rows, cardKey)...)
	if err != nil {
		return err
	}
	for i, c := range cards {
		if c == nil {
			continue
		}
		rows[i].Name, seen[rows[i].ID] = c.Name, c
		if _, ok := c.Ratings[table.Name]; ok && table.Kind == RatingTable {
			rows[i].Rating = new(c.standingAt(table.Name, s.now()).shown())
		}
		if best, ok := c.Fastest[table.Name]; ok && table.Kind == FastestTable {
			rows[i].Round = new(s.shown(best, s.limits().PlayerTTL))
		}
	}
	if table.Kind != DailyTable && table.Kind != DailyPressesTable {
		return nil
	}
	attempts, err := txn.Read[Attempt](ctx, s.table, keysOf(rows, func(id string) string { return attemptKey(table.Name, id) })...)
	for i, attempt := range attempts {
		if attempt != nil && attempt.Round != nil {
			rows[i].Round = new(s.shown(*attempt.Round, s.limits().ResultTTL))
		}
	}
	return err
}

func keysOf(rows []Row, key func(id string) string) []string {
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = key(row.ID)
	}
	return keys
}
