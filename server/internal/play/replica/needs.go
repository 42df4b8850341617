package replica

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/bots"
	"github.com/lightsout/lightsout/server/internal/play"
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

// needs does the work that the room waits for, and appends the answers.
type needs struct {
	replica   *Replica
	changed   bool
	deadline  int64
	tickAlarm *alarm
	// serving names the needs that are being worked on, or whose answer is on its way.
	serving map[string]bool
	// attemptReported says that the node has heard of the room's attempt, or is being told.
	attemptReported bool
}

func (n *needs) serve() {
	r := n.replica
	n.changed = false
	wanted := r.history.live.Needs()
	n.scheduleTick(wanted.Deadline)
	r.history.noteUnsaved(len(wanted.Records) > 0 || wanted.Event != nil)
	n.reportAttempt()
	if need := wanted.Puzzle; need != nil {
		n.start(fmt.Sprint("puzzle ", need.Serial), func(ctx context.Context) (room.Entry, error) { return deal(ctx, r.node.Pool, need) })
	}
	if need := wanted.Shares; need != nil {
		n.start(fmt.Sprint("shares ", need.Serial), func(ctx context.Context) (room.Entry, error) {
			return r.node.Pool.DealShares(ctx, need, play.NewID)
		})
	}
	if need := wanted.Stages; need != nil {
		n.start(fmt.Sprint("stages ", need.Serial), func(ctx context.Context) (room.Entry, error) {
			stages, err := r.node.Pool.Deal(ctx, need.Playlist, play.NewID)
			return &room.DealStages{Serial: need.Serial, Stages: stages}, err
		})
	}
	for _, need := range wanted.Plans {
		n.start(fmt.Sprint("plan ", need.Serial), func(ctx context.Context) (room.Entry, error) { return plan(ctx, r.node.Pool, need) })
	}
	for _, record := range wanted.Records {
		n.start("record "+record.Key(), func(ctx context.Context) (room.Entry, error) { return r.save(ctx, record) })
	}
	if record := wanted.Event; record != nil {
		n.start("event "+record.Key(), func(ctx context.Context) (room.Entry, error) { return r.saveEvent(ctx, record) })
	}
}

func (n *needs) scheduleTick(deadline int64) {
	r := n.replica
	n.deadline = deadline
	if deadline == 0 {
		n.tickAlarm.stop()
		return
	}
	if n.tickAlarm == nil {
		n.tickAlarm = r.newAlarm(func() {
			// Applying the tick sets the alarm anew. This setting is for when it could not be appended.
			n.tickAlarm.Set(needRetry)
			// Reading the clock notices a step before the tick is stamped.
			r.clock.Now()
			_ = r.log.add(&room.Tick{})
		})
	}
	n.tickAlarm.Set(max(shortestTick, time.Duration(deadline-r.clock.Now())*time.Millisecond))
}

func (n *needs) start(name string, work func(context.Context) (room.Entry, error)) {
	if n.serving[name] {
		return
	}
	if n.serving == nil {
		n.serving = map[string]bool{}
	}
	n.serving[name] = true
	r, payer := n.replica, n.replica.roster.payer
	r.spawn(func(ctx context.Context) {
		answer, err := work(puzzles.ChargedTo(ctx, payer))
		if err == nil {
			err = r.log.add(answer)
		}
		if err != nil {
			r.node.Logger.Debug("a room's need must wait", "room", r.key, "need", name, "error", err)
		}
		r.after(needRetry, func() {
			delete(n.serving, name)
			n.serve()
		})
	})
}

func deal(ctx context.Context, pool *puzzles.Pool, need *room.PuzzleNeed) (room.Entry, error) {
	config := need.Config
	puzzle, err := pool.Generate(ctx, config, need.Wiring, play.NewID())
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.ParUnreachable {
		// A room that began on a given board may never have had its par tried. It still gets a next round.
		config.TargetPar = 0
		puzzle, err = pool.Generate(ctx, config, need.Wiring, play.NewID())
	}
	if err != nil {
		return nil, err
	}
	return &room.Deal{Serial: need.Serial, Puzzle: *puzzle}, nil
}

func plan(ctx context.Context, pool *puzzles.Pool, need room.PlanNeed) (room.Entry, error) {
	answer := &room.Plan{Seat: need.Seat, Serial: need.Serial}
	err := pool.DoFor(ctx, need.Board.Width(), need.Board.Height(), func(ctx context.Context) (err error) {
		answer.Presses, err = bots.Plan(ctx, need.Level, board.Circuit{Rule: need.Rule, Wiring: need.Wiring}, need.Board, play.NewID())
		return err
	})
	if need.Shared {
		answer.Presses = answer.Presses[:min(len(answer.Presses), sharedPlanPresses)]
	}
	for i := range answer.Presses {
		answer.Presses[i][1] += need.Corner.X
		answer.Presses[i][2] += need.Corner.Y
	}
	return answer, err
}

func (r *Replica) save(ctx context.Context, record room.Record) (room.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
	defer cancel()
	// A result counts only if the store still has the history that led to it.
	err := r.Sync(ctx)
	if err == nil {
		err = r.locked(func() {
			began := record.Replay.StartedAt
			record.Unranked = record.Unranked || r.clock.SteppedBetween(began, began+record.Replay.DurationMS)
		})
	}
	if err != nil {
		return nil, err
	}
	record.Watch = r.key
	return &room.Saved{Key: record.Key()}, r.node.Save(ctx, record)
}
