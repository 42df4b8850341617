//go:build unix && slow

package outages

import (
	"context"
	"testing"
	"time"
)

// TestOneMasterOfAClusterFreezes freezes each of the three in turn. One holds the nodes' heartbeats, and one the table.
func TestOneMasterOfAClusterFreezes(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*testing.T){}
	for i, name := range []string{"the first", "the second", "the third"} {
		// open gives an event that is on the master, or one that is not.
		open := func(t *testing.T, limit time.Duration, onIt bool) (*round, fault) {
			g := onCluster(t)
			for {
				r := g.openEvent(limit)
				if (r.master() == g.cluster[i]) == onIt {
					return r, freeze(g.cluster[i])
				}
			}
		}
		tests[name+", with the room"] = func(t *testing.T) {
			r, strike := open(t, shortLimit, true)
			roundsGoOn(strike, r)
		}
		tests[name+", without the room"] = func(t *testing.T) { servedThroughout(open(t, longLimit, false)) }
	}
	together(t, tests)
}

// servedThroughout is for a fault that must not reach the room: nobody is disconnected, and no clock stands still.
func servedThroughout(r *round, strike fault) {
	racer := r.startEvent().racers[0]
	solution := racer.solution()
	var err error
	o := r.inflict(strike, 2*shortOutage, func() {
		time.Sleep(shortOutage)
		ctx, cancel := context.WithTimeout(r.ctx, shortOutage)
		defer cancel()
		err = racer.send(solution[0]).Wait(ctx)
	})
	o.over()
	if welcomes := racer.welcomes.Load(); err != nil || welcomes != 1 {
		r.Fatalf("a press in the fault's second half: %v, after %d welcomes", err, welcomes)
	}
	cleared := racer.press(solution[1:]...)
	for _, other := range r.racers[1:] {
		other.press(solution...)
	}
	r.mustBeTimed(r.score(racer).TimeMS, cleared, outage{})
}
