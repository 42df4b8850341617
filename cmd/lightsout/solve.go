package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lightsout/lightsout/room/board"
)

type solveCommand struct {
	Rule  *string `enum:"${rules}" placeholder:"RULE" help:"What a press toggles: ${enum}. By default cross, unless the input states its rule. A wired input always does."`
	JSON  bool    `help:"Print one JSON object."`
	Lit   string  `placeholder:"MARK" help:"The mark of a lit cell, where the input leaves that open."`
	Width int     `placeholder:"W" help:"Cut one long row into rows of this many cells."`
	File  string  `arg:"" optional:"" help:"A file with the board: rows of digits or marks, CSV, an array or a Flip game ID. By default, or with -, standard input."`
}

func (c *solveCommand) Run(ctx context.Context) error {
	circuit, b, err := c.load(ctx)
	if err != nil {
		return badInputError{err}
	}
	solution, err := circuit.Solve(ctx, b)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(newSolveReport(circuit, b, solution))
	} else {
		_, err = fmt.Print(describeSolution(circuit, b, solution))
	}
	if err == nil && !solution.Solvable {
		return errReported
	}
	return err
}

func (c *solveCommand) load(ctx context.Context) (board.Circuit, *board.Board, error) {
	data, err := c.read(ctx)
	if err != nil {
		return board.Circuit{}, nil, err
	}
	parsed, err := board.Parse(data, board.ParseOptions{Lit: c.Lit, Width: c.Width, Wirings: true})
	if err != nil {
		return board.Circuit{}, nil, err
	}
	stated := board.Circuit{Rule: parsed.Rule, Wiring: parsed.Wiring}.Name()
	rule := cmp.Or(stated, string(board.Cross))
	if c.Rule != nil {
		rule = *c.Rule
		if stated != "" && stated != rule {
			return board.Circuit{}, nil, fmt.Errorf("the input states the rule %s, not %s: leave out --rule", stated, rule)
		}
	}
	circuit, err := board.NewCircuit(rule, parsed.Board.Width(), parsed.Board.Height(), parsed.District, parsed.Wiring.Patterns())
	return circuit, parsed.Board, err
}

// read takes one byte more than the limit, so that the parser can report the input as too long.
func (c *solveCommand) read(ctx context.Context) ([]byte, error) {
	// Reading a terminal cannot be cancelled, and there is nothing to clean up yet.
	defer context.AfterFunc(ctx, func() { os.Exit(exitInterrupted) })()
	input := os.Stdin
	if c.File != "" && c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return nil, fmt.Errorf("%w; give a file, or pipe the board in", err)
		}
		defer func() { _ = file.Close() }()
		input = file
	} else if isTerminal(input) {
		fmt.Fprintln(os.Stderr, "Type the board, a row a line, 1 for lit and 0 for dark. End it with Ctrl+D (on Windows, Ctrl+Z).")
	}
	return io.ReadAll(io.LimitReader(input, board.MaxTextBytes+1))
}

type solveReport struct {
	Rule     string       `json:"rule"`
	Width    int          `json:"width"`
	Height   int          `json:"height"`
	District int          `json:"district,omitzero"`
	Board    *board.Board `json:"board"`
	Wiring   []int        `json:"wiring,omitzero"`
	Solvable bool         `json:"solvable"`
	Nullity  int          `json:"nullity"`
	Par      *int         `json:"par,omitzero"`
	ParExact *bool        `json:"par_exact,omitzero"`
	Presses  []board.Cell `json:"presses,omitzero"`
	Proof    []board.Cell `json:"proof,omitzero"`
}

func newSolveReport(circuit board.Circuit, b *board.Board, s board.Solution) solveReport {
	report := solveReport{
		Rule: circuit.Name(), Width: b.Width(), Height: b.Height(), District: circuit.District, Board: b, Wiring: circuit.Wiring.Patterns(),
		Solvable: s.Solvable, Nullity: s.Nullity, Proof: s.Proof,
	}
	if s.Solvable {
		report.Par = new(len(s.Presses))
		report.ParExact = &s.Exact
		report.Presses = s.Presses
	}
	return report
}

func describeSolution(circuit board.Circuit, b *board.Board, s board.Solution) string {
	title := fmt.Sprintf("%d×%d %s", b.Width(), b.Height(), circuit.Name())
	if circuit.District != 0 {
		title += fmt.Sprintf(" in districts of %d×%[1]d", circuit.District)
	}
	const legend = "# is lit and . is dark."
	switch {
	case b.Dark():
		return title + ": already dark, par 0\n"
	case !s.Solvable:
		lit := 0
		for _, c := range s.Proof {
			if b.Lit(c.X, c.Y) {
				lit++
			}
		}
		return fmt.Sprintf("%s: cannot be solved\n\n%s\n%s Every press toggles an even number of the cells in ( ).\n"+
			"An odd number of them is lit (%d), so one always stays on.\n", title, drawBoard(b, circuit.Wiring, s.Proof, "()"), legend, lit)
	case s.Exact:
		title += fmt.Sprintf(": par %d", len(s.Presses))
	default:
		title += fmt.Sprintf(": par at most %d (2^%d solutions are too many to compare)", len(s.Presses), s.Nullity)
	}
	return fmt.Sprintf("%s\n\n%s\n%s Press each cell in [ ] once, in any order.\n",
		title, drawBoard(b, circuit.Wiring, s.Presses, "[]"), legend)
}

// drawBoard draws the lights, with a pair of brackets around each marked cell. A hole is blank.
func drawBoard(b *board.Board, wiring *board.Wiring, marked []board.Cell, brackets string) string {
	marks := board.New(b.Width(), b.Height())
	for _, c := range marked {
		marks.Toggle(c.X, c.Y)
	}
	var text strings.Builder
	for y := range b.Height() {
		var row []byte
		for x := range b.Width() {
			cell := []byte(" . ")
			if b.Lit(x, y) {
				cell[1] = '#'
			} else if wiring.Hole(x, y) {
				cell[1] = ' '
			}
			if marks.Lit(x, y) {
				cell[0] = brackets[0]
				cell[2] = brackets[1]
			}
			row = append(row, cell...)
		}
		text.WriteString("  " + strings.TrimRight(string(row), " ") + "\n")
	}
	return text.String()
}
