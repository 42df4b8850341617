package migrate

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/server/internal/store"
)

// leaseKey holds the id of the node that converts the store. Another may take over once its heartbeat has ended.
const leaseKey = "migrate:lease"

// lease is the table as its holder sees it. Every change expects the lease, so a holder that was frozen and taken for
// dead changes nothing when it wakes.
type lease struct {
	store.Table
	holder []byte
}

func takeLease(ctx context.Context, kept store.Store, node uint64) (*lease, error) {
	l := &lease{Table: kept, holder: holderName(node)}
	found, err := kept.Get(ctx, leaseKey)
	if err != nil {
		return nil, err
	}
	nodes, err := kept.Nodes(ctx)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(nodes, func(n store.Node) bool { return n.ID != node && bytes.Equal(holderName(n.ID), found[0]) }) {
		return nil, ErrElsewhere
	}
	err = kept.Commit(ctx, store.Change{Expect: map[string][]byte{leaseKey: found[0]}, Put: []store.Put{{Key: leaseKey, Value: l.holder}}})
	if errors.Is(err, store.ErrConflict) {
		return nil, ErrElsewhere
	}
	return l, err
}

func holderName(node uint64) []byte { return strconv.AppendUint(nil, node, 10) }

// Commit gives ErrElsewhere once the lease is lost.
func (l *lease) Commit(ctx context.Context, change store.Change) error {
	expected := map[string][]byte{leaseKey: l.holder}
	maps.Copy(expected, change.Expect)
	change.Expect = expected
	err := l.Table.Commit(ctx, change)
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	found, readErr := l.Get(ctx, leaseKey)
	if readErr != nil {
		return readErr
	}
	if !bytes.Equal(found[0], l.holder) {
		return ErrElsewhere
	}
	return err
}

func (l *lease) release(ctx context.Context) error {
	return l.Commit(ctx, store.Change{Delete: []string{leaseKey}})
}
