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

// Service is safe for concurrent use.
type Service struct {
	compete.Env
	// ErasedAmong picks out the players whose names must not be stored, and makes the transaction depend on that.
	ErasedAmong func(t *txn.Txn, players ...string) ([]string, error)
	// Evicted removes what else goes with a replay that has expired or is over the limit.
	Evicted func(t *txn.Txn, id string) error
}

// A storedReplay is removed by the quota, together with the members of indexes that lead to it.
type storedReplay struct {
	Replay  protocol.Replay `json:"replay"`
	Expires int64           `json:"expires"`
	Units   int             `json:"weight"`
	Best    bool            `json:"best,omitempty"`
	// Series is the id of the rated series that this round ended.
	Series string `json:"series,omitempty"`
}

func (s *Service) newReplay(replay protocol.Replay) *storedReplay {
	const overhead, perPlayer, perPress, perPattern = 1024, 400, 22, 4
	size := overhead + replay.Width*replay.Height
	size += perPlayer*len(replay.Players) + perPress*len(replay.Presses) + perPattern*len(replay.Wiring)
	// A ghost carries a player's name but not their id, so Erase could not find that name later.
	replay.GhostOf = ""
	replay.Players = slices.Clone(replay.Players)
	for i, player := range replay.Players {
		if player.Bot == protocol.BotGhost {
			replay.Players[i].Name = "Ghost"
		}
	}
	return &storedReplay{Replay: replay, Units: unitsOf(size), Expires: s.Expiry(replay.Daily, s.Limits().ResultTTL)}
}

func (s *Service) put(t *txn.Txn, r *storedReplay) {
	earned := r.Best || r.Replay.Rated || r.Replay.Daily != "" || r.Replay.Challenge != ""
	t.Put(replayKey(r.Replay.ID), r, 0)
	t.AddUnits(s.quota(), r.Replay.ID, r.Units, r.Expires, !earned)
}

// Add stores a round's replay, if it has one, and reads nothing. The lifetime of one that is hidden starts when that
// ends. It must be called once for each round.
func (s *Service) Add(t *txn.Txn, record room.Record, hiddenUntil int64) {
	if record.Replay.ID == "" {
		return
	}
	stored := s.newReplay(record.Replay)
	stored.Expires = max(stored.Expires, hiddenUntil+s.Limits().ResultTTL.Milliseconds())
	if record.Replay.Rated && record.Series != nil {
		stored.Series = record.Series.ID
	}
	s.put(t, stored)
	for _, player := range record.Replay.Players {
		if player.Bot == "" {
			t.Add(playedIndex(player.ID), record.Replay.ID, s.Now())
		}
	}
}

// Credit keeps a replay for as long as a player if it is someone's best time, and takes erased players out of it.
func (s *Service) Credit(t *txn.Txn, id string, best bool, erased []string) error {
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
	if best {
		stored.Best = true
		stored.Expires = max(stored.Expires, s.Expiry("", s.Limits().PlayerTTL))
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
