//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// lastRoundsTimeout bounds the rounds that are under way when the faults end.
const lastRoundsTimeout = 90 * time.Second

// At these sizes every board has exactly one solution.
var (
	coop = protocol.Settings{Mode: protocol.Coop, Width: new(12), Height: new(12), Par: new(24), Seats: new(4)}
	race = protocol.Settings{Mode: protocol.Race, Width: new(7), Height: new(7), Par: new(10), Seats: new(2), CountdownMS: new(100)}
	// city has a district for each of its players.
	city      = protocol.Settings{Mode: protocol.Coop, Width: new(12), Height: new(12), District: new(6), Seats: new(4)}
	wiredRace = raceWith(func(s *protocol.Settings) { s.Wiring = onwardWiring(7) })
	// sprint has a time limit that its racers need most of, so that an outage would end it.
	sprint = raceWith(func(s *protocol.Settings) { s.TimeLimitMS = new(4000) })
)

func raceWith(change func(*protocol.Settings)) protocol.Settings {
	settings := race
	change(&settings)
	return settings
}

// onwardWiring has each press toggle its own cell and only later ones, so that every board has one solution.
func onwardWiring(side int) []int {
	const self, right, below, belowRight = 16, 32, 128, 256
	patterns := make([]int, side*side)
	for i := range patterns {
		patterns[i] = self | []int{right, below, right | belowRight, below | belowRight, right | below}[i%5]
	}
	return patterns
}

// games is all the play on a cluster.
type games struct {
	*cluster
	tables     []*table
	contenders []*contender
	visits     []*visitedRoom
	// series counts those that were played, and void those of them that moved no rating, once they are checked.
	series, void int
	events       []*hostedEvent
	challenges   []*sentChallenge
	evenings     []*evening
	// handicapsMS adds up the evenings' handicaps, once they are checked.
	handicapsMS int
	// These count the presses in the events' and the challenges' replays, once they are checked.
	eventPresses, challengePresses int

	ctx      context.Context
	abandon  context.CancelFunc
	stopping atomic.Bool
	playing  sync.WaitGroup
	// joined spreads the clients over the nodes.
	joined int

	mu       sync.Mutex
	failures []string
}

// play opens as many co-op rooms as races, each with a spectator, and sets their players going.
func (c *cluster) play(pairs int) *games {
	c.t.Helper()
	g := &games{cluster: c}
	g.ctx, g.abandon = context.WithCancel(c.t.Context())
	c.t.Cleanup(g.playing.Wait)
	for range pairs {
		g.open(coop)
		g.open(race)
	}
	return g
}

// playOtherModes adds as many cities as wired races and sprints, an event, a challenge and an evening.
func (g *games) playOtherModes(each, racers, challengers int) {
	g.t.Helper()
	for range each {
		g.open(city)
		g.open(wiredRace)
		g.open(sprint)
	}
	g.hostEvent(racers)
	g.sendChallenge(challengers)
	g.hostEvening()
}

func (g *games) run(player func() error) {
	g.playing.Go(func() {
		if err := player(); err != nil {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.failures = append(g.failures, "stuck: "+err.Error())
		}
	})
}

func (g *games) open(settings protocol.Settings) {
	g.t.Helper()
	guests := g.guests(*settings.Seats)
	room, err := g.direct().CreateRoom(g.ctx, guests[0].Token, settings)
	rig.Must(g.t, err)
	t := &table{
		id: room.ID, stopping: &g.stopping, random: rand.New(rand.NewPCG(*seed, g.random.Uint64())),
		plans: map[int][][]board.Cell{}, done: map[int]int{},
	}
	for _, guest := range append(guests, protocol.Guest{}) {
		g.joined++
		t.viewers = append(t.viewers, g.join(g.route(g.joined), room.ID, guest))
	}
	t.players = t.viewers[:len(guests)]
	g.tables = append(g.tables, t)
	for index := range t.players {
		g.run(func() error { return t.play(g.ctx, index) })
	}
}

