package room

import (
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// Resolve is [settings.Resolve].
func Resolve(asked protocol.Settings) (protocol.Config, error) { return settings.Resolve(asked) }

// ResolvePlaylist is [settings.ResolvePlaylist].
func ResolvePlaylist(items []protocol.PlaylistItem) ([]protocol.Config, error) {
	return settings.ResolvePlaylist(items)
}

// Amend gives the room's settings with the changes made, or fails as Resolve does.
func (r *Room) Amend(changes protocol.Settings) (protocol.Config, error) {
	return settings.Amend(r.s.Config, changes, r.seated())
}

func asRefusal(config protocol.Config, err error) (protocol.Config, *protocol.Error) {
	refused, _ := errors.AsType[*protocol.Error](err)
	return config, refused
}
