package puzzles

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

const (
	// sharesPar is low enough for friends to see the presses of their first board.
	sharesPar = 4
	// boardTries is how many new boards are looked at for some number of players, before one of them is left out.
	boardTries = 96
	// triesAPar is how many of them have each par, since more presses are easier to share.
	triesAPar, mostExtraPar = 8, 4
)

// DealShares answers a need. It gives a share to as many of its players as the board has work for, which on a new
// board of a usual size is all of them.
func (p *Pool) DealShares(ctx context.Context, need *room.SharesNeed, newSeed func() uint64) (*room.DealShares, error) {
	deal := &room.DealShares{Serial: need.Serial}
	for players := need.Players; ; players-- {
		var err error
		if need.Puzzle != nil {
			deal.Puzzle = nil
			deal.Owners, err = p.cut(ctx, need.Config, need.Puzzle, players, newSeed())
		}
		for try := 0; try < boardTries && !need.Fixed && deal.Owners == nil && err == nil; try++ {
			deal.Puzzle, err = p.boardToShare(ctx, need, players+min(try/triesAPar, mostExtraPar), newSeed())
			if err == nil {
				deal.Owners, err = p.cut(ctx, need.Config, deal.Puzzle, players, newSeed())
			}
		}
		if deal.Owners != nil || err != nil || players <= 1 {
			return deal, err
		}
	}
}

func (p *Pool) cut(
	ctx context.Context, config protocol.Config, puzzle *room.Puzzle, players int, seed uint64,
) (owners board.Owners, err error) {
	circuit, _ := circuitFor(config, puzzle.Wiring, 0) // fails only in generating a wiring
	err = p.DoFor(ctx, config.Width, config.Height, func(ctx context.Context) (err error) {
		owners, err = circuit.DealShares(ctx, puzzle.Board, players, config.Shares == protocol.HiddenShares, seed)
		return err
	})
	return owners, err
}

// boardToShare has at least so many presses, if its size allows.
func (p *Pool) boardToShare(ctx context.Context, need *room.SharesNeed, leastPar int, seed uint64) (*room.Puzzle, error) {
	var wiring *board.Wiring
	if need.Config.KeepsWiring {
		wiring = need.Puzzle.Wiring
	}
	config := need.Config
	config.TargetPar = max(parOf(config), leastPar)
	puzzle, err := p.Generate(ctx, config, wiring, seed)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.ParUnreachable {
		config.TargetPar, config.Shares = 0, ""
		return p.Generate(ctx, config, wiring, seed)
	}
	return puzzle, err
}

// parOf is 0 where the generator is to choose.
func parOf(config protocol.Config) int {
	const leastSide = 4
	if config.Shares != "" && config.TargetPar == 0 && min(config.Width, config.Height) >= leastSide && !config.KeepsWiring {
		return sharesPar
	}
	return config.TargetPar
}
