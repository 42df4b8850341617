package compete

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Result is a finished round as it waits to be credited to its players. Its field names are part of the stored format.
type Result struct {
	// Round is the replay without its board and presses, and with only the people who are still to be credited. It has
	// no id if a match ended between two rounds.
	Round *protocol.Replay `json:"round,omitempty"`
	// Size is how many played.
	Size int `json:"size,omitempty"`
	// Series is set if the round ended a rated one.
	Series *room.SeriesResult `json:"series,omitempty"`
	// Sides are the two of a race between two.
	Sides []Opponent `json:"sides,omitempty"`
	// VoidRound and VoidSeries say which of the two must not be ranked.
	VoidRound  bool `json:"void_round,omitempty"`
	VoidSeries bool `json:"void_series,omitempty"`
	// HadHandicap says that some racers started later than others.
	HadHandicap bool `json:"had_handicap,omitempty"`
	// Attempt is empty unless the round used up an attempt.
	Attempt Spent `json:"attempt,omitempty"`
	// Address is charged for what the round earns.
	Address string `json:"address,omitempty"`
}

// Spent says which of a player's attempts at a board a round used up.
type Spent string

// The attempts.
const (
	FirstAttempt Spent = "first"
	// RepeatedAttempt follows one that was given back, so its player had seen the board.
	RepeatedAttempt Spent = "repeated"
)

// ResultOf leaves VoidSeries and Attempt to the caller.
func ResultOf(record room.Record) Result {
	round := record.Replay
	result := Result{Round: &round, Size: countPlayers(&round), Sides: sidesOf(&round), VoidRound: record.Unranked || record.CutShort}
	result.Address = record.Address
	result.HadHandicap = slices.ContainsFunc(round.Players, func(p protocol.Result) bool { return p.HandicapMS > 0 })
	if round.Rated {
		result.Series = record.Series
	}
	round.Board, round.Wiring, round.Presses = nil, nil, nil
	round.Players = slices.DeleteFunc(slices.Clone(round.Players), func(p protocol.Result) bool { return p.Bot != "" })
	return result
}

func countPlayers(round *protocol.Replay) int {
	// A challenge's replay leaves its ghost out.
	hadGhost := round.Challenge != "" && round.GhostOf != ""
	hadHelp := round.Mode == protocol.Coop && len(round.Players) == 1 && len(round.Presses) > round.Players[0].Presses
	if hadGhost || hadHelp {
		return 2
	}
	return len(round.Players)
}

func sidesOf(round *protocol.Replay) []Opponent {
	if round.Mode != protocol.Race || countPlayers(round) != 2 {
		return nil
	}
	var sides []Opponent
	for _, player := range round.Players {
		switch player.Bot {
		case "":
			sides = append(sides, Opponent{ID: player.ID})
		case protocol.BotGhost:
		default:
			sides = append(sides, Opponent{Bot: player.Bot})
		}
	}
	if len(sides) == 1 {
		sides = append(sides, Opponent{ID: round.GhostOf, Bot: protocol.BotGhost})
	}
	return sides
}

// RoundOf gives one player's part, without their opponent.
func (r Result) RoundOf(player protocol.Result) Round {
	replay := r.Round
	round := Round{
		Replay: replay.ID, Seat: player.Seat, At: replay.StartedAt, Kind: replay.Kind, Daily: replay.Daily,
		Course: Course{
			Mode: replay.Mode, Rule: replay.Rule, Width: replay.Width, Height: replay.Height, District: replay.District, Par: replay.Par,
		},
		Players: r.Size, Place: player.Place, Won: player.Place == 1 && replay.Winner != nil,
		Cleared: player.Status == protocol.Cleared, Presses: player.Presses, TimeMS: player.TimeMS,
	}
	if replay.Rated {
		round.Pool = replay.Pool
	}
	if replay.Mode == protocol.Coop {
		round.Cleared, round.TimeMS = true, replay.DurationMS
	}
	switch {
	case r.VoidRound || r.Attempt == RepeatedAttempt:
		round.Unranked = Void
	case replay.Assisted:
		round.Unranked = Assisted
	case round.Run().TooFast():
		round.Unranked = TooFast
	case round.Daily != "" && round.Daily != Date(round.At):
		round.Unranked = Late
	}
	return round
}

// OpponentOf is zero unless the round was a race between two.
func (r Result) OpponentOf(player string) Opponent {
	for _, side := range r.Sides {
		if side != (Opponent{ID: player}) {
			return side
		}
	}
	return Opponent{}
}
