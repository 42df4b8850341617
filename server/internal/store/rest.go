package store

import "context"

// Rester is a store whose calls may be billed, and which therefore rests while its node has nothing to do.
type Rester interface {
	// Resting gives a channel that is closed when the rest ends, or nil if the store is awake.
	Resting() <-chan struct{}
}

// AwaitAwake waits while the table's store rests. A chore that polls the store calls it before each round.
func AwaitAwake(ctx context.Context, table Table) {
	if rester, ok := table.(Rester); ok {
		if ended := rester.Resting(); ended != nil {
			select {
			case <-ended:
			case <-ctx.Done():
			}
		}
	}
}
