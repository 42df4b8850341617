package race

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/run"
)

// form is how one player has done in this game's races. It outlasts a series, and goes with the player's seat.
type form struct {
	Player string
	Pace   run.Pace
	// HasCleared says that they have cleared a board.
	HasCleared bool `json:",omitempty"`
}

func (r *Race) formOf(player string) *form {
	if i := slices.IndexFunc(r.Forms, func(f form) bool { return f.Player == player }); i >= 0 {
		return &r.Forms[i]
	}
	return nil
}

// noteForms follows a finished round. Only a race against the clock says anything about pace.
func (r *Race) noteForms() {
	g := r.game
	if !g.Config.Handicap {
		return
	}
	r.Forms = slices.DeleteFunc(r.Forms, func(f form) bool { return g.Seats.Of(f.Player) == nil })
	for _, each := range r.Heat.Runs {
		if r.formOf(each.Player) == nil {
			r.Forms = append(r.Forms, form{Player: each.Player})
		}
		f := r.formOf(each.Player)
		f.HasCleared = f.HasCleared || each.Cleared()
		// Someone who gave up, or never began, would otherwise make all the others wait.
		if g.Config.Goal == protocol.FirstToClear && each.Presses > 0 && each.Status != protocol.Forfeited {
			until := cmp.Or(each.TimeMS, g.Round.Elapsed(g.Now))
			f.Pace.Add(each.Run, max(0, until-int64(each.HandicapMS)), g.Round.Puzzle.Par)
		}
	}
}

// giveHandicaps runs once the racers have entered.
func (r *Race) giveHandicaps() {
	g := r.game
	if !g.Config.Handicap || g.Config.Goal != protocol.FirstToClear || len(r.Heat.Runs) == 0 {
		return
	}
	paces := make([]run.Pace, len(r.Heat.Runs))
	for i, each := range r.Heat.Runs {
		if f := r.formOf(each.Player); f != nil {
			paces[i] = f.Pace
		}
	}
	for i, ms := range run.Handicaps(paces, g.Round.Puzzle.Par, g.Config.TimeLimitMS) {
		r.Heat.Runs[i].HandicapMS, r.Heat.Runs[i].Waits = ms, ms > 0
	}
}

func (r *Race) handicapDeadlines(next *game.Deadline) {
	for _, each := range r.Heat.Runs {
		if each.Waits {
			next.Consider(r.game.Round.StartsAt+int64(each.HandicapMS), func() {
				each.Waits = false
				r.game.AnnounceState()
			})
		}
	}
}

// KeepsWaiting reports whether a racer is yet to be shown the board that others are playing.
func (r *Race) KeepsWaiting() bool {
	return r.game.Round.Phase == protocol.Playing && slices.ContainsFunc(r.Heat.Runs, func(each *heat.Run) bool { return each.Waits })
}

func (r *Race) waits(viewer int) bool {
	own := r.RunAt(viewer)
	return own != nil && own.Waits && r.game.Round.Phase == protocol.Playing
}

// NeedsHints reports whether a player has raced under a handicap, and has cleared nothing.
func (r *Race) NeedsHints(player string) bool {
	f := r.formOf(player)
	return f != nil && !f.HasCleared
}
