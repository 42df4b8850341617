package hub

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Create opens a room. It picks the id and generates the puzzle where the opening has none, and gives
// store.ErrExists if the given id is taken.
func (h *Hub) Create(ctx context.Context, opening room.Opening) (protocol.Room, error) {
	if opening.ID == "" {
		opening.ID = NewRoomID()
	}
	opening.Format, opening.Watch, opening.Secret = int(h.format.Load()), watchID(opening.ID), rand.Text()
	if opening.Puzzle == nil {
		puzzle, err := h.Pool.Generate(ctx, opening.Config, NewID())
		if err != nil {
			return protocol.Room{}, err
		}
		opening.Puzzle = puzzle
	}
	first := room.Encode(&opening)
	var opened room.Room
	if err := opened.Apply(h.Store.Now(), first, nil); err != nil {
		return protocol.Room{}, err
	}

	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := h.checkSpace(ctx); err != nil {
		return protocol.Room{}, err
	}
	// The sweeper learns of the room first, so that a crash in between leaves nothing that never expires.
	var change store.Change
	scheduleVisit(&change, opening.Watch, h.Store.Now()+h.visitPeriod().Milliseconds())
	if err := h.Store.Commit(ctx, change); err != nil {
		return protocol.Room{}, err
	}
	if err := h.Store.Create(ctx, opening.Watch, first); err != nil {
		return protocol.Room{}, err
	}
	if opening.Config.Public {
		change = store.Change{}
		list(&change, opening.Watch, opened.Listing())
		if err := h.Store.Commit(ctx, change); err != nil {
			return protocol.Room{}, err
		}
	}
	view := opened.View(room.Spectator)
	view.ID = opening.ID
	return view, nil
}

func (h *Hub) checkSpace(ctx context.Context) error {
	stored, err := h.Store.Count(ctx, visitsIndex, store.MinScore, store.MaxScore)
	if err == nil && stored >= h.MaxStoredRooms {
		h.Metrics.Refusals.WithLabelValues("stored_rooms").Inc()
		return &protocol.Error{
			Code:    protocol.Unavailable,
			Message: fmt.Sprintf("this server keeps its limit of %d rooms (--max-stored-rooms); idle ones expire", h.MaxStoredRooms),
		}
	}
	return err
}

// withRoom runs use on a replica that holds everything confirmed so far.
func (h *Hub) withRoom(ctx context.Context, id string, use func(context.Context, *replica) error) error {
	key, err := keyOf(id)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	r, err := h.acquire(ctx, key)
	if err != nil {
		return err
	}
	defer h.release(r)
	if err := r.sync(ctx); err != nil {
		return err
	}
	return use(ctx, r)
}

// View gives the room as a spectator sees it, by its id or its watch id.
func (h *Hub) View(ctx context.Context, id string) (view protocol.Room, err error) {
	err = h.withRoom(ctx, id, func(ctx context.Context, r *replica) error {
		// A room that nobody held may be behind the clock.
		now := h.Store.Now()
		if err := r.await(ctx, func() bool { return r.deadline == 0 || r.deadline > now }); err != nil {
			return err
		}
		r.lock()
		defer r.unlock()
		r.advanceDelayed()
		view = r.spectators.view(room.Spectator)
		view.ID = id
		return nil
	})
	return view, err
}

// Draw replaces the editor's board for the host.
func (h *Hub) Draw(ctx context.Context, id, player string, drawing *board.Board) error {
	if !roomIDForm.MatchString(id) {
		return errRoomNotFound
	}
	return h.withRoom(ctx, id, func(ctx context.Context, r *replica) error {
		r.lock()
		refusal := r.room.CheckDraw(player, drawing)
		r.unlock()
		if refusal != nil {
			return refusal
		}
		entry := &room.Draw{Nonce: NewID(), Player: player, Board: drawing}
		if err := r.log.Append(room.Encode(entry)); err != nil {
			return err
		}
		return r.await(ctx, func() bool { return r.room.Saw(entry.Nonce) })
	})
}

// Delete closes a room for good, with its sockets on every node.
func (h *Hub) Delete(ctx context.Context, id string) error {
	key, err := keyOf(id)
	if err != nil {
		return err
	}
	if _, _, err := h.Store.Rank(ctx, visitsIndex, key); err != nil {
		return err
	}
	return h.remove(ctx, key)
}

func (h *Hub) remove(ctx context.Context, key string) error {
	if err := h.Store.Delete(ctx, key); err != nil {
		return err
	}
	change := store.Change{Remove: []store.Member{{Index: visitsIndex, Name: key}}}
	unlist(&change, key)
	return h.Store.Commit(ctx, change)
}
