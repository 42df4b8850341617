package settings

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
)

// resolveEvent gives a new event's settings. Its playlist then sets those of each round.
func resolveEvent(s protocol.Settings) (protocol.Config, error) {
	c := defaultConfig
	c.Mode, c.Seats, c.HideBoards = protocol.Event, limitsOfMode[protocol.Event].defaultSeats, true
	c.Scoring = cmp.Or(s.Scoring, protocol.ByPoints)
	override(&c.Teams, s.Teams)
	override(&c.SpectatorDelayMS, s.SpectatorDelayMS)
	s.Playlist, s.Scoring, s.Teams, s.SpectatorDelayMS = nil, "", nil, nil
	c, err := amendEvent(c, s)
	if err != nil {
		return c, err
	}
	return c, nil
}

// amendEvent makes the changes that an event's host may make at any time.
func amendEvent(c protocol.Config, s protocol.Settings) (protocol.Config, *protocol.Error) {
	on := func(flag *bool) bool { return flag != nil && *flag }
	switch {
	case s.Playlist != nil || s.Scoring != "" || s.Teams != nil || s.SpectatorDelayMS != nil || s.Mode != "" && s.Mode != c.Mode:
		return c, errEventFixed
	case s.Rule != "" || s.Goal != "" || s.Board != nil || s.Wiring != nil || cmp.Or(s.Width, s.Height, s.Par, s.TimeLimitMS) != nil:
		return c, protocol.Errorf(protocol.BadSettings, "in an event, rule, width, height, par, board, wiring, goal and time_limit_ms belong to the rounds of its playlist")
	case s.Edit || len(s.Bots) > 0 || on(s.Public) || on(s.Hints) || on(s.TieBreak) || s.District != nil && *s.District != 0 || s.BestOf != nil && *s.BestOf != 1:
		return c, protocol.Errorf(protocol.BadSettings, "an event has no edit, bots, public, hints, tie_break, district or best_of")
	}
	override(&c.Seats, s.Seats)
	override(&c.CountdownMS, s.CountdownMS)
	override(&c.AutoAdvanceMS, s.AutoAdvanceMS)
	override(&c.ChooseTeams, s.ChooseTeams)
	if c = amendHouseRules(c, s); c.PressGapMS != 0 || c.HostLeads || c.WaitingRoom {
		return c, protocol.Errorf(protocol.BadSettings, "an event has no press_gap_ms, host_leads or waiting_room")
	}
	return c, Check(c)
}

var errEventFixed = protocol.Errorf(protocol.BadSettings, "an event is a room of its own, whose playlist, scoring, teams and spectator_delay_ms are set when it opens").
	Because("event_fixed")

func namesEventSettings(s protocol.Settings) bool {
	return s.Playlist != nil || s.Scoring != "" || cmp.Or(s.Teams, s.AutoAdvanceMS) != nil || s.ChooseTeams != nil
}

func checkEvent(c protocol.Config) *protocol.Error {
	switch {
	case c.Mode != protocol.Event:
	case c.Scoring != protocol.ByPoints && c.Scoring != protocol.ByKnockout:
		return protocol.Errorf(protocol.BadSettings, "scoring must be points or knockout")
	case c.Teams < 0 || c.Teams == 1 || c.Teams > protocol.MaxTeams:
		return protocol.Errorf(protocol.BadSettings, "teams must be 0, or from 2 to %d", protocol.MaxTeams).Because("teams", "max", protocol.MaxTeams)
	case c.AutoAdvanceMS < 0 || c.AutoAdvanceMS > protocol.MaxAutoAdvanceMS:
		return protocol.Errorf(protocol.BadSettings, "auto_advance_ms must be from 0 to %d", protocol.MaxAutoAdvanceMS)
	}
	return nil
}
