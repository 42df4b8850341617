// Package ratings rates quick matches, each once.
package ratings

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxSeries = 1_000_000
	// noteLifetime outlasts any quick match, so what is noted of one round still holds at the end of its series.
	noteLifetime = 20 * time.Minute
)

var seriesQuota = txn.Quota{What: "matches", Index: "records:series", Spare: "records:series:spare"}

func seriesKey(id string) string { return "series:" + id }

// tooFastKey marks a player who has just cleared a rated round faster than a person can.
func tooFastKey(player string) string { return "pace:" + player }

// voidKey marks a series that has had a void round. It goes by the players, since a series has no id until it ends.
func voidKey(players []protocol.Result) string {
	ids := compete.Map(players, func(player protocol.Result) string { return player.ID })
	slices.Sort(ids)
	return "void:" + strings.Join(ids, ":")
}

// Service is safe for concurrent use.
type Service struct{ compete.Env }

// Series marks one as counted, and holds its changes so that they can be taken back.
type Series struct {
	Pool    string   `json:"pool"`
	Changes []Change `json:"moves,omitempty"`
	Spare   bool     `json:"spare,omitempty"`
}

// Change is what a series did to one player's rating.
type Change struct {
	Player string  `json:"player"`
	Score  float64 `json:"score"`
	Points float64 `json:"points"`
}

// Note remembers what of a round bears on its series, and reports whether it ends one in which any round was void.
// It must be called once for each round, in the transaction that stores it.
func (s *Service) Note(t *txn.Txn, record room.Record) (voidSeries bool, err error) {
	if !record.Replay.Rated {
		return false, nil
	}
	for _, player := range record.Replay.Players {
		if !record.Unranked && player.Bot == "" && run.OfResult(player).TooFast() {
			t.Put(tooFastKey(player.ID), true, noteLifetime)
		}
	}
	key := voidKey(record.Replay.Players)
	if record.Series == nil {
		if record.Unranked {
			t.Put(key, true, noteLifetime)
		}
		return false, nil
	}
	earlier, err := txn.Get[bool](t, key)
	if earlier != nil {
		t.Delete(key)
	}
	return record.Unranked || earlier != nil, err
}

// Credit rates the series that a result ends, if it is one between two people. The caller stores their histories.
func (s *Service) Credit(t *txn.Txn, result compete.Result, histories map[string]*History) error {
	series, pool, now := result.Series, result.Round.Pool, s.Now()
	if series == nil || len(series.Players) != 2 || len(histories) != 2 {
		return nil
	}
	pair := [2]*History{histories[series.Players[0]], histories[series.Players[1]]}
	if pair[0] == nil || pair[1] == nil {
		return nil
	}
	if counted, err := txn.Get[Series](t, seriesKey(series.ID)); counted != nil || err != nil {
		return err
	}
	unranked, err := whyUnranked(t, result)
	if err != nil {
		return err
	}
	counted := Series{Pool: pool}
	before := [2]rating{pair[0].Ratings.at(pool, now), pair[1].Ratings.at(pool, now)}
	for i, player := range series.Players {
		match := Match{ID: series.ID, At: result.Round.StartedAt, Pool: pool, Score: scoreOf(player, series.Winner), Unranked: unranked}
		points := pair[i].add(match, before[1-i], now)
		if unranked == "" {
			counted.Changes = append(counted.Changes, Change{Player: player, Score: match.Score, Points: points})
		}
	}
	counted.Spare = t.Claim(seriesQuota, txn.Claim{Limit: maxSeries, Address: result.Address, Period: s.lifetime()}) != nil
	s.put(t, series.ID, counted)
	return nil
}

func whyUnranked(t *txn.Txn, result compete.Result) (compete.Unranked, error) {
	if result.VoidSeries {
		return compete.Void, nil
	}
	// Only the winner's speed is checked. Otherwise a loser could escape the loss by playing too fast.
	suspect, err := txn.Get[bool](t, tooFastKey(result.Series.Winner))
	if suspect != nil {
		return compete.TooFast, nil
	}
	return "", err
}

func scoreOf(player, winner string) float64 {
	switch winner {
	case player:
		return 1
	case "":
		return 0.5
	default:
		return 0
	}
}

func (s *Service) lifetime() time.Duration { return max(s.Limits().ResultTTL, s.Limits().RoomTTL) }

func (s *Service) put(t *txn.Txn, id string, series Series) {
	t.Put(seriesKey(id), series, s.lifetime())
	t.List(seriesQuota, seriesKey(id), s.Now()+s.lifetime().Milliseconds(), series.Spare)
}

// Strike gives a series with the changes that the caller must take back in the same transaction, or nil for an
// unknown id. The next call finds no changes.
func (s *Service) Strike(t *txn.Txn, id string) (*Series, error) {
	series, err := txn.Get[Series](t, seriesKey(id))
	if series != nil {
		s.put(t, id, Series{Pool: series.Pool, Spare: series.Spare})
	}
	return series, err
}

// Expire removes the series that are too old to be saved again or struck.
func (s *Service) Expire(ctx context.Context) error { return seriesQuota.Expire(ctx, s.Table, s.Now()) }

// Trim evicts the series that exceed the limit.
func (s *Service) Trim(ctx context.Context) error { return seriesQuota.Trim(ctx, s.Table, maxSeries) }
