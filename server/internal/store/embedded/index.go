package embedded

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
)

// maxBlock is the most members that a block counts before it splits. A rank adds up the blocks before
// a member and then walks one, which is some hundreds of steps among 100,000 members.
const maxBlock = 512

// index is a sorted index within one transaction. Since bbolt cannot count keys, the members are cut
// into blocks whose sizes are stored.
type index struct {
	t      *txn
	name   string
	prefix []byte
}

func indexOf(t *txn, name string) index { return index{t, name, prefixOf(name)} }

// Range implements store.Table.
func (s *Store) Range(_ context.Context, query store.Query) (members []store.Member, err error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	err = s.view(func(t *txn) error {
		x := indexOf(t, query.Index)
		start := x.bound(query.Min)
		if query.Offset > 0 {
			start = x.keyAt(x.before(start) + min(query.Offset, 1<<30))
			if start == nil {
				return nil
			}
		}
		for key := range t.scan(orderBucket, x.prefix, start) {
			member := x.member(key)
			if member.Score > query.Max || len(members) == query.Limit {
				break
			}
			members = append(members, member)
		}
		return nil
	})
	return members, err
}

// Count implements store.Table.
func (s *Store) Count(_ context.Context, name string, lowest, highest int64) (count int, err error) {
	err = s.view(func(t *txn) error {
		count = indexOf(t, name).count(lowest, highest)
		return nil
	})
	return count, err
}

// Rank implements store.Table.
func (s *Store) Rank(_ context.Context, indexName, name string) (member store.Member, before int, err error) {
	err = s.view(func(t *txn) error {
		x := indexOf(t, indexName)
		key := x.find(name)
		if key == nil {
			return store.ErrNotFound
		}
		member = x.member(key)
		before = x.before(key)
		return nil
	})
	return member, before, err
}

func (x index) count(lowest, highest int64) int {
	return max(0, x.before(x.bound(min(highest, store.MaxScore)+1))-x.before(x.bound(lowest)))
}

// bound is the key just below all members with a score. Scores are shifted so that none is negative.
func (x index) bound(score int64) []byte {
	score = min(max(score, store.MinScore), store.MaxScore+1)
	return appendNumbers(slices.Clip(x.prefix), uint64(score-store.MinScore))
}

func (x index) member(key []byte) store.Member {
	key = key[len(x.prefix):]
	return store.Member{Index: x.name, Name: string(key[8:]), Score: int64(binary.BigEndian.Uint64(key)) + store.MinScore}
}

func (x index) scoreKey(name string) []byte { return slices.Concat(x.prefix, []byte(name)) }

// find gives a member's key in the order bucket, or nil.
func (x index) find(name string) []byte {
	score := x.t.get(scoreBucket, x.scoreKey(name))
	if score == nil {
		return nil
	}
	return slices.Concat(x.prefix, score, []byte(name))
}

func (x index) add(name string, score int64) {
	x.remove(name)
	bound := x.bound(score)
	key := slices.Concat(bound, []byte(name))
	x.t.put(scoreBucket, x.scoreKey(name), bound[len(x.prefix):])
	x.t.put(orderBucket, key, nil)

	block, size := x.blockOf(key)
	size++
	if size > maxBlock {
		earlier, _ := x.skip(func(other []byte, _ int) bool { return bytes.Compare(other, block) < 0 })
		x.setSize(x.keyAt(earlier+size/2-1), size/2)
		size -= size / 2
	}
	x.setSize(block, size)
}

func (x index) remove(name string) {
	key := x.find(name)
	if key == nil {
		return
	}
	x.t.delete(scoreBucket, x.scoreKey(name))
	x.t.delete(orderBucket, key)

	block, size := x.blockOf(key)
	size--
	if next, nextSize := x.blockOf(append(slices.Clip(block), 0)); nextSize > 0 && size+nextSize <= maxBlock/2 {
		x.setSize(next, size+nextSize)
		size = 0
	}
	x.setSize(block, size)
}

// blockOf finds the block that counts a key. The last block's bound lies above every member.
func (x index) blockOf(key []byte) (block []byte, size int) {
	for block, size := range x.t.scan(blockBucket, x.prefix, key) {
		return bytes.Clone(block), sizeOf(size)
	}
	return slices.Concat(x.prefix, []byte{0xff}), 0
}

func sizeOf(stored []byte) int { return int(binary.BigEndian.Uint16(stored)) }

func (x index) setSize(block []byte, size int) {
	if size == 0 {
		x.t.delete(blockBucket, block)
		return
	}
	x.t.put(blockBucket, block, binary.BigEndian.AppendUint16(nil, uint16(size)))
}

// skip passes whole blocks for as long as they are wanted. It gives the number of members passed, and
// the lowest key that can follow them.
func (x index) skip(wanted func(block []byte, total int) bool) (passed int, start []byte) {
	start = x.prefix
	for block, size := range x.t.scan(blockBucket, x.prefix, x.prefix) {
		if !wanted(block, passed+sizeOf(size)) {
			break
		}
		passed += sizeOf(size)
		start = block
	}
	return passed, append(slices.Clip(start), 0)
}

// before counts the members whose keys are below a key.
func (x index) before(key []byte) int {
	count, start := x.skip(func(block []byte, _ int) bool { return bytes.Compare(block, key) < 0 })
	for found := range x.t.scan(orderBucket, x.prefix, start) {
		if bytes.Compare(found, key) >= 0 {
			break
		}
		count++
	}
	return count
}

// keyAt gives the key of the member that has a number of members before it, or nil.
func (x index) keyAt(rank int) []byte {
	count, start := x.skip(func(_ []byte, total int) bool { return total <= rank })
	for key := range x.t.scan(orderBucket, x.prefix, start) {
		if count == rank {
			return bytes.Clone(key)
		}
		count++
	}
	return nil
}
