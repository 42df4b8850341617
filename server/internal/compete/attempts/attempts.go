// Package attempts is the ledger of who has had their one attempt at a board that others have yet to see: a day's
// daily board, or a board of a challenge.
//
// An attempt is begun with the id of its room, started when its countdown begins, and settled by its round's record.
// That spends it, unless an outage cut it short, which gives it back. A board is named by its room's origin.
package attempts

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxUnplayed = 200_000
	// UnplayedLifetime outlasts the day of a daily attempt that has no result yet.
	UnplayedLifetime = 2 * compete.Day

	// startedIndex lists the attempts that have started and are not settled, by when they started.
	startedIndex = "attempts:started"
)

// unplayed bounds the daily attempts that have no result. One that has is kept or forgotten with its player, and a
// challenge's with its participant.
var unplayed = txn.Quota{What: "daily attempts", Index: "records:unplayed"}

// keyOf has one key for all boards of a challenge, since they are played in turn.
func keyOf(origin protocol.Origin, player string) string {
	return "attempt:" + cmp.Or(origin.Daily, origin.Challenge) + ":" + player
}

func isAttempt(origin protocol.Origin) bool { return origin.Daily != "" || origin.Challenge != "" }

// Ledger is safe for concurrent use.
type Ledger struct {
	compete.Env
	// Rooms is set before the first request. Start and Settle, which rooms lead to, do without it.
	Rooms Rooms
	// Save takes the record of an attempt whose room was lost, as it would from the room.
	Save func(context.Context, room.Record) error
}

// Attempt is a player's latest at a day's board, or in a challenge.
type Attempt struct {
	// Room is empty after the attempt was given back.
	Room string `json:"room,omitempty"`
	// Board is the origin's ChallengeBoard.
	Board int `json:"board,omitempty"`
	// Repeated says that an earlier attempt at this board was given back.
	Repeated bool `json:"repeated,omitempty"`
	Started  bool `json:"started,omitempty"`
	Spent    bool `json:"spent,omitempty"`
	// Round and Trail are a daily attempt's result, once that is credited. Trail cuts the presses into a few
	// stretches, and says of each whether it led toward a dark board.
	Round *compete.Round `json:"round,omitempty"`
	Trail []bool         `json:"trail,omitempty"`
}

// Open reports whether there is an attempt that waits for its result.
func (a *Attempt) Open() bool { return a != nil && a.Room != "" && !a.Spent && a.Round == nil }

// Read gives each player's attempt, or nil.
func (l *Ledger) Read(ctx context.Context, origin protocol.Origin, players ...string) ([]*Attempt, error) {
	return txn.Read[Attempt](ctx, l.Table, compete.Map(players, func(player string) string { return keyOf(origin, player) })...)
}

// ReadDays gives one player's daily attempt of each date, or nil.
func (l *Ledger) ReadDays(ctx context.Context, player string, dates ...string) ([]*Attempt, error) {
	keys := compete.Map(dates, func(date string) string { return keyOf(protocol.Origin{Daily: date}, player) })
	return txn.Read[Attempt](ctx, l.Table, keys...)
}

// Begin gives the player's attempt at a board, which is a new one if they have none. The room's id is noted before the
// room exists, so that two requests, or one whose answer was lost, get the same. The caller then calls OpenRoom.
func (l *Ledger) Begin(t *txn.Txn, origin protocol.Origin, player string) (attempt Attempt, isNew bool, err error) {
	key := keyOf(origin, player)
	t.AssumeAbsent(key)
	known, err := txn.Get[Attempt](t, key)
	if err != nil {
		return Attempt{}, false, err
	}
	sameBoard := known != nil && known.Board == origin.ChallengeBoard
	// Homework is asked for again only while its board is not cleared.
	if sameBoard && known.Room != "" && (!origin.Practice || !known.Spent) {
		return *known, false, nil
	}
	if origin.Daily != "" && known == nil {
		claim := txn.Claim{Limit: maxUnplayed, Address: t.Address(), Period: UnplayedLifetime}
		if err := t.ClaimKey(unplayed, key, claim); err != nil {
			return Attempt{}, false, err
		}
	}
	attempt = Attempt{Room: play.NewRoomID(), Board: origin.ChallengeBoard, Repeated: sameBoard}
	l.put(t, origin, player, attempt)
	return attempt, true, nil
}

func (l *Ledger) put(t *txn.Txn, origin protocol.Origin, player string, attempt Attempt) {
	if origin.Daily != "" {
		t.PutListed(unplayed, keyOf(origin, player), attempt, l.Now(), UnplayedLifetime)
	} else {
		t.Put(keyOf(origin, player), attempt, 0)
	}
}

// Start notes that the countdown has begun in an attempt's room, which is named by its watch id. From then on the
// player may know the board, so the attempt is spent even if the room is lost. Calling it again does nothing.
func (l *Ledger) Start(ctx context.Context, origin protocol.Origin, player, watch string) error {
	key := keyOf(origin, player)
	return txn.Run(ctx, l.Table, func(t *txn.Txn) error {
		attempt, err := txn.Get[Attempt](t, key)
		if !attempt.Open() || attempt.Started || play.WatchID(attempt.Room) != watch {
			return err
		}
		attempt.Started = true
		l.put(t, origin, player, *attempt)
		t.Add(startedIndex, key, l.Now())
		return nil
	})
}

// Settle closes the attempt that was played in a record's room, and says which attempt that spent. It gives nothing
// for a round that is no attempt, for an attempt that it gives back, and for one that is settled already.
func (l *Ledger) Settle(t *txn.Txn, record room.Record) (compete.Spent, error) {
	origin := record.Replay.Origin
	if !isAttempt(origin) || len(record.Replay.Players) == 0 {
		return "", nil
	}
	player := record.Replay.Players[0].ID
	attempt, err := txn.Get[Attempt](t, keyOf(origin, player))
	if !attempt.Open() || attempt.Room != record.Room {
		return "", err
	}
	t.Remove(startedIndex, keyOf(origin, player))
	if record.CutShort {
		l.put(t, origin, player, Attempt{Board: attempt.Board, Repeated: true})
		return "", nil
	}
	attempt.Spent = true
	l.put(t, origin, player, *attempt)
	if attempt.Repeated {
		return compete.RepeatedAttempt, nil
	}
	return compete.FirstAttempt, nil
}

// EditResult lets change set or alter the result of a daily attempt, if there is one. If change reports that it did, the
// attempt is kept for a lifetime from now.
func (l *Ledger) EditResult(t *txn.Txn, date, player string, lifetime time.Duration, change func(*Attempt) bool) error {
	key := keyOf(protocol.Origin{Daily: date}, player)
	attempt, err := txn.Get[Attempt](t, key)
	if attempt != nil && change(attempt) {
		t.Put(key, attempt, lifetime)
		t.Remove(unplayed.Index, key)
	}
	return err
}

// Forget removes a player's attempt.
func Forget(t *txn.Txn, origin protocol.Origin, player string) {
	key := keyOf(origin, player)
	t.Delete(key)
	t.Remove(unplayed.Index, key)
	t.Remove(startedIndex, key)
}

// Sweep removes what has expired. No round lasts a day, so an attempt that started longer
// ago has nothing left to recover.
func (l *Ledger) Sweep(ctx context.Context) error {
	return errors.Join(unplayed.Expire(ctx, l.Table, l.Now()), l.Unlist(ctx, startedIndex, l.Now()-compete.Day.Milliseconds()))
}
