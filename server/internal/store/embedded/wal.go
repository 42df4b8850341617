package embedded

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
)

const (
	walName = "lightsout.wal"
	// walSize keeps the transaction that empties the file about as quick as any other.
	walSize = 256 << 10
	// A record's header is a checksum of all that follows, the commit's number and the length of its entries.
	walHeaderSize = 4 + 8 + 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// wal is the write-ahead file, which holds the journal's newest commits. A commit of entries alone costs
// one write and one sync here, a third of what it does in bbolt. Every bbolt transaction takes these
// commits over, after which the file is written from its start again.
type wal struct {
	file *os.File
	// data is the file's records that bbolt does not have.
	data []byte
	// full is set if the disk had no room for the file, and then every commit goes to bbolt.
	full bool
}

// openWAL keeps the records that follow the commit numbered last, up to the first that is torn or stale.
func openWAL(dir string, last uint64) (*wal, error) {
	file, err := os.OpenFile(filepath.Join(dir, walName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	w := &wal{file: file, data: make([]byte, walSize)}
	if _, err := file.ReadAt(w.data, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.Join(err, file.Close())
	}
	end := 0
	for commit, record := range w.records() {
		if last++; commit != last {
			break
		}
		end += walHeaderSize + len(record)
	}
	// Writing the rest now means that no later sync has to record the file's growth.
	clear(w.data[end:])
	_, err = file.WriteAt(w.data[end:], int64(end))
	w.data, w.full = w.data[:end], errors.Join(err, file.Sync(), syncFolder(dir)) != nil
	return w, nil
}

// records yields each commit's number and entries.
func (w *wal) records() iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		for rest := w.data; len(rest) >= walHeaderSize; {
			end := walHeaderSize + uint64(binary.BigEndian.Uint32(rest[12:]))
			if end > uint64(len(rest)) || crc32.Checksum(rest[4:end], castagnoli) != binary.BigEndian.Uint32(rest) ||
				!yield(binary.BigEndian.Uint64(rest[4:]), rest[walHeaderSize:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func (w *wal) fits(record []byte) bool {
	return !w.full && len(w.data)+walHeaderSize+len(record) <= walSize
}

// append returns once the record, which must fit, is on disk.
func (w *wal) append(commit uint64, record []byte) error {
	start := len(w.data)
	data := binary.BigEndian.AppendUint64(w.data[:start+4], commit)
	data = append(binary.BigEndian.AppendUint32(data, uint32(len(record))), record...)
	binary.BigEndian.PutUint32(data[start:], crc32.Checksum(data[start+4:], castagnoli))
	if _, err := w.file.WriteAt(data[start:], int64(start)); err != nil {
		return err
	}
	if err := syncData(w.file); err != nil {
		return err
	}
	w.data = data
	return nil
}

// rewind is called once bbolt has every record.
func (w *wal) rewind() { w.data = w.data[:0] }

// close removes a file that holds nothing, so that a stopped store is one file.
func (w *wal) close() error {
	if err := w.file.Close(); err != nil || len(w.data) > 0 {
		return err
	}
	return os.Remove(w.file.Name())
}

// syncFolder makes a new file's name as durable as its contents.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // which cannot, and need not
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
