package room

import (
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
	"github.com/lightsout/lightsout/room/settings"
)

// Resolve gives a new room's settings, as [settings.Resolve] does.
func Resolve(asked protocol.Settings) (protocol.Config, error) { return settings.Resolve(asked) }

// Amend gives the room's settings with the changes made, or fails as Resolve does.
func (r *Room) Amend(changes protocol.Settings) (protocol.Config, error) {
	config, err := settings.Amend(r.s.Config, changes, r.s.Seats.Taken())
	if err != nil {
		return config, err
	}
	return config, checkPrivate(config, r.s.Origin)
}

// refusalOf takes an error of the package settings, which are all refusals.
func refusalOf(err error) *protocol.Error {
	refusal, _ := errors.AsType[*protocol.Error](err)
	return refusal
}

// BetweenRounds reports whether the settings may change now.
func (r *Room) BetweenRounds() bool { return !r.s.Round.UnderWay() || r.s.Round.StartsAt == 0 }

// configure takes the settings and the puzzle that the node has worked out.
func (r *Room) configure(from *seat.Seat, c *Command) *protocol.Error {
	edit := c.Command.Settings != nil && c.Command.Settings.Edit
	if err := r.checkConfigure(from, c, edit); err != nil {
		return err
	}
	number := r.s.Round.Number
	if r.s.Round.HasBegun() {
		number++
	}
	old, config := r.s.Config, *c.Config
	if from.ID != r.s.Host {
		// A deputy chooses the game, and nothing about who may come or what they may do.
		config = settings.KeepHouseRules(config, old)
		config.Public = old.Public
	}
	r.adopt(config)
	r.enforceHouseRules(old)
	// Being ready was for the old settings.
	r.s.UnreadyAll()
	r.s.Games++
	if config.Party {
		r.startParty(number, c.Command.Settings.Playlist, c.Stages)
		return nil
	}
	r.noteDrawn(*c.Puzzle, c.Drawn && !edit)
	r.startOver(number, *c.Puzzle, edit)
	return nil
}

func (r *Room) checkConfigure(from *seat.Seat, c *Command, edit bool) *protocol.Error {
	switch {
	case !r.BetweenRounds():
		return protocol.Errorf(protocol.NotAllowed, "the settings change between rounds").Because("mid_round")
	case edit && from.ID != r.s.Host:
		return errHostEdits
	case c.Refusal != nil:
		return c.Refusal
	case !c.isDealt(edit) || r.s.BehindWithRecords():
		return game.ErrNotDealt
	case r.s.Seats.Taken() > c.Config.Seats:
		return errSeatsTaken(r.s.Seats.Taken(), c.Config.Seats)
	case r.s.Seats.Count((*seat.Seat).IsBot) > botLimit(*c.Config):
		return errTooManyBots(botLimit(*c.Config))
	}
	return nil
}

// isDealt reports whether a configure carries settings, with the boards that they call for.
func (c *Command) isDealt(edit bool) bool {
	switch config := c.Config; {
	case config == nil || config.Mode == protocol.Event || settings.Check(*config) != nil:
		return false
	case config.Party:
		return !edit && c.Command.Settings != nil && checkStages(c.Stages, *config) == nil
	case edit:
		return config.Shares == "" && c.Puzzle.Fits(*config)
	default:
		return c.Puzzle.Playable(*config)
	}
}

func errSeatsTaken(seated, seats int) *protocol.Error {
	return protocol.Errorf(protocol.BadSettings, "seats: %d players are seated, which is more than %d", seated, seats).
		Because("seats_taken", "n", seated)
}

// adopt drops the next round's puzzle if that was made for other settings, or perhaps for another wiring.
func (r *Room) adopt(config protocol.Config) {
	if config != r.s.Config || config.KeepsWiring {
		r.s.Config = config
		r.s.DiscardNext()
	}
}

// moderate amends the settings here and not on the node, so that two moderators' changes both count.
func (r *Room) moderate(from *seat.Seat, c *Command) *protocol.Error {
	if c.Refusal != nil {
		return c.Refusal
	}
	old := r.s.Config
	config, err := settings.AmendHouseRules(old, c.Command.Settings)
	if err != nil {
		return refusalOf(err)
	}
	if from.ID != r.s.Host && (config.KeepHost != old.KeepHost || config.HostLeads != old.HostLeads) {
		return protocol.Errorf(protocol.NotHost, "only the host can change keep_host and host_leads")
	}
	r.changeInMidRound(config)
	return nil
}

// changeInMidRound takes settings that leave the round as it is.
func (r *Room) changeInMidRound(config protocol.Config) {
	old := r.s.Config
	if config == old {
		return
	}
	r.s.Config = config
	if r.s.Event != nil {
		r.s.Event.Reconfigured(old)
	}
	r.enforceHouseRules(old)
	r.s.AnnounceState()
}

// enforceHouseRules follows a change of the settings, which the caller announces.
func (r *Room) enforceHouseRules(old protocol.Config) {
	if !r.s.Config.WaitingRoom {
		r.s.Waiting, r.s.Admitted = nil, nil
	}
	if r.s.Config.MadeUpNames != old.MadeUpNames || r.s.HideNames && r.s.Config.Public != old.Public {
		r.renameEveryone()
	}
}
