package records

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// outboxIndex lists the results that wait to be credited, by when they were saved.
const outboxIndex = "records:outbox"

// resultKey holds a round's result. Once credited it is emptied but kept, so that the round cannot be saved again.
func resultKey(id string) string { return "result:" + id }

// Save stores a finished round. Saving it again, on any node, does nothing.
func (s *Service) Save(ctx context.Context, record room.Record) error {
	if !compete.WellFormed(record.Key()) {
		return errors.New("the record has no usable id")
	}
	err := txn.Run(ctx, s.env.Table, func(t *txn.Txn) error { return s.save(ctx, t, record) })
	select {
	case s.saved <- struct{}{}:
	default:
	}
	return err
}

func (s *Service) save(ctx context.Context, t *txn.Txn, record room.Record) error {
	known, err := txn.Get[compete.Result](t, resultKey(record.Key()))
	if err != nil {
		return err
	}
	// The ledger is asked even about a known round, since it alone says whether an attempt is settled.
	spent, err := s.Attempts.Settle(t, record)
	if err != nil {
		return err
	}
	hiddenUntil, err := s.Challenges.Enter(ctx, t, record, spent)
	if err != nil || known != nil {
		return err
	}
	result := compete.ResultOf(record)
	result.Attempt = spent
	result.VoidSeries, err = s.Ratings.Note(t, record)
	s.Replays.Add(t, record, hiddenUntil)
	s.announceSeries(t, record)
	t.Put(resultKey(record.Key()), result, 0)
	t.Add(outboxIndex, record.Key(), s.env.Now())
	return err
}

// ProcessOutbox credits every waiting result to its players, and evicts what then exceeds the limits.
func (s *Service) ProcessOutbox(ctx context.Context) error {
	return s.env.Drain(ctx, outboxIndex, store.MaxScore, func(waiting []store.Member) error {
		err := compete.InParallel(waiting, func(member store.Member) error { return s.credit(ctx, member.Name) })
		return errors.Join(err, s.trim(ctx))
	})
}

func (s *Service) credit(ctx context.Context, id string) error {
	for more := true; more; {
		err := txn.Run(ctx, s.env.Table, func(t *txn.Txn) (err error) {
			more, err = s.creditNext(ctx, t, id)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// creditNext credits a batch of a result's players, and takes them off it. A match's two players are always in one batch.
func (s *Service) creditNext(ctx context.Context, t *txn.Txn, id string) (more bool, err error) {
	result, err := txn.Get[compete.Result](t, resultKey(id))
	if result == nil || result.Round == nil {
		t.Remove(outboxIndex, id)
		return false, err
	}
	waiting := result.Round.Players
	players := waiting[:min(len(waiting), compete.Batch)]
	if err := s.creditPlayers(ctx, t, *result, players); err != nil {
		return false, err
	}
	if len(players) < len(waiting) {
		result.Round.Players = waiting[len(players):]
		result.Series = nil
		t.Put(resultKey(id), result, 0)
		return true, nil
	}
	t.Put(resultKey(id), compete.Result{}, s.env.Limits().ResultTTL)
	t.Remove(outboxIndex, id)
	return false, nil
}

func (s *Service) creditPlayers(ctx context.Context, t *txn.Txn, result compete.Result, players []protocol.Result) error {
	if result.Round.Group != "" || result.Round.Practice {
		return s.creditInPrivate(ctx, t, result, players)
	}
	loaded, err := s.Profiles.Load(t, players)
	if err != nil {
		return err
	}
	if result.Round.ID != "" {
		if err := s.creditRound(ctx, t, result, players, loaded); err != nil {
			return err
		}
	}
	histories := make(map[string]*ratings.History, len(loaded))
	for id, p := range loaded {
		histories[id] = &p.History
	}
	if err := s.Ratings.Credit(t, result, histories); err != nil {
		return err
	}
	for _, p := range loaded {
		s.Profiles.Renew(t, p, result.Address)
	}
	return nil
}

func (s *Service) creditRound(
	ctx context.Context, t *txn.Txn, result compete.Result, players []protocol.Result, loaded map[string]*profiles.Profile,
) error {
	var erased []string
	anyBest := false
	for _, player := range players {
		p := loaded[player.ID]
		if p.Erased {
			erased = append(erased, p.ID)
			continue
		}
		best := p.Credit(result, player)
		anyBest = anyBest || best
		if err := s.creditDaily(ctx, t, result, player); err != nil {
			return err
		}
	}
	return s.Replays.Credit(t, result, anyBest, erased)
}

// creditDaily shares its transaction with the profile, so that a day's result never shows without its streak and its name.
func (s *Service) creditDaily(ctx context.Context, t *txn.Txn, result compete.Result, player protocol.Result) error {
	if result.Round.Daily == "" || result.Attempt == "" {
		return nil
	}
	replay, _, err := s.Replays.Find(ctx, result.Round.ID)
	if err != nil {
		return err
	}
	return s.Daily.Credit(ctx, t, player.ID, result.RoundOf(player), replay)
}
