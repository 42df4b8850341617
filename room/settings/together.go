package settings

import (
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// What shares and a playlist do to the other settings.

// takeShares follows the taking of all that was asked for.
func takeShares(c, old protocol.Config, asked protocol.Settings, seated int) protocol.Config {
	outdated := c.Mode != protocol.Coop || c.District != 0 || asked.Edit
	if c.Shares == protocol.NoShares || asked.Shares == "" && outdated {
		c.Shares = ""
	}
	if asked.Shares != "" && c.Shares != "" && asked.District == nil {
		c.District = 0
	}
	switch {
	case asked.Seats != nil || c.Mode != protocol.Coop || (c.Shares == "") == (old.Shares == ""):
	case c.Shares != "":
		c.Seats = protocol.MaxSharesSeats
	default:
		c.Seats = max(defaults(c.Mode).Seats, seated)
	}
	return c
}

func checkShares(c protocol.Config) *protocol.Error {
	switch {
	case c.Shares == "":
		return nil
	case c.Shares == protocol.NoShares || c.Mode != protocol.Coop || c.District != 0:
		return protocol.Errorf(protocol.BadSettings, "shares are for co-op without districts").Because("shares_game")
	case c.Shares == protocol.HiddenShares && c.Rule == string(board.Rect):
		return protocol.Errorf(protocol.BadSettings, "shares: hidden is not for rect, where one press reaches every light").
			Because("shares_rect")
	case max(c.Width, c.Height) > protocol.MaxSharesSide:
		message := fmt.Sprintf("shares: a board is at most %d a side, not %d×%d", protocol.MaxSharesSide, c.Width, c.Height)
		return explainSize(message, sides(protocol.MaxSharesSide))
	case c.Seats > protocol.MaxSharesSeats:
		message := fmt.Sprintf("shares: there are at most %d seats, not %d", protocol.MaxSharesSeats, c.Seats)
		return explainSeats(message, Values{Min: 1, Max: protocol.MaxSharesSeats})
	}
	return nil
}

// takePlaylist makes a race a party, or a plain race again if what was asked for leaves no place for a playlist.
func takePlaylist(c protocol.Config, asked protocol.Settings) (protocol.Config, error) {
	wasParty, given := c.Party, len(asked.Playlist) > 0
	ofOneRound := asksFor(&asked, setByRound) || asked.Edit || asked.BestOf != nil && *asked.BestOf > 1
	if given && ofOneRound {
		return c, protocol.Errorf(protocol.BadSettings, "a race with a playlist has no best_of or edit, and %s belong to its rounds",
			namesOf(setByRound))
	}
	c.Party = given || wasParty && asked.Playlist == nil && c.Mode == protocol.Race && !ofOneRound
	if c.Party {
		c.BestOf, c.TargetPar, c.KeepsWiring = 1, 0, false
	}
	if asked.Handicap == nil && (c.Party != wasParty || c.Mode != protocol.Race) {
		c.Handicap = c.Party
	}
	return c, nil
}

func checkParty(c protocol.Config) *protocol.Error {
	if c.Party && c.Mode != protocol.Race {
		return protocol.Errorf(protocol.BadSettings, "playlist is for a race or an event")
	}
	return nil
}
