package hub

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/bots"
	"github.com/lightsout/lightsout/server/internal/puzzles"
)

const (
	// needRetry is how long an answer gets to come back through the log before the work is done again.
	needRetry = 2 * time.Second
	// shortestTick keeps a node whose clock runs ahead of the store's from spinning.
	shortestTick = 5 * time.Millisecond
	// sharedPlanPresses is how far ahead a bot plans on a board that others press too.
	sharedPlanPresses = 3
)

type needs struct {
	needsChanged bool
	deadline     int64
	tickTimer    *time.Timer
	// serving names the needs that are being worked on, or whose answer is on its way.
	serving map[string]bool
	// dealTook is the solver's time on the latest puzzle. It needs no lock.
	dealTook atomic.Int64
}

func (r *replica) serveNeeds() {
	r.needsChanged = false
	wanted := r.room.Needs()
	r.scheduleTick(wanted.Deadline)
	if need := wanted.Puzzle; need != nil {
		r.serve(fmt.Sprint("puzzle ", need.Serial), func(ctx context.Context) (room.Entry, error) {
			return r.hub.deal(puzzles.Metered(ctx, func(took time.Duration) { r.dealTook.Store(int64(took)) }), need)
		})
	}
	for _, need := range wanted.Plans {
		r.serve(fmt.Sprint("plan ", need.Serial), func(ctx context.Context) (room.Entry, error) { return r.hub.plan(ctx, need) })
	}
	for _, record := range wanted.Records {
		r.serve("record "+record.Key(), func(ctx context.Context) (room.Entry, error) { return r.save(ctx, record) })
	}
}

func (r *replica) scheduleTick(deadline int64) {
	r.deadline = deadline
	if deadline == 0 {
		if r.tickTimer != nil {
			r.tickTimer.Stop()
		}
		return
	}
	wait := max(shortestTick, time.Duration(deadline-r.hub.Store.Now())*time.Millisecond)
	if r.tickTimer != nil {
		r.tickTimer.Reset(wait)
		return
	}
	r.tickTimer = r.after(wait, func() {
		// Applying the tick sets the timer anew. This is for when it could not be appended.
		r.tickTimer.Reset(needRetry)
		_ = r.log.Append(room.Encode(&room.Tick{}))
	})
}

func (r *replica) serve(name string, work func(context.Context) (room.Entry, error)) {
	if r.serving[name] {
		return
	}
	if r.serving == nil {
		r.serving = map[string]bool{}
	}
	r.serving[name] = true
	r.hub.spawn(func() {
		answer, err := work(r.hub.ctx)
		if err == nil {
			err = r.log.Append(room.Encode(answer))
		}
		if err != nil {
			r.hub.Logger.Debug("a room's need must wait", "room", r.key, "need", name, "error", err)
		}
		r.after(needRetry, func() {
			delete(r.serving, name)
			r.serveNeeds()
		})
	})
}

func (h *Hub) deal(ctx context.Context, need *room.PuzzleNeed) (room.Entry, error) {
	config := need.Config
	puzzle, err := h.Pool.Generate(ctx, config, NewID())
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.ParUnreachable {
		// A room that began on a given board may never have had its par tried. It still gets a next round.
		config.TargetPar = 0
		puzzle, err = h.Pool.Generate(ctx, config, NewID())
	}
	if err != nil {
		return nil, err
	}
	return &room.Deal{Serial: need.Serial, Puzzle: *puzzle}, nil
}

func (h *Hub) plan(ctx context.Context, need room.PlanNeed) (room.Entry, error) {
	plan := &room.Plan{Seat: need.Seat, Serial: need.Serial}
	err := h.Pool.DoFor(ctx, need.Board.Width(), need.Board.Height(), func(ctx context.Context) (err error) {
		plan.Presses, err = bots.Plan(ctx, need.Level, need.Rule, need.Board, NewID())
		return err
	})
	if need.Shared {
		plan.Presses = plan.Presses[:min(len(plan.Presses), sharedPlanPresses)]
	}
	return plan, err
}

func (r *replica) save(ctx context.Context, record room.Record) (room.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	// A result counts only if the store still has the history that led to it.
	if err := r.sync(ctx); err != nil {
		return nil, err
	}
	return &room.Saved{Key: record.Key()}, r.hub.Save(ctx, record)
}
