// Package leaderboards reads pages of the leaderboards. The profiles keep those of the pools in order, and the daily
// board its own.
package leaderboards

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Reader is safe for concurrent use.
type Reader struct {
	compete.Env
	Profiles *profiles.Service
	Attempts *attempts.Ledger
}

// Page is one page of a leaderboard.
type Page struct {
	Total int   `json:"total"`
	Rows  []Row `json:"rows"`
	// You is the viewer's row, on whichever page it is.
	You *Row `json:"you,omitempty"`
}

// Row is one player's line, with a Rating in a leaderboard of ratings and a Round in any other.
type Row struct {
	Place  int             `json:"place"`
	ID     string          `json:"id"`
	Name   string          `json:"name"`
	Rating *ratings.Rating `json:"rating,omitempty"`
	Round  *compete.Round  `json:"round,omitempty"`
}

// Page reads up to limit rows from an offset, and the viewer's own unless viewer is empty.
func (r *Reader) Page(ctx context.Context, leaderboard compete.Leaderboard, offset, limit int, viewer string) (Page, error) {
	if leaderboard.Ranking == compete.ByRating {
		r.Profiles.LapseBeforeReading(ctx)
	}
	index := leaderboard.Index()
	members, err := r.Table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Offset: offset, Limit: limit})
	if err != nil {
		return Page{}, err
	}
	page := Page{Rows: make([]Row, len(members))}
	for i, member := range members {
		page.Rows[i] = Row{Place: offset + i + 1, ID: member.Name}
	}
	if err := r.fill(ctx, leaderboard, page.Rows); err != nil {
		return Page{}, err
	}
	page.Total, err = r.Table.Count(ctx, index, store.MinScore, store.MaxScore)
	if err != nil || viewer == "" {
		return page, err
	}
	page.You, err = r.rowOf(ctx, leaderboard, viewer)
	return page, err
}

// rowOf is nil for a player who is not on the leaderboard.
func (r *Reader) rowOf(ctx context.Context, leaderboard compete.Leaderboard, player string) (row *Row, err error) {
	_, before, err := r.Table.Rank(ctx, leaderboard.Index(), player)
	if errors.Is(err, store.ErrNotFound) {
		return row, nil
	} else if err != nil {
		return nil, err
	}
	rows := []Row{{Place: before + 1, ID: player}}
	return &rows[0], r.fill(ctx, leaderboard, rows)
}

// fill completes rows that have a place and an id. A row whose player was just deleted keeps only those.
func (r *Reader) fill(ctx context.Context, leaderboard compete.Leaderboard, rows []Row) error {
	ranking, name := leaderboard.Ranking, leaderboard.Name
	players := compete.Map(rows, func(row Row) string { return row.ID })
	cards, err := r.Profiles.Cards(ctx, players...)
	if err != nil {
		return err
	}
	for i, card := range cards {
		if card == nil {
			continue
		}
		rows[i].Name = card.Name
		if _, rated := card.Ratings[name]; rated && ranking == compete.ByRating {
			rows[i].Rating = new(card.Ratings.Shown(name, r.Now()))
		}
		if best, timed := card.Fastest[name]; timed && ranking == compete.ByFastest {
			rows[i].Round = new(r.Shown(best, r.Limits().PlayerTTL))
		}
	}
	if ranking != compete.DailyByTime && ranking != compete.DailyByPresses {
		return nil
	}
	played, err := r.Attempts.Read(ctx, protocol.Origin{Daily: name}, players...)
	for i, attempt := range played {
		if attempt != nil && attempt.Round != nil {
			rows[i].Round = new(r.Shown(*attempt.Round, r.Limits().ResultTTL))
		}
	}
	return err
}
