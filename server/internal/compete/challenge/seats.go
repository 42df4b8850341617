package challenge

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// maxSeatNotes bounds the joins that wait to be listed. Past it a room is listed at its player's next join.
	maxSeatNotes = 8192
	// seatBatch joins share a transaction, and one runs at a time, so that a crowd costs the store few commits.
	seatBatch = 128
	// lastSeatsTimeout is how long a node that stops goes on listing.
	lastSeatsTimeout = time.Second
)

type seatNote struct{ player, room string }

// NoteSeat has a room put on a player's list. It never waits.
func (s *Service) NoteSeat(player, roomID string) {
	select {
	case s.seats <- seatNote{player, roomID}:
	default:
	}
}

// ListSeats puts the rooms that NoteSeat hears of on their players' lists, until ctx ends.
func (s *Service) ListSeats(ctx context.Context) {
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	for work.Err() == nil {
		var notes []seatNote
		select {
		case note := <-s.seats:
			notes = append(notes, note)
		case <-ctx.Done():
			if len(s.seats) == 0 {
				return
			}
		}
		for len(notes) < seatBatch && len(s.seats) > 0 {
			notes = append(notes, <-s.seats)
		}
		stop := context.AfterFunc(ctx, func() { time.AfterFunc(lastSeatsTimeout, cancel) })
		s.storeSeats(work, notes)
		stop()
	}
}

func (s *Service) storeSeats(ctx context.Context, notes []seatNote) {
	ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
	defer cancel()
	roomsOf := map[string][]string{}
	var keys []string
	for _, note := range notes {
		if roomsOf[note.player] == nil {
			keys = append(keys, listKey(note.player))
		}
		roomsOf[note.player] = append(roomsOf[note.player], note.room)
	}
	err := txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for player, rooms := range roomsOf {
			l, err := loadList(t, player)
			if err != nil {
				return err
			}
			for _, id := range rooms {
				remove(&l.Rooms, func(listed listedRoom) bool { return listed.ID == id })
				l.Rooms = putFirst(l.Rooms, listedRoom{ID: id, At: s.Now()}, maxListedRooms)
			}
			s.saveList(t, l)
		}
		return nil
	})
	if err == nil {
		err = s.trimLists(ctx)
	}
	if err != nil {
		s.Logger.Debug("some rooms are missing from their players' lists", "error", err)
	}
}
