package registry

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/replica"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/socket"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Create opens a room. It picks the id and generates the puzzle where the opening has none, and gives store.ErrExists
// if the given id is taken.
func (g *Registry) Create(ctx context.Context, opening room.Opening) (view protocol.Room, err error) {
	opening.Format = room.Format
	opening.Waits = cmp.Or(opening.Waits, g.config.Waits)
	opening.Address, opening.HideNames = txn.AddressOf(ctx), g.config.HideNames
	if opening.ID == "" {
		opening.ID = play.NewRoomID()
	}
	if opening.Config.Mode == protocol.Event {
		opening.Code, err = g.config.Directory.NewCode(ctx, opening.ID)
		if err != nil {
			return protocol.Room{}, err
		}
	} else if opening.Puzzle == nil && !opening.Config.Party {
		opening.Puzzle, err = g.config.Pool.Generate(ctx, opening.Config, nil, play.NewID())
		if err != nil {
			return protocol.Room{}, err
		}
	}
	opening.Watch, opening.Secret = play.WatchID(opening.ID), rand.Text()
	first := room.Encode(&opening)
	var listing *protocol.Listing
	caught := play.Contain(func() {
		var opened room.Room
		err = opened.Apply(g.config.Store.Now(), first, nil)
		if err != nil {
			return
		}
		view = opened.View(room.Spectator)
		if opening.Config.Public {
			listing = new(opened.Listing())
		}
	})
	if caught != nil {
		g.config.Logger.Error("a new room panicked", "panic", caught.Cause, "stack", caught.Stack)
		err = caught
	}
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
		defer cancel()
		err = g.config.Directory.Add(ctx, opening.Watch, first, listing)
	}
	if err != nil {
		return protocol.Room{}, err
	}
	view.ID, view.Code = opening.ID, opening.Code
	return view, nil
}

// Expect starts to open a room that somebody is about to join, and does not wait. Join reports any failure.
func (g *Registry) Expect(id string, payer puzzles.Payer) {
	if key, err := play.KeyOf(id); err == nil {
		if h, err := g.hold(key, payer); err == nil {
			g.release(h)
		}
	}
}

// Join puts a socket in a room, and returns once it has been welcomed or closed. The caller must Leave.
func (g *Registry) Join(ctx context.Context, id string, conn *socket.Conn, visitor replica.Visitor) (*replica.Member, error) {
	key, err := play.KeyOf(id)
	if err != nil {
		return nil, err
	}
	if visitor.Role == protocol.RolePlayer && key == id {
		return nil, protocol.Errorf(protocol.Unauthorized, "this link is for watching, and gives no seat").Because("watch_link")
	}
	ctx, cancel := context.WithTimeout(puzzles.ChargedTo(ctx, visitor.Payer), 2*play.StoreTimeout)
	defer cancel()
	h, err := g.acquire(ctx, key)
	if err != nil {
		return nil, err
	}
	return h.Join(ctx, conn, id, visitor, func() { g.release(h) })
}

// withRoom holds a room for the length of one call.
func (g *Registry) withRoom(ctx context.Context, id string, use func(context.Context, *holding) error) error {
	key, err := play.KeyOf(id)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
	defer cancel()
	h, err := g.acquire(ctx, key)
	if err != nil {
		return err
	}
	defer g.release(h)
	return use(ctx, h)
}

// View gives the room as a spectator sees it, by its id or its watch id.
func (g *Registry) View(ctx context.Context, id string) (view protocol.Room, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		view, err = h.View(ctx)
		return err
	})
	view.ID = id
	return view, err
}

// Seat describes a room in which the player has a seat and something left to play. Otherwise it gives nil.
func (g *Registry) Seat(ctx context.Context, id, player string) (seat *play.Seat, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		seat, err = h.Seat(ctx, player)
		return err
	})
	return seat, err
}

// StartBoard gives the rows that a shared board's round began with, or nil.
func (g *Registry) StartBoard(ctx context.Context, id string) (rows []string, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		rows, err = h.StartBoard(ctx)
		return err
	})
	return rows, err
}

// Draw replaces the editor's board for the host. A watch id leads nowhere.
func (g *Registry) Draw(ctx context.Context, id string, drawing room.Draw) error {
	if key, _ := play.KeyOf(id); key == id {
		return play.ErrRoomNotFound
	}
	return g.withRoom(ctx, id, func(ctx context.Context, h *holding) error { return h.Draw(ctx, drawing) })
}

// Delete closes a room for good, with its sockets on every node.
func (g *Registry) Delete(ctx context.Context, id string) error {
	key, err := play.KeyOf(id)
	if err != nil {
		return err
	}
	return g.config.Directory.Delete(ctx, key)
}
