package replica

import (
	"context"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

// Seat describes the room to a player who has a seat in it, and something left to play there or an event's results
// to see. Otherwise it gives nil.
func (r *Replica) Seat(ctx context.Context, player string) (seat *play.Seat, err error) {
	err = r.read(ctx, func() {
		live := r.history.live
		if !live.IsSeated(player) || live.Spent() {
			return
		}
		view := live.View(room.Spectator)
		seat = &play.Seat{Listing: live.Listing(), Kind: view.Kind, Round: view.Round, Over: view.Over, With: []string{}}
		for _, other := range view.Players {
			if other.ID != player && len(seat.With) < play.MaxNamesWithSeat {
				seat.With = append(seat.With, other.Name)
			}
		}
	})
	return seat, err
}
