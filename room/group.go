package room

import "github.com/lightsout/lightsout/protocol"

// A room can be a group's. The node asks the group who is a member, and under what name.

// Group gives the id of the room's group, or the empty string.
func (r *Room) Group() string { return r.s.Origin.Group }

// ErrNotMember closes the socket of someone who is not in a room's group.
func ErrNotMember(group string) *protocol.Error {
	return protocol.Errorf(protocol.Kicked, "this room is for the members of a group").Because("not_member", "group", group)
}

func checkPrivate(config protocol.Config, origin protocol.Origin) error {
	if config.Public && origin.Group != "" {
		return protocol.Errorf(protocol.BadSettings, "a group's room cannot be public").Because("group_public")
	}
	return nil
}

func (e *Expel) applyTo(r *Room) {
	reason := ErrNotMember(r.Group())
	if e.Player == r.s.Host && r.s.Event != nil {
		r.setRemote("")
	}
	r.unseat(e.Player, reason)
	if r.stopWaiting(e.Player) {
		r.announceWaiting()
	}
	r.s.Emit(Change{Kind: Expelled, Player: e.Player, Err: reason})
}
