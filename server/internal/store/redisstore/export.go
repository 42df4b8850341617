package redisstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// watchLifetime ends the list of changes of an export that has died.
	watchLifetime  = time.Minute
	valuesPerRead  = 32
	membersPerRead = 1000
)

var errOtherExport = errors.New("another backup is under way, or one was cut off less than a minute ago")

// Export copies the whole game while it goes on, and holds nobody up. Each room is copied as of one moment, and the
// whole table as of one later moment. A room lets go of a result only once the table has it, so the copy loses none.
func (s *Store) Export(ctx context.Context, to store.Importer) error {
	rooms, err := s.RoomKeys(ctx)
	if err != nil {
		return err
	}
	for _, room := range rooms {
		if err := s.exportRoom(ctx, room, to); err != nil {
			return err
		}
	}
	if err := s.exportTable(ctx, to); errors.Is(err, store.ErrConflict) {
		return errOtherExport
	} else if err != nil {
		return err
	}
	// The table no longer lists a room that was deleted meanwhile, so nothing would delete its copy.
	left, err := s.RoomKeys(ctx)
	slices.Sort(left)
	for _, room := range rooms {
		if _, stays := slices.BinarySearch(left, room); !stays {
			err = errors.Join(err, to.Delete(ctx, room))
		}
	}
	return err
}

func (s *Store) exportRoom(ctx context.Context, room string, to store.Importer) error {
	history, err := s.History(ctx, room)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return fmt.Errorf("room %s: %w", room, err)
	}
	history.At = s.Now()
	if n := len(history.Entries); n > 0 {
		history.At = history.Entries[n-1].At
	}
	return to.Import(ctx, room, history)
}

// tableExport copies the table piece by piece, while every commit lists what it changes. It then copies those again
// until it has caught up.
type tableExport struct {
	*Store
	id string
	to store.Importer
	// prolonging keeps the list of changes from expiring.
	prolonging *rate.Sometimes
}

func (s *Store) exportTable(ctx context.Context, to store.Importer) error {
	e := tableExport{s, rand.Text(), to, &rate.Sometimes{Interval: watchLifetime / 10}}
	if err := e.watch(ctx, true, watchLifetime); err != nil {
		return err
	}
	defer func() { _ = e.watch(context.WithoutCancel(ctx), false, 0) }() // The list also ends by itself.
	if err := e.copyValues(ctx); err != nil {
		return err
	}
	indexes, err := s.scan(ctx, s.names.index("*"))
	if err != nil {
		return err
	}
	for _, index := range indexes {
		if err := e.copyIndex(ctx, index); err != nil {
			return err
		}
	}
	return e.catchUp(ctx)
}

func (e tableExport) watch(ctx context.Context, begin bool, lifetime time.Duration) error {
	_, err := e.run(ctx, watchScript, []string{e.names.changes()}, e.id, lifetime.Milliseconds(), begin)
	return err
}

func (e tableExport) write(ctx context.Context, change store.Change) (err error) {
	e.prolonging.Do(func() { err = e.watch(ctx, false, watchLifetime) })
	return errors.Join(err, e.to.Commit(ctx, change))
}

// addValue takes a time to live as Redis gives it, which is negative for none.
func (e tableExport) addValue(change *store.Change, name, value string, ttlMS int64) {
	key := strings.TrimPrefix(name, e.names.value(""))
	if value == "" || ttlMS == 0 {
		change.Delete = append(change.Delete, key)
	} else {
		change.Put = append(change.Put, store.Put{Key: key, Value: []byte(value), TTL: time.Duration(max(ttlMS, 0)) * time.Millisecond})
	}
}

func (e tableExport) addMember(change *store.Change, index, name, score string) (err error) {
	member := store.Member{Index: strings.TrimPrefix(index, e.names.index("")), Name: name}
	if score == "" {
		change.Remove = append(change.Remove, member)
		return nil
	}
	member.Score, err = parseScore(score)
	change.Add = append(change.Add, member)
	return err
}

func (e tableExport) copyValues(ctx context.Context) error {
	names, err := e.scan(ctx, e.names.value("*"))
	if err != nil {
		return err
	}
	for some := range slices.Chunk(names, valuesPerRead) {
		reads := e.bulk.servers.Pipeline()
		values, lives := reads.MGet(ctx, some...), make([]*redis.DurationCmd, len(some))
		for i, name := range some {
			lives[i] = reads.PTTL(ctx, name)
		}
		if _, err := reads.Exec(ctx); err != nil {
			return err
		}
		var change store.Change
		for i, value := range textsOf(values.Val()) {
			// The library gives -1 for no end, and -2 for a key that has gone, in nanoseconds.
			ttlMS := lives[i].Val().Milliseconds()
			if lives[i].Val() == -1 {
				ttlMS = -1
			}
			e.addValue(&change, some[i], value, ttlMS)
		}
		if err := e.write(ctx, change); err != nil {
			return err
		}
	}
	return nil
}

func (e tableExport) copyIndex(ctx context.Context, index string) error {
	for cursor := uint64(0); ; {
		pairs, next, err := e.bulk.servers.ZScan(ctx, index, cursor, "", membersPerRead).Result()
		var change store.Change
		for pair := range slices.Chunk(pairs, 2) {
			err = errors.Join(err, e.addMember(&change, index, pair[0], pair[1]))
		}
		if err == nil {
			err = e.write(ctx, change)
		}
		if err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}

// catchUp ends with a call that reads the last changes and finds no more, and the copy is the table at that call.
func (e tableExport) catchUp(ctx context.Context) error {
	for read := 0; ; {
		reply, err := e.runOn(ctx, &call{script: changesScript, keys: []string{e.names.changes()}, args: []any{e.id, read}}, e.bulk.add)
		if err != nil {
			return err
		}
		texts := textsOf(reply)
		var change store.Change
		for found := range slices.Chunk(texts[1:], 3) {
			read++
			if index, member, isMember := strings.Cut(found[0], " "); isMember {
				err = errors.Join(err, e.addMember(&change, index, member, found[1]))
			} else {
				ttlMS, _ := strconv.ParseInt(found[2], 10, 64) // The script writes a number.
				e.addValue(&change, found[0], found[1], ttlMS)
			}
		}
		if err := errors.Join(err, e.write(ctx, change)); err != nil || texts[0] == "end" {
			return err
		}
	}
}
