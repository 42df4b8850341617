package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/lightsout/lightsout/room/board"
)

type generateCommand struct {
	Rule   string  `default:"cross" enum:"${rules}" help:"What a press toggles: ${enum}. A wired board is printed as JSON, with its wiring."`
	Width  int     `required:"" placeholder:"W" help:"Columns, 1 to 256."`
	Height int     `required:"" placeholder:"H" help:"Rows, 1 to 256."`
	Par    *int    `placeholder:"N" help:"The fewest presses that clear the board. By default, a par that suits the size."`
	Seed   *uint64 `placeholder:"S" help:"The same flags and seed give the same board. By default, a random one."`
}

func (c *generateCommand) Run(ctx context.Context) error {
	par, seed := 0, rand.Uint64()
	if c.Par != nil {
		par = *c.Par
		if par < 1 {
			return badInputError{fmt.Errorf("--par must be at least 1, not %d", par)}
		}
	}
	if c.Seed != nil {
		seed = *c.Seed
	}
	circuit, err := c.circuit(seed)
	if err != nil {
		return badInputError{err}
	}
	puzzle, err := circuit.Generate(ctx, c.Width, c.Height, par, seed)
	if errors.Is(err, board.ErrParUnreachable) {
		return badInputError{fmt.Errorf("%w; lower --par", err)}
	}
	if err != nil {
		return err
	}
	if !puzzle.Exact {
		fmt.Fprintf(os.Stderr, "lightsout: %d presses clear this board, but at this size fewer are not ruled out\n", puzzle.Par)
	}
	if puzzle.Wiring != nil {
		return json.NewEncoder(os.Stdout).Encode(struct {
			Rule   string       `json:"rule"`
			Board  *board.Board `json:"board"`
			Wiring []int        `json:"wiring"`
		}{c.Rule, puzzle.Board, puzzle.Wiring.Patterns()})
	}
	_, err = fmt.Println(strings.Join(puzzle.Board.Rows(), "\n"))
	return err
}

func (c *generateCommand) circuit(seed uint64) (board.Circuit, error) {
	if c.Rule != board.Wired {
		return board.NewCircuit(c.Rule, c.Width, c.Height, 0, nil)
	}
	wiring, err := board.GenerateWiring(c.Width, c.Height, seed)
	return board.Circuit{Wiring: wiring}, err
}
