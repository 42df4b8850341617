package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"os"
	"path/filepath"
)

// walScan is what a write-ahead file holds.
//
// Its live records come first, numbered on from bbolt's last commit. After them lie zeros, stale records
// from before a rewind, or a torn record: one that a crash cut off before it was confirmed. Each record
// is synced before the next is written, so only the last can be torn. An unreadable record is therefore
// damage if a later commit follows it, or if it is wrong by just one bit.
type walScan struct {
	// data has walSize bytes, and its live records end at end.
	data []byte
	end  int
	// next numbers the commit that would follow the live records.
	next uint64

	// torn says that the next commit's record was begun, but cannot be read.
	torn bool
	// mended is that record, if correcting one bit makes it whole.
	mended []byte
	// newest numbers the latest commit that has a whole record beyond the next, or is 0.
	newest uint64
}

// readWAL gives walSize bytes, with zeros for what the file lacks, or nil if there is no file.
func readWAL(dir string) ([]byte, error) {
	file, err := os.Open(filepath.Join(dir, walName))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, walSize)
	if _, err := file.ReadAt(data, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return data, nil
}

// scanWAL takes what readWAL gave, and the number of bbolt's last commit.
func scanWAL(data []byte, last uint64) walScan {
	if data == nil {
		return walScan{data: make([]byte, walSize), next: last + 1}
	}
	scan := walScan{data: data, next: last + 1}
	for record := wholeRecord(data); record != nil && commitOf(record) == scan.next; record = wholeRecord(data[scan.end:]) {
		scan.end += len(record)
		scan.next++
	}
	rest := data[scan.end:]
	if len(rest) < walHeaderSize {
		return scan
	}
	scan.torn = commitOf(rest) == scan.next
	scan.mended = mendOneBit(rest, scan.next)
	// A damaged length hides where the next record starts, so every offset is tried.
	for ; len(rest) >= walHeaderSize; rest = rest[1:] {
		if commit := commitOf(rest); commit > max(scan.next, scan.newest) && wholeRecord(rest) != nil {
			scan.newest = commit
		}
	}
	return scan
}

func (s walScan) live() []byte { return s.data[:s.end] }

// damage is nil if the live records are all that was confirmed.
func (s walScan) damage() error {
	if s.mended == nil && s.newest == 0 {
		return nil
	}
	return fmt.Errorf("%w (%s cannot be read from byte %d on, where it holds %s)", errRepairable, walName, s.end, s.unreadable())
}

func (s walScan) unreadable() string {
	if s.newest == 0 {
		return "the last commit"
	}
	return fmt.Sprintf("the last %d commits", s.newest-s.next+1)
}

// mendOneBit gives the whole record of a commit, if data starts with it but for one bit.
func mendOneBit(data []byte, commit uint64) []byte {
	var candidates []int
	if commitOf(data) == commit {
		for bit := range 32 {
			candidates = append(candidates, 8*walLengthOffset+bit)
		}
	}
	if size := sizeOfRecord(data); size <= uint64(len(data)) && bits.OnesCount64(commitOf(data)^commit) <= 1 {
		if bit, ok := wrongBit(data[:size]); ok {
			candidates = append(candidates, bit)
		}
	}
	for _, bit := range candidates {
		mended := bytes.Clone(data)
		mended[bit/8] ^= 1 << (bit % 8)
		record := wholeRecord(mended)
		if record == nil || commitOf(record) != commit {
			continue
		}
		// A last byte that was never written can lack just one bit too.
		if last := len(record) - 1; bit/8 < last || data[last] != 0 {
			return record
		}
	}
	return nil
}

// wrongBit finds the one bit whose flip would make a record match its checksum. A CRC is linear, so the
// change that a flip makes to it depends only on the bit's distance from the end.
func wrongBit(record []byte) (bit int, ok bool) {
	difference := crc32.Checksum(record[walCommitOffset:], castagnoli) ^ binary.BigEndian.Uint32(record)
	if bits.OnesCount32(difference) == 1 {
		bit = bits.TrailingZeros32(difference)
		return 8*(3-bit/8) + bit%8, true
	}
	change := uint32(crc32.Castagnoli)
	for bit = 8*len(record) - 1; bit >= 8*walCommitOffset; bit-- {
		if change == difference {
			return bit, true
		}
		change = change>>1 ^ crc32.Castagnoli*(change&1)
	}
	return 0, false
}
