//go:build unix

package chaos

import (
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestChaos(t *testing.T) {
	if !*long { // A long run has the machine to itself, since it reports times.
		t.Parallel()
	}
	g := startCluster(t, rig.Program(t), 3).play(byLength(2, 10))
	g.contend(byLength(1, 4))
	g.visit()
	g.playNewerModes(byLength(1, 2), byLength(4, 40), byLength(2, 6))
	faults, presses := byLength(len(allFaults), 200), byLength(2000, 200_000)
	incidents := g.inflict(allFaults, func(count int) bool { return count >= faults && g.confirmed() >= presses })
	g.mustHold()
	if g.visited() == 0 {
		t.Error("no visitor had a press confirmed")
	}
	if g.rated == 0 {
		t.Error("no rated series was played")
	}
	t.Log(g.report(incidents))
}

func TestChaosOnTheEmbeddedStore(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.addNode(rig.Program(t), "--data", t.TempDir())
	g := c.play(byLength(1, 4))
	g.playNewerModes(1, byLength(3, 12), byLength(1, 3))
	faults := slices.Concat(clientFaults, []fault{killNode, killNode, killNode, killNode, freezeNode, drainNode})
	incidents := g.inflict(faults, func(count int) bool { return count >= byLength(1, 4)*len(faults) })
	g.mustHold()
	t.Logf("%d faults, %d confirmed presses", len(incidents), g.confirmed())
}

// TestCheckerCatchesMutants shows that the test can fail, on builds that break one promise each.
func TestCheckerCatchesMutants(t *testing.T) {
	t.Parallel()
	for name, mutant := range map[string]struct {
		mutation rig.Mutation
		fault    fault
		finding  string
	}{
		"a batch that is sent again is stored again": {
			mutation: rig.Mutation{
				"server/internal/store/redisstore/append.go": {"l.born, l.writer,", "l.born, newMark(),"},
				// A room of format 2 would shrug the repeat off, and one of format 1 does not.
				"room/format.go": {"const Format = 2", "const Format = 1"},
			},
			fault: loseAnswersToEntries, finding: "extra:",
		},
		"an answer goes out before the store has it": {
			mutation: rig.Mutation{"server/internal/play/replica/commands.go": {
				"m.recipient.NotePress(command.N, now)",
				"m.recipient.Conn.Send(socket.Encode(protocol.Message{T: protocol.TypeAck, N: command.N}))",
			}},
			fault: killCutOffNode, finding: "misplaced:",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := startCluster(t, rig.Mutant(t, mutant.mutation), 2).play(1)
			g.visit()
			g.inflict([]fault{mutant.fault}, func(count int) bool { return count >= 4 })
			findings := g.finish()
			caught := slices.IndexFunc(findings, func(finding string) bool { return strings.HasPrefix(finding, mutant.finding) })
			if caught < 0 {
				t.Fatalf("the checker found nothing %s among %q", mutant.finding, findings)
			}
			t.Logf("%d findings, such as %s", len(findings), findings[caught])
		})
	}
}
