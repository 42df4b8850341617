package replica

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Names gives everyone whose name the room holds, by id.
func (r *Replica) Names() (names map[string]string) {
	_ = r.locked(func() { names = r.history.live.Names() })
	return names
}

// Evict puts out the players who have a socket here or a name in the room, and an entry under their id.
func (r *Replica) Evict(revoked map[string]*room.Evict) {
	_ = r.locked(func() {
		named := r.history.live.Names()
		for _, m := range r.roster.members {
			entry := revoked[m.Player.ID]
			if entry == nil {
				continue
			}
			// The entry closes a player's sockets. If it cannot be appended, they are closed all the same.
			if m.Role == protocol.RoleSpectator || r.log.add(entry) != nil {
				m.recipient.Conn.Close(entry.Err())
			} else {
				delete(named, m.Player.ID)
			}
		}
		for _, player := range slices.Sorted(maps.Keys(revoked)) {
			if _, isNamed := named[player]; isNamed {
				_ = r.log.add(revoked[player]) // the next check tries again, and so does the room's next opening
			}
		}
	})
}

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
