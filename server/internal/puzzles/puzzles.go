package puzzles

import (
	"context"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// circuitFor uses the given wiring in a wired room, or else generates one.
func circuitFor(config protocol.Config, wiring *board.Wiring, seed uint64) (_ board.Circuit, err error) {
	if config.Rule != board.Wired {
		return board.Circuit{Rule: board.Rule(config.Rule), District: config.District}, nil
	}
	if wiring == nil {
		wiring, err = board.GenerateWiring(config.Width, config.Height, seed)
	}
	return board.Circuit{Wiring: wiring}, err
}

// Generate makes a puzzle for a room's settings. A wired one gets a new wiring unless one is given.
func (p *Pool) Generate(ctx context.Context, config protocol.Config, wiring *board.Wiring, seed uint64) (*room.Puzzle, error) {
	var made board.Puzzle
	err := p.DoFor(ctx, config.Width, config.Height, func(ctx context.Context) error {
		circuit, err := circuitFor(config, wiring, seed)
		if err == nil {
			made, err = circuit.Generate(ctx, config.Width, config.Height, parOf(config), seed)
		}
		return err
	})
	if errors.Is(err, board.ErrParUnreachable) {
		return nil, (&protocol.Error{Code: protocol.ParUnreachable, Message: err.Error()}).
			Because("not_found", "par", config.TargetPar, "width", config.Width, "height", config.Height)
	} else if err != nil {
		return nil, err
	}
	return new(room.Puzzle(made)), nil
}

// Solve is board.Solve within the pool's bounds.
func (p *Pool) Solve(ctx context.Context, circuit board.Circuit, b *board.Board) (solution board.Solution, err error) {
	err = p.DoFor(ctx, b.Width(), b.Height(), func(ctx context.Context) (err error) {
		solution, err = circuit.Solve(ctx, b)
		return err
	})
	return solution, err
}

// Adopt makes a puzzle of somebody's board, or says why it is none.
func (p *Pool) Adopt(ctx context.Context, circuit board.Circuit, b *board.Board) (*room.Puzzle, error) {
	if b.Dark() {
		return nil, &protocol.Error{Code: protocol.AlreadySolved, Message: "every light on this board is off already"}
	}
	solution, err := p.Solve(ctx, circuit, b)
	if err != nil {
		return nil, err
	}
	if !solution.Solvable {
		return nil, &protocol.Error{
			Code: protocol.Unsolvable, Message: fmt.Sprintf("no presses clear this board under the %s rule", circuit.Name()),
		}
	}
	return &room.Puzzle{Board: b, Par: len(solution.Presses), Exact: solution.Exact, Wiring: circuit.Wiring}, nil
}

// ForSettings gives the puzzle that settings ask for, once they have been resolved to config: the
// editor's board, the given one or a generated one.
func (p *Pool) ForSettings(
	ctx context.Context, settings protocol.Settings, config protocol.Config, seed uint64,
) (_ *room.Puzzle, err error) {
	var wiring *board.Wiring
	if len(settings.Wiring) > 0 {
		wiring, err = board.NewWiring(config.Width, config.Height, settings.Wiring)
		if err != nil {
			return nil, &protocol.Error{Code: protocol.BadSettings, Message: "wiring: " + err.Error()}
		}
	}
	if settings.Board == nil && !settings.Edit {
		return p.Generate(ctx, config, wiring, seed)
	}
	given := board.New(config.Width, config.Height)
	if settings.Board != nil {
		given, err = board.FromRows(settings.Board)
		if err != nil {
			return nil, &protocol.Error{Code: protocol.BadSettings, Message: "board: " + err.Error()}
		}
	}
	circuit, err := circuitFor(config, wiring, seed)
	if err != nil {
		return nil, err
	}
	if settings.Edit {
		return &room.Puzzle{Board: given, Wiring: circuit.Wiring}, nil
	}
	return p.Adopt(ctx, circuit, given)
}
