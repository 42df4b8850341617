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
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// Challenges are sized in units of unitBytes, and get a quarter as much room as replays have.
	unitBytes         = 4096
	unitsPerReplayMiB = 1 << 20 / unitBytes / 4

	// quotaIndex lists challenges and their participants by when they expire. A challenge sorts before its participants, so it
	// is never left without some of them.
	quotaIndex = "challenges"
	// loneIndex lists those that have only their maker. They are evicted first, so that a flood of new challenges
	// does not push out those that people play.
	loneIndex = "challenges:lone"
)

func challengeKey(id string) string           { return "challenge:" + id }
func participantKey(id, player string) string { return challengeKey(id) + ":" + player }

// playersIndex lists a challenge's participants by their numbers.
func playersIndex(id string) string { return "challenge-players:" + id }

// finishedIndex lists those who have played every board, the latest first.
func finishedIndex(id string) string { return "challenge-finished:" + id }

// clearsIndex lists those who have cleared a board, the best first.
func clearsIndex(id string, board int) string {
	return fmt.Sprintf("challenge-clears:%s:%d", id, board)
}

// enteredIndex lists the challenges that a player is in or wrote the title of, so that an export or a deletion reaches them all.
func enteredIndex(player string) string { return "challenge-entered:" + player }

// A challenge is what all of its players share.
type challenge struct {
	ID      string       `json:"id"`
	Title   string       `json:"title,omitempty"`
	Maker   Person       `json:"maker"`
	At      int64        `json:"at"`
	EndsAt  int64        `json:"ends_at"`
	Expires int64        `json:"expires"`
	Units   int          `json:"weight"`
	Stages  []room.Stage `json:"stages"`
	// TitleBy is who wrote the title, if it was taken over from the challenge that this one answers.
	TitleBy string `json:"title_by,omitempty"`
	// Numbered is how many numbers have been given to participants, or kept for those who are invited.
	Numbered int `json:"numbered"`
	// Uninvited is how many of the people of the challenge that this one answers may not be in it yet.
	Uninvited int `json:"uninvited,omitempty"`
	// Answers and Answer are the ids of the challenges before and after this one.
	Answers string `json:"answers,omitempty"`
	Answer  string `json:"answer,omitempty"`
	// Rivals are the first to finish, whose results against each other are in their running scores.
	Rivals []string `json:"rivals,omitempty"`
}

// A participant is one player's part in a challenge.
type participant struct {
	Person
	Number int `json:"number"`
	// Expected is false for a maker until they play, since a teacher need not.
	Expected bool `json:"expected,omitempty"`
	// Began says that they have asked for a board.
	Began bool `json:"began,omitempty"`
	// Runs has one for each board that they have played, in order.
	Runs []keptRun `json:"runs,omitempty"`
}

// A keptRun is the result of one attempt. Its Order is when it was entered, in Unix ms.
type keptRun struct {
	run.Run
	Replay string `json:"replay,omitempty"`
	Seat   int    `json:"seat,omitempty"`
}

// origin names one of the boards, counted from 0, to its room and to the ledger of attempts.
func (c *challenge) origin(board int) protocol.Origin {
	return protocol.Origin{Kind: protocol.KindChallenge, Challenge: c.ID, ChallengeBoard: board + 1, ChallengeBoards: len(c.Stages)}
}

func (c *challenge) over(now int64) bool            { return now >= c.EndsAt }
func (c *challenge) finishedBy(p *participant) bool { return p != nil && len(p.Runs) == len(c.Stages) }

// shows reports whether a board, counted from 0, may be seen by a participant, who is nil for anyone else.
func (c *challenge) shows(board int, p *participant, now int64) bool {
	return c.over(now) || p != nil && board < len(p.Runs)
}

func (c *challenge) outline() []protocol.PlaylistItem {
	items := make([]protocol.PlaylistItem, len(c.Stages))
	for i, stage := range c.Stages {
		items[i] = stage.Outline()
	}
	return items
}

func (c *challenge) save(t *txn.Txn) {
	t.Put(challengeKey(c.ID), c, 0)
	t.AddUnits(quota(), challengeKey(c.ID), c.Units, c.Expires, c.Numbered == 1)
}

func (c *challenge) saveParticipant(t *txn.Txn, p *participant) {
	t.Put(participantKey(c.ID, p.ID), p, 0)
	t.Add(quotaIndex, participantKey(c.ID, p.ID), c.Expires)
	t.Add(playersIndex(c.ID), p.ID, int64(p.Number))
	t.Add(enteredIndex(p.ID), c.ID, c.At)
}

func removeParticipant(t *txn.Txn, id, player string) {
	t.Delete(participantKey(id, player))
	attempts.Forget(t, protocol.Origin{Challenge: id}, player)
	t.Remove(quotaIndex, participantKey(id, player))
	t.Remove(playersIndex(id), player)
	t.Remove(finishedIndex(id), player)
	t.Remove(enteredIndex(player), id)
	for board := range protocol.MaxPlaylistRounds {
		t.Remove(clearsIndex(id, board), player)
	}
}

func (s *Service) read(ctx context.Context, id string) (*challenge, error) {
	if !compete.WellFormed(id) {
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

// participants reads the first of those in one of a challenge's indexes.
func (s *Service) participants(ctx context.Context, id, index string, limit int) ([]*participant, error) {
	members, err := s.First(ctx, index, limit)
	if err != nil {
		return nil, err
	}
	keys := compete.Map(members, func(member store.Member) string { return participantKey(id, member.Name) })
	participants, err := txn.Read[participant](ctx, s.Table, keys...)
	return slices.DeleteFunc(participants, func(p *participant) bool { return p == nil }), err
}

func quota() txn.Quota {
	return txn.Quota{Index: quotaIndex, EvictFirst: loneIndex, Key: txn.NameOfUnit, Evict: evict}
}

func evict(t *txn.Txn, member string) error {
	id, player, isParticipant := strings.Cut(strings.TrimPrefix(txn.NameOfUnit(member), challengeKey("")), ":")
	if isParticipant {
		removeParticipant(t, id, player)
		return nil
	}
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil {
		return err
	}
	t.RemoveUnits(quota(), challengeKey(id), c.Units)
	removeParticipant(t, id, c.Maker.ID)
	t.Remove(enteredIndex(c.TitleBy), id)
	return nil
}

// Sweep removes what has expired, and what exceeds the limits.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(quota().Expire(ctx, s.Table, s.Now()), listQuota.Expire(ctx, s.Table, s.Now()), s.trim(ctx))
}

func (s *Service) trim(ctx context.Context) error {
	return errors.Join(
		quota().Trim(ctx, s.Table, min(s.Limits().MaxReplayMiB, math.MaxInt/unitsPerReplayMiB)*unitsPerReplayMiB),
		listQuota.Trim(ctx, s.Table, s.Limits().MaxPlayers),
	)
}

// trimAfterAdding trims after something was added. That has succeeded, so a failure here is left to the next sweep.
func (s *Service) trimAfterAdding(ctx context.Context) { _ = s.trim(ctx) }
