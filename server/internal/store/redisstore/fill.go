package redisstore

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

var (
	errUnfinished = errors.New("a move of data into it is under way, or was interrupted")
	errOccupied   = errors.New("it already holds a game, or a node is running on it: " +
		"choose another --redis-prefix, or stop the nodes and delete the keys")
)

// Fill starts a game in Redis with the contents of another store, which must end up in today's format.
// It refuses a prefix that is in use. Nodes refuse to serve until it has finished, and a Fill that was interrupted
// can be run again.
func Fill(ctx context.Context, config Config, options store.Options, contents func(*Store) error) error {
	s, err := open(ctx, config, options, true)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.claim(ctx); err != nil {
		return fmt.Errorf("cannot fill Redis at %s: %w", s.address, err)
	}
	if err := contents(s); err != nil {
		return err
	}
	return s.small.servers.Del(ctx, s.names.filling()).Err()
}

// claim leaves the prefix marked and empty. It deletes only what an earlier Fill wrote.
func (s *Store) claim(ctx context.Context) error {
	nodes, err := s.Nodes(ctx)
	if err != nil {
		return err
	}
	if len(nodes) > 1 {
		return errOccupied
	}
	interrupted, err := s.small.servers.Exists(ctx, s.names.filling()).Result()
	if err != nil {
		return err
	}
	err = s.small.servers.eachMaster(ctx, func(ctx context.Context, server *redis.Client) error {
		keys := server.Scan(ctx, 0, s.names.prefix+"*", 1000).Iterator()
		for key := range keys.Vals(ctx) {
			if strings.Contains(key, gameTag) {
				continue
			}
			if interrupted == 0 {
				return errOccupied
			}
			if err := server.Unlink(ctx, key).Err(); err != nil {
				return err
			}
		}
		return keys.Err()
	})
	if err != nil {
		return err
	}
	// An older release may have claimed the prefix, and stored nothing.
	return s.small.servers.MSet(ctx, s.names.filling(), 1, s.names.format(), store.Format).Err()
}

// Import implements store.Importer. The entries get new marks, since Lua cannot hold every one.
func (s *Store) Import(ctx context.Context, room string, history store.History) error {
	args := []any{newMark(), history.Base.Seq, history.Snapshot, history.At}
	for rest := history.Entries; len(rest) > 0; {
		var entries []byte
		count := 0
		for ; count < len(rest) && rest[count].At == rest[0].At; count++ {
			entries = appendData(entries, rest[count].Data)
		}
		args = append(args, count, newMark(), rest[0].At, entries)
		rest = rest[count:]
	}
	_, err := s.run(ctx, importScript, s.names.room(room), args...)
	return err
}
