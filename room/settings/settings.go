// Package settings decides a room's settings from what was asked for, and checks them.
package settings

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

var defaultConfig = protocol.Config{
	Rule: string(board.Cross), Width: 5, Height: 5,
	CountdownMS: 3000, TimeLimitMS: 300_000, Goal: protocol.FirstToClear, BestOf: 1,
}

// Resolve gives a new room's settings. Its error is a *protocol.Error that names the setting at fault.
func Resolve(settings protocol.Settings) (protocol.Config, error) {
	settings.Mode = cmp.Or(settings.Mode, protocol.Coop)
	if settings.Mode == protocol.Event {
		return resolveEvent(settings)
	}
	if settings.Par != nil && *settings.Par == 0 {
		return protocol.Config{}, protocol.Errorf(protocol.BadSettings, "par must be at least 1")
	}
	return amend(defaultConfig, settings, 0)
}

// Amend gives a room's settings with the changes made, or fails as Resolve does. The room has that many seated.
func Amend(old protocol.Config, changes protocol.Settings, seated int) (protocol.Config, error) {
	if old.Mode == protocol.Event {
		config, err := amendEvent(old, changes)
		if err != nil {
			return config, err
		}
		return config, nil
	}
	if len(changes.Bots) > 0 {
		return protocol.Config{}, protocol.Errorf(protocol.BadSettings, "bots is for a new room; send add_bot")
	}
	return amend(old, changes, seated)
}

func amend(old protocol.Config, s protocol.Settings, seated int) (protocol.Config, error) {
	c := old
	if s.Mode == protocol.Event {
		return c, errEventFixed
	}
	if namesEventSettings(s) {
		return c, protocol.Errorf(protocol.BadSettings, "playlist, scoring, teams, choose_teams and auto_advance_ms are for the mode event")
	}
	if len(s.Wiring) > 0 {
		c.Rule = board.Wired
	}
	c.Mode, c.Rule, c.Goal = cmp.Or(s.Mode, c.Mode), cmp.Or(s.Rule, c.Rule), cmp.Or(s.Goal, c.Goal)
	if c.Mode != old.Mode {
		c.Seats = max(limitsOfMode[c.Mode].defaultSeats, seated)
	}
	if s.Board != nil {
		given, err := board.FromRows(s.Board)
		if err != nil {
			return c, protocol.Errorf(protocol.BadSettings, "board: %v", err)
		}
		c.Width, c.Height = given.Width(), given.Height()
		if s.Width != nil && *s.Width != c.Width || s.Height != nil && *s.Height != c.Height {
			return c, protocol.Errorf(protocol.BadSettings, "width and height must be the board's, which is %d by %d", c.Width, c.Height)
		}
	}
	override(&c.Width, s.Width)
	override(&c.Height, s.Height)
	if c.Width != old.Width || c.Height != old.Height || c.Rule != old.Rule {
		// A par chosen for one kind of board may not exist on another.
		c.TargetPar, c.KeepsWiring = 0, false
	}
	if s.Wiring != nil {
		c.KeepsWiring = len(s.Wiring) > 0
	}
	if c.Mode != protocol.Coop || c.Rule == board.Wired {
		// Districts that were chosen for another kind of game do not stand in the way of this one.
		c.District = 0
	}
	if override(&c.District, s.District); c.District != old.District {
		c.TargetPar = 0
	}
	override(&c.TargetPar, s.Par)
	override(&c.Seats, s.Seats)
	override(&c.CountdownMS, s.CountdownMS)
	override(&c.TimeLimitMS, s.TimeLimitMS)
	override(&c.Public, s.Public)
	override(&c.BestOf, s.BestOf)
	override(&c.HideBoards, s.HideBoards)
	override(&c.Hints, s.Hints)
	override(&c.SpectatorDelayMS, s.SpectatorDelayMS)
	override(&c.LagCreditMS, s.LagCreditMS)
	override(&c.TieBreak, s.TieBreak)
	override(&c.HostStarts, s.HostStarts)
	c = amendHouseRules(c, s)
	if err := Check(c); err != nil {
		return c, err
	}
	if len(s.Wiring) > 0 {
		if _, err := board.NewCircuit(c.Rule, c.Width, c.Height, 0, s.Wiring); err != nil {
			return c, protocol.Errorf(protocol.BadSettings, "%v", err).Because("wiring")
		}
	}
	return c, nil
}

