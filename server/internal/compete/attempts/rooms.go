package attempts

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// An attempt that has just ended is looked at again after settleEvery, for up to settleTimeout, until its result is stored.
const (
	settleEvery   = 20 * time.Millisecond
	settleTimeout = 5 * time.Second
)

// ErrUnsettled reports an attempt that has ended, and whose result is slow to be stored.
var ErrUnsettled = errors.New("the attempt's result is still being stored")

// Rooms opens and reads the rooms of attempts.
type Rooms interface {
	// Create gives store.ErrExists if the opening's id is taken.
	Create(context.Context, room.Opening) (protocol.Room, error)
	// View holds the room on this node for a while, which has any finished round stored.
	View(ctx context.Context, id string) (protocol.Room, error)
}

func isGone(err error) bool { return err != nil && errors.Is(play.Explain(err), play.ErrRoomNotFound) }

// OpenRoom sees to it that an open attempt has its room, and reports whether the attempt is still open.
//
// A room that is gone before its countdown is opened again. One that is gone afterwards, as when the operator has closed
// it, would be a second look at the board. So that attempt is settled as a forfeit.
func (l *Ledger) OpenRoom(ctx context.Context, attempt Attempt, opening room.Opening) (open bool, err error) {
	opening.ID = attempt.Room
	switch {
	case !attempt.Open():
		return false, nil
	case !attempt.Started:
		if _, err := l.Rooms.Create(ctx, opening); err != nil && !errors.Is(err, store.ErrExists) {
			return false, err
		}
		return true, nil
	}
	if _, err := l.Rooms.View(ctx, attempt.Room); !isGone(err) {
		return err == nil, err
	}
	return false, l.Save(ctx, l.forfeit(opening))
}

// forfeit is the record of a round without a press. Its id is the same on every node, and gives no way to the room.
func (l *Ledger) forfeit(opening room.Opening) room.Record {
	config, puzzle, player := opening.Config, opening.Puzzle, opening.Guests[0]
	sum := sha256.Sum256([]byte("forfeit " + opening.ID))
	return room.Record{Room: opening.ID, Replay: protocol.Replay{
		ID:   strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10])),
		Mode: protocol.Race, Rule: config.Rule, Width: config.Width, Height: config.Height, Goal: config.Goal,
		Board: puzzle.Board.Rows(), Wiring: puzzle.Wiring.Patterns(), Par: puzzle.Par, ParExact: puzzle.Exact,
		StartedAt: l.Now(), Ending: protocol.EndedByForfeit, Origin: opening.Origin, Presses: [][4]int{},
		Players: []protocol.Result{{ID: player.ID, Name: player.Name, Status: protocol.Forfeited, Place: 1}},
	}}
}

// Await reads a player's attempt, or nil, once any round that has ended in its room is settled. Looking at the room is
// also what has that round stored after its node has died. With an error it still gives the attempt as last read.
func (l *Ledger) Await(ctx context.Context, origin protocol.Origin, player string) (*Attempt, error) {
	for waited := time.Duration(0); ; waited += settleEvery {
		attempt, err := txn.ReadOne[Attempt](ctx, l.Table, keyOf(origin, player))
		if !attempt.Open() {
			return attempt, err
		}
		view, err := l.Rooms.View(ctx, attempt.Room)
		switch {
		case isGone(err):
			return attempt, nil
		case err != nil || !l.hasEnded(view, player):
			return attempt, err
		case waited >= settleTimeout:
			return attempt, ErrUnsettled
		}
		select {
		case <-time.After(settleEvery):
		case <-ctx.Done():
			return attempt, ctx.Err()
		}
	}
}

// hasEnded reports whether the player can do nothing more in the room, though it may have yet to finish the round.
func (l *Ledger) hasEnded(view protocol.Room, player string) bool {
	switch view.Phase {
	case protocol.Countdown:
		// Someone who leaves in the countdown forfeits, but the round ends only when it would have begun.
		return !slices.ContainsFunc(view.Players, func(p protocol.Player) bool { return p.ID == player && p.Status == "" })
	case protocol.Playing:
		return view.StoppedAt == 0 && l.Now() > view.StartsAt+int64(view.TimeLimitMS)
	default:
		return view.Phase == protocol.Finished
	}
}
