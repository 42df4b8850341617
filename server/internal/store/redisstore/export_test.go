package redisstore

import (
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Outdate gives a game's keys the names and the format of an older release.
func Outdate(t *testing.T, opened store.Store) {
	t.Helper()
	s := opened.(*Store)
	s.converted.Store(false)
	keys, err := s.scan(t.Context(), s.names.layout+"*")
	for _, key := range keys {
		if err == nil && !strings.Contains(key, gameTag) {
			err = s.small.servers.Rename(t.Context(), key, s.names.prefix+strings.TrimPrefix(key, s.names.layout)).Err()
		}
	}
	if err == nil {
		err = s.small.servers.Set(t.Context(), s.names.format(), store.Format-1, 0).Err()
	}
	if err != nil {
		t.Fatal(err)
	}
}

// ShiftClock moves the store's estimate of Redis's clock.
func (s *Store) ShiftClock(by time.Duration) {
	s.clock.last.Store(&reading{s.Now() + by.Milliseconds(), time.Now()})
}

// IsSending reports whether a round of the lane that carries entries is under way.
func (s *Store) IsSending() bool {
	s.live.mu.Lock()
	defer s.live.mu.Unlock()
	return s.live.sending
}
