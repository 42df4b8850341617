package redisstore

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// The scripts of formats 1 and 2 check no format, and a node that was frozen can still send them. So the game's keys move
// to names that those releases do not know. Where such a node would take a missing key for an answer, a tombstone makes
// its call fail.

const (
	// roomTombstoneLife keeps an older node from telling a room's players that the room was deleted.
	roomTombstoneLife = 24 * time.Hour
	keysAMove         = 200
	parallelMoves     = 64
)

// An older node reads the signing keys for every request by a player, and its writes go through one of the indexes.
var (
	entombedValues  = []string{"identity:keys", "limits"}
	entombedIndexes = []string{
		"identity:revoked", "identity:deleted", "identity:names", "identity:overlays", "identity:recoveries",
		"reports:open", "reports:acts", "rooms", "lobby", "games", "challenges",
		"records:outbox", "records:outbox:void", "records:players", "records:replays", "records:stars",
	}
)

// moveOlderKeys goes on until it finds nothing to move, since a scan can miss keys while Redis fails over or moves a slot.
func (s *Store) moveOlderKeys(ctx context.Context) error {
	for {
		moved, err := s.moveOnce(ctx)
		if err != nil || moved == 0 {
			return err
		}
	}
}

func (s *Store) moveOnce(ctx context.Context) (int64, error) {
	older := s.names.older()
	var moved atomic.Int64
	var group errgroup.Group
	group.SetLimit(parallelMoves)
	move := func(keys []string, tombstoneMS ...any) {
		var pairs []string
		for _, key := range keys {
			pairs = append(pairs, key, s.names.layout+strings.TrimPrefix(key, older.layout))
		}
		group.Go(func() error {
			s.stir()
			reply, err := s.run(ctx, moveScript, pairs, tombstoneMS...)
			count, _ := reply.(int64)
			moved.Add(count)
			return err
		})
	}

	// These go first, so that a node which wakes during the move is shut out too.
	for _, key := range entombedValues {
		move([]string{older.value(key)}, 0)
	}
	for _, index := range entombedIndexes {
		move([]string{older.index(index)}, 0)
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	rooms, err := s.roomsUnder(ctx, older)
	if err != nil {
		return 0, err
	}
	table, err := s.scan(ctx, older.table("*"))
	if err != nil {
		return 0, err
	}
	for _, room := range rooms {
		move(older.room(room), roomTombstoneLife.Milliseconds())
	}
	for keys := range slices.Chunk(table, keysAMove) {
		move(keys)
	}
	err = group.Wait()
	return moved.Load(), err
}
