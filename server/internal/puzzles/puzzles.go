package puzzles

import (
	"context"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// Generate makes a puzzle for a room's settings.
func (p *Pool) Generate(ctx context.Context, config protocol.Config, seed uint64) (*room.Puzzle, error) {
	var made board.Puzzle
	err := p.DoFor(ctx, config.Width, config.Height, func(ctx context.Context) (err error) {
		made, err = board.Generate(ctx, board.Rule(config.Rule), config.Width, config.Height, config.TargetPar, seed)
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
func (p *Pool) Solve(ctx context.Context, rule board.Rule, b *board.Board) (solution board.Solution, err error) {
	err = p.DoFor(ctx, b.Width(), b.Height(), func(ctx context.Context) (err error) {
		solution, err = board.Solve(ctx, rule, b)
		return err
	})
	return solution, err
}

// Adopt makes a puzzle of somebody's board, or says why it is none.
func (p *Pool) Adopt(ctx context.Context, rule board.Rule, b *board.Board) (*room.Puzzle, error) {
	if b.Dark() {
		return nil, &protocol.Error{Code: protocol.AlreadySolved, Message: "every light on this board is off already"}
	}
	solution, err := p.Solve(ctx, rule, b)
	if err != nil {
		return nil, err
	}
	if !solution.Solvable {
		return nil, &protocol.Error{Code: protocol.Unsolvable, Message: fmt.Sprintf("no presses clear this board under the %s rule", rule)}
	}
	return &room.Puzzle{Board: b, Par: len(solution.Presses), Exact: solution.Exact}, nil
}

// ForSettings gives the puzzle that settings ask for, once they have been resolved to config: the
// editor's board, the given one or a generated one.
func (p *Pool) ForSettings(ctx context.Context, settings protocol.Settings, config protocol.Config, seed uint64) (*room.Puzzle, error) {
	if settings.Board == nil {
		if settings.Edit {
			return &room.Puzzle{Board: board.New(config.Width, config.Height)}, nil
		}
		return p.Generate(ctx, config, seed)
	}
	given, err := board.FromRows(settings.Board)
	if err != nil {
		return nil, &protocol.Error{Code: protocol.BadSettings, Message: "board: " + err.Error()}
	}
	if settings.Edit {
		return &room.Puzzle{Board: given}, nil
	}
	return p.Adopt(ctx, board.Rule(config.Rule), given)
}
