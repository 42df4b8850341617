//go:build unix && slow

package outages

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	offlineAfter = 15 * time.Second
	forfeitAfter = time.Minute
	// lateness allows for timers that fire late.
	lateness = 3 * time.Second
)

// TestAnAbsentRacerForfeits has all the cases that wait for that minute, so that they wait together.
func TestAnAbsentRacerForfeits(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"silent": func(t *testing.T) { silentRacerForfeits(onRedis(t)) },
		"gone, while a node starts": func(t *testing.T) {
			g := onRedis(t)
			leaverForfeits(g, func(*seat) outage {
				g.addNode()
				return outage{}
			})
		},
		"gone, across an outage": func(t *testing.T) {
			g := onRedis(t)
			leaverForfeits(g, func(waiting *seat) outage {
				o := g.inflict(freezeRedis, shortOutage, func() {})
				waiting.press(waiting.solution()[0])
				o.over()
				return o
			})
		},
	})
}

// mustCome requires something to happen a time after a racer was last heard, not counting an outage.
func (g *game) mustCome(what string, at time.Time, after time.Duration, lastHeard span, o outage) {
	g.Helper()
	least, most := o.forgiven()
	g.Logf("%s after %.1f s", what, at.Sub(lastHeard.to).Seconds())
	if at.Before(lastHeard.from.Add(after+least-slack)) || at.After(lastHeard.to.Add(after+most+lateness)) {
		g.Errorf("that should be %s and an outage of %s to %s", after, least, most)
	}
}

func (p *player) isOffline(room protocol.Room) bool { return !p.in(room).Online }
func (p *player) hasForfeited(room protocol.Room) bool {
	return p.in(room).Status == protocol.Forfeited
}

func silentRacerForfeits(g *game) {
	r := g.startRace(longLimit)
	silent, waiting := r.racers[0], r.racers[1]
	lastHeard := silent.press(silent.solution()[0])
	silent.setNetwork(rig.Fault{Stalled: true})

	room := waiting.await("the racer is offline", silent.isOffline)
	g.mustCome("the racer is shown offline", time.Now(), offlineAfter, lastHeard, outage{})
	g.mustCome("the forfeit is announced for", time.UnixMilli(silent.in(room).ForfeitsAt), forfeitAfter, lastHeard, outage{})

	room = waiting.await("the racer forfeits", silent.hasForfeited)
	g.mustCome("the racer forfeits", time.Now(), forfeitAfter, lastHeard, outage{})
	if waiting.welcomes.Load() != 1 || waiting.isOffline(room) {
		g.Error("the racer who only answered pings was dropped too")
	}
}

// leaverForfeits has a racer close the tab, and disturbs the game well into their minute, which must not start anew.
func leaverForfeits(g *game, disturb func(waiting *seat) outage) {
	r := g.startRace(longLimit)
	leaver, waiting := r.racers[0], r.racers[1]
	closing := time.Now()
	leaver.Close()
	waiting.await("the racer is offline", leaver.isOffline)
	left := since(closing)

	time.Sleep(forfeitAfter / 2)
	o := disturb(waiting)
	waiting.await("the racer forfeits", leaver.hasForfeited)
	g.mustCome("the racer forfeits", time.Now(), forfeitAfter, left, o)
}
