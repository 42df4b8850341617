package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/lightsout/lightsout/room/board"
)

type generateCommand struct {
	Rule   board.Rule `default:"cross" enum:"cross,rect,torus" help:"What a press toggles: ${enum}."`
	Width  int        `required:"" placeholder:"W" help:"Columns, 1 to 256."`
	Height int        `required:"" placeholder:"H" help:"Rows, 1 to 256."`
	Par    *int       `placeholder:"N" help:"The fewest presses that clear the board. By default, a par that suits the size."`
	Seed   *uint64    `placeholder:"S" help:"The same flags and seed give the same board. By default, a random one."`
}

func (c *generateCommand) Run(ctx context.Context) error {
	if err := c.Rule.Check(c.Width, c.Height); err != nil {
		return badInputError{err}
	}
	par, seed := 0, rand.Uint64()
	if c.Par != nil {
		if par = *c.Par; par < 1 {
			return badInputError{fmt.Errorf("--par must be at least 1, not %d", par)}
		}
	}
	if c.Seed != nil {
		seed = *c.Seed
	}
	puzzle, err := board.Generate(ctx, c.Rule, c.Width, c.Height, par, seed)
	if errors.Is(err, board.ErrParUnreachable) {
		return badInputError{fmt.Errorf("%w; lower --par", err)}
	}
	if err != nil {
		return err
	}
	if !puzzle.Exact {
		fmt.Fprintf(os.Stderr, "lightsout: %d presses clear this board, but at this size fewer are not ruled out\n", puzzle.Par)
	}
	_, err = fmt.Println(strings.Join(puzzle.Board.Rows(), "\n"))
	return err
}
