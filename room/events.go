package room

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// eventHandlers are the commands that an event adds to the common ones.
var eventHandlers = map[string]handler{
	protocol.TypeReady:     {run: func(*Room, *seat.Seat, *Command) *protocol.Error { return nil }},
	protocol.TypeTeam:      {run: (*Room).chooseTeam, heavy: true},
	protocol.TypeStart:     {run: (*Room).startEventRound, rank: host, heavy: true},
	protocol.TypePause:     {run: (*Room).pause, rank: host, heavy: true},
	protocol.TypeResume:    {run: (*Room).resume, rank: host, heavy: true},
	protocol.TypeAddTime:   {run: (*Room).addTime, rank: host, heavy: true},
	protocol.TypeEndRound:  {run: (*Room).endRound, rank: host, heavy: true},
	protocol.TypeModerate:  {run: (*Room).moderate, rank: host, heavy: true},
	protocol.TypeConfigure: {run: (*Room).configureEvent, rank: host, heavy: true},
	protocol.TypeRename:    {run: (*Room).renameRacer, rank: host, heavy: true},
	protocol.TypeKick:      {run: (*Room).removeRacer, rank: host, heavy: true},
}

func (r *Room) chooseTeam(from *seat.Seat, c *Command) *protocol.Error {
	return r.s.Event.ChooseTeam(from, c.Command.Player, c.Command.Team)
}

func (r *Room) startEventRound(*seat.Seat, *Command) *protocol.Error { return r.s.Event.Start() }

func (r *Room) pause(*seat.Seat, *Command) *protocol.Error {
	r.s.Event.Pause()
	return nil
}

func (r *Room) resume(*seat.Seat, *Command) *protocol.Error {
	r.s.Event.Resume()
	return nil
}

func (r *Room) addTime(_ *seat.Seat, c *Command) *protocol.Error {
	return r.s.Event.AddTime(c.Command.Round, c.Command.MS)
}

func (r *Room) endRound(_ *seat.Seat, c *Command) *protocol.Error {
	return r.s.Event.EndRound(c.Command.Round)
}

// configureEvent amends the settings here and not on the node, so that two devices' changes both count.
func (r *Room) configureEvent(_ *seat.Seat, c *Command) *protocol.Error {
	if c.Refusal != nil || c.Command.Settings == nil {
		return c.Refusal
	}
	config, err := r.Amend(*c.Command.Settings)
	if err != nil {
		return refusalOf(err)
	}
	if racers := r.s.Event.Racers(); racers > config.Seats {
		return errSeatsTaken(racers, config.Seats)
	}
	r.changeInMidRound(config)
	return nil
}

func (r *Room) renameRacer(_ *seat.Seat, c *Command) *protocol.Error {
	if _, named := r.s.Event.NameOf(c.Command.Player); !named {
		return game.ErrNoSuchPlayer
	}
	if c.Refusal != nil {
		return c.Refusal
	}
	r.s.Event.Rename(c.Command.Player, c.Command.Name)
	r.renameRacersLines()
	r.announceNames(map[string]string{c.Command.Player: c.Command.Name})
	return nil
}

// renameRacersLines gives racers' past chat the names that they have now.
func (r *Room) renameRacersLines() {
	for line := range r.s.Chat.All() {
		if name, named := r.s.Event.NameOf(line.Player); named && line.Channel == protocol.ChannelRoom {
			line.Name = name
		}
	}
}

// removeRacer takes a racer out of the standings too, even one who has left.
func (r *Room) removeRacer(_ *seat.Seat, c *Command) *protocol.Error {
	player := c.Command.Player
	switch {
	case player == r.s.Host:
		return errRemoveYourself
	case !r.s.Event.HasEntrant(player) && !r.knows(player):
		return game.ErrNoSuchPlayer
	}
	r.remove(player)
	r.s.Event.Remove(player)
	return nil
}

// Summary is an event's field in a few numbers, for any viewer. The room must be an event.
func (r *Room) Summary(viewer int) protocol.Summary { return r.s.Event.Summary(viewer) }

// Field lists an event's racers as the big screen shows them. The room must be an event.
func (r *Room) Field() []protocol.FieldRacer { return r.s.Event.Field() }

// Boards gives one page of an event's racers, for the host alone. The room must be an event.
func (r *Room) Boards(page int, now int64) protocol.Boards {
	boards := r.s.Event.Boards(page, cmp.Or(r.s.Outage.StoppedAt, now))
	for i := range boards.Racers {
		boards.Racers[i].Muted = r.isMuted(boards.Racers[i].ID)
	}
	return boards
}

// Scoreboard gives an event's standings for its host. The caller may keep them, and must not change them.
func (r *Room) Scoreboard() (_ protocol.Scoreboard, isEvent bool) {
	if r.s.Event == nil {
		return protocol.Scoreboard{}, false
	}
	return r.s.Event.Scoreboard(), true
}

// Door gives an event's id and code until it is over, and whether it lets newcomers in. It must not reach a viewer.
func (r *Room) Door() (id, code string, open bool) {
	if r.s.Event == nil || r.s.Event.Over() {
		return "", "", false
	}
	return r.s.ID, r.s.Event.Code, !r.s.Locked
}
