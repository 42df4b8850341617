//go:build unix

package chaos

import (
	"slices"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestChaos(t *testing.T) {
	if !*long { // A long run has the machine to itself, since it reports times.
		t.Parallel()
	}
	g := startCluster(t, rig.Program(t), 3).play(byLength(1, 10))
	g.contend(byLength(1, 4))
	g.visit()
	g.playOtherModes(byLength(1, 2), byLength(3, 40), byLength(2, 6))
	deck := byLength(
		[]fault{killNode, killCutOffNode, drainNode, loseAnswersToEntries, freezeRedis},
		slices.Concat(briefFaults, outages),
	)
	faults, presses := byLength(len(deck), 200), byLength(0, 200_000)
	incidents := g.inflict(deck, func(count int) bool { return count >= faults && g.confirmed() >= presses })
	g.mustHold()
	if g.visited() == 0 {
		t.Error("no visitor had a press confirmed")
	}
	if g.series == 0 {
		t.Error("no quick match was played")
	}
	if g.handicapsMS == 0 {
		t.Error("nobody had a handicap")
	}
	if g.interrupted == 0 {
		t.Error("no clear was timed across a blackout")
	}
	t.Log(g.report(incidents))
}
