// Package challenge lets people play the same boards at different times, one attempt each, and keeps each
// player's list of games.
//
// A challenge is one value with its boards, and an entry for each player, so that results never contend. Places and
// points are worked out from the entries when they are read.
package challenge

import (
	"context"
	"fmt"
	"hash/crc32"
	"log/slog"
	"regexp"
	"sync"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// MaxPlayers bounds a challenge's entries, its maker's included.
	MaxPlayers = 1000

	day         = 24 * time.Hour
	defaultDays = 7
	maxDays     = 30

	// batch is how many players one transaction takes, and workers how many of those run at once.
	batch   = 32
	workers = 8

	sweepEvery = time.Minute
	jobTimeout = 30 * time.Second
)

// Rooms is what challenges need of the registry.
type Rooms interface {
	Create(context.Context, room.Opening) (protocol.Room, error)
	View(ctx context.Context, id string) (protocol.Room, error)
	Seat(ctx context.Context, id, player string) (*play.Seat, error)
}

// Config is what a Service works with.
type Config struct {
	Table store.Table
	// Now is the store's clock, in Unix ms.
	Now     func() int64
	Limits  func() limits.Limits
	Records *records.Service
	Pool    *puzzles.Pool
	Logger  *slog.Logger
}

// Service is safe for concurrent use, on any number of nodes. Its refusals are *protocol.Error.
type Service struct {
	Config
	// Rooms is set before the first request. Save and NoteSeat, which rooms call, do without it.
	Rooms Rooms

	seats      chan seatNote
	largeViews chan struct{}
	// turns keeps this node's changes to one challenge from conflicting with each other, as when a class joins at once.
	turns [64]chan struct{}
}

// New makes a service, whose Run must be called.
func New(config Config) *Service {
	s := &Service{Config: config, seats: make(chan seatNote, maxSeatNotes), largeViews: make(chan struct{}, maxLargeViews)}
	for i := range s.turns {
		s.turns[i] = make(chan struct{}, 1)
	}
	return s
}

// Run lists the rooms that players join, and sweeps away what has expired, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() { s.listSeats(ctx) })
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		bounded, cancel := context.WithTimeout(ctx, jobTimeout)
		if err := s.Sweep(bounded); err != nil {
			s.Logger.Debug("old challenges must wait for the next sweep", "error", err)
		}
		cancel()
	}
}

// inTurn runs a transaction that may change a challenge's own value.
func (s *Service) inTurn(ctx context.Context, id string, body func(*txn.Txn) error) error {
	turn := s.turns[crc32.ChecksumIEEE([]byte(id))%uint32(len(s.turns))]
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return txn.RunInTurn(ctx, s.Table, body)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Person names a player. The id is empty once they are deleted.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// idForm says which ids from a request are safe to use in a key.
var idForm = regexp.MustCompile(`^[a-z0-9]{1,64}$`)

func refusal(code protocol.Code, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

var (
	errMissing = refusal(protocol.NotFound, "there is no such challenge; it may have expired").Because("challenge")
	errDeleted = refusal(protocol.Banned, "this player has been deleted").Because("player_deleted")
)
