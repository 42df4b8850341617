//go:build unix

package chaos

import (
	"bytes"
	"slices"
	"syscall"
	"time"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A fault breaks something for a time, and mends it.
type fault struct {
	name   string
	strike func(c *cluster, n *node, lasting time.Duration)
	// mayLinger lets a long run now and then hold the fault until everyone has given up on the node.
	mayLinger bool
	// isOutage holds it for long enough that every clock must stand still.
	isOutage bool
}

const (
	linger      = 7 * time.Second
	lingerOneIn = 12
	outage      = longestGap + time.Second
)

var (
	killNode = fault{name: "kill a node", strike: func(_ *cluster, n *node, lasting time.Duration) {
		n.Kill()
		time.Sleep(lasting)
		n.Start()
	}}
	// killCutOffNode takes with it the entries that were on their way to Redis.
	killCutOffNode = fault{name: "kill a node that is cut off from Redis", strike: func(_ *cluster, n *node, lasting time.Duration) {
		n.back.Set(rig.Fault{Stalled: true})
		time.Sleep(lasting)
		n.Kill()
		n.back.Cut()
		n.Start()
	}}
	freezeNode = fault{name: "freeze a node", mayLinger: true, strike: func(_ *cluster, n *node, lasting time.Duration) {
		n.Freeze()
		time.Sleep(lasting)
		n.Thaw()
	}}
	drainNode = fault{name: "drain a node", strike: func(c *cluster, n *node, _ time.Duration) {
		n.Signal(syscall.SIGTERM)
		if code := n.Wait(); code != 0 {
			c.t.Errorf("a drained node exited with %d", code)
		}
		n.Start()
	}}
	// loseAnswersOfRedis makes a node send again what Redis has already stored.
	loseAnswersOfRedis = fault{name: "lose the answers of Redis", strike: func(_ *cluster, n *node, lasting time.Duration) {
		for end := time.Now().Add(lasting); time.Now().Before(end); time.Sleep(60 * time.Millisecond) {
			n.back.Set(rig.Fault{NoAnswers: true})
			time.Sleep(30 * time.Millisecond)
			n.back.Cut()
		}
	}}
	// loseAnswersToEntries leaves the subscription alone. Players therefore hear of their entries and go on,
	// while the node sends an ever longer batch again.
	loseAnswersToEntries = fault{name: "lose the answers to a node's entries", strike: func(_ *cluster, n *node, lasting time.Duration) {
		n.back.Set(rig.Fault{LoseAnswer: isAppend})
		time.Sleep(lasting)
		n.back.Set(rig.Fault{})
	}}
	restartRedis = fault{name: "kill and restart Redis", mayLinger: true, strike: func(c *cluster, _ *node, lasting time.Duration) {
		c.redis.Kill()
		c.blackOut(lasting)
		c.redis.Start()
	}}

	freezeRedis = fault{name: "freeze Redis", isOutage: true, mayLinger: true, strike: func(c *cluster, _ *node, lasting time.Duration) {
		c.redis.Freeze()
		c.blackOut(lasting)
		c.redis.Thaw()
	}}
	freezeAllNodes = onAllNodes("freeze all nodes", (*node).Freeze, (*node).Thaw)
	killAllNodes   = onAllNodes("kill all nodes", (*node).Kill, (*node).Start)
	drainAllNodes  = onAllNodes("drain all nodes", (*node).Stop, (*node).Start)
	outages        = []fault{
		freezeRedis, freezeAllNodes, killAllNodes, drainAllNodes,
		{name: "kill Redis for an outage", isOutage: true, strike: restartRedis.strike},
	}

	clientFaults = []fault{
		onLink("cut a node's clients off", front, rig.Fault{Down: true}, false),
		onLink("stall a node's clients", front, rig.Fault{Stalled: true}, true),
		onLink("delay a node's clients", front, rig.Fault{Delay: 150 * time.Millisecond}, false),
		{name: "lose the answers to a node's clients", strike: func(_ *cluster, n *node, lasting time.Duration) {
			n.front.Set(rig.Fault{NoAnswers: true})
			time.Sleep(lasting)
			n.front.Cut()
		}},
	}

	// Kills count twice, since the report is about them.
	briefFaults = slices.Concat(clientFaults, []fault{
		killNode, killNode, killCutOffNode, freezeNode, drainNode, loseAnswersOfRedis, loseAnswersToEntries, restartRedis,
		onLink("cut a node off from Redis", back, rig.Fault{Down: true}, true),
		onLink("stall a node's link to Redis", back, rig.Fault{Stalled: true}, true),
		onLink("delay a node's link to Redis", back, rig.Fault{Delay: 150 * time.Millisecond}, false),
		onLink("silence a node's subscription", back, rig.Fault{NoMessages: true}, true),
		onRedis("kill all subscriptions", "client", "kill", "type", "pubsub"),
		onRedis("flush the scripts", "script", "flush"),
	})
)

// isAppend knows an append by its two parts: the key of a room's log, and the room's channel.
func isAppend(request []byte) bool {
	return bytes.Contains(request, []byte("}:log\r\n")) && bytes.Contains(request, []byte("lightsout:v3:0:room:"))
}

func front(n *node) *rig.Link { return n.front }
func back(n *node) *rig.Link  { return n.back }

func onLink(name string, side func(*node) *rig.Link, broken rig.Fault, mayLinger bool) fault {
	return fault{name: name, mayLinger: mayLinger, strike: func(_ *cluster, n *node, lasting time.Duration) {
		side(n).Set(broken)
		time.Sleep(lasting)
		side(n).Set(rig.Fault{})
	}}
}

func onAllNodes(name string, stop, start func(*node)) fault {
	return fault{name: name, isOutage: true, mayLinger: true, strike: func(c *cluster, _ *node, lasting time.Duration) {
		for _, n := range c.nodes {
			stop(n)
		}
		c.blackOut(lasting)
		for _, n := range c.nodes {
			start(n)
		}
	}}
}

func onRedis(name string, command ...any) fault {
	return fault{name: name, strike: func(c *cluster, _ *node, _ time.Duration) { c.redis.Do(command...) }}
}

// incident is one fault as it happened.
type incident struct {
	fault    string
	from, to time.Time
	// struck are the players who were on the node, and spared those who were on another.
	struck, spared []*viewer
	// absent counts those on no node, who were still coming back from an earlier fault.
	absent int
}

// inflict deals the faults in shuffled rounds, until there have been enough.
func (g *games) inflict(faults []fault, enough func(incidents int) bool) (incidents []incident) {
	c, players := g.cluster, g.players()
	for deck := []fault(nil); !enough(len(incidents)) && !c.t.Failed(); deck = deck[1:] {
		if len(deck) == 0 {
			deck = slices.Clone(faults)
			c.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		}
		lasting := time.Duration(200+c.random.IntN(600)) * time.Millisecond
		if deck[0].isOutage {
			lasting += outage
		}
		if *long && deck[0].mayLinger && c.random.IntN(lingerOneIn) == 0 {
			lasting = linger
		}
		// A node's share of the faults is its share of the players, so that none strikes an empty one.
		target := players[c.random.IntN(len(players))]
		incidents = append(incidents, g.strike(deck[0], target.route.current.Load, lasting))
	}
	return incidents
}

// strike waits until play has resumed, so that each fault finds presses on their way.
func (g *games) strike(f fault, choose func() *node, lasting time.Duration) incident {
	g.awaitPlay()
	victim := choose()
	happened := incident{fault: f.name, from: time.Now()}
	for _, v := range g.players() {
		switch {
		case v.route.open.Load() == 0:
			happened.absent++
		case v.route.current.Load() == victim:
			happened.struck = append(happened.struck, v)
		default:
			happened.spared = append(happened.spared, v)
		}
	}
	f.strike(g.cluster, victim, lasting)
	happened.to = time.Now()
	for _, n := range g.nodes {
		n.AwaitReady()
	}
	return happened
}