func override[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// Check says why no room can have these settings, or gives nil.
func Check(c protocol.Config) *protocol.Error {
	limits, known := limitsOfMode[c.Mode]
	if !known {
		return protocol.Errorf(protocol.BadSettings, "mode must be coop, race or event")
	}
	for _, bound := range []struct {
		name             string
		value, low, high int
	}{
		{"width", c.Width, 1, limits.maxSide},
		{"height", c.Height, 1, limits.maxSide},
		{"seats", c.Seats, limits.minSeats, limits.maxSeats},
		{"countdown_ms", c.CountdownMS, 0, protocol.MaxCountdownMS},
		{"time_limit_ms", c.TimeLimitMS, protocol.MinTimeLimitMS, protocol.MaxTimeLimitMS},
		{"spectator_delay_ms", c.SpectatorDelayMS, 0, protocol.MaxSpectatorDelayMS},
		{"lag_credit_ms", c.LagCreditMS, 0, protocol.MaxLagCreditMS},
		{"press_gap_ms", c.PressGapMS, 0, protocol.MaxPressGapMS},
		{"chat_gap_ms", c.ChatGapMS, 0, protocol.MaxChatGapMS},
	} {
		if bound.value < bound.low || bound.value > bound.high {
			err := protocol.Errorf(protocol.BadSettings, "%s must be from %d to %d in a %s room, not %d",
				bound.name, bound.low, bound.high, c.Mode, bound.value)
			switch bound.name {
			case "width", "height":
				return err.Because("size", "max", bound.high)
			case "seats":
				return err.Because("seats", "min", bound.low, "max", bound.high)
			}
			return err
		}
	}
	if err := cmp.Or(checkRule(c), checkDistrict(c), checkEvent(c)); err != nil {
		return err
	}
	switch {
	case c.TargetPar < 0:
		return protocol.Errorf(protocol.BadSettings, "par must be at least 1")
	case c.Goal != protocol.FirstToClear && c.Goal != protocol.FewestPresses:
		return protocol.Errorf(protocol.BadSettings, "goal must be first or fewest")
	case !slices.Contains([]int{1, 3, 5, 7}, c.BestOf):
		return protocol.Errorf(protocol.BadSettings, "best_of must be 1, 3, 5 or 7")
	}
	return nil
}

func checkRule(c protocol.Config) *protocol.Error {
	if c.Rule == board.Wired {
		if max(c.Width, c.Height) > board.MaxWiredSide {
			return protocol.Errorf(protocol.BadSettings, "rule: a wired board is at most %d a side, not %d×%d", board.MaxWiredSide, c.Width, c.Height).
				Because("size", "max", board.MaxWiredSide)
		}
		return nil
	}
	rule, err := board.ParseRule(c.Rule)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "rule: %v, or wired", err)
	}
	if err := rule.Check(c.Width, c.Height); err != nil {
		return protocol.Errorf(protocol.BadSettings, "rule: %v", err).Because("small_torus")
	}
	return nil
}

func checkDistrict(c protocol.Config) *protocol.Error {
	switch {
	case c.District == 0:
		return nil
	case c.Mode != protocol.Coop || c.Rule == board.Wired:
		return protocol.Errorf(protocol.BadSettings, "district is for co-op, and not for the rule wired").Because("district_game")
	}
	if err := (board.Circuit{Rule: board.Cross, District: c.District}).Check(c.Width, c.Height); err != nil {
		return protocol.Errorf(protocol.BadSettings, "district: %v", err).Because("district_size", "min", board.MinDistrict, "max", board.MaxDistrict)
	}
	return nil
}

// modeLimits bounds a mode's settings.
type modeLimits struct{ maxSide, minSeats, maxSeats, defaultSeats int }

var limitsOfMode = map[protocol.Mode]modeLimits{
	protocol.Coop:  {maxSide: protocol.MaxCoopSide, minSeats: 1, maxSeats: protocol.MaxCoopSeats, defaultSeats: 16},
	protocol.Race:  {maxSide: protocol.MaxRaceSide, minSeats: 2, maxSeats: protocol.MaxRaceSeats, defaultSeats: 2},
	protocol.Event: {maxSide: protocol.MaxPlaylistSide, minSeats: 1, maxSeats: protocol.MaxEventSeats, defaultSeats: 100},
}