func (c *cluster) guests(count int) []protocol.Guest {
	c.t.Helper()
	guests := make([]protocol.Guest, count)
	for i := range guests {
		var err error
		// Made-up names can be alike, and a table's file would then add a tag to them.
		guests[i], err = c.direct().NewGuest(c.t.Context(), fmt.Sprint("Player ", i+1))
		rig.Must(c.t, err)
	}
	return guests
}

// join keeps a viewer in a room until the test ends. A guest without a token watches.
func (c *cluster) join(way *route, room string, guest protocol.Guest) (v *viewer) {
	c.t.Helper()
	rig.Eventually(c.t, "a client joins", func() bool {
		var err error
		v, err = join(c.t.Context(), way, room, guest)
		return err == nil
	})
	c.t.Cleanup(v.Close)
	return v
}

func (g *games) players() (players []*viewer) {
	for _, t := range g.tables {
		players = append(players, t.players...)
	}
	return players
}

func (g *games) confirmed() (total int) {
	for _, v := range g.players() {
		total += int(v.confirmed.Load())
	}
	return total
}

// awaitPlay waits until most players have had a few more presses confirmed. The rest may be between
// rounds, or still on their way back from the last fault.
func (g *games) awaitPlay() {
	g.t.Helper()
	players := g.players()
	before := make([]int64, len(players))
	for i, v := range players {
		before[i] = v.confirmed.Load()
	}
	rig.Eventually(g.t, "play resumes", func() bool {
		active := 0
		for i, v := range players {
			if v.confirmed.Load() >= before[i]+4 {
				active++
			}
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		return 4*active >= 3*len(players) || len(g.failures) > 0
	})
}

// finish plays the rounds under way to their end, and gives all that the checker finds wrong.
func (g *games) finish() []string {
	g.t.Helper()
	g.stopping.Store(true)
	defer time.AfterFunc(lastRoundsTimeout, g.abandon).Stop()
	g.playing.Wait()
	findings := g.failures
	for _, t := range g.tables {
		for _, v := range t.viewers {
			if _, err := v.Wait(g.ctx, func(room protocol.Room) bool { return room.Round == t.last && room.Replay != "" }); err != nil {
				findings = append(findings, "stuck: a viewer of room "+t.id+" never saw its last round end: "+err.Error())
			}
			v.Close()
			v.answers.Wait()
		}
		findings = append(findings, g.check(t.id, t.viewers)...)
	}
	// The other checks need the games' clients, and would only fail for lack of them.
	if g.ctx.Err() != nil {
		return append(findings, fmt.Sprint("stuck: the last rounds did not end within ", lastRoundsTimeout))
	}
	for _, room := range g.visits {
		findings = append(findings, g.checkVisits(room)...)
	}
	for _, e := range g.events {
		findings = append(findings, g.checkEvent(e)...)
	}
	for _, c := range g.challenges {
		findings = append(findings, g.checkChallenge(c)...)
	}
	for _, e := range g.evenings {
		findings = append(findings, g.checkEvening(e)...)
	}
	return append(findings, g.checkSeries()...)
}

// mustHold fails the test with the first of the checker's findings.
func (g *games) mustHold() {
	g.t.Helper()
	findings := g.finish()
	for _, finding := range findings[:min(len(findings), 12)] {
		g.t.Error(finding)
	}
}

func (c *cluster) replay(id string) (replay protocol.Replay) {
	c.t.Helper()
	if status := c.get("/api/v1/replays/"+id, &replay); status != http.StatusOK {
		c.t.Fatalf("the replay %s gave %d", id, status)
	}
	return replay
}

// get reads a route of the API, and its answer if that is a success.
func (c *cluster) get(path string, answer any) (status int) {
	c.t.Helper()
	status, body := rig.Get(c.t, c.nodes[0].URL()+path)
	if status == http.StatusOK {
		rig.Must(c.t, json.Unmarshal([]byte(body), answer))
	}
	return status
}
