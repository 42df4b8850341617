package boltfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A record's header is a checksum of all that follows, the commit's number and the length of its entries.
const (
	walSize         = 256 << 10
	walCommitOffset = 4
	walLengthOffset = 12
	walHeaderSize   = 16
)

// wal is what the write-ahead file adds to the bbolt file.
type wal struct {
	commits []commit
	torn    bool
}

// readWAL takes the number of the last commit in the bbolt file. The write-ahead file was written from its start again
// and again, so it also has records that the bbolt file has taken over.
func readWAL(path string, last uint64) (wal, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return wal{}, nil
	} else if err != nil {
		return wal{}, err
	}
	defer file.Close()
	rest, err := io.ReadAll(io.LimitReader(file, walSize))
	if err != nil {
		return wal{}, err
	}
	var found wal
	for c, whole := commitAt(rest); whole && c.number <= last+1; c, whole = commitAt(rest) {
		if c.number > last {
			found.commits = append(found.commits, c)
			last++
		}
		rest = rest[walHeaderSize+len(c.entries):]
	}
	// Each record was synced before the next was written, so only the last can be torn. A damaged length hides where
	// the next one starts, so every offset is tried.
	found.torn = len(rest) >= walHeaderSize && binary.BigEndian.Uint64(rest[walCommitOffset:]) == last+1
	for ; len(rest) > 0; rest = rest[1:] {
		if c, whole := commitAt(rest); whole && c.number > last {
			return wal{}, fmt.Errorf("its write-ahead file cannot be read from commit %d on", last+1)
		}
	}
	return found, nil
}

func commitAt(data []byte) (_ commit, whole bool) {
	if len(data) < walHeaderSize {
		return commit{}, false
	}
	size := walHeaderSize + uint64(binary.BigEndian.Uint32(data[walLengthOffset:]))
	if size > uint64(len(data)) || crc32.Checksum(data[walCommitOffset:size], castagnoli) != binary.BigEndian.Uint32(data) {
		return commit{}, false
	}
	return commit{binary.BigEndian.Uint64(data[walCommitOffset:]), data[walHeaderSize:size]}, true
}
