package replica

import (
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Group gives the id of the room's group, if it has one, and the player whose membership counts for a visitor.
func (r *Replica) Group(ctx context.Context, visitor string) (group, player string, err error) {
	err = r.locked(func() { group = r.history.live.Group() })
	if group == "" {
		return "", visitor, err
	}
	// A device that steers an event may have been let in through another node just now.
	err = r.read(ctx, func() { player = r.history.live.ActsAs(visitor) })
	return group, player, err
}

// checkGroup lets only members into a group's room, under their names in the group.
func (m *Member) checkGroup(ctx context.Context) error {
	group, player, err := m.replica.Group(ctx, m.Player.ID)
	if group == "" || err != nil {
		return err
	}
	name, err := m.replica.node.NameInGroup(ctx, group, player)
	if name == "" && err == nil {
		return room.ErrNotMember(group)
	}
	m.Player.Name = name
	return err
}

// Expel sends away a player who has left the room's group, on every node.
func (r *Replica) Expel(ctx context.Context, player string) error {
	if err := r.log.add(&room.Expel{Player: player}); err != nil {
		return err
	}
	return r.Sync(ctx)
}

func (r *Replica) closeSocketsOf(player string, reason *protocol.Error) {
	for _, m := range r.roster.members {
		if m.Player.ID == player && m.Role == protocol.RoleSpectator {
			m.close(reason)
		}
	}
}
