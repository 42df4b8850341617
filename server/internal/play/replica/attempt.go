package replica

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/play"
)

// reportAttempt tells the node of an attempt that is under way, and tries again until that succeeds.
func (n *needs) reportAttempt() {
	r := n.replica
	origin, player, underWay := r.history.live.AttemptUnderWay()
	if !underWay || n.attemptReported || r.node.AttemptStarted == nil {
		return
	}
	n.attemptReported = true
	r.spawn(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, play.StoreTimeout)
		defer cancel()
		if err := r.node.AttemptStarted(ctx, origin, player, r.key); err != nil {
			r.node.Logger.Debug("the start of an attempt must wait to be noted", "room", r.key, "error", err)
			r.after(needRetry, func() {
				n.attemptReported = false
				n.reportAttempt()
			})
		}
	})
}
