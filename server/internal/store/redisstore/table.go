package redisstore

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// madeKept is how many times its patience the store remembers that a change was made. That has to
	// outlast the retries, and a first attempt that was only slow.
	madeKept = 2 * migrationPatience
	// memberBytes is about what one member adds to a reply.
	memberBytes = 64
)

// Get implements store.Table.
func (s *Store) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	if len(keys) == 0 {
		return values, nil
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = s.names.value(key)
	}
	c := call{script: getScript, keys: names}
	if retry := s.retryRule(); len(keys) > 1 {
		c.retry = func(err error) bool { return !redis.IsTryAgainError(err) && retry(err) }
	}
	reply, err := s.fetch(ctx, c)
	if redis.IsTryAgainError(err) && len(keys) > 1 {
		return s.getEach(ctx, keys)
	} else if err != nil {
		return nil, err
	}
	for i, text := range textsOf(reply) {
		if text != "" {
			values[i] = []byte(text)
		}
	}
	return values, nil
}

// getEach reads keys one by one, which works even while the table's slot is split between two servers.
func (s *Store) getEach(ctx context.Context, keys []string) (values [][]byte, err error) {
	for _, key := range keys {
		value, err := s.Get(ctx, key)
		if err != nil {
			return nil, err
		}
		values = append(values, value...)
	}
	return values, nil
}

// Commit implements store.Table.
func (s *Store) Commit(ctx context.Context, change store.Change) error {
	if err := change.Check(); err != nil {
		return err
	}
	s.stir()
	keys := []string{s.names.made(rand.Uint64()), s.names.changes()}
	args := []any{madeKept * s.config.Patience.Milliseconds()}
	step := func(key, verb string, a any, b int64) { keys, args = append(keys, key), append(args, verb, a, b) }
	for key, value := range change.Expect {
		step(s.names.value(key), "expect", value, 0)
	}
	for index, limit := range change.ExpectFewer {
		step(s.names.index(index), "fewer", "", int64(limit))
	}
	for _, increase := range change.Increase {
		if increase.Limit != 0 && increase.By > 0 {
			step(s.names.value(increase.Key), "at most", "", increase.Limit-increase.By)
		}
	}
	for _, put := range change.Put {
		step(s.names.value(put.Key), "put", put.Value, wholeMS(put.TTL))
	}
	for _, key := range change.Delete {
		step(s.names.value(key), "delete", "", 0)
	}
	for _, increase := range change.Increase {
		step(s.names.value(increase.Key), "increase", strconv.FormatInt(increase.By, 10), wholeMS(increase.TTL))
	}
	for _, member := range change.Add {
		step(s.names.index(member.Index), "add", member.Name, member.Score)
	}
	for _, member := range change.Remove {
		step(s.names.index(member.Index), "remove", member.Name, 0)
	}
	script := commitScript
	if len(change.Put)+len(change.Add) == 0 {
		script = releaseScript // Removals must work on a full Redis, since they free its memory.
	}
	_, err := s.run(ctx, script, keys, args...)
	return err
}

func wholeMS(ttl time.Duration) int64 { return int64((ttl + time.Millisecond - 1) / time.Millisecond) }

// bound writes a limit of a query, which a double could round into the range of scores.
func bound(score int64) string {
	switch {
	case score < store.MinScore:
		return "-inf"
	case score > store.MaxScore:
		return "+inf"
	}
	return strconv.FormatInt(score, 10)
}

func parseScore(text string) (int64, error) {
	score, err := strconv.ParseFloat(text, 64)
	return int64(score), err
}

// Range implements store.Table.
func (s *Store) Range(ctx context.Context, query store.Query) ([]store.Member, error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	reply, err := s.runCall(ctx, &call{
		script: rangeScript, keys: []string{s.names.index(query.Index)}, replyBytes: min(query.Limit, roundBytes) * memberBytes,
		args: []any{bound(query.Min), bound(query.Max), query.Offset, query.Limit},
	})
	if err != nil {
		return nil, err
	}
	var members []store.Member
	for texts := textsOf(reply); len(texts) >= 2; texts = texts[2:] {
		score, err := parseScore(texts[1])
		if err != nil {
			return nil, err
		}
		members = append(members, store.Member{Index: query.Index, Name: texts[0], Score: score})
	}
	return members, nil
}

// Count implements store.Table.
func (s *Store) Count(ctx context.Context, index string, lowest, highest int64) (int, error) {
	reply, err := s.run(ctx, countScript, []string{s.names.index(index)}, bound(lowest), bound(highest))
	count, _ := reply.(int64)
	return int(count), err
}

// Rank implements store.Table.
func (s *Store) Rank(ctx context.Context, index, name string) (member store.Member, before int, err error) {
	reply, err := s.run(ctx, rankScript, []string{s.names.index(index)}, name)
	if err != nil {
		return member, 0, err
	}
	texts := textsOf(reply)
	member = store.Member{Index: index, Name: name}
	member.Score, err = parseScore(texts[0])
	if err == nil {
		before, err = strconv.Atoi(texts[1])
	}
	return member, before, err
}
