// Package settings decides a room's settings from what was asked for, and checks them. Each setting is a row of one
// table, and the rest of the package is what one setting does to another.
package settings

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Resolve gives a new room's settings. Its error is a *protocol.Error that names the setting at fault.
func Resolve(asked protocol.Settings) (protocol.Config, error) {
	config := defaults(cmp.Or(asked.Mode, protocol.Coop))
	switch {
	case asked.Mode == protocol.Event:
		return takeForEvent(config, asked)
	case asked.Par != nil && *asked.Par == 0:
		return protocol.Config{}, protocol.Errorf(protocol.BadSettings, "par must be at least 1")
	default:
		return amend(config, asked, 0)
	}
}

// Amend gives a room's settings with the changes made, or fails as Resolve does. The room has that many seated.
func Amend(old protocol.Config, changes protocol.Settings, seated int) (protocol.Config, error) {
	switch {
	case old.Mode == protocol.Event:
		return amendEvent(old, changes)
	case len(changes.Bots) > 0:
		return protocol.Config{}, protocol.Errorf(protocol.BadSettings, "bots is for a new room; send add_bot")
	default:
		return amend(old, changes, seated)
	}
}

func defaults(mode protocol.Mode) (c protocol.Config) {
	for _, s := range table {
		if value := s.ValuesIn(mode).Default; value != nil && s.keptIn(mode) {
			s.fieldOf(&c).Set(reflect.ValueOf(value).Convert(s.Type()))
		}
	}
	c.Mode = mode
	return c
}

// amend changes the settings of co-op or a race.
func amend(old protocol.Config, asked protocol.Settings, seated int) (protocol.Config, error) {
	if asked.Mode == protocol.Event {
		return old, errEventFixed()
	}
	if asksFor(&asked, Setting.OnlyForEvents) {
		return old, protocol.Errorf(protocol.BadSettings, "%s are for the mode event", namesOf(Setting.OnlyForEvents))
	}
	if len(asked.Wiring) > 0 {
		asked.Rule = cmp.Or(asked.Rule, board.Wired)
	}
	c := old
	for _, s := range table {
		s.take(&c, &asked)
	}
	if asked.Board != nil {
		if err := takeSizeOfBoard(&c, asked); err != nil {
			return c, err
		}
	}
	c = dropOutdated(c, old, asked)
	if c.Mode != old.Mode && asked.Seats == nil {
		c.Seats = max(defaults(c.Mode).Seats, seated)
	}
	c, err := takePlaylist(takeShares(c, old, asked, seated), asked)
	if err != nil {
		return c, err
	}
	if c.Party {
		// The last board may have been larger than a race's can be.
		c.Width, c.Height = min(c.Width, protocol.MaxPlaylistSide), min(c.Height, protocol.MaxPlaylistSide)
	}
	if c.Shares != "" && asked.Edit {
		return c, protocol.Errorf(protocol.BadSettings, "shares: the editor has none; give a board instead").Because("shares_game")
	}
	if err := Check(c); err != nil {
		return c, err
	}
	if len(asked.Wiring) > 0 {
		if _, err := board.NewCircuit(c.Rule, c.Width, c.Height, 0, asked.Wiring); err != nil {
			return c, protocol.Errorf(protocol.BadSettings, "%v", err).Because("wiring")
		}
	}
	return c, nil
}

// asksFor reports whether any setting that passes a test was given.
func asksFor(asked *protocol.Settings, passes func(Setting) bool) bool {
	return slices.ContainsFunc(table, func(s Setting) bool { return passes(s) && s.givenIn(asked) })
}

func takeSizeOfBoard(c *protocol.Config, asked protocol.Settings) error {
	given, err := board.FromRows(asked.Board)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "board: %v", err)
	}
	c.Width, c.Height = given.Width(), given.Height()
	if asked.Width != nil && *asked.Width != c.Width || asked.Height != nil && *asked.Height != c.Height {
		return protocol.Errorf(protocol.BadSettings, "width and height must be the board's, which is %d by %d", c.Width, c.Height)
	}
	return nil
}

// dropOutdated drops what was chosen for another kind of board, unless it has been asked for again.
func dropOutdated(c, old protocol.Config, asked protocol.Settings) protocol.Config {
	reshaped := c.Width != old.Width || c.Height != old.Height || c.Rule != old.Rule
	if reshaped || asked.Wiring != nil {
		c.KeepsWiring = len(asked.Wiring) > 0
	}
	if asked.District == nil && !allowsDistricts(c) {
		c.District = 0
	}
	if asked.Par == nil && (reshaped || c.District != old.District) {
		c.TargetPar = 0
	}
	return c
}
