// Package match pairs strangers for rated races.
//
// No node owns the queue. A searcher has one ticket in the store and asks about it every second or so,
// on any node, and that request does the work: it keeps the ticket alive, pairs it with another by one
// compare-and-set over both, and opens their room. So a search survives any node's death.
package match

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	botOfferMS = 2000
	// openingMS is how long after a pairing its room may still be opened.
	openingMS = 30_000
	// avoidMS keeps a player from being handed straight back to someone who did not turn up.
	avoidMS = 20_000
)

// Rooms opens and reads the rooms of matches.
type Rooms interface {
	// Create gives store.ErrExists if the opening's id is taken.
	Create(ctx context.Context, opening room.Opening) (protocol.Room, error)
	// View gives store.ErrNotFound if there is no such room.
	View(ctx context.Context, id string) (protocol.Room, error)
}

// Service is safe for concurrent use. Its refusals are *protocol.Error.
type Service struct {
	Table store.Table
	// Now is the store's clock, in Unix ms.
	Now       func() int64
	Rooms     Rooms
	NewRoomID func() string
	// Rating gives a player's in a pool.
	Rating func(ctx context.Context, player, pool string) (ratings.Rating, error)
}

// State is where a search stands.
type State string

// The states.
const (
	Idle    State = "idle"
	Waiting State = "waiting"
	Matched State = "matched"
)

// Status is a player's search.
type Status struct {
	State State  `json:"state"`
	Pool  string `json:"pool,omitempty"`
	// Room is set once matched.
	Room     string `json:"room,omitempty"`
	WaitedMS int64  `json:"waited_ms,omitempty"`
	Rating   int    `json:"rating,omitempty"`
	// Window is how far from Rating an opponent's may be by now. Zero means any.
	Window int `json:"window,omitempty"`
	// Bot is the level on offer, after a few seconds of waiting.
	Bot protocol.BotLevel `json:"bot,omitempty"`
}

// Join starts a search, or goes on with one in the same pool. A player whose match is still on gets that.
func (s *Service) Join(ctx context.Context, player room.Guest, poolName string) (Status, error) {
	pool, err := PoolNamed(poolName)
	if err != nil {
		return Status{}, err
	}
	var rating ratings.Rating
	var waiting int
	want := func(own *ticket) (*ticket, error) {
		switch {
		case own != nil && own.Pool == pool.Name:
			return own, nil
		case waiting >= maxWaiting:
			return nil, errQueueFull
		}
		return &ticket{Player: player, Pool: pool.Name, Rating: rating.Rating, Since: s.Now()}, nil
	}
	return s.advance(ctx, player.ID, want,
		func(ctx context.Context) (err error) {
			rating, err = s.Rating(ctx, player.ID, pool.Name)
			return err
		},
		func(ctx context.Context) (err error) {
			waiting, err = s.queueLength(ctx, pool.Name)
			return err
		},
	)
}

// Poll keeps a search alive and moves it on. After a no-show it puts the player back in the queue.
func (s *Service) Poll(ctx context.Context, player string) (Status, error) {
	return s.advance(ctx, player, func(own *ticket) (*ticket, error) { return own, nil })
}

// Cancel ends a search. If it comes too late, the status is the match.
func (s *Service) Cancel(ctx context.Context, player string) (Status, error) {
	return s.advance(ctx, player, func(*ticket) (gone *ticket, err error) { return gone, nil })
}

// Await polls until the search ends or some time has passed, for clients whose timers are throttled.
func (s *Service) Await(ctx context.Context, player string) (Status, error) {
	const polls, pause = 3, 500 * time.Millisecond
	for poll := 1; ; poll++ {
		status, err := s.Poll(ctx, player)
		if err != nil || status.State != Waiting || poll == polls {
			return status, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return status, nil
		}
	}
}

