//go:build unix && slow

package chaos

import (
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// A mutant is a build that breaks one promise.
type mutant struct {
	mutation rig.Mutation
	fault    fault
	times    int
	// findings are the kinds that the checker must report.
	findings []string
}

var mutants = map[string]mutant{
	"a batch that is sent again is stored again": {
		mutation: rig.Mutation{
			"server/internal/store/redisstore/append.go": {"l.born, l.writer,", "l.born, newMark(),"},
			// The room would shrug the repeat off, since it remembers the sockets that have ended.
			"room/seats.go": {"slices.Contains(r.s.EndedSockets, j.Socket)", "slices.Contains(r.s.EndedSockets, 0)"},
		},
		fault: loseAnswersToEntries, times: 4, findings: []string{"extra:"},
	},
	"an answer goes out before the store has it": {
		mutation: rig.Mutation{"server/internal/play/replica/commands.go": {
			"m.recipient.NotePress(command.N, now)",
			"m.recipient.Conn.Send(socket.Encode(protocol.Message{T: protocol.TypeAck, N: command.N}))",
		}},
		fault: killCutOffNode, times: 4, findings: []string{"misplaced:"},
	},
	"the clocks run through an outage": {
		mutation: rig.Mutation{"room/clock.go": {"> r.s.Waits.OutageMS", "> 1000*r.s.Waits.OutageMS"}},
		fault:    freezeAllNodes, times: 3, findings: []string{"long:", "early:", "rating:"},
	},
	"an outage is dated too early": {
		mutation: rig.Mutation{"room/clock.go": {"StoppedAt, r.s.Now)", "StoppedAt, r.s.Now-5000)"}},
		fault:    freezeRedis, times: 3, findings: []string{"short:"},
	},
}

// TestCheckerCatchesMutants shows that the test can fail.
func TestCheckerCatchesMutants(t *testing.T) {
	t.Parallel()
	for name, m := range mutants {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := startCluster(t, rig.Mutant(t, m.mutation), 2).play(1)
			g.open(sprint)
			g.contend(1)
			g.visit()
			g.inflict([]fault{m.fault}, func(count int) bool { return count >= m.times })
			findings := g.finish()
			for _, kind := range m.findings {
				caught := slices.IndexFunc(findings, func(finding string) bool { return strings.HasPrefix(finding, kind) })
				if caught < 0 {
					t.Fatalf("the checker found nothing %s among %q", kind, findings)
				}
				t.Logf("%d findings, such as %.300s", len(findings), findings[caught])
			}
		})
	}
}
