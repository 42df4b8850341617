package puzzles

import (
	"context"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/settings"
)

// Deal checks a playlist, and gives each round its board and a solution. A refusal names the round at fault.
func (p *Pool) Deal(ctx context.Context, items []protocol.PlaylistItem, newSeed func() uint64) ([]room.Stage, error) {
	configs, err := settings.ResolvePlaylist(items)
	if err != nil {
		return nil, err
	}
	stages := make([]room.Stage, len(items))
	for i, config := range configs {
		puzzle, err := p.ForSettings(ctx, protocol.Settings{Board: items[i].Board, Wiring: items[i].Wiring}, config, newSeed())
		if err != nil {
			return nil, inRound(i+1, err)
		}
		circuit, _ := circuitFor(config, puzzle.Wiring, 0) // fails only in generating a wiring
		solution, err := p.Solve(ctx, circuit, puzzle.Board)
		if err != nil {
			return nil, err
		}
		stages[i] = room.Stage{
			Rule: circuit.Name(), Goal: config.Goal, TimeLimitMS: config.TimeLimitMS, Puzzle: *puzzle, Solution: solution.Presses,
		}
	}
	return stages, nil
}

func inRound(round int, err error) error {
	cause, refused := errors.AsType[*protocol.Error](err)
	if !refused {
		return err
	}
	message := fmt.Sprintf("playlist, round %d: %s", round, cause.Message)
	switch cause.Code {
	case protocol.Unsolvable:
		return (&protocol.Error{Code: protocol.Unsolvable, Message: message}).Because("playlist_round", "round", round)
	case protocol.AlreadySolved:
		return (&protocol.Error{Code: protocol.AlreadySolved, Message: message}).Because("playlist_round", "round", round)
	case protocol.ParUnreachable:
		return (&protocol.Error{Code: protocol.ParUnreachable, Message: message}).Because("playlist_round", "round", round)
	}
	return err
}
