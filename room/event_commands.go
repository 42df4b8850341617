package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

func hostOfEvent(run func(eventMode, *Command) *protocol.Error) handler {
	return handler{rank: host, heavy: true, run: func(r *Room, _ connection, c *Command) *protocol.Error { return run(eventMode{r}, c) }}
}

// eventHandlers are all of an event's commands but press and leave.
var eventHandlers = map[string]handler{
	protocol.TypeReady:      {run: func(*Room, connection, *Command) *protocol.Error { return nil }},
	protocol.TypeUndo:       handlers[protocol.TypeUndo],
	protocol.TypeResign:     handlers[protocol.TypeResign],
	protocol.TypeChat:       handlers[protocol.TypeChat],
	protocol.TypeHint:       handlers[protocol.TypeHint],
	protocol.TypeRestart:    handlers[protocol.TypeRestart],
	protocol.TypeLock:       handlers[protocol.TypeLock],
	protocol.TypeMute:       handlers[protocol.TypeMute],
	protocol.TypeDeleteLine: handlers[protocol.TypeDeleteLine],
	protocol.TypeModerate:   hostOfEvent(eventMode.moderate),
	protocol.TypeStart:      hostOfEvent(eventMode.start),
	protocol.TypePause:      hostOfEvent(eventMode.pause),
	protocol.TypeResume:     hostOfEvent(eventMode.resume),
	protocol.TypeAddTime:    hostOfEvent(eventMode.addTime),
	protocol.TypeEndRound:   hostOfEvent(eventMode.endRound),
	protocol.TypeConfigure:  hostOfEvent(eventMode.configure),
	protocol.TypeRename:     hostOfEvent(eventMode.rename),
	protocol.TypeKick:       hostOfEvent(eventMode.remove),
	protocol.TypeTeam: {heavy: true, run: func(r *Room, from connection, c *Command) *protocol.Error {
		return eventMode{r}.chooseTeam(from.seat, c)
	}},
}

func (eventMode) commands() map[string]handler { return eventHandlers }

func (r eventMode) start(*Command) *protocol.Error {
	err := r.checkStart()
	if err == nil {
		r.startRound()
	}
	return err
}

// pause and resume may come twice, from the host's two devices.
func (r eventMode) pause(*Command) *protocol.Error {
	if r.s.Event.PausedAt == 0 && !r.over() {
		r.s.Event.PausedAt = r.s.Now
		r.announceState()
	}
	return nil
}

func (r eventMode) resume(*Command) *protocol.Error {
	event, round := r.s.Event, &r.s.Round
	if event.PausedAt == 0 {
		return nil
	}
	if paused := r.s.Now - event.PausedAt; r.underWay() {
		round.StartsAt += paused
	} else if round.NextAt != 0 {
		round.NextAt += paused
	}
	event.PausedAt = 0
	r.announceState()
	return nil
}

func (r eventMode) checkPlaying(round int) *protocol.Error {
	if err := r.checkRound(round); err != nil || r.s.Round.Phase == protocol.Playing {
		return err
	}
	return errPhase(r.s.Round.Phase)
}

func (r eventMode) addTime(c *Command) *protocol.Error {
	if err := r.checkPlaying(c.Command.Round); err != nil {
		return err
	}
	if most := protocol.MaxTimeLimitMS - r.s.Config.TimeLimitMS; c.Command.MS < 1 || c.Command.MS > most {
		return refusal(protocol.NotAllowed, "ms must be at least 1, and a round lasts at most %d ms", protocol.MaxTimeLimitMS).
			Because("round_length", "max", protocol.MaxTimeLimitMS/60_000)
	}
	r.s.Config.TimeLimitMS += c.Command.MS
	// Clones of the room share the playlist.
	r.s.Event.Playlist = slices.Clone(r.s.Event.Playlist)
	r.s.Event.Playlist[r.s.Round.Number-1].TimeLimitMS = r.s.Config.TimeLimitMS
	r.fieldChanged()
	r.announceState()
	return nil
}

func (r eventMode) endRound(c *Command) *protocol.Error {
	if c.Command.Round == r.s.Round.Number && r.s.Round.Phase == protocol.Finished {
		// The last racer or the clock got there first, and the round is scored as the host wanted.
		return nil
	}
	err := r.checkPlaying(c.Command.Round)
	if err == nil {
		r.finish(protocol.EndedByHost)
	}
	return err
}

// configure amends the settings here and not on the node, so that two devices' changes both count.
func (r eventMode) configure(c *Command) *protocol.Error {
	if c.Refusal != nil || c.Command.Settings == nil {
		return c.Refusal
	}
	old := r.s.Config
	config, err := asRefusal(settings.Amend(old, *c.Command.Settings, 0))
	if racers := r.tally().Racers; err == nil && racers > config.Seats {
		return errSeatsTaken(racers, config.Seats)
	}
	if err != nil || config == old {
		return err
	}
	if r.s.Config = config; config.AutoAdvanceMS != old.AutoAdvanceMS {
		r.planNextRound()
	}
	if config.MadeUpNames != old.MadeUpNames {
		r.relabel(r.shownName)
		for _, e := range r.s.Event.Entrants {
			r.showName(e)
		}
		r.standingsChanged()
	}
	r.announceState()
	return nil
}

func (r eventMode) moderate(c *Command) *protocol.Error {
	if _, err := asRefusal(settings.AmendHouseRules(r.s.Config, c.Command.Settings)); c.Refusal == nil && err != nil {
		return err
	}
	return r.configure(c)
}

func (r eventMode) rename(c *Command) *protocol.Error {
	e := r.entrant(c.Command.Player)
	switch {
	case e == nil || e.Deleted:
		return errNoSuchPlayer
	case c.Refusal != nil:
		return c.Refusal
	}
	e.GivenName = c.Command.Name
	r.showName(e)
	r.announceEntrant(e)
	return nil
}

// announceEntrant tells everyone only where the standings on their screens may show the entrant.
func (r eventMode) announceEntrant(e *entrant) {
	if r.fieldChanged(); e.Entered {
		r.standingsChanged()
	}
	if s := r.seatAt(e.Seat); s != nil && (!e.Entered || r.s.Round.Phase != protocol.Finished) {
		r.announcePlayer(s)
	} else {
		r.announceState()
	}
}

// remove takes a racer out of the standings too, even one who has left.
func (r eventMode) remove(c *Command) *protocol.Error {
	if c.Command.Player == r.s.Host {
		return errRemoveYourself
	}
	e := r.entrant(c.Command.Player)
	if e == nil {
		return r.removeUnseated(c.Command.Player)
	}
	r.bar(e.ID)
	if s := r.seatAt(e.Seat); s != nil {
		r.freeSeat(s, errKicked)
	}
	if r.strike(e); e.Entered {
		r.standingsChanged()
		r.announceState()
	}
	return nil
}

func (r eventMode) chooseTeam(from *seat, c *Command) *protocol.Error {
	byHost, e := from.ID == r.s.Host, r.entrant(cmp.Or(c.Command.Player, from.ID))
	switch teams := r.s.Config.Teams; {
	case !byHost && (e == nil || e.ID != from.ID || !r.s.Config.ChooseTeams || e.Entered):
		return refusal(protocol.NotHost, "racers choose their own team, before their first round and if the host lets them").Because("teams")
	case e == nil:
		return errNoSuchPlayer
	case c.Command.Team < 1 || c.Command.Team > teams:
		return refusal(protocol.NotAllowed, "there is no such team: this event has %d", teams).Because("no_such_team")
	}
	e.Team, e.Placed = c.Command.Team, true
	r.announceEntrant(e)
	return nil
}
