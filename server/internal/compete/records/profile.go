package records

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxRecent  = 30
	maxMatches = 100
	// maxBests bounds the best times outside the pools. The oldest is dropped.
	maxBests = 16
)

// A card is the part of a profile that tables show. It is also stored under its own key, so that a
// leaderboard need not read whole profiles.
type card struct {
	Name    string              `json:"name"`
	Ratings map[string]standing `json:"ratings,omitempty"`
	Fastest map[string]Round    `json:"fastest,omitempty"`
}

// A profile is all that is known of a player. Their card and index entries change only in a transaction
// that also writes it, so watching the profile guards them too.
type profile struct {
	ID string `json:"id"`
	card
	Since   int64   `json:"since,omitempty"`
	Expires int64   `json:"expires"`
	Matches []Match `json:"matches,omitempty"`
	Recent  []Round `json:"recent,omitempty"`
	Bests   []Round `json:"bests,omitempty"`
	Streak  Streak  `json:"streak,omitzero"`
	// LastDaily is the date of the last daily attempt, which the profile must outlast.
	LastDaily string `json:"last_daily,omitempty"`
	// Erased marks what is left of a deleted player, so that rounds which end later store nothing of them.
	Erased bool `json:"erased,omitempty"`
}

// loadProfile reads a profile and removes the player from the leaderboards. The caller must then call save,
// which adds them back with their new scores, unless it is deleting the player.
func loadProfile(t *txn.Txn, player string) (*profile, error) {
	p, err := txn.Get[profile](t, profileKey(player))
	if p == nil {
		return nil, err
	}
	for _, member := range p.entries() {
		t.Remove(member.Index, member.Name)
	}
	return p, nil
}

func (p *profile) save(t *txn.Txn) {
	t.Put(profileKey(p.ID), p, 0)
	playerIndex.add(t, p.ID, 1, p.Expires, len(p.Ratings) > 0 || p.Streak.Best > 0)
	if !p.Erased {
		t.Put(cardKey(p.ID), p.card, 0)
	}
	for _, member := range p.entries() {
		t.Add(member.Index, member.Name, member.Score)
	}
}

// edit changes a player's profile, if they have one.
func edit(t *txn.Txn, player string, change func(*profile)) error {
	p, err := loadProfile(t, player)
	if p != nil && !p.Erased {
		change(p)
		p.save(t)
	}
	return err
}

func (p *profile) setStanding(pool string, st standing) {
	if p.Ratings == nil {
		p.Ratings = map[string]standing{}
	}
	p.Ratings[pool] = st
}

// improve keeps a round if it is the player's best on its course, and reports whether it was.
func (p *profile) improve(round Round) bool {
	if round.Pool != "" {
		if best, ok := p.Fastest[round.Pool]; ok && best.TimeMS <= round.TimeMS {
			return false
		}
		if p.Fastest == nil {
			p.Fastest = map[string]Round{}
		}
		p.Fastest[round.Pool] = round
		return true
	}
	if slices.ContainsFunc(p.Bests, func(best Round) bool { return best.Course == round.Course && best.TimeMS <= round.TimeMS }) {
		return false
	}
	p.Bests = slices.DeleteFunc(p.Bests, func(best Round) bool { return best.Course == round.Course })
	p.Bests = newestFirst(p.Bests, round, maxBests, func(r Round) int64 { return r.At })
	return true
}

// Page is a player's public page. Its lists have the newest first.
type Page struct {
	ID      string           `json:"id"`
	Name    string           `json:"name"`
	Since   int64            `json:"since,omitempty"`
	Ratings map[string]Rated `json:"ratings"`
	Matches []Match          `json:"matches"`
	Recent  []Round          `json:"recent"`
	Bests   []Round          `json:"bests"`
	Streak  Streak           `json:"streak"`
}

// Rated is a rating with its place in the pool's table.
type Rated struct {
	Rating
	Place int `json:"place"`
}

// BlankPage is the page of a player who has finished no round.
func BlankPage(id, name string) Page {
	return Page{ID: id, Name: name, Ratings: map[string]Rated{}, Matches: []Match{}, Recent: []Round{}, Bests: []Round{}}
}

// Page gives a *protocol.Error not_found for a player of whom nothing is kept.
func (s *Service) Page(ctx context.Context, player string) (Page, error) {
	p, err := s.readProfile(ctx, player)
	if err != nil {
		return Page{}, err
	}
	if p == nil {
		return Page{}, notFound("no such player has finished a round lately").Because("player")
	}
	page := BlankPage(p.ID, p.Name)
	page.Since, page.Streak, page.Matches = p.Since, p.Streak.on(s.now()), append(page.Matches, p.Matches...)
	if len(p.Ratings) > 0 {
		s.catchUpOnLapses(ctx)
		s.lapseOverdue(ctx, map[string]*card{player: &p.card})
	}
	for pool := range p.Ratings {
		_, before, err := s.table.Rank(ctx, Table{RatingTable, pool}.index(), player)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return Page{}, err
		}
		page.Ratings[pool] = Rated{Rating: p.standingAt(pool, s.now()).shown(), Place: before + 1}
	}
	for _, round := range p.Recent {
		page.Recent = append(page.Recent, s.shown(round, s.limits().ResultTTL))
	}
	for _, round := range slices.AppendSeq(p.Bests, maps.Values(p.Fastest)) {
		page.Bests = newestFirst(page.Bests, s.shown(round, s.limits().PlayerTTL), math.MaxInt, func(r Round) int64 { return r.At })
	}
	return page, s.nameOpponents(ctx, page.Recent)
}

func (s *Service) readProfile(ctx context.Context, player string) (p *profile, err error) {
	if wellFormed(player) {
		p, err = txn.ReadOne[profile](ctx, s.table, profileKey(player))
	}
	if p != nil && p.Erased {
		p = nil
	}
	return p, err
}

// shown drops the link to a replay that is still hidden, or older than such replays are kept.
func (s *Service) shown(round Round, kept time.Duration) Round {
	if round.Daily != "" {
		kept += day - time.Duration(round.At)*time.Millisecond%day
	}
	if s.secret(round.Daily) || s.now()-round.At > kept.Milliseconds() {
		round.Replay = ""
	}
	return round
}

// Rename changes the name on a player's page and on the tables. Replays keep the name of their day.
func (s *Service) Rename(ctx context.Context, player, name string) (hasPage bool, err error) {
	err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
		return edit(t, player, func(p *profile) { p.Name, hasPage = name, true })
	})
	return hasPage, err
}
