// Package flight lets requests that ask for the same thing at the same time share the work.
package flight

import (
	"context"
	"errors"

	"golang.org/x/sync/singleflight"

	"github.com/lightsout/lightsout/protocol"
)

// Group is safe for concurrent use, and its zero value is ready.
type Group[T any] struct{ calls singleflight.Group }

// Do runs work, or waits for the call with the same key that is under way and returns its result, which
// nobody may change. The work must end when ctx does.
//
// A caller never fails for another's reason: if the one that did the work was cancelled or rate limited, those
// that waited start again.
func (g *Group[T]) Do(ctx context.Context, key string, work func() (T, error)) (T, error) {
	type result struct {
		value     T
		cancelled bool
	}
	for {
		ran := false
		shared, err, _ := g.calls.Do(key, func() (any, error) {
			ran = true
			value, err := work()
			return result{value, ctx.Err() != nil}, err
		})
		got, _ := shared.(result)
		refusal, refused := errors.AsType[*protocol.Error](err)
		personal := got.cancelled || refused && refusal.Code == protocol.RateLimited
		if err == nil || ran || !personal || ctx.Err() != nil {
			return got.value, err
		}
	}
}
