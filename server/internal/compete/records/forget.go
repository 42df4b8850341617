package records

import (
	"context"
	"errors"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxExportedReplays bounds the ids in one export.
const maxExportedReplays = 50_000

// Export is everything that is kept about a player.
type Export struct {
	Page
	Attempts map[string]Attempt `json:"daily_attempts"`
	// Replays are the ids of the rounds that name the player, oldest first.
	Replays []string `json:"replays"`
	// Standings are the ids of the events' standings that name the player.
	Standings []string `json:"standings,omitempty"`
	Stars     []int    `json:"stars"`
}

// Export gathers what is kept about a player, which may be no more than the name in their token.
func (s *Service) Export(ctx context.Context, player, name string) (Export, error) {
	page, err := s.Page(ctx, player)
	if _, unknown := errors.AsType[*protocol.Error](err); unknown {
		page = BlankPage(player, name)
	} else if err != nil {
		return Export{}, err
	}
	export, dates := Export{Page: page, Attempts: map[string]Attempt{}, Replays: []string{}}, s.keptDates()
	if export.Stars, err = s.Stars(ctx, player); err != nil {
		return Export{}, err
	}
	attempts, err := txn.Read[Attempt](ctx, s.table, attemptKeys(dates, player)...)
	if err != nil {
		return Export{}, err
	}
	for i, attempt := range attempts {
		if attempt != nil {
			export.Attempts[dates[i]] = s.shownAttempt(*attempt)
		}
	}
	played, err := s.table.Range(ctx, store.Query{Index: playedIndex(player), Min: store.MinScore, Max: store.MaxScore, Limit: maxExportedReplays})
	for _, member := range played {
		if isStandingsID(member.Name) {
			export.Standings = append(export.Standings, member.Name)
		} else {
			export.Replays = append(export.Replays, member.Name)
		}
	}
	return export, err
}

func attemptKeys(dates []string, player string) []string {
	keys := make([]string, len(dates))
	for i, date := range dates {
		keys[i] = attemptKey(date, player)
	}
	return keys
}

// Erase deletes a player's page, ratings, attempts and stars, and takes their name and id out of every
// replay and all standings, those of rounds still to end included. After an error, call it again.
func (s *Service) Erase(ctx context.Context, player string) error {
	err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
		_, err := loadProfile(t, player)
		(&profile{ID: player, Erased: true, Expires: s.expiry("", max(s.limits().PlayerTTL, s.limits().RoomTTL))}).save(t)
		t.Delete(cardKey(player), starsKey(player))
		t.Remove(starsQuota.Index, starsKey(player))
		s.discardAttempts(t, player)
		return err
	})
	if err != nil {
		return err
	}
	return s.drain(ctx, playedIndex(player), store.MaxScore, func(played []store.Member) error {
		// A few at a time, as replays can be large.
		for some := range slices.Chunk(played, 16) {
			if err := txn.Run(ctx, s.table, func(t *txn.Txn) error { return s.leaveReplays(t, player, some) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// Readmit lets results count again for a player who was erased.
func (s *Service) Readmit(ctx context.Context, player string) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		erased, err := isErased(t, player)
		if erased {
			t.Delete(profileKey(player))
			playerIndex.remove(t, player, 1)
		}
		return err
	})
}

func (s *Service) leaveReplays(t *txn.Txn, player string, played []store.Member) error {
	for _, member := range played {
		stored, err := txn.Get[storedReplay](t, replayKey(member.Name))
		if err != nil {
			return err
		}
		if stored != nil {
			stored.anonymise(player)
			stored.save(t)
		}
		t.Remove(member.Index, member.Name)
	}
	return nil
}

func (r *storedReplay) anonymise(players ...string) {
	for i := range r.Replay.Players {
		if p := &r.Replay.Players[i]; slices.Contains(players, p.ID) {
			p.ID, p.Name = "", room.DeletedName
		}
	}
	if r.Standings == nil {
		return
	}
	for i := range r.Standings.Rows {
		if row := &r.Standings.Rows[i]; slices.Contains(players, row.ID) {
			row.ID, row.Name = "", room.DeletedName
		}
	}
}
