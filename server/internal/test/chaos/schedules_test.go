//go:build unix && slow

package chaos

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// TestEveryFault deals each once, under other seeds than the long run's.
func TestEveryFault(t *testing.T) {
	t.Parallel()
	for i, name := range []string{"brief faults", "outages"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, deck := startCluster(t, rig.Program(t), 3), [][]fault{briefFaults, outages}[i]
			c.random = rand.New(rand.NewPCG(*seed, 1+uint64(i)))
			g := c.play(1)
			g.contend(1)
			g.visit()
			g.playOtherModes(1, 4, 2)
			incidents := g.inflict(deck, func(count int) bool { return count >= len(deck) })
			g.mustHold()
			t.Log(g.report(incidents))
		})
	}
}

func TestChaosOnTheEmbeddedStore(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	data := t.TempDir()
	n := c.addNode(rig.Program(t), "--data", data)
	g := c.play(byLength(1, 4))
	g.playOtherModes(1, byLength(3, 12), byLength(1, 3))
	faults := slices.Concat(clientFaults, []fault{killNode, killNode, killNode, freezeNode, drainNode, freezeAllNodes, killAllNodes})
	faults = append(faults, diskFaults(t)...)
	incidents := g.inflict(faults, func(count int) bool { return count >= byLength(1, 4)*len(faults) })
	g.mustHold()
	n.Kill()
	if output, err := exec.CommandContext(t.Context(), n.Path, "check", data).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
	t.Logf("%d faults, %d confirmed presses, %d clears timed across a blackout", len(incidents), g.confirmed(), g.interrupted)
}
