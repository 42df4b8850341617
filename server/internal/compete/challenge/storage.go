package challenge

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// Challenges are weighed in units of unitBytes, and get a quarter as much room as replays have.
	unitBytes         = 4096
	unitsPerReplayMiB = 1 << 20 / unitBytes / 4

	// quotaIndex lists challenges and their entries by when they expire. A challenge sorts before its entries, so it
	// is never left without some of them.
	quotaIndex = "challenges"
	// loneIndex lists those that have only their maker. They make way first, so that a flood displaces only its like.
	loneIndex = "challenges:lone"
)

func challengeKey(id string) string     { return "challenge:" + id }
func entryKey(id, player string) string { return challengeKey(id) + ":" + player }

// playersIndex lists a challenge's entries by their numbers.
func playersIndex(id string) string { return "challenge-players:" + id }

// finishedIndex lists those who have played every board, the latest first.
func finishedIndex(id string) string { return "challenge-finished:" + id }

// clearsIndex lists those who have cleared a board, the best first.
func clearsIndex(id string, board int) string {
	return fmt.Sprintf("challenge-clears:%s:%d", id, board)
}

// enteredIndex lists the challenges that hold a player's entry or title, so that an export or a deletion reaches them all.
func enteredIndex(player string) string { return "challenge-entered:" + player }

// A challenge is what all of its players share.
type challenge struct {
	ID      string       `json:"id"`
	Title   string       `json:"title,omitempty"`
	Maker   Person       `json:"maker"`
	At      int64        `json:"at"`
	EndsAt  int64        `json:"ends_at"`
	Expires int64        `json:"expires"`
	Weight  int          `json:"weight"`
	Stages  []room.Stage `json:"stages"`
	// TitleBy is who wrote the title, if it was taken over from the challenge that this one answers.
	TitleBy string `json:"title_by,omitempty"`
	// Numbered is how many numbers have been given to entries, or kept for those who are invited.
	Numbered int `json:"numbered"`
	// Uninvited is how many of the people of the challenge that this one answers may still lack their entry.
	Uninvited int `json:"uninvited,omitempty"`
	// Answers and Answer are the ids of the challenges before and after this one.
	Answers string `json:"answers,omitempty"`
	Answer  string `json:"answer,omitempty"`
	// Rivals are the first to finish, whose results against each other are in their running scores.
	Rivals []string `json:"rivals,omitempty"`
}

// An entry is one player's part in a challenge.
type entry struct {
	Person
	Number int `json:"number"`
	// Expected is false for a maker until they play, since a teacher need not.
	Expected bool `json:"expected,omitempty"`
	// Room is that of the attempt at the next board, once it has been asked for.
	Room string `json:"room,omitempty"`
	// Runs has one for each board that they have played, in order.
	Runs []Run `json:"runs,omitempty"`
}

// Run is the result of one attempt.
type Run struct {
	At      int64  `json:"at"`
	Cleared bool   `json:"cleared"`
	Presses int    `json:"presses"`
	TimeMS  int64  `json:"time_ms,omitempty"`
	ToGo    int    `json:"to_go,omitempty"`
	Replay  string `json:"replay,omitempty"`
	Seat    int    `json:"seat,omitempty"`
}

func (c *challenge) over(now int64) bool      { return now >= c.EndsAt }
func (c *challenge) finishedBy(e *entry) bool { return e != nil && len(e.Runs) == len(c.Stages) }

// shows reports whether a board, counted from 0, may be seen by the player with this entry, which may be nil.
func (c *challenge) shows(board int, e *entry, now int64) bool {
	return c.over(now) || e != nil && board < len(e.Runs)
}

func (c *challenge) outline() []protocol.PlaylistItem {
	items := make([]protocol.PlaylistItem, len(c.Stages))
	for i, stage := range c.Stages {
		items[i] = stage.Outline()
	}
	return items
}

func unitName(key string, unit int) string { return fmt.Sprintf("%s/%d", key, unit) }

