// Package challenge lets people play the same boards at different times, one attempt each, and keeps each
// player's list of games.
//
// A challenge is one value with its boards, and a participant for each player, so that results never contend. Places and
// points are worked out from the participants when they are read.
package challenge

import (
	"context"
	"log/slog"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// MaxPlayers bounds a challenge's participants, its maker included.
	MaxPlayers = 1000

	day         = compete.Day
	defaultDays = 7
	maxDays     = 30

	// batch is how many players one transaction takes, and workers how many of those run at once.
	batch   = 32
	workers = 8
)

// Rooms is what challenges need of the registry.
type Rooms interface {
	attempts.Rooms
	Seat(ctx context.Context, id, player string) (*play.Seat, error)
}

// Config is what a Service works with.
type Config struct {
	compete.Env
	Attempts *attempts.Ledger
	// Replay and Page read a replay and a player's page. Each refuses what is not kept.
	Replay func(ctx context.Context, id string) (protocol.Replay, error)
	Page   func(ctx context.Context, player string) (profiles.Page, error)
	// Members gives a group's to one of them, and refuses anyone else.
	Members func(ctx context.Context, group, player string) (compete.Members, error)
	// Concluded is given a challenge's final table, in a transaction that succeeds once.
	Concluded func(t *txn.Txn, origin protocol.Origin, rows []protocol.Standing)
	Logger    *slog.Logger
}

// Service is safe for concurrent use, on any number of nodes. Its refusals are *protocol.Error.
type Service struct {
	Config
	// Rooms and Pool are set before the first request. Enter and NoteSeat, which rooms lead to, do without them.
	Rooms Rooms
	Pool  *puzzles.Pool
	// HideNames gives strangers made-up names in a challenge that has ended, since its replays then lead to it.
	HideNames bool

	seats      chan seatNote
	largeViews chan struct{}
	turns      *txn.Turns
}

// New makes a service, whose ListSeats must be called.
func New(config Config) *Service {
	return &Service{
		Config: config, seats: make(chan seatNote, maxSeatNotes), largeViews: make(chan struct{}, maxLargeViews), turns: txn.NewTurns(),
	}
}

// inTurn runs a transaction that may change a challenge's own value.
func (s *Service) inTurn(ctx context.Context, id string, body func(*txn.Txn) error) error {
	return s.turns.Run(ctx, s.Table, id, body)
}

// Person names a player. The id is empty once they are deleted.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

var (
	errMissing = protocol.Errorf(protocol.NotFound, "there is no such challenge; it may have expired").Because("challenge")
	errDeleted = protocol.Errorf(protocol.Banned, "this player has been deleted").Because("player_deleted")
)
