package replica

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Outsiders is for the host or a moderator.
func (r *Replica) Outsiders(ctx context.Context, player string) (listed room.Outsiders, err error) {
	var refusal error
	err = r.read(ctx, func() {
		if live := r.history.live; live.Moderates(player) {
			listed = live.Outsiders()
		} else {
			refusal = &protocol.Error{Code: protocol.NotHost, Message: "only the host and the moderators can see who is waiting"}
		}
	})
	return listed, cmp.Or(err, refusal)
}

// Talk gives all the chat that the room keeps, and everyone's name by id. It hides nothing, and is for the operator.
// If a quoted line has a true seal and is no longer kept, it is among the lines too.
func (r *Replica) Talk(ctx context.Context, quoted protocol.Line) (lines []protocol.Line, names map[string]string, err error) {
	err = r.read(ctx, func() {
		live := r.history.live
		lines, names = live.Lines(protocol.ChannelRoom, protocol.ChannelSpectators), live.Names()
		at, kept := slices.BinarySearchFunc(lines, quoted.ID, func(line protocol.Line, id uint64) int { return cmp.Compare(line.ID, id) })
		if !kept && live.Sealed(quoted) {
			// The lines that came later would be no context for it.
			quoted.Name = names[quoted.Player]
			lines = append(lines[:at], quoted)
		}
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
