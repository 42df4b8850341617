package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

func (a *API) boardRoutes() []route {
	return []route{
		{pattern: "POST /api/v1/boards/analyze", solves: true, handle: a.analyzeBoard},
		{pattern: "POST /api/v1/boards/parse", solves: true, handle: a.parseBoard},
	}
}

func boardOf(rows []string) (*board.Board, error) {
	b, err := board.FromRows(rows)
	if err != nil {
		return nil, problem(protocol.BadRequest, "board: %v", err)
	}
	return b, nil
}

// analysis leaves the solution out, so that the server's own API is no way to cheat in a race.
type analysis struct {
	Solvable bool         `json:"solvable"`
	Dark     bool         `json:"dark"`
	Par      int          `json:"par"`
	ParExact bool         `json:"par_exact"`
	Repair   []board.Cell `json:"repair,omitempty"`
	Proof    []board.Cell `json:"proof,omitempty"`
}

func (a *API) analyzeBoard(c *call) (any, error) {
	var body struct {
		Rule     string   `json:"rule"`
		Board    []string `json:"board"`
		District int      `json:"district"`
		Wiring   []int    `json:"wiring"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	b, err := boardOf(body.Board)
	if err != nil {
		return nil, err
	}
	if body.Wiring != nil {
		body.Rule = cmp.Or(body.Rule, board.Wired)
	}
	circuit, err := board.NewCircuit(cmp.Or(body.Rule, string(board.Cross)), b.Width(), b.Height(), body.District, body.Wiring)
	if err != nil {
		return nil, problem(protocol.BadRequest, "rule: %.200s", err)
	}
	var result analysis
	err = a.Pool.DoFor(c.ctx, b.Width(), b.Height(), func(ctx context.Context) error {
		solution, err := circuit.Solve(ctx, b)
		result = analysis{
			Solvable: solution.Solvable, Dark: b.Dark(), Par: len(solution.Presses), ParExact: solution.Exact, Proof: solution.Proof,
		}
		if err == nil && !solution.Solvable {
			result.Repair, err = circuit.Repair(ctx, b)
		}
		return err
	})
	return result, err
}

func (a *API) parseBoard(c *call) (any, error) {
	width, err := c.queryInt("width", 0, 1, board.MaxSide)
	if err != nil {
		return nil, err
	}
	data, err := c.readBody(board.MaxTextBytes)
	if err != nil {
		return nil, err
	}
	var parsed board.Parsed
	// Parsing takes memory in proportion to the text, so the pool bounds it like solving.
	err = a.Pool.DoFor(c.ctx, len(data)/16, 1, func(context.Context) (err error) {
		parsed, err = board.Parse(data, board.ParseOptions{Lit: c.request.URL.Query().Get("lit"), Width: width, Wirings: true})
		return err
	})
	if refusal, ok := errors.AsType[*board.ParseError](err); ok {
		writeJSON(c.w, http.StatusUnprocessableEntity, map[string]parseError{"error": explainParse(refusal)})
		return nil, nil
	}
	rule := board.Circuit{Rule: parsed.Rule, Wiring: parsed.Wiring}.Name()
	return struct {
		Board    *board.Board `json:"board"`
		Rule     string       `json:"rule,omitempty"`
		District int          `json:"district,omitempty"`
		Wiring   []int        `json:"wiring,omitempty"`
	}{parsed.Board, rule, parsed.District, parsed.Wiring.Patterns()}, err
}

type parseError struct {
	*protocol.Error
	// Marks are the choices for lit, where that is what is unclear.
	Marks []string `json:"marks,omitempty"`
}

func explainParse(refusal *board.ParseError) parseError {
	values := refusal.Values
	if refusal.Line > 0 {
		values = append(values, "line", refusal.Line, "column", refusal.Column)
	}
	err := problem(protocol.Code(refusal.Code), "%v", refusal)
	return parseError{err.Because(refusal.Reason, values...), refusal.Marks}
}
