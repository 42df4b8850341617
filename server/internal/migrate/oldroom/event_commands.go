package oldroom

import "cmp"

func byHost(run func(event, *command) bool) handler {
	return handler{rank: host, heavy: true, run: func(r *Room, _ *Seat, c *command) bool { return run(event{r}, c) }}
}

// eventHandlers are all of an event's commands but press and leave.
var eventHandlers = map[string]handler{
	"ready":       {run: func(*Room, *Seat, *command) bool { return true }},
	"undo":        handlers["undo"],
	"resign":      handlers["resign"],
	"chat":        handlers["chat"],
	"hint":        handlers["hint"],
	"restart":     handlers["restart"],
	"lock":        handlers["lock"],
	"mute":        handlers["mute"],
	"delete_line": handlers["delete_line"],
	"moderate":    byHost(event.moderate),
	"start":       byHost(event.start),
	"pause":       byHost(event.pause),
	"resume":      byHost(event.resume),
	"add_time":    byHost(event.addTime),
	"end_round":   byHost(event.endRound),
	"configure":   byHost(event.configure),
	"rename":      byHost(event.rename),
	"kick":        byHost(event.remove),
	"team":        {heavy: true, run: func(r *Room, from *Seat, c *command) bool { return event{r}.chooseTeam(from, c) }},
}

func (r event) start(*command) bool {
	if !r.canStart() {
		return false
	}
	r.startRound()
	return true
}

func (r event) pause(*command) bool {
	if r.Event.PausedAt == 0 && !r.over() {
		r.Event.PausedAt = r.Now
		r.changed()
	}
	return true
}

func (r event) resume(*command) bool {
	if r.Event.PausedAt == 0 {
		return true
	}
	if paused := r.Now - r.Event.PausedAt; r.underWay() {
		r.Round.StartsAt += paused
	} else if r.Round.NextAt != 0 {
		r.Round.NextAt += paused
	}
	r.Event.PausedAt = 0
	r.changed()
	return true
}

func (r event) addTime(c *command) bool {
	if c.Command.Round != r.Round.Number || r.Round.Phase != Playing || !within(c.Command.MS, 1, maxTimeLimitMS-r.Config.TimeLimitMS) {
		return false
	}
	r.Config.TimeLimitMS += c.Command.MS
	r.Event.Playlist[r.Round.Number-1].TimeLimitMS = r.Config.TimeLimitMS
	r.changed()
	return true
}

func (r event) endRound(c *command) bool {
	if c.Command.Round != r.Round.Number {
		return false
	}
	if r.Round.Phase == Playing {
		r.finish(EndedByHost)
	}
	return r.Round.Phase == Finished
}

func (r event) configure(c *command) bool {
	if c.Refusal != nil || c.Command.Settings == nil {
		return c.Refusal == nil
	}
	old := r.Config
	config := c.Command.Settings.applyTo(old, "seats", "countdown_ms", "auto_advance_ms", "choose_teams")
	config = c.Command.Settings.applyTo(config, houseRuleNames...)
	switch {
	case !c.Command.Settings.suitEvent(), config.PressGapMS != 0, config.HostLeads, config.WaitingRoom:
		return false
	case !r.allows(config), r.seatedRacers() > config.Seats:
		return false
	case config == old:
		return true
	}
	r.Config = config
	if config.AutoAdvanceMS != old.AutoAdvanceMS {
		r.planNextRound()
	}
	if config.MadeUpNames != old.MadeUpNames {
		r.relabel(r.shownName)
		for _, e := range r.Event.Entrants {
			r.showName(e)
		}
		r.standingsChanged()
	}
	r.changed()
	return true
}

func (r event) moderate(c *command) bool {
	return c.Command.Settings.areAllHouseRules() && r.configure(c)
}

func (r event) rename(c *command) bool {
	e := r.entrant(c.Command.Player)
	if e == nil || e.Deleted || c.Refusal != nil {
		return false
	}
	e.GivenName = c.Command.Name
	r.showName(e)
	r.entrantChanged(e)
	return true
}

func (r event) entrantChanged(e *Entrant) {
	if e.Entered {
		r.standingsChanged()
	}
	r.changed()
}

func (r event) remove(c *command) bool {
	e := r.entrant(c.Command.Player)
	if e == nil {
		return c.Command.Player != r.Host && r.removeUnseated(c.Command.Player)
	}
	r.bar(e.ID)
	if s := r.seatAt(e.Seat); s != nil {
		r.freeSeat(s)
	}
	r.strike(e)
	if e.Entered {
		r.entrantChanged(e)
	}
	return true
}

func (r event) chooseTeam(from *Seat, c *command) bool {
	e := r.entrant(cmp.Or(c.Command.Player, from.ID))
	if e == nil || !within(c.Command.Team, 1, r.Config.Teams) {
		return false
	}
	if from.ID != r.Host && (e.ID != from.ID || !r.Config.ChooseTeams || e.Entered) {
		return false
	}
	e.Team = c.Command.Team
	e.Placed = true
	r.entrantChanged(e)
	return true
}
