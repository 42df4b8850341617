// Package replays keeps the replays of finished rounds and the standings of events, within one quota.
package replays

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func replayKey(id string) string { return "replay:" + id }

// playedIndex lists the replays that name a player, so that deleting the player can reach them all.
func playedIndex(player string) string { return "played:" + player }

// listingBytes is about what a member of such a list takes.
const listingBytes = 64

// Service is safe for concurrent use.
type Service struct {
	compete.Env
	// ErasedAmong picks out the players whose names must not be stored, and makes the transaction depend on that.
	ErasedAmong func(t *txn.Txn, players ...string) ([]string, error)
	// Evicted removes what else goes with a replay that has expired or is over the limit.
	Evicted func(t *txn.Txn, id string) error
	// Added is told of each new replay, and Concluded of an event's first final standings, in the transaction that stores them.
	Added     func(*txn.Txn, room.Record)
	Concluded func(*txn.Txn, protocol.Scoreboard)
}

// A storedReplay is removed by the quota, together with the members of indexes that lead to it.
type storedReplay struct {
	Replay  protocol.Replay `json:"replay"`
	Expires int64           `json:"expires"`
	txn.Usage
	Best bool `json:"best,omitempty"`
	// Series is the id of the rated series that this round ended.
	Series string `json:"series,omitempty"`
}

func (s *Service) newReplay(replay protocol.Replay) *storedReplay {
	// A ghost carries a player's name but not their id, so Erase could not find that name later.
	replay.GhostOf = ""
	replay.Players = slices.Clone(replay.Players)
	for i, player := range replay.Players {
		if player.Bot == protocol.BotGhost {
			replay.Players[i].Name = "Ghost"
		}
	}
	stored := &storedReplay{Replay: replay, Expires: s.Expiry(replay.Daily, s.Limits().ResultTTL)}
	stored.Usage = txn.Usage{Bytes: txn.Size(stored) + listingBytes*len(replay.Players), Spare: true}
	return stored
}

// put stores a replay whose usage has been charged.
func (s *Service) put(t *txn.Txn, r *storedReplay) {
	t.Put(replayKey(r.Replay.ID), r, 0)
	t.List(s.quota(), r.Replay.ID, r.Expires, r.Spare)
}

// Add stores a round's replay, if it has one. The lifetime of one that is hidden starts when that ends. It must be
// called once for each round.
func (s *Service) Add(t *txn.Txn, record room.Record, hiddenUntil int64) {
	if record.Replay.ID == "" {
		return
	}
	stored := s.newReplay(record.Replay)
	stored.Expires = max(stored.Expires, hiddenUntil+s.Limits().ResultTTL.Milliseconds())
	if record.Replay.Rated && record.Series != nil {
		stored.Series = record.Series.ID
	}
	if replay := record.Replay; replay.Rated || replay.Daily != "" || replay.Challenge != "" {
		stored.Spare = !s.claim(t, stored.Bytes, firstPerson(replay), record.Address, s.Limits().ResultTTL)
	}
	t.Charge(s.quota(), stored.Usage)
	s.put(t, stored)
	s.Added(t, record)
	for _, player := range record.Replay.Players {
		if player.Bot == "" {
			t.Add(playedIndex(player.ID), record.Replay.ID, s.Now())
		}
	}
}

// firstPerson is who is charged for keeping a replay.
func firstPerson(replay protocol.Replay) string {
	for _, player := range replay.Players {
		if player.Bot == "" {
			return player.ID
		}
	}
	return ""
}

// Credit keeps a replay for as long as a player if it is someone's best time, and takes erased players out of it.
func (s *Service) Credit(t *txn.Txn, result compete.Result, best bool, erased []string) error {
	id := result.Round.ID
	if !best && len(erased) == 0 {
		return nil
	}
	for _, player := range erased {
		t.Remove(playedIndex(player), id)
	}
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored == nil {
		return err
	}
	lifetime := s.Limits().PlayerTTL
	if best && !stored.Best {
		t.Refund(s.quota(), stored.Usage)
		stored.Best = s.claim(t, stored.Bytes, firstPerson(stored.Replay), result.Address, lifetime)
		stored.Spare = stored.Spare && !stored.Best
		t.Charge(s.quota(), stored.Usage)
	}
	if stored.Best {
		stored.Expires = max(stored.Expires, s.Expiry("", lifetime))
	}
	stored.anonymise(erased...)
	s.put(t, stored)
	return nil
}

// Find reads a replay even while it is hidden, or gives nil. series is the id of the rated series that its round ended.
func (s *Service) Find(ctx context.Context, id string) (replay *protocol.Replay, series string, err error) {
	var stored *storedReplay
	if compete.WellFormed(id) {
		stored, err = txn.ReadOne[storedReplay](ctx, s.Table, replayKey(id))
	}
	if stored == nil {
		return nil, "", err
	}
	return &stored.Replay, stored.Series, nil
}

// Replay loads a replay, without what Annotate adds. Its refusals are a *protocol.Error: not_found, or forbidden for a
// daily board's before its day is over.
func (s *Service) Replay(ctx context.Context, id string) (protocol.Replay, error) {
	replay, _, err := s.Find(ctx, id)
	switch {
	case err != nil:
		return protocol.Replay{}, err
	case replay == nil:
		return protocol.Replay{}, errNoReplay
	case s.Secret(replay.Daily):
		return protocol.Replay{}, errSecret
	}
	return *replay, nil
}

var (
	errNoReplay = protocol.Errorf(protocol.NotFound, "there is no such replay; it may have expired").Because("replay")
	errSecret   = protocol.Errorf(protocol.Forbidden, "replays of the daily board stay hidden until the day ends, at midnight UTC").
			Because("daily_replay")
)
