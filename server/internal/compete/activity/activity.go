// Package activity counts each day's rounds and players for the operator. It keeps no list of who played: a day's
// players go into a HyperLogLog sketch, and soon after the day only its number is left.
package activity

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/axiomhq/hyperloglog"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// Days is how many are shown, today included.
	Days     = 30
	lifetime = (Days + 1) * compete.Day
	// A sketch outlasts its day by lateness, for the nodes that have yet to add to it.
	lateness = time.Hour
	// precision makes a sketch 4 KiB, and its usual error 1.6%.
	precision = 12
)

func gamesKey(date string) string   { return "activity:games:" + date }
func playersKey(date string) string { return "activity:players:" + date }
func sketchKey(date string) string  { return "activity:sketch:" + date }

// Service is safe for concurrent use, and any number of nodes may share its table.
type Service struct {
	compete.Env

	mu sync.Mutex
	// unstored has, by date, the players whom this node has seen since its last Flush.
	unstored map[string]*hyperloglog.Sketch
}

func newSketch() *hyperloglog.Sketch {
	sketch, _ := hyperloglog.NewSketch(precision, false) // fails only for another precision
	return sketch
}

// Count notes a round, in a transaction that succeeds once for it. Its players are stored by the next Flush, so that
// rounds do not conflict over one value.
func (s *Service) Count(t *txn.Txn, players []protocol.Result) {
	date := compete.Date(s.Now())
	t.IncreaseFor(gamesKey(date), 1, lifetime)
	s.note(date, func(sketch *hyperloglog.Sketch) {
		for _, player := range players {
			if player.Bot == "" {
				sketch.Insert([]byte(date + player.ID))
			}
		}
	})
}

func (s *Service) note(date string, add func(*hyperloglog.Sketch)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unstored == nil {
		s.unstored = map[string]*hyperloglog.Sketch{}
	}
	if s.unstored[date] == nil {
		s.unstored[date] = newSketch()
	}
	add(s.unstored[date])
}

// Flush adds the players whom this node has seen to the stored counts. What it cannot store waits for the next.
func (s *Service) Flush(ctx context.Context) (err error) {
	s.mu.Lock()
	taken := s.unstored
	s.unstored = nil
	s.mu.Unlock()
	for date, seen := range taken {
		if failure := txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.merge(t, date, seen) }); failure != nil {
			s.note(date, func(sketch *hyperloglog.Sketch) { _ = sketch.Merge(seen) }) // Both have the same precision.
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Service) merge(t *txn.Txn, date string, seen *hyperloglog.Sketch) error {
	if compete.Date(s.Now()-lateness.Milliseconds()) > date {
		return nil // The day's sketch has gone, and this one alone would undercount.
	}
	stored, err := txn.Get[[]byte](t, sketchKey(date))
	if err != nil {
		return err
	}
	all := newSketch()
	if stored != nil {
		t.Fail(all.UnmarshalBinary(*stored))
	}
	t.Fail(all.Merge(seen))
	merged, err := all.MarshalBinary()
	if stored == nil || !bytes.Equal(merged, *stored) {
		t.Put(sketchKey(date), merged, time.Duration(s.Expiry(date, lateness)-s.Now())*time.Millisecond)
		t.Put(playersKey(date), all.Estimate(), lifetime)
	}
	return err
}

// Day is one day in UTC.
type Day struct {
	Date    string `json:"date"`
	Players int    `json:"players"`
	Games   int    `json:"games"`
}

// Recent gives the last days, the oldest first.
func (s *Service) Recent(ctx context.Context) ([]Day, error) {
	days := make([]Day, Days)
	var keys []string
	for i := range days {
		days[i].Date = compete.Date(s.Now() - int64(Days-1-i)*compete.Day.Milliseconds())
		keys = append(keys, playersKey(days[i].Date), gamesKey(days[i].Date))
	}
	counts, err := txn.Read[int](ctx, s.Table, keys...)
	if err != nil {
		return nil, err
	}
	for i := range days {
		days[i].Players = *cmp.Or(counts[2*i], new(0))
		days[i].Games = *cmp.Or(counts[2*i+1], new(0))
	}
	return days, nil
}