func (c *challenge) save(t *txn.Txn) {
	t.Put(challengeKey(c.ID), c, 0)
	for unit := range c.Weight {
		name := unitName(challengeKey(c.ID), unit)
		if t.Add(quotaIndex, name, c.Expires); c.Numbered == 1 {
			t.Add(loneIndex, name, c.Expires)
		} else {
			t.Remove(loneIndex, name)
		}
	}
}

func (c *challenge) saveEntry(t *txn.Txn, e *entry) {
	t.Put(entryKey(c.ID, e.ID), e, 0)
	t.Add(quotaIndex, entryKey(c.ID, e.ID), c.Expires)
	t.Add(playersIndex(c.ID), e.ID, int64(e.Number))
	t.Add(enteredIndex(e.ID), c.ID, c.At)
}

func removeEntry(t *txn.Txn, id, player string) {
	t.Delete(entryKey(id, player))
	t.Remove(quotaIndex, entryKey(id, player))
	t.Remove(playersIndex(id), player)
	t.Remove(finishedIndex(id), player)
	t.Remove(enteredIndex(player), id)
	for board := range protocol.MaxPlaylistRounds {
		t.Remove(clearsIndex(id, board), player)
	}
}

func (s *Service) read(ctx context.Context, id string) (*challenge, error) {
	if !idForm.MatchString(id) {
		return nil, errMissing
	}
	return found(txn.ReadOne[challenge](ctx, s.Table, challengeKey(id)))
}

func load(t *txn.Txn, id string) (*challenge, error) {
	return found(txn.Get[challenge](t, challengeKey(id)))
}

func found(c *challenge, err error) (*challenge, error) {
	if c == nil && err == nil {
		return nil, errMissing
	}
	return c, err
}

// first gives the first members of an index.
func (s *Service) first(ctx context.Context, index string, limit int) ([]store.Member, error) {
	return s.Table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Limit: limit})
}

// entries reads those of the first players in one of a challenge's indexes.
func (s *Service) entries(ctx context.Context, id, index string, limit int) ([]*entry, error) {
	members, err := s.first(ctx, index, limit)
	if err != nil {
		return nil, err
	}
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = entryKey(id, member.Name)
	}
	entries, err := txn.Read[entry](ctx, s.Table, keys...)
	return slices.DeleteFunc(entries, func(e *entry) bool { return e == nil }), err
}

func keyOfUnit(member string) string {
	key, _, _ := strings.Cut(member, "/")
	return key
}

var quota = txn.Quota{Index: quotaIndex, EvictFirst: loneIndex, Key: keyOfUnit, Evict: evict}

func evict(t *txn.Txn, member string) error {
	id, player, isEntry := strings.Cut(strings.TrimPrefix(keyOfUnit(member), challengeKey("")), ":")
	if isEntry {
		removeEntry(t, id, player)
		return nil
	}
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil {
		return err
	}
	for unit := range c.Weight {
		t.Remove(quotaIndex, unitName(challengeKey(id), unit))
		t.Remove(loneIndex, unitName(challengeKey(id), unit))
	}
	removeEntry(t, id, c.Maker.ID)
	t.Remove(enteredIndex(c.TitleBy), id)
	return nil
}

// Sweep removes what has expired, and what exceeds the limits.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(quota.Expire(ctx, s.Table, s.Now()), listQuota.Expire(ctx, s.Table, s.Now()), s.trim(ctx))
}

func (s *Service) trim(ctx context.Context) error {
	return errors.Join(
		quota.Trim(ctx, s.Table, min(s.Limits().MaxReplayMiB, math.MaxInt/unitsPerReplayMiB)*unitsPerReplayMiB),
		listQuota.Trim(ctx, s.Table, s.Limits().MaxPlayers),
	)
}

// makeWay trims after something was added. That has succeeded, so a failure here is left to the next sweep.
func (s *Service) makeWay(ctx context.Context) { _ = s.trim(ctx) }
