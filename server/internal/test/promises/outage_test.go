//go:build unix

package promises

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
)

// This needs the simulated clock, since a minute must pass.
func TestTheServersOwnAbsenceCountsAgainstNobody(t *testing.T) {
	at(t, firstDay, func(t *testing.T) {
		data := t.TempDir()
		start := func() *recorder { return &recorder{wire: newWire(t, startNode(t, server.Config{Data: data}), nil)} }
		r := start()
		ann, bo, cy := r.guest("Ann"), r.guest("Bo"), r.guest("Cy")
		r.call(200, ann, "PUT match", `{"pool":"small"}`)
		match := r.call(200, bo, "PUT match", `{"pool":"small"}`).text("room")
		daily := r.call(200, cy, "POST daily/today/play").text("room")
		r.join(bo, match)
		for _, seat := range []*peer{r.join(ann, match), r.join(cy, daily).do("ready")} {
			seat.sees(`"playing"`)
		}
		r.node.stop()
		time.Sleep(65 * time.Second)

		r = start()
		r.wait(20 * time.Second)
		seats := []*peer{r.join(ann, match), r.join(bo, match), r.join(cy, daily)}
		for _, seat := range seats {
			if phase := seat.welcome.text("phase"); phase != "playing" {
				t.Fatalf("%s comes back to a round that is %s", seat.name, phase)
			}
			seat.press(1, 0, 0).pressed()
		}
	})
}
