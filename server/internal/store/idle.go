package store

import "context"

// Idler is a store whose calls may be billed, and which therefore goes idle while its node has nothing to do.
type Idler interface {
	// Idle gives a channel that is closed when the store wakes, or nil if it is awake.
	Idle() <-chan struct{}
}

// AwaitAwake waits while the table's store is idle. A chore that polls the store calls it before each round.
func AwaitAwake(ctx context.Context, table Table) {
	if idler, ok := table.(Idler); ok {
		if ended := idler.Idle(); ended != nil {
			select {
			case <-ended:
			case <-ctx.Done():
			}
		}
	}
}
