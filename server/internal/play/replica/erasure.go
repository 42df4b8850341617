package replica

import (
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
)

// Named lists the players whose names may be in the room, in its log or on its screens, in order.
func (r *Replica) Named() (players []string) {
	_ = r.locked(func() {
		for player, name := range r.history.live.Names() {
			if identity.ValidID(player) && name != room.DeletedName {
				players = append(players, player)
			}
		}
		players = slices.AppendSeq(players, maps.Keys(r.history.mentioned))
	})
	slices.Sort(players)
	return slices.Compact(players)
}

// Revoke puts out the players who are banned or deleted and takes their names out of the room. It closes the sockets
// of devices that were signed out.
func (r *Replica) Revoke(revoked map[string]identity.Revocation) {
	_ = r.locked(func() {
		h := &r.history
		named, playing := h.live.Names(), map[string]bool{}
		for _, m := range r.roster.members {
			switch revocation, found := revoked[m.Player.ID]; {
			case !found:
			case revocation.OnlyOlderTokens():
				if err := revocation.Check(m.Player); err != nil {
					m.recipient.Conn.Close(err)
				}
			case m.Role == protocol.RoleSpectator:
				m.recipient.Conn.Close(evictionOf(revocation).Err())
			default:
				playing[m.Player.ID] = true
			}
		}
		for _, player := range slices.Sorted(maps.Keys(revoked)) {
			_, isNamed := named[player]
			if !revoked[player].OnlyOlderTokens() && (isNamed || playing[player] || h.mentioned[player]) {
				r.evict(evictionOf(revoked[player]))
			}
		}
	})
}

func evictionOf(revocation identity.Revocation) *room.Evict {
	return &room.Evict{Player: revocation.ID, Deleted: revocation.Deleted}
}

// evict appends an entry, which closes its player's sockets. If it cannot, they are closed all the same, and the next
// check tries again, as does the room's next opening.
func (r *Replica) evict(entry *room.Evict) {
	if r.log.add(entry) == nil {
		delete(r.history.mentioned, entry.Player)
		return
	}
	for _, m := range r.roster.members {
		if m.Player.ID == entry.Player {
			m.recipient.Conn.Close(entry.Err())
		}
	}
}

// HideNames brings the room in line with the server's setting.
func (r *Replica) HideNames(on bool) (changed bool) {
	_ = r.locked(func() {
		changed = r.history.live.HidesNames() != on && r.log.add(&room.HideNames{On: on}) == nil
	})
	return changed
}

// Shelve empties the chat, and returns once the store no longer has it.
func (r *Replica) Shelve(ctx context.Context) error {
	if err := r.log.add(&room.Shelve{}); err != nil {
		return err
	}
	return r.Settle(ctx)
}

// Settle returns once the room has all that was appended so far, its results are stored, and a snapshot has
// replaced whatever was erased.
func (r *Replica) Settle(ctx context.Context) error {
	if err := r.Sync(ctx); err != nil {
		return err
	}
	return r.await(ctx, func() bool { return !r.history.unsaved && !r.history.outdated && r.history.checkpoints == 0 })
}
