// Package tables brings what the releases of formats 1 and 2 stored in the key-value table to the layout of format 3.
//
// It has its own names of keys and its own types, which are frozen: a later change of the layout is a later migration.
// It keeps no note of how far it has come. Each step looks at what is stored, and writes only what is still missing.
package tables

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// batch bounds the members of an index that are read and converted at once.
const batch = 64

const dayMS = 24 * 60 * 60 * 1000

type conversion struct {
	table store.Table
	now   int64
}

// Convert must be called while no node serves, with the store's time in Unix ms. It may be stopped at any point, and
// must then be called again. On a table that it has converted already it commits nothing.
func Convert(ctx context.Context, table store.Table, now int64) error {
	c := conversion{table, now}
	for _, step := range []struct {
		what    string
		index   string
		convert converter
	}{
		{"void results", voidOutboxIndex, c.mergeOutboxes},
		{"waiting results", outboxIndex, c.settleWaitingDailies},
		{"daily attempts", unplayedIndex, c.listDailiesUnderWay},
		{"the days with a leaderboard by presses", pressDaysIndex, c.mergeDays},
		{"daily leaderboards", daysIndex, c.rankDays},
		{"profiles", playersIndex, c.completeProfiles},
		{"standings", replaysIndex, c.separateStandings},
		{"challenges", challengesIndex, c.convertParticipants},
		{"the quota of replays", replaysIndex, c.relist(replayRelisting)},
		{"the quota of players", playersIndex, c.relist(profileRelisting)},
		{"the quota of challenges", challengesIndex, c.relist(challengeRelisting)},
		{"the quota of participants", challengesIndex, c.chargeParticipants},
		{"the quota of recovery codes", pagelessCodesIndex, c.unlist},
		{"the quota of lists", listsIndex, c.keepLists},
	} {
		if err := c.scan(ctx, step.index, step.convert); err != nil {
			return fmt.Errorf("convert %s: %w", step.what, err)
		}
	}
	return c.visitRoomsSoon(ctx)
}

// A converter takes some members of an index, and reports whether it removed any from that index. It may remove only
// those and later ones.
type converter func(context.Context, []store.Member) (removed bool, err error)

// scan hands every member of an index to convert at least once.
func (c conversion) scan(ctx context.Context, index string, convert converter) error {
	query := store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Limit: batch}
	for {
		members, err := c.table.Range(ctx, query)
		if err != nil || len(members) == 0 {
			return err
		}
		removed, err := convert(ctx, members)
		if err != nil {
			return err
		}
		// After a removal, other members have moved up to this offset.
		if !removed {
			query.Offset += len(members)
		}
	}
}

// find gives each member as it is listed, or nil.
func (c conversion) find(ctx context.Context, members []store.Member) ([]*store.Member, error) {
	found := make([]*store.Member, len(members))
	var jobs []func(context.Context) error
	for i, member := range members {
		jobs = append(jobs, func(ctx context.Context) error {
			listed, _, err := c.table.Rank(ctx, member.Index, member.Name)
			if errors.Is(err, store.ErrNotFound) {
				return nil
			}
			found[i] = &listed
			return err
		})
	}
	for some := range slices.Chunk(jobs, batch) {
		if err := store.Together(ctx, c.table, some...); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// list adds the members that are not listed with their score yet.
func (c conversion) list(ctx context.Context, members []store.Member) error {
	found, err := c.find(ctx, members)
	var change store.Change
	for i, listed := range found {
		if listed == nil || listed.Score != members[i].Score {
			change.Add = append(change.Add, members[i])
		}
	}
	if len(change.Add) == 0 {
		return err
	}
	return c.table.Commit(ctx, change)
}

// inIndex gives the same names and scores in another index.
func inIndex(index string, members []store.Member) []store.Member {
	moved := slices.Clone(members)
	for i := range moved {
		moved[i].Index = index
	}
	return moved
}

func keysOf(members []store.Member, key func(name string) string) []string {
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = key(member.Name)
	}
	return keys
}

// fields is a stored value of which some fields are changed, and all others are kept as they are.
type fields map[string]json.RawMessage

// setField changes one field of the value under a key, which the transaction has read.
func setField(t *txn.Txn, key, name string, value any) error {
	stored, err := txn.Get[fields](t, key)
	if stored == nil {
		return err
	}
	(*stored)[name], err = json.Marshal(value)
	t.Put(key, stored, 0)
	return err
}
