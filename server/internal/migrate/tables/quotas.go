package tables

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// The older releases listed a value once for each 4 KiB of its size, as name/0, name/1 and so on. Today it is listed once,
// and says how many bytes it has, which numbers add up for the whole quota.

const (
	ordinaryReplaysIndex = "records:replays:ordinary"
	ordinaryPlayersIndex = "records:players:ordinary"
	loneChallengesIndex  = "challenges:lone"
	pagelessCodesIndex   = "identity:recoveries:pageless"
	listsIndex           = "games"
	casualListsIndex     = "games:casual"

	overheadBytes = 256
)

// A relisting converts the value of one member, and gives its bytes.
type relisting struct {
	index, spareIndex string
	key               func(name string) string
	// convert changes the value, which is to be listed under the name.
	convert func(t *txn.Txn, name string, value fields, spare bool) (bytes int)
}

func (c conversion) relist(r relisting) converter {
	return func(ctx context.Context, members []store.Member) (removed bool, err error) {
		var units []store.Member
		for _, member := range members {
			if strings.Contains(member.Name, "/") {
				units = append(units, member)
			}
		}
		spare, err := c.find(ctx, inIndex(r.spareIndex, units))
		if err != nil || len(units) == 0 {
			return false, err
		}
		return true, txn.Run(ctx, c.table, func(t *txn.Txn) error {
			for i, unit := range units {
				t.Remove(r.index, unit.Name)
				t.Remove(r.spareIndex, unit.Name)
				if name, isFirst := strings.CutSuffix(unit.Name, "/0"); isFirst {
					t.Fail(r.relistValue(t, name, unit.Score, spare[i] != nil))
				}
			}
			return nil
		})
	}
}

func (r relisting) relistValue(t *txn.Txn, name string, expires int64, spare bool) error {
	value, err := txn.Get[fields](t, r.key(name))
	if value == nil {
		return err
	}
	delete(*value, "weight")
	delete(*value, "units")
	spare = spare && r.spareIndex != loneChallengesIndex
	if bytes := r.convert(t, name, *value, spare); bytes > 0 {
		charge(t, r.index, *value, bytes, spare)
	}
	t.Put(r.key(name), value, 0)
	t.Add(r.index, name, expires)
	if spare {
		t.Add(r.spareIndex, name, expires)
	}
	return nil
}

func charge(t *txn.Txn, index string, value fields, bytes int, spare bool) {
	value.set("bytes", bytes)
	t.Increase("bytes:"+index, bytes)
	if spare {
		value.set("spare", true)
	} else {
		t.Increase("bytes:"+index+":kept", bytes)
	}
}

func (f fields) set(name string, value any) { f[name], _ = json.Marshal(value) }

func (f fields) size() int {
	size := overheadBytes
	for name, value := range f {
		size += len(name) + len(value)
	}
	return size
}

var (
	replayRelisting = relisting{
		index: replaysIndex, spareIndex: ordinaryReplaysIndex,
		key: func(name string) string {
			if strings.HasPrefix(name, "standings:") {
				return name
			}
			return "replay:" + name
		},
		convert: func(_ *txn.Txn, _ string, value fields, _ bool) int { return value.size() },
	}
	profileRelisting = relisting{
		index: playersIndex, spareIndex: ordinaryPlayersIndex, key: profileKey,
		convert: func(_ *txn.Txn, _ string, value fields, spare bool) int {
			if !spare {
				value.set("kept", true)
			}
			return 0
		},
	}
	// A challenge that nobody has joined was evicted first, and is now kept like any other.
	challengeRelisting = relisting{
		index: challengesIndex, spareIndex: loneChallengesIndex, key: func(name string) string { return name },
		convert: func(t *txn.Txn, name string, value fields, _ bool) int {
			var maker struct{ ID string }
			var at int64
			if json.Unmarshal(value["maker"], &maker) == nil && json.Unmarshal(value["at"], &at) == nil && maker.ID != "" &&
				string(value["numbered"]) == "1" {
				t.Add("challenge-unjoined:"+maker.ID, strings.TrimPrefix(name, "challenge:"), at)
			}
			if json.Unmarshal(value["ends_at"], &at) == nil && at > time.Now().UnixMilli() {
				t.Add("challenge-ending", strings.TrimPrefix(name, "challenge:"), at)
			}
			return value.size()
		},
	}
)

// chargeParticipants counts the bytes of a challenge's participants, who were listed once each already.
func (c conversion) chargeParticipants(ctx context.Context, members []store.Member) (removed bool, err error) {
	return false, txn.Run(ctx, c.table, func(t *txn.Txn) error {
		t.Fail(t.Watch(keysOf(members, func(name string) string { return name })...))
		for _, member := range members {
			value, err := txn.Get[fields](t, member.Name)
			t.Fail(err)
			if value != nil && participantKey.MatchString(member.Name) && (*value)["bytes"] == nil {
				charge(t, challengesIndex, *value, value.size(), false)
				t.Put(member.Name, value, 0)
			}
		}
		return nil
	})
}

// unlist empties an index that is no longer kept.
func (c conversion) unlist(ctx context.Context, members []store.Member) (removed bool, err error) {
	return true, c.table.Commit(ctx, store.Change{Remove: members})
}

// keepLists marks the lists of games that were not among the first to be evicted.
func (c conversion) keepLists(ctx context.Context, members []store.Member) (removed bool, err error) {
	casual, err := c.find(ctx, inIndex(casualListsIndex, members))
	if err != nil {
		return false, err
	}
	return false, txn.Run(ctx, c.table, func(t *txn.Txn) error {
		t.Fail(t.Watch(keysOf(members, func(name string) string { return name })...))
		for i, member := range members {
			value, err := txn.Get[fields](t, member.Name)
			t.Fail(err)
			if value != nil && casual[i] == nil && (*value)["kept"] == nil {
				value.set("kept", true)
				t.Put(member.Name, value, time.Duration(max(1, member.Score-c.now))*time.Millisecond)
			}
		}
		return nil
	})
}
