// Package puzzles runs the solver within bounds, and shares its time fairly, so that no stream of hard boards can
// starve play.
package puzzles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

const (
	// maxTime covers a job's wait and its work.
	maxTime = 10 * time.Second
	// Boards of up to smallCells, which most games use, have a lane that larger ones cannot block.
	smallCells = 256
)

var errBusy = &protocol.Error{
	Code:    protocol.Busy,
	Message: fmt.Sprintf("the solver is busy: it queues %d jobs, for %s each; try again", maxJobs, maxTime),
}

// Payer is someone who is charged for the solver's time, such as an address. Payers that compare equal share one
// turn at the solver. Work without a payer is the server's own, and has one turn too.
type Payer interface {
	// AllowSolving refuses a payer who has used up their share for now.
	AllowSolving() *protocol.Error
	SpentSolving(time.Duration)
}

type billKey struct{}

type bill struct {
	payer Payer
	// refusable says that the payer's share is checked again when the job's turn comes.
	refusable bool
}

// ChargedTo makes the pool charge the payer for calls with the returned context. It is for work that a game in
// progress needs, which waits its turn and is never refused for the payer's share.
func ChargedTo(ctx context.Context, payer Payer) context.Context {
	return context.WithValue(ctx, billKey{}, bill{payer: payer})
}

// RequestedBy is ChargedTo for a request, which is refused if the payer's share has run out by the time that its
// turn comes. Many requests made at once all pass a check at the door.
func RequestedBy(ctx context.Context, payer Payer) context.Context {
	return context.WithValue(ctx, billKey{}, bill{payer: payer, refusable: true})
}

// PayerOf gives the context's payer, or nil.
func PayerOf(ctx context.Context) Payer { return billOf(ctx).payer }

func billOf(ctx context.Context) bill {
	b, _ := ctx.Value(billKey{}).(bill)
	return b
}

// Pool is safe for concurrent use. Its errors are *protocol.Error, unless the caller's context ended.
type Pool struct{ small, large *lane }

// NewPool gives each lane that many workers.
func NewPool(workers int) *Pool { return &Pool{small: newLane(workers), large: newLane(workers)} }

// Do runs a job of unknown size. The job must honour its context.
func (p *Pool) Do(ctx context.Context, job func(context.Context) error) error {
	return run(ctx, p.large, job)
}

// DoFor runs a job about a board of the given size.
func (p *Pool) DoFor(ctx context.Context, width, height int, job func(context.Context) error) error {
	if width*height <= smallCells {
		return run(ctx, p.small, job)
	}
	return run(ctx, p.large, job)
}

func run(caller context.Context, l *lane, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(caller, maxTime)
	defer cancel()
	b := billOf(ctx)
	err := l.do(ctx, b.payer, func() error {
		if b.payer == nil {
			return job(ctx)
		}
		if b.refusable {
			if refusal := b.payer.AllowSolving(); refusal != nil {
				return refusal
			}
		}
		began := time.Now()
		defer func() { b.payer.SpentSolving(time.Since(began)) }()
		return job(ctx)
	})
	if errors.Is(err, context.DeadlineExceeded) && caller.Err() == nil {
		return errBusy
	}
	return err
}
