package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

// The stages of a conversion, in order.
const (
	stageOlder      = "older"
	stageMoving     = "moving"
	stageConverting = "converting"
	stageDone       = "done"
)

const (
	// olderLifetime is the longest that an idle node of an older release is listed for.
	olderLifetime = 124 * time.Second
	// comebackWait is how long an older node whose heartbeat has lapsed gets to renew it. It may have lapsed only
	// because Redis was away.
	comebackWait = 2 * time.Second
)

var (
	errOutdated = errors.New("it has gone back to an older release's data, which a node converts only as it starts: restart the nodes")
	errRewound  = errors.New("a failover of Redis has undone part of the conversion")
)

var _ store.Convertible = (*Store)(nil)

// stage gives the conversion's stage. With a step, which is two stages, it first goes from the one to the other.
func (s *Store) stage(ctx context.Context, step ...any) (string, error) {
	s.stir()
	reply, err := s.run(ctx, advanceScript, []string{s.names.format(), s.names.stage()}, append([]any{store.Format}, step...)...)
	stage, _ := reply.(string)
	if stage == stageDone {
		s.converted.Store(true)
	}
	return stage, err
}

// Outdated implements store.Convertible.
func (s *Store) Outdated(ctx context.Context) (bool, error) {
	stage, err := s.stage(ctx)
	return stage != stageDone, err
}

// BeginConversion implements store.Convertible.
func (s *Store) BeginConversion(ctx context.Context) error {
	stage, err := s.fence(ctx, false)
	if stage == stageOlder && sleep(ctx, comebackWait) {
		stage, err = s.fence(ctx, true)
	}
	if err != nil || stage != stageMoving {
		return errors.Join(err, ctx.Err())
	}
	if err := s.moveOlderKeys(ctx); err != nil {
		return err
	}
	_, err = s.stage(ctx, stageMoving, stageConverting)
	return err
}

func (s *Store) fence(ctx context.Context, despiteLapsed bool) (stage string, err error) {
	keys := []string{s.names.format(), s.names.stage(), s.names.older().nodes()}
	reply, err := s.run(ctx, fenceScript, keys, store.Format, olderLifetime.Milliseconds(), despiteLapsed)
	stage, _ = reply.(string)
	return stage, err
}

// EndConversion implements store.Convertible.
func (s *Store) EndConversion(ctx context.Context) error {
	stage, err := s.stage(ctx, stageConverting, stageDone)
	if err == nil && stage != stageDone {
		return errRewound
	}
	return err
}

// scan lists the keys that match a pattern, on all masters.
func (s *Store) scan(ctx context.Context, pattern string) (found []string, err error) {
	var mu sync.Mutex
	err = s.bulk.servers.eachMaster(ctx, func(ctx context.Context, server *redis.Client) error {
		keys := server.Scan(ctx, 0, pattern, 1000).Iterator()
		for key := range keys.Vals(ctx) {
			mu.Lock()
			found = append(found, key)
			mu.Unlock()
		}
		return keys.Err()
	})
	slices.Sort(found)
	return slices.Compact(found), err
}

func (s *Store) roomsUnder(ctx context.Context, layout names) ([]string, error) {
	pattern := layout.room("*")[0]
	before, after, _ := strings.Cut(pattern, "*")
	rooms, err := s.scan(ctx, pattern)
	for i, head := range rooms {
		rooms[i] = head[len(before) : len(head)-len(after)]
	}
	return rooms, err
}

// RoomKeys implements store.Convertible.
func (s *Store) RoomKeys(ctx context.Context) ([]string, error) { return s.roomsUnder(ctx, s.names) }

// History implements store.Convertible.
func (s *Store) History(ctx context.Context, room string) (store.History, error) {
	s.stir()
	reply, err := s.fetch(ctx, call{script: openScript, keys: s.names.room(room)})
	if err != nil && strings.Contains(err.Error(), "WRONGTYPE") {
		return store.History{}, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	} else if err != nil {
		return store.History{}, err
	}
	return new(roomLog).open(textsOf(reply))
}

// Replace implements store.Convertible.
func (s *Store) Replace(ctx context.Context, room string, head store.Position, snapshot []byte) error {
	_, err := s.run(ctx, replaceScript, s.names.room(room), head.Seq, head.Mark, snapshot)
	return err
}
