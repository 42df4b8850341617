package txn

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
)

// In each period, one player may claim a 32nd of a quota and one address an eighth. The least shares, in values, leave
// room for a class under a small limit.
const (
	playerFraction, addressFraction     = 32, 8
	leastPlayerShare, leastAddressShare = 16, 64
	// usualBytes turns those into bytes.
	usualBytes = 1 << 10
)

// A Claim asks for room in a quota that nothing can take away.
type Claim struct {
	// Limit is the quota's.
	Limit int
	// Bytes is the value's size, in a quota of bytes.
	Bytes int
	// Player and Address are each charged, unless they are empty. An address is as AddressOf gives it.
	Player, Address string
	// Period is about how long the value is kept. A share is renewed that long after its first use.
	Period time.Duration
}

type addressKey struct{}

// WithAddress notes where a request comes from, so that what it stores counts toward that address's share.
func WithAddress(ctx context.Context, address string) context.Context {
	return context.WithValue(ctx, addressKey{}, address)
}

// AddressOf is empty unless WithAddress has set it.
func AddressOf(ctx context.Context) string {
	address, _ := ctx.Value(addressKey{}).(string)
	return address
}

// Address is that of the transaction's context.
func (t *Txn) Address() string { return AddressOf(t.ctx) }

// share is how much one player or address has claimed in the current period.
type share struct {
	key, whose string
	limit      int64
}

func (q Quota) shares(c Claim) (shares []share) {
	unit := 1
	if q.InBytes {
		unit = usualBytes
	}
	add := func(holder, whose string, limit int) {
		if holder != "" {
			key := fmt.Sprintf("share:%s:%d:%s", q.Index, c.Period/time.Hour, holder)
			shares = append(shares, share{key, whose, int64(limit)})
		}
	}
	add(c.Player, "player", cmp.Or(q.PlayerShare, max(c.Limit/playerFraction, leastPlayerShare*unit)))
	add(c.Address, "address", cmp.Or(q.AddressShare, max(c.Limit/addressFraction, leastAddressShare*unit)))
	return shares
}

// Claim gives nil if the caller may keep a new value, which it then lists. Otherwise it says why not, and the caller
// refuses the value or stores it as spare. A failure of the store fails the transaction.
func (t *Txn) Claim(q Quota, c Claim) *protocol.Error {
	size, shares := int64(1), q.shares(c)
	if q.InBytes {
		size = int64(c.Bytes)
	}
	// There is nearly always room, and the commit checks these limits. So only a few repeats read, to find a refusal.
	// If all did, they would keep losing to others' first attempts.
	if reads := t.attempt == 2 || t.attempt%4 == 3; !reads && (q.InBytes || q.Spare == "") {
		t.grant(q, c, size)
		return nil
	}
	keys := []string{q.keptBytesKey()}
	for _, s := range shares {
		keys = append(keys, s.key)
	}
	var listed, spare int
	t.Fail(store.Together(t.ctx, t.table,
		func(ctx context.Context) error { return t.readCounters(ctx, keys...) },
		func(ctx context.Context) (err error) {
			if !q.InBytes {
				listed, err = count(ctx, t.table, q.Index)
			}
			return err
		},
		func(ctx context.Context) (err error) {
			if !q.InBytes && q.Spare != "" {
				spare, err = count(ctx, t.table, q.Spare)
			}
			return err
		},
	))

	kept := int64(listed - spare + t.claimed[q.Index])
	if q.InBytes {
		kept = t.counter(q.keptBytesKey()).value()
	}
	for _, s := range shares {
		// A first value may be larger than a share.
		if used := t.counter(s.key).value(); used > 0 && used+size > s.limit {
			return protocol.Errorf(protocol.NotAllowed, "this %s has had its share of the server's room for %s, for now", s.whose, q.What).
				Because("quota_share")
		}
	}
	if kept+size > int64(c.Limit) {
		return protocol.Errorf(protocol.Unavailable, "the server has no room for more %s until some expire", q.What).Because("quota_full")
	}
	t.grant(q, c, size)
	return nil
}

// ClaimKey is Claim for a value that is refused without room, and does nothing if the key has one already.
func (t *Txn) ClaimKey(q Quota, key string, c Claim) error {
	if known, err := t.Has(key); known || err != nil {
		return err
	}
	if refusal := t.Claim(q, c); refusal != nil {
		return refusal
	}
	return nil
}

// grant makes the commit fail, and so the transaction start again, if others have taken the room meanwhile.
func (t *Txn) grant(q Quota, c Claim, size int64) {
	for _, s := range q.shares(c) {
		used := t.counter(s.key)
		used.By += size
		used.Limit, used.TTL = max(s.limit, size), c.Period
	}
	t.claimed[q.Index]++
	if q.InBytes {
		t.counter(q.keptBytesKey()).Limit = int64(c.Limit)
	} else if q.Spare == "" {
		t.change.ExpectFewer[q.Index] = c.Limit - t.claimed[q.Index] + 1
	}
}
