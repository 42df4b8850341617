package game

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
)

// Deadline is something that the passing of time does. The zero value is nothing.
type Deadline struct {
	At  int64
	Act func()
}

// Consider keeps the earlier deadline, and of two at the same time the one that was offered first.
func (d *Deadline) Consider(at int64, act func()) {
	if d.Act == nil || at < d.At {
		*d = Deadline{max(at, 1), act}
	}
}

// Elapsed is what the round's clock shows at a time.
func (r *Round) Elapsed(now int64) int64 { return cmp.Or(r.PausedAt, now) - r.StartsAt }

// postpone takes time that has passed off the round's clock.
func (r *Round) postpone(ms int64) {
	if r.UnderWay() && r.StartsAt != 0 {
		r.StartsAt += ms
	}
	if r.NextAt != 0 {
		r.NextAt += ms
	}
}

// Unpause lets the round's clock go on from where the host stopped it, if they did.
func (g *Game) Unpause() {
	if g.Round.PausedAt != 0 {
		g.Round.postpone(g.Now - g.Round.PausedAt)
		g.Round.PausedAt = 0
	}
}

// SkipOutage moves every clock of the game, so that the last ms before now count against nobody.
func (g *Game) SkipOutage(ms int64) {
	if round := &g.Round; round.PausedAt == 0 {
		round.postpone(ms)
		if round.Phase == protocol.Playing && round.StartsAt != 0 {
			round.OutageMS += ms
		}
	}
	for s := range g.Seats.All() {
		s.SeenAt = min(s.SeenAt+ms, g.Now)
		if s.Present() {
			s.SeenAt = g.Now
		}
		if s.IsBot() {
			for i := range s.Bot.Plan {
				s.Bot.Plan[i].At += ms
			}
		}
	}
}
