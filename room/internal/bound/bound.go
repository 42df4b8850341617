// Package bound keeps a room's rates and lists within limits.
package bound

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// Rate allows one action every EveryMS, in bursts of up to Burst.
type Rate struct{ EveryMS, Burst int64 }

// Exceeded is the refusal of something that came too often.
func (r Rate) Exceeded(what string) *protocol.Error {
	return protocol.Errorf(protocol.TooFast, "%s is limited to one every %d ms, in bursts of %d", what, r.EveryMS, r.Burst)
}

// Bucket is a token bucket on the log's clock, kept as the time at which it is full again.
type Bucket int64

// Take reports whether the bucket had a token, which it then has no more.
func (b *Bucket) Take(now int64, limit Rate) bool {
	next := max(int64(*b), now) + limit.EveryMS
	if next-now > limit.Burst*limit.EveryMS {
		return false
	}
	*b = Bucket(next)
	return true
}

// WholeSeconds rounds a wait up, for a refusal that says when to try again.
func WholeSeconds(ms int64) int64 { return (ms + 999) / 1000 }

// Append adds to a list that forgets its oldest element past the limit.
func Append[T any](list []T, element T, limit int) []T {
	if len(list) >= limit {
		list = slices.Delete(list, 0, len(list)-limit+1)
	}
	return append(list, element)
}
