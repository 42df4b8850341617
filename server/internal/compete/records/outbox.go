package records

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A result is an entry of the outbox. Once credited it is emptied but kept, so that a second Save does nothing.
type result struct {
	// Round is the replay without its board and presses, and with only the players still to be credited.
	Round  *protocol.Replay   `json:"round,omitempty"`
	Size   int                `json:"size,omitempty"`
	Series *room.SeriesResult `json:"series,omitempty"`
	// Sides are the two of a race between two.
	Sides []Opponent `json:"sides,omitempty"`
	// VoidRound and VoidSeries say which of the two must not be ranked.
	VoidRound  bool `json:"void_round,omitempty"`
	VoidSeries bool `json:"void_series,omitempty"`
}

func (r *result) outbox() string {
	if r.VoidRound || r.VoidSeries {
		return voidOutboxIndex
	}
	return outboxIndex
}

// Save stores a round's replay and puts its result in the outbox. Saving it again, on any node, does nothing.
func (s *Service) Save(ctx context.Context, record room.Record) error {
	return s.SaveFrom(ctx, record, 0)
}

// SaveFrom is Save for a replay whose lifetime starts only at a later time, as when its challenge ends.
func (s *Service) SaveFrom(ctx context.Context, record room.Record, from int64) error {
	id := record.Key()
	if !wellFormed(id) {
		return errors.New("the record has no usable id")
	}
	err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
		if known, err := txn.Get[result](t, resultKey(id)); known != nil || err != nil {
			return err
		}
		voidSeries, err := trackVoidSeries(t, record)
		s.enqueue(t, record, voidSeries, from)
		return err
	})
	select {
	case s.saved <- struct{}{}:
	default:
	}
	return err
}

func (s *Service) enqueue(t *txn.Txn, record room.Record, voidSeries bool, from int64) {
	round := record.Replay
	entry := result{Round: &round, Size: countPlayers(&round), VoidRound: record.Unranked, VoidSeries: voidSeries}
	stored := storedReplay{Replay: withoutGhostNames(round), Weight: weightOf(&round), Expires: s.expiry(round.Daily, s.limits().ResultTTL)}
	stored.Replay.GhostOf, stored.Expires = "", max(stored.Expires, from+s.limits().ResultTTL.Milliseconds())
	entry.Sides = sidesOf(&round)
	if round.Rated && record.Series != nil {
		entry.Series, stored.Series = record.Series, record.Series.ID
	}
	if round.ID != "" {
		stored.save(t)
	}
	round.Board, round.Wiring, round.Presses = nil, nil, nil
	round.Players = slices.DeleteFunc(slices.Clone(round.Players), func(p protocol.Result) bool { return p.Bot != "" })
	for _, player := range round.Players {
		if round.ID != "" {
			t.Add(playedIndex(player.ID), round.ID, s.now())
		}
		if round.Rated && !record.Unranked && run.OfResult(player).TooFast() {
			t.Put(tooFastKey(player.ID), true, suspicionLifetime)
		}
	}
	t.Put(resultKey(record.Key()), entry, 0)
	t.Add(entry.outbox(), record.Key(), s.now())
}

// expiry is the end of a lifetime that starts now, or with the end of a daily board's day if that is later.
func (s *Service) expiry(daily string, lifetime time.Duration) int64 {
	from := s.now()
	if start, err := time.Parse(time.DateOnly, daily); err == nil {
		from = max(from, start.Add(day).UnixMilli())
	}
	return from + lifetime.Milliseconds()
}

// countPlayers allows for a room of format 1, which gives no ending, and keeps only the presses of those who left.
func countPlayers(round *protocol.Replay) int {
	if round.Mode == protocol.Coop && round.Ending == "" && len(round.Players) == 1 && len(round.Presses) > round.Players[0].Presses {
		return 2
	}
	if round.Challenge != "" && round.GhostOf != "" {
		// The replay leaves its ghost out.
		return 2
	}
	return len(round.Players)
}

// withoutGhostNames renames ghosts. A ghost carries a player's name but not their id, so Erase could not
// find that name later.
func withoutGhostNames(replay protocol.Replay) protocol.Replay {
	replay.Players = slices.Clone(replay.Players)
	for i, player := range replay.Players {
		if player.Bot == protocol.BotGhost {
			replay.Players[i].Name = "Ghost"
		}
	}
	return replay
}

// ProcessOutbox credits every waiting result to its players, and evicts what then exceeds the limits.
func (s *Service) ProcessOutbox(ctx context.Context) error {
	creditAll := func(waiting []store.Member) error {
		err := inParallel(waiting, func(member store.Member) error { return s.credit(ctx, member.Index, member.Name) })
		return errors.Join(err, s.trim(ctx))
	}
	return errors.Join(s.drain(ctx, voidOutboxIndex, store.MaxScore, creditAll), s.drain(ctx, outboxIndex, store.MaxScore, creditAll))
}

func (s *Service) credit(ctx context.Context, outbox, id string) error {
	for more := true; more; {
		err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
			entry, err := txn.Get[result](t, resultKey(id))
			if err != nil {
				return err
			}
			if entry == nil || entry.Round == nil {
				more = false
				t.Remove(outbox, id)
				return nil
			}
			if err := s.creditBatch(ctx, t, entry); err != nil {
				return err
			}
			if more = len(entry.Round.Players) > 0; more {
				t.Put(resultKey(id), entry, 0)
			} else {
				t.Put(resultKey(id), result{}, s.limits().ResultTTL)
				t.Remove(outbox, id)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// creditBatch credits the next of a result's players, and takes them off it. A match's two players are
// always in one batch.
func (s *Service) creditBatch(ctx context.Context, t *txn.Txn, entry *result) error {
	round := entry.Round
	players := round.Players[:min(len(round.Players), batch)]
	profiles, err := s.profilesOf(t, players)
	if err != nil {
		return err
	}
	if round.ID != "" {
		if err := s.creditRound(ctx, t, entry, players, profiles); err != nil {
			return err
		}
	}
	if entry.Series != nil {
		if err := s.rate(t, entry, profiles); err != nil {
			return err
		}
	}
	for _, p := range profiles {
		if !p.Erased {
			p.Expires = s.expiry(p.LastDaily, s.limits().PlayerTTL)
			p.save(t)
		}
	}
	round.Players, entry.Series = round.Players[len(players):], nil
	return nil
}

func (s *Service) profilesOf(t *txn.Txn, players []protocol.Result) (map[string]*profile, error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = profileKey(player.ID)
	}
	if err := t.Watch(keys...); err != nil {
		return nil, err
	}
	profiles := make(map[string]*profile, len(players))
	for _, player := range players {
		p, err := loadProfile(t, player.ID)
		if err != nil {
			return nil, err
		}
		if p == nil {
			// Only a new profile takes the seat's name, which may be older than the player's last rename.
			p = &profile{ID: player.ID, Since: s.now(), card: card{Name: player.Name}}
		}
		profiles[player.ID] = p
	}
	return profiles, nil
}
