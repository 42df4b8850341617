package records

import (
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Opponent is the other side of a race between two: a player, a bot, or a player's ghost.
type Opponent struct {
	ID string `json:"id,omitempty"`
	// Name is looked up for each page, and never stored. So it follows a renaming, and goes with a deleted player.
	Name string            `json:"name,omitempty"`
	Bot  protocol.BotLevel `json:"bot,omitempty"`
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

func (r Round) against(sides []Opponent, player string) Round {
	for _, side := range sides {
		if side != (Opponent{ID: player}) {
			r.Opponent = side
		}
	}
	return r
}

func (s *Service) nameOpponents(ctx context.Context, rounds []Round) error {
	var named []*Opponent
	var keys []string
	for i := range rounds {
		if opponent := &rounds[i].Opponent; opponent.ID != "" {
			named, keys = append(named, opponent), append(keys, cardKey(opponent.ID))
		}
	}
	cards, err := txn.Read[card](ctx, s.table, keys...)
	for i, c := range cards {
		if c == nil {
			named[i].ID = ""
		} else {
			named[i].Name = c.Name
		}
	}
	return err
}
