// Package ghost turns a replay into a rival.
package ghost

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

const (
	maxPresses = 4096
	// spareMS is how long the race goes on after the ghost's last press, if that did not end it.
	spareMS = 60_000
)

// Opening is a race between a player and one seat of a replay, or without a seat its best racer. The
// ghost of a co-op round makes the whole team's presses. Refusals are *protocol.Error.
func Opening(replay protocol.Replay, seat *int, player room.Guest) (room.Opening, error) {
	const most = protocol.MaxRaceSide
	if max(replay.Width, replay.Height) > most {
		return room.Opening{}, refuse("a race's board is at most %d a side, and this one is %d by %d", most, replay.Width, replay.Height).
			Because("ghost_size", "max", most)
	}
	if replay.District != 0 {
		return room.Opening{}, refuse("districts are for co-op, so this round cannot be raced").Because("ghost_districts")
	}
	ghost, whose, err := Of(replay, seat)
	if err != nil {
		return room.Opening{}, err
	}
	start, err := board.FromRows(replay.Board)
	if err != nil {
		return room.Opening{}, err
	}
	circuit, err := board.NewCircuit(replay.Rule, replay.Width, replay.Height, 0, replay.Wiring)
	if err != nil {
		return room.Opening{}, err
	}
	config, err := room.Resolve(protocol.Settings{
		Mode: protocol.Race, Rule: replay.Rule, Board: replay.Board, Wiring: replay.Wiring, Goal: replay.Goal,
	})
	lastPress := ghost.Presses[len(ghost.Presses)-1][0]
	config.TimeLimitMS = min(max(config.TimeLimitMS, lastPress+spareMS), protocol.MaxTimeLimitMS)
	return room.Opening{
		Config: config, Origin: protocol.Origin{Kind: protocol.KindGhost, GhostOf: whose}, Options: room.Options{SameBoard: true},
		Puzzle: &room.Puzzle{Board: start, Par: replay.Par, Exact: replay.ParExact, Wiring: circuit.Wiring},
		Guests: []room.Guest{player}, Bots: []room.Bot{ghost},
	}, err
}

// Of gives the ghost that Opening describes, and the id of its player if it has just one.
func Of(replay protocol.Replay, seat *int) (_ room.Bot, whose string, _ error) {
	ghost, team := room.Bot{Level: protocol.BotGhost, Name: "The team"}, replay.Mode == protocol.Coop
	// A race's players are in finishing order.
	i := slices.IndexFunc(replay.Players, func(p protocol.Result) bool { return team || seat == nil || p.Seat == *seat })
	if i < 0 {
		return ghost, "", refuse("seat: nobody played in that seat").Because("ghost_seat")
	}
	if !team || len(replay.Players) == 1 {
		ghost.Name = replay.Players[i].Name
		if replay.Players[i].Bot == "" {
			whose = replay.Players[i].ID
		}
	}
	for _, press := range replay.Presses {
		if len(ghost.Presses) <= maxPresses && (team || press[1] == replay.Players[i].Seat) {
			ghost.Presses = append(ghost.Presses, [3]int{press[0], press[2], press[3]})
		}
	}
	switch {
	case replay.Truncated || len(ghost.Presses) > maxPresses:
		return ghost, "", refuse("a ghost makes at most %d presses, and this round had more", maxPresses).
			Because("ghost_presses", "max", maxPresses)
	case len(ghost.Presses) == 0:
		return ghost, "", refuse("that player made no press, so there is nothing to race").Because("ghost_idle")
	}
	return ghost, whose, nil
}

func refuse(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.BadRequest, format, args...)
}
