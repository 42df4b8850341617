// Package heat takes any number of runs on copies of one board from the countdown to the finish. A race is heats in a
// series, and an event is heats over a playlist. Its owner says who runs and when it is over, and announces changes.
package heat

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/run"
)

// Heat is one round's runs. The round's phase and clock are the game's.
type Heat struct {
	// Runs are in order of entry.
	Runs []*Run `json:",omitempty"`
	// Stops hands out the order in which runs end.
	Stops int64 `json:",omitempty"`
	// DecidedAt is set while a clear that lag has delayed could still beat the ones so far.
	DecidedAt int64  `json:",omitempty"`
	Outage    outage `json:",omitzero"`

	game     *game.Game
	byPlayer map[string]*Run
	gauge    *board.Gauge
}

// Run is a run with its player and its board.
type Run struct {
	run.Run
	Player string
	Board  *board.Board
	// Unranked says that the player only plays along.
	Unranked bool `json:",omitempty"`
	// Tracking is kept only in a heat whose board came with a solution.
	Tracking Tracking `json:",omitzero"`
	// HandicapMS is how long after the start the player is shown the board, and Waits says that this is yet to come.
	HandicapMS int  `json:",omitempty"`
	Waits      bool `json:",omitempty"`
	// CutOff says that an outage came between the player and the room, and that they are not back yet.
	CutOff bool `json:",omitempty"`
	// HeldUntil is set while a clear may still arrive that the player made during an outage.
	HeldUntil int64 `json:",omitempty"`
}

// Going reports whether there is a run, and it has neither cleared nor been given up.
func (r *Run) Going() bool { return r != nil && r.Status == "" }

// Ranked reports whether there is a run, and it counts.
func (r *Run) Ranked() bool { return r != nil && !r.Unranked }

// New gives a heat without runs, for the game's round.
func New(g *game.Game) *Heat {
	h := new(Heat)
	h.Bind(g)
	return h
}

// Bind hands a restored heat its game.
func (h *Heat) Bind(g *game.Game) {
	h.game = g
	h.byPlayer = make(map[string]*Run, len(h.Runs))
	for _, r := range h.Runs {
		h.byPlayer[r.Player] = r
	}
}

// Clone gives a copy that changes to either leave alone. It must be bound.
func (h *Heat) Clone() *Heat {
	copied := *h
	copied.Runs = slices.Clone(h.Runs)
	for i, r := range h.Runs {
		own := *r
		own.Board = r.Board.Clone()
		own.Tracking = r.Tracking.clone()
		copied.Runs[i] = &own
	}
	return &copied
}

// Of gives a player's run, or nil.
func (h *Heat) Of(player string) *Run { return h.byPlayer[player] }

// Enter gives a player a copy of the board.
func (h *Heat) Enter(player string) *Run {
	r := &Run{Player: player, Board: h.game.Round.Puzzle.Board.Clone()}
	h.Runs = append(h.Runs, r)
	h.byPlayer[player] = r
	return r
}

// Remove takes a player's run out, as if they had never entered.
func (h *Heat) Remove(player string) {
	h.Runs = slices.DeleteFunc(h.Runs, func(r *Run) bool { return r.Player == player })
	delete(h.byPlayer, player)
}

// Count counts the ranked runs with a status, which is empty for those that are going.
func (h *Heat) Count(status protocol.Status) int {
	count := 0
	for _, r := range h.Runs {
		if r.Ranked() && r.Status == status {
			count++
		}
	}
	return count
}

// BeginCountdown sets when the board will be shown.
func (h *Heat) BeginCountdown() {
	round := &h.game.Round
	round.Phase = protocol.Countdown
	round.NextAt = 0
	round.StartsAt = h.game.Now + int64(h.game.Config.CountdownMS)
}

// Deadlines offers what the passing of time will do. It calls began once play has begun, and timeIsUp to have the heat
// finished. Any other deadline only ends a wait for clears.
func (h *Heat) Deadlines(next *game.Deadline, began, timeIsUp func()) {
	round := &h.game.Round
	switch {
	case round.PausedAt != 0:
	case round.Phase == protocol.Countdown:
		next.Consider(round.StartsAt, func() {
			round.Phase = protocol.Playing
			began()
		})
	case round.Phase == protocol.Playing:
		if heldUntil := h.firstHoldEnds(); heldUntil != 0 {
			next.Consider(heldUntil, h.endHolds)
		} else {
			next.Consider(round.StartsAt+int64(h.game.Config.TimeLimitMS), timeIsUp)
		}
		if h.DecidedAt != 0 {
			next.Consider(h.DecidedAt, func() { h.DecidedAt = 0 })
		}
	}
}

var (
	errNotRacing = protocol.Errorf(protocol.NotPlaying, "you are not racing now").Because("not_racing")
	errWaits     = protocol.Errorf(protocol.NotPlaying, "your handicap has not run out yet").Because("handicap")
	errPaused    = protocol.Errorf(protocol.NotPlaying, "the host has paused the round").Because("paused")
)

// BoardOf gives the board of a run that may press now. The run may be nil.
func (h *Heat) BoardOf(r *Run) (*board.Board, *protocol.Error) {
	switch {
	case !r.Going():
		return nil, errNotRacing
	case h.game.Round.PausedAt != 0:
		return nil, errPaused
	case r.Waits:
		return nil, errWaits
	case r.HeldUntil == 0 && h.elapsed() > int64(h.game.Config.TimeLimitMS):
		// The heat outlasts its time limit only for clears that an outage has held up.
		return nil, errNotRacing
	}
	return r.Board, nil
}

func (h *Heat) elapsed() int64 { return h.game.Round.Elapsed(h.game.Now) }

// CountPress follows a press on the run's board.
func (h *Heat) CountPress(r *Run, at cells.Cell) {
	r.Presses++
	if r.Tracking.Solution != nil {
		h.trackPress(r, at)
	}
}

// Clear ends a run whose board is dark. Its player's round trip is credited, as far as the room's settings allow.
func (h *Heat) Clear(r *Run, roundTripMS int) {
	if r.HeldUntil != 0 {
		h.clearHeldUp(r)
		return
	}
	h.Stop(r, protocol.Cleared)
	r.TimeMS = h.elapsed()
	if limit := h.game.Config.LagCreditMS; limit > 0 {
		r.CreditMS = min(roundTripMS, limit)
		h.DecidedAt = h.game.Now + int64(limit)
	}
}

// Stop ends a run, after all that have ended so far.
func (h *Heat) Stop(r *Run, status protocol.Status) {
	h.Stops++
	r.Order = h.Stops
	r.Status = status
	r.HeldUntil = 0
}

// Undecided reports whether a clear that lag or an outage has delayed could still change the places.
func (h *Heat) Undecided() bool { return h.DecidedAt != 0 || h.firstHoldEnds() != 0 }

// Plain gives runs as the package run compares and scores them.
func Plain(runs []*Run) []run.Run {
	plain := make([]run.Run, len(runs))
	for i, r := range runs {
		plain[i] = r.Run
	}
	return plain
}

// Result is the run as a finished round lists it, but for the player's seat, name and place.
func (r *Run) Result() protocol.Result {
	return protocol.Result{
		ID: r.Player, Presses: r.Presses, Status: r.Status, TimeMS: r.TimeMS, CreditMS: r.CreditMS, ToGo: r.ToGo, HandicapMS: r.HandicapMS,
	}
}
