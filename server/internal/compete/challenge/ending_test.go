package challenge_test

import (
	"context"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

func TestTheSiteIsToldOnceThatAChallengeHasEnded(t *testing.T) {
	onBothStores(t, func(w *world) {
		endings := make(chan protocol.Conclusion, 10)
		for _, node := range w.nodes {
			node.Dispatch.SiteIDs = func(context.Context, []string) (map[string]string, error) { return map[string]string{"bo": "7"}, nil }
			node.Dispatch.Deliver = func(_ context.Context, result protocol.Conclusion) error {
				if result.Type == protocol.ChallengeFinished {
					endings <- result
				}
				return nil
			}
		}
		chores := func() {
			for _, node := range w.nodes {
				ok(node.ProcessOutbox(w.Context()))
				ok(node.Sweep(w.Context()))
				_, _, err := node.Dispatch.DeliverDue(w.Context())
				ok(err)
			}
		}
		id := w.send("ann", 1)
		w.clear(id, "ann", 5000)
		w.clear(id, "bo", 3000)
		chores()
		w.same("the endings while it is open", len(endings), 0)

		w.clock.Store(w.view(id, "ann").EndsAt + time.Hour.Milliseconds())
		chores()
		chores()
		w.same("the endings", len(endings), 1)
		data := (<-endings).Data
		w.same("its challenge", data.Challenge, id)
		w.same("its winner", []any{data.Results[0].Member, data.Results[0].Won, data.Results[1].Won}, "[7 true false]")
	})
}
