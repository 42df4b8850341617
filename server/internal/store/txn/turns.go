package txn

import (
	"context"
	"hash/crc32"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Turns keeps one node's changes to the same value from conflicting with each other, as when a class joins at once.
type Turns [64]chan struct{}

// NewTurns makes them.
func NewTurns() *Turns {
	turns := new(Turns)
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	return turns
}

// Run is the function Run, once no other transaction for the same name is running on this node. A node that has won
// starts its next change at once, and would beat one that paused every time, so every other repeat has no pause.
func (turns *Turns) Run(ctx context.Context, table store.Table, name string, body func(*Txn) error) error {
	turn := turns[crc32.ChecksumIEEE([]byte(name))%uint32(len(turns))]
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return run(ctx, table, body, func(attempt int) int { return 2 * attempt * (1 - attempt%2) })
	case <-ctx.Done():
		return ctx.Err()
	}
}
