//go:build unix && slow

package outages

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	// shortLimit is a time limit that an outage outlasts. It leaves a client the 5 s by which it backs off.
	shortLimit = 10 * time.Second
	longLimit  = 10 * time.Minute
	// shortOutage is clearly one, and moves a clock by more than the tolerances.
	shortOutage = 5 * time.Second
)

func TestARoundGoesOnWhereItWas(t *testing.T) {
	t.Parallel()
	sleeps := func(g *game) {
		events := []*round{g.openEvent(shortLimit), g.openEvent(shortLimit), g.openEvent(shortLimit)}
		roundsGoOn(amidPresses(freezeNode, events...), events...)
	}
	together(t, map[string]func(*testing.T){
		"the node sleeps":          func(t *testing.T) { sleeps(onEmbedded(t)) },
		"the node sleeps on Redis": func(t *testing.T) { sleeps(onRedis(t)) },
		"Redis freezes":            func(t *testing.T) { roundsGoOn(freezeRedis, onRedis(t).openEvent(shortLimit)) },
		"Redis is killed":          func(t *testing.T) { roundsGoOn(killRedis, onRedis(t).openEvent(shortLimit)) },
	})
}

func TestThinkingCountsAcrossARestart(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"stopped":             func(t *testing.T) { thinkingCounts(onEmbedded(t), stopNode) },
		"killed":              func(t *testing.T) { thinkingCounts(onEmbedded(t), killNode) },
		"killed on a Cluster": func(t *testing.T) { thinkingCounts(onCluster(t), killNode) },
		"stopped on Redis":    func(t *testing.T) { thinkingCounts(onRedis(t), stopNode) },
		"killed on Redis":     func(t *testing.T) { thinkingCounts(onRedis(t), killNode) },
	})
}

func TestClearsThatOneOutageHeldUpTie(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"back in their order": func(t *testing.T) { heldUpClearsTie(onRedis(t), killNode, 0, 1) },
		"back in reverse": func(t *testing.T) {
			eachOutage(t, func(g *game, strike fault) { heldUpClearsTie(g, strike, 1, 0) })
		},
	})
}

func TestANodeThatSleptDropsNobody(t *testing.T) {
	t.Parallel()
	g := onEmbedded(t)
	r := g.startRace(longLimit)
	solution := r.racers[0].solution()
	o := g.inflict(freezeNode, protocol.PlayerSilence+2*time.Second, func() {})
	r.racers[0].press(solution[0])
	o.over()
	// The sockets get time for a whole turn of pings.
	time.Sleep(protocol.PlayerSilence + time.Second)
	cleared := r.racers[0].press(solution[1:]...)
	for _, racer := range r.racers {
		if racer.welcomes.Load() != 1 {
			t.Error("a racer had to connect again")
		}
	}
	r.mustBeTimed(r.racers[0].resultIn(r.racers[0].await("the round ends", finished)).TimeMS, cleared, o)
}

// roundsGoOn starts some events of one game, and takes the server away until their time would have run out.
// In each, a press is on its way.
func roundsGoOn(strike fault, events ...*round) {
	g := events[0].game
	solutions, inFlight := map[*round][]board.Cell{}, map[*round]*client.Pending{}
	for _, r := range events {
		solutions[r] = r.startEvent().racers[0].solution()
	}
	o := g.inflict(strike, shortLimit+2*time.Second, func() {
		for _, r := range events {
			inFlight[r] = r.racers[0].send(solutions[r][0])
		}
	})

	clears := map[*round]span{}
	for _, r := range events {
		err := inFlight[r].Wait(g.ctx)
		o.over()
		if room := r.racers[0].Room(); err != nil || room.Round != 1 || !playing(room) {
			g.Fatalf("after the outage round %d is %s, and the press in flight got: %v", room.Round, room.Phase, err)
		}
		for _, other := range r.racers[1:] {
			other.send(solutions[r]...)
		}
		clears[r] = r.racers[0].press(solutions[r][1:]...)
	}
	for _, r := range events {
		for _, racer := range r.racers {
			if score := r.score(racer); !score.Cleared {
				g.Errorf("a racer who cleared has %+v", score)
			}
		}
		r.mustBeTimed(r.score(r.racers[0]).TimeMS, clears[r], o)
	}
}

// thinkingCounts restarts the node in a round in which nobody has pressed for a while.
func thinkingCounts(g *game, strike fault) {
	r := g.openEvent(longLimit).startEvent()
	solution := r.racers[0].solution()
	time.Sleep(2*longestGap + time.Second)
	o := g.inflict(strike, 2*time.Second, func() {})

	r.racers[0].press(solution[0])
	o.over()
	cleared := r.racers[0].press(solution[1:]...)
	for _, other := range r.racers[1:] {
		other.press(solution...)
	}
	score := r.score(r.racers[0])
	r.mustBeTimed(score.TimeMS, cleared, o)
	if score.TooFast {
		g.Error("the clear is marked as too fast")
	}
}

// heldUpClearsTie has racer 0 and then racer 1 clear while the server is away, and lets them back in some order.
func heldUpClearsTie(g *game, strike fault, order ...int) {
	r := g.startRace(longLimit)
	solution, clears := r.racers[0].solution(), make([]*client.Pending, len(r.racers))
	time.Sleep(time.Second)
	o := g.inflict(strike, shortOutage, func() {
		for i, racer := range r.racers {
			racer.setNetwork(rig.Fault{Stalled: true})
			clears[i] = racer.send(solution...)
			time.Sleep(time.Second)
		}
	})

	if !r.showsAStoppedClock() {
		g.Error("before any racer is back, a spectator is not told that the clock stands still")
	}

	for _, i := range order {
		r.racers[i].setNetwork(rig.Fault{})
		if err := clears[i].Wait(g.ctx); err != nil {
			g.Errorf("the clear of racer %d got: %v", i, err)
		}
		time.Sleep(time.Second)
	}
	room := r.racers[0].await("the round ends", finished)
	first, second := r.racers[0].resultIn(room), r.racers[1].resultIn(room)
	if first.Status != protocol.Cleared || second.Status != protocol.Cleared || first.Place != 1 || second.Place != 1 {
		g.Fatalf("the racers should share the first place, and have %+v and %+v", first, second)
	}
	// Both get the clock's time at the start of the outage.
	atOutage := span{o.possible.from.Add(-longestGap), o.certain.from}
	r.mustBeTimed(first.TimeMS, atOutage, outage{})
	r.mustBeTimed(second.TimeMS, atOutage, outage{})

	var replay protocol.Replay
	id := r.racers[0].await("the replay is stored", func(room protocol.Room) bool { return room.Replay != "" }).Replay
	rig.Must(g.T, r.racers[0].call(http.MethodGet, "/replays/"+id, nil, &replay))
	if len(replay.Presses) != 2*len(solution) {
		g.Errorf("the replay has %d presses, want %d", len(replay.Presses), 2*len(solution))
	}
}

// showsAStoppedClock reports whether a new spectator is told that the round's clock stands still.
func (r *round) showsAStoppedClock() bool {
	var watcher *client.Client
	rig.Eventually(r.T, "a spectator joins", func() bool {
		var err error
		watcher, err = client.Server{URLs: []string{r.nodes[0].URL()}}.Join(r.ctx, r.id, client.Options{})
		return err == nil
	})
	defer watcher.Close()
	ctx, cancel := context.WithTimeout(r.ctx, longestGap)
	defer cancel()
	_, err := watcher.Wait(ctx, func(room protocol.Room) bool { return room.StoppedAt != 0 })
	return err == nil
}