// PlayBot ends any search and opens an unrated match against a bot, of a fitting level if none is
// given. A player who has just been matched with a person gets that match instead.
func (s *Service) PlayBot(ctx context.Context, player room.Guest, poolName string, level protocol.BotLevel) (Status, error) {
	pool, err := PoolNamed(poolName)
	if err != nil {
		return Status{}, err
	}
	if level == "" {
		rating, err := s.Rating(ctx, player.ID, pool.Name)
		if err != nil {
			return Status{}, err
		}
		level = botFor(rating.Rating)
	} else if !slices.Contains(botLevels, level) {
		return Status{}, protocol.Errorf(protocol.BadRequest, "level must be beginner, easy, medium, hard or perfect")
	}
	status, err := s.Cancel(ctx, player.ID)
	if err != nil || status.State == Matched {
		return status, err
	}
	if level == protocol.BotBeginner {
		pool.Par = beginnerPar
	}
	opening, err := pool.opening()
	if err != nil {
		return Status{}, err
	}
	opening.Guests, opening.Bots = []room.Guest{player}, []room.Bot{{Level: level}}
	opened, err := s.Rooms.Create(ctx, opening)
	return Status{State: Matched, Pool: pool.Name, Room: opened.ID}, err
}

// advance is one step of a search. A player whose match is still on keeps it. Otherwise want is given their
// waiting ticket or nil, and returns the ticket to search with, or nil to end the search. Any reads that it needs
// are made together with that of the ticket.
func (s *Service) advance(
	ctx context.Context, player string, want func(*ticket) (*ticket, error), reads ...func(context.Context) error,
) (Status, error) {
	var own *ticket
	paired := false
	err := txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		if err := t.WatchBeside(ticketKey(player), reads...); err != nil {
			return err
		}
		stored, err := txn.Get[ticket](t, ticketKey(player))
		if err != nil {
			return err
		}
		paired = false
		own, err = s.followUp(ctx, stored)
		if err != nil || own.matched() {
			return err
		}
		own, err = want(own)
		if err != nil {
			return err
		}
		if stored != nil && own != stored {
			stored.leaveQueue(t)
		}
		if own != nil {
			paired, err = s.search(ctx, t, own)
		} else if stored != nil {
			t.Delete(ticketKey(player))
		}
		return err
	})
	if err == nil && paired {
		err = s.open(ctx, own)
	}
	if err != nil {
		return Status{}, err
	}
	return own.status(s.Now()), nil
}

// followUp checks a matched ticket against its room. It gives the same ticket while the match is on, a
// waiting one if the match never began, and nil once it is over.
func (s *Service) followUp(ctx context.Context, own *ticket) (next *ticket, err error) {
	if !own.matched() {
		return own, nil
	}
	view, err := s.Rooms.View(ctx, own.Match.Room)
	missing := errors.Is(err, store.ErrNotFound)
	switch {
	case missing && s.Now()-own.Match.At < openingMS:
		return own, s.open(ctx, own) // The node that paired them failed before it opened the room.
	case missing || view.Abandoned:
		return &ticket{
			Player: own.Player, Pool: own.Pool, Rating: own.Rating, Since: own.Since,
			Avoid: own.opponent(), AvoidUntil: s.Now() + avoidMS,
		}, nil
	case err != nil || view.Rated && !view.Series.Over:
		return own, err
	default:
		return next, nil
	}
}

func (s *Service) open(ctx context.Context, own *ticket) error {
	pool, err := PoolNamed(own.Pool)
	if err != nil {
		return err
	}
	opening, err := pool.opening()
	if err != nil {
		return err
	}
	opening.ID, opening.Origin.Rated = own.Match.Room, true
	opening.Guests, err = s.guestsOf(ctx, own)
	if err != nil {
		return err
	}
	if _, err := s.Rooms.Create(ctx, opening); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

func (s *Service) guestsOf(ctx context.Context, own *ticket) ([]room.Guest, error) {
	rival := room.Guest{ID: own.opponent(), Name: own.rivalName}
	if rival.Name == "" {
		theirs, err := txn.ReadOne[ticket](ctx, s.Table, ticketKey(rival.ID))
		if err != nil {
			return nil, err
		}
		rival.Name = cmp.Or(theirs, &ticket{Player: room.Guest{Name: room.DeletedName}}).Player.Name
	}
	if own.Match.Players[0].ID == rival.ID {
		return []room.Guest{rival, own.Player}, nil
	}
	return []room.Guest{own.Player, rival}, nil
}

// Forget removes a player's ticket, even one that is matched.
func (s *Service) Forget(ctx context.Context, player string) error {
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		own, err := txn.Get[ticket](t, ticketKey(player))
		if own != nil {
			own.leaveQueue(t)
			t.Delete(ticketKey(player))
		}
		return err
	})
}
