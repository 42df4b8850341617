package embedded

import (
	"bytes"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

// bbolt has no checksums on data, so the store keeps one: the sum of a digest of every key and value
// outside the meta bucket. A commit updates it by the digests of what it adds and removes.
//
// It is stored with the number of its bbolt transaction. The first release commits without it, so a
// checksum with another number is out of date, and is not a sign of damage.
const checksumKey = "checksum"

type checksum struct {
	transaction, sum uint64
	// sequence is the journal bucket's, which is not a key or a value.
	sequence uint64
}

func digest(in bucket, key, value []byte) uint64 {
	if in == metaBucket {
		return 0
	}
	return uint64(crc32.Update(crc32.Update(uint32(len(key)), castagnoli, key), castagnoli, value))
}

// storedChecksum gives the checksum of the commit that a transaction began on, if it has one.
func storedChecksum(tx *bolt.Tx) (stored checksum, ok bool) {
	d := decoder{rest: tx.Bucket([]byte(metaBucket)).Get([]byte(checksumKey))}
	stored = checksum{transaction: d.number(), sum: d.number(), sequence: d.number()}
	return stored, d.err == nil && stored.transaction == baseOf(tx)
}

// baseOf numbers the commit that a transaction began on.
func baseOf(tx *bolt.Tx) uint64 {
	if tx.Writable() {
		return uint64(tx.ID()) - 1
	}
	return uint64(tx.ID())
}

// subtractOld takes a key's present value, if it has one, out of the checksum.
func (t *txn) subtractOld(name bucket, key []byte) {
	// Get cannot tell an empty value from none.
	if found, value := t.bucket(name).Cursor().Seek(key); bytes.Equal(found, key) {
		t.sumChange -= digest(name, key, value)
	}
}

// writeChecksum is a commit's last change. The sum at opening serves until the file has a checksum.
func (t *txn) writeChecksum(sumAtOpening uint64) {
	sum := sumAtOpening
	if stored, ok := storedChecksum(t.tx); ok {
		sum = stored.sum
	}
	t.put(metaBucket, []byte(checksumKey), appendNumbers(nil, uint64(t.tx.ID()), sum+t.sumChange, t.bucket(journalBucket).Sequence()))
}
