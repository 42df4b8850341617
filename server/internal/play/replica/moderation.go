package replica

import (
	"cmp"
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Waiting lists the waiting room for its host or a moderator.
func (r *Replica) Waiting(ctx context.Context, player string) (waiting []room.Guest, err error) {
	var refusal error
	err = r.read(ctx, func() {
		if live := r.history.live; live.Moderates(player) {
			waiting = live.Waiting()
		} else {
			refusal = &protocol.Error{Code: protocol.NotHost, Message: "only the host and the moderators can see who is waiting"}
		}
	})
	return waiting, cmp.Or(err, refusal)
}

// Talk gives all the chat that the room keeps, and everyone's name by id. It hides nothing, and is for the operator.
func (r *Replica) Talk(ctx context.Context) (lines []protocol.Line, names map[string]string, err error) {
	err = r.read(ctx, func() {
		live := r.history.live
		lines, names = live.Lines(protocol.ChannelRoom, protocol.ChannelSpectators), live.Names()
	})
	return lines, names, err
}

// Listing is the room's line as if it were public, without its id. It is nil unless somebody here has a socket in it.
func (r *Replica) Listing() (listing *protocol.Listing) {
	_ = r.locked(func() {
		if len(r.roster.members) > 0 {
			listing = new(r.history.live.Listing())
			listing.ID, listing.Spectators = "", r.fanout.Spectators()
		}
	})
	return listing
}
