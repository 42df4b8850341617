// Package puzzles runs the solver within bounds, so that no stream of hard boards can starve play.
package puzzles

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

const (
	maxWaiting = 256
	// maxTime covers a job's wait and its work.
	maxTime = 10 * time.Second
	// Boards of up to smallCells, which most games use, have a lane that larger ones cannot block.
	smallCells = 256
)

var errBusy = &protocol.Error{
	Code:    protocol.Busy,
	Message: fmt.Sprintf("the solver is busy: it queues %d jobs, for %s each; try again", maxWaiting, maxTime),
}

// Pool is safe for concurrent use. Its errors are *protocol.Error, unless the caller's context ended.
type Pool struct{ small, large lane }

type lane struct {
	workers chan struct{}
	waiting atomic.Int32
}

// NewPool gives each lane that many workers.
func NewPool(workers int) *Pool {
	return &Pool{small: lane{workers: make(chan struct{}, workers)}, large: lane{workers: make(chan struct{}, workers)}}
}

type meterKey struct{}

// Metered makes the pool report how long it worked for calls with the returned context.
func Metered(ctx context.Context, spent func(time.Duration)) context.Context {
	return context.WithValue(ctx, meterKey{}, spent)
}

// Do runs a job of unknown size. The job must honour its context.
func (p *Pool) Do(ctx context.Context, job func(context.Context) error) error {
	return p.large.run(ctx, job)
}

// DoFor runs a job about a board of the given size.
func (p *Pool) DoFor(ctx context.Context, width, height int, job func(context.Context) error) error {
	if width*height <= smallCells {
		return p.small.run(ctx, job)
	}
	return p.large.run(ctx, job)
}

func (l *lane) run(caller context.Context, job func(context.Context) error) error {
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > maxWaiting {
		return errBusy
	}
	ctx, cancel := context.WithTimeout(caller, maxTime)
	defer cancel()
	var err error
	select {
	case l.workers <- struct{}{}:
		defer func() { <-l.workers }()
		began := time.Now()
		err = job(ctx)
		if spent, ok := ctx.Value(meterKey{}).(func(time.Duration)); ok {
			spent(time.Since(began))
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) && caller.Err() == nil {
		return errBusy
	}
	return err
}

// Generate makes a puzzle for a room's settings.
func (p *Pool) Generate(ctx context.Context, config protocol.Config, seed uint64) (*room.Puzzle, error) {
	var made board.Puzzle
	err := p.DoFor(ctx, config.Width, config.Height, func(ctx context.Context) (err error) {
		made, err = board.Generate(ctx, board.Rule(config.Rule), config.Width, config.Height, config.TargetPar, seed)
		return err
	})
	if errors.Is(err, board.ErrParUnreachable) {
		return nil, &protocol.Error{Code: protocol.ParUnreachable, Message: err.Error()}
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
