package embedded

import (
	"bytes"
	"cmp"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// txn is a bbolt transaction that remembers its first failure, which then abandons the whole commit.
// Slices that it returns are valid only until it ends.
type txn struct {
	tx      *bolt.Tx
	changed bool
	// sumChange is what the changes so far add to the checksum.
	sumChange uint64
	err       error
}

func (t *txn) bucket(name bucket) *bolt.Bucket { return t.tx.Bucket([]byte(name)) }

func (t *txn) get(name bucket, key []byte) []byte { return t.bucket(name).Get(key) }

func (t *txn) put(name bucket, key, value []byte) {
	t.changed = true
	t.subtractOld(name, key)
	t.sumChange += digest(name, key, value)
	t.fail(t.bucket(name).Put(key, value))
}

func (t *txn) delete(name bucket, key []byte) {
	t.changed = true
	t.subtractOld(name, key)
	t.fail(t.bucket(name).Delete(key))
}

func (t *txn) fail(err error) { t.err = cmp.Or(t.err, err) }

// scan yields the keys that have a prefix, in order, from start on. The bucket must not change meanwhile.
func (t *txn) scan(name bucket, prefix, start []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := t.bucket(name).Cursor()
		for key, value := cursor.Seek(start); key != nil && bytes.HasPrefix(key, prefix); key, value = cursor.Next() {
			if !yield(key, value) {
				return
			}
		}
	}
}

// deleteWhile deletes the keys that have a prefix, in order, for as long as they meet a condition.
func (t *txn) deleteWhile(name bucket, prefix []byte, condition func(key []byte) bool) {
	var keys [][]byte
	for key := range t.scan(name, prefix, prefix) {
		if !condition(key) {
			break
		}
		keys = append(keys, key)
	}
	for _, key := range keys {
		t.delete(name, key)
	}
}
