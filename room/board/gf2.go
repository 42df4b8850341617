package board

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

const wordBits = 64

func wordsFor(bitCount int) int { return (bitCount + wordBits - 1) / wordBits }

// lowBits is a word with its n lowest bits set, for n from 1 to 64.
func lowBits(n int) uint64 { return ^uint64(0) >> (wordBits - n) }

// A vector is a packed vector over GF(2), or equally a set of small numbers.
type vector []uint64

func (v vector) bit(i int) uint64 { return v[i>>6] >> (i & 63) & 1 }
func (v vector) has(i int) bool   { return v.bit(i) != 0 }
func (v vector) flip(i int)       { v[i>>6] ^= 1 << (i & 63) }

// add adds other to the start of v.
func (v vector) add(other vector) {
	v = v[:len(other)]
	for i, word := range other {
		v[i] ^= word
	}
}

func (v vector) weight() int {
	n := 0
	for _, word := range v {
		n += bits.OnesCount64(word)
	}
	return n
}

func (v vector) appendBytes(data []byte) []byte {
	for _, word := range v {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// dot is the parity of the members that v shares with the start of other.
func (v vector) dot(other vector) uint64 {
	var shared uint64
	for i, word := range v {
		shared ^= word & other[i]
	}
	return parity(shared)
}

func parity(word uint64) uint64 {
	if bits.OnesCount64(word)&1 == 1 {
		return 1
	}
	return 0
}

// ones yields the members in rising order.
func (v vector) ones() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range v {
			for ; word != 0; word &= word - 1 {
				if !yield(i*wordBits + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// An echelon is Gaussian elimination done a row at a time. A row is a key, which is eliminated,
// and a tag, which is carried along and so records how the row was combined.
type echelon struct {
	key, tag vector // the row being worked on, which the caller fills
	rank     int

	row    vector // key, then tag
	rows   vector // at index p, the row whose key has p as its lowest bit
	pivots vector
}

func newEchelon(keyWords, tagWords int) *echelon {
	row := make(vector, keyWords+tagWords)
	return &echelon{
		key: row[:keyWords], tag: row[keyWords:], row: row,
		rows:   make(vector, keyWords*wordBits*len(row)),
		pivots: make(vector, keyWords),
	}
}

func (e *echelon) reset() {
	clear(e.pivots)
	e.rank = 0
}

func (e *echelon) stored(pivot int) vector {
	return e.rows[pivot*len(e.row):][:len(e.row)]
}

// reduce subtracts stored rows from the working row. It returns the lowest bit of the key that
// none of them can clear, or -1 if the key became zero.
func (e *echelon) reduce() int {
	for i := range e.key {
		for e.key[i] != 0 {
			pivot := i*wordBits + bits.TrailingZeros64(e.key[i])
			if !e.pivots.has(pivot) {
				return pivot
			}
			e.row.add(e.stored(pivot))
		}
	}
	return -1
}

// insert reduces the working row and stores it, unless its key depends on those stored before.
func (e *echelon) insert() bool {
	pivot := e.reduce()
	if pivot < 0 {
		return false
	}
	copy(e.stored(pivot), e.row)
	e.pivots.flip(pivot)
	e.rank++
	return true
}

// backSubstitute finds the vector whose dot product with each stored key is that row's first
// tag bit. The pivots must be 0 to rank-1.
func (e *echelon) backSubstitute(unknown vector) {
	clear(unknown)
	for pivot := e.rank - 1; pivot >= 0; pivot-- {
		row := e.stored(pivot)
		unknown[pivot>>6] |= (unknown.dot(row) ^ row.bit(len(e.key)*wordBits)) << (pivot & 63)
	}
}
