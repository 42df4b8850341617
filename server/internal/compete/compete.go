// Package compete holds what the packages below it share. Together they keep what outlives a room:
//
//   - records takes each finished round, and hands it to those who keep something of it;
//   - replays, profiles, ratings and attempts are such keepers, and so are daily and challenge, which also open rooms;
//   - groups keeps who belongs together, and their table;
//   - dispatch tells the site of each result, and activity counts them for the operator;
//   - leaderboards reads what they have ranked;
//   - match pairs strangers, and ghost makes a rival of a replay.
//
// No keeper passes a result on to another.
package compete

import (
	"context"
	"errors"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Day is the length of a day in UTC.
const Day = 24 * time.Hour

const (
	// Batch bounds the players, members or keys that one step of a longer job handles.
	Batch = 64
	// workers is how many transactions of one job run at once, so that they share the store's commits.
	workers = 16
)

// Env is what every keeper works with. Any number of nodes may share its table.
type Env struct {
	Table store.Table
	// Now is the store's clock, in Unix ms.
	Now func() int64
	// Limits gives those in force.
	Limits func() limits.Limits
}

// Expiry is the end of a lifetime that starts now, or with the end of a daily board's day if that is later.
func (e Env) Expiry(daily string, lifetime time.Duration) int64 {
	from := e.Now()
	if start, err := time.Parse(time.DateOnly, daily); err == nil {
		from = max(from, start.Add(Day).UnixMilli())
	}
	return from + lifetime.Milliseconds()
}

// Secret reports whether the daily board of a date can still be attempted. It is false for an empty date.
func (e Env) Secret(daily string) bool { return daily >= Date(e.Now()) }

// First gives the first members of an index.
func (e Env) First(ctx context.Context, index string, limit int) ([]store.Member, error) {
	return e.Table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Limit: limit})
}

// Drain hands an index's members with scores up to a limit to a function that removes them, a batch at a time.
func (e Env) Drain(ctx context.Context, index string, upTo int64, remove func([]store.Member) error) error {
	for {
		members, err := e.Table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: upTo, Limit: Batch})
		if err != nil || len(members) == 0 {
			return err
		}
		if err := remove(members); err != nil || len(members) < Batch {
			return err
		}
	}
}

// Unlist removes an index's members with scores up to a limit.
func (e Env) Unlist(ctx context.Context, index string, upTo int64) error {
	return e.Drain(ctx, index, upTo, func(members []store.Member) error {
		return e.Table.Commit(ctx, store.Change{Remove: members})
	})
}

// InParallel runs a job for each item, a few at once, and gives the first error.
func InParallel[T any](items []T, job func(T) error) error {
	var group errgroup.Group
	group.SetLimit(workers)
	for _, item := range items {
		group.Go(func() error { return job(item) })
	}
	return group.Wait()
}

// Map gives what convert makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

var idForm = regexp.MustCompile(`^[a-z0-9]{1,64}$`)

// WellFormed reports whether an id from a request is safe to use in a key.
func WellFormed(id string) bool { return idForm.MatchString(id) }

// IsRefusal tells an answer for the client, such as not_found, from a failure of the store.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*protocol.Error](err)
	return refused
}

// Date is the UTC date of a time in Unix ms, as 2006-01-02.
func Date(unixMS int64) string { return time.UnixMilli(unixMS).UTC().Format(time.DateOnly) }
