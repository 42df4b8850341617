package pages

import (
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/web"
)

// A larger room would delay the script by more than its glimpse gains.
const (
	maxGlimpsedPlayers = 16
	maxGlimpsedCells   = 32 * 32
)

// glimpse is a room as a spectator saw it when its page was asked for.
type glimpse struct {
	Room *protocol.Room `json:"room"`
	Now  int64          `json:"now"`
}

// giveHeadStart tells a room's page what it would otherwise find out in several round trips, one after the other.
func (p *Pages) giveHeadStart(meta *web.Meta, path string, room *protocol.Room) {
	meta.NoEvent = room.Mode != protocol.Event
	meta.Sockets = p.Base + "/ws/"
	if !strings.HasPrefix(path, "/r/") || room.ID == room.Watch {
		return
	}
	if !p.Site.Identifies {
		meta.Guests = p.Base + "/api/v1/players"
	}
	if looksTheSameToANewcomer(room) && len(room.Players) <= maxGlimpsedPlayers && room.Width*room.Height <= maxGlimpsedCells {
		room.ID = "" // Chat services read this document, and may keep it.
		meta.Glimpse = glimpse{room, p.Now()}
	}
}

// looksTheSameToANewcomer reports whether taking a seat would change nothing in a spectator's view but the list of players.
// Shares, for one, are dealt anew, and a spectator sees those that are hidden.
func looksTheSameToANewcomer(room *protocol.Room) bool {
	plainBoard := room.Mode == protocol.Coop && room.Phase == protocol.Playing && room.Shares == ""
	firstLobby := room.Mode == protocol.Race && room.Phase == protocol.Lobby && room.LastRound == nil
	open := !room.Locked && !room.WaitingRoom && !room.MadeUpNames && room.Kind == "" && room.Seats > 1
	return (plainBoard || firstLobby) && open && room.SpectatorDelayMS == 0
}
