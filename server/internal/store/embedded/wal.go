package embedded

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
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
	walCommitOffset = 4
	walLengthOffset = 12
	walHeaderSize   = 16
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// wal is the write-ahead file, which holds the journal's newest commits. A commit of entries alone costs
// one write and one sync here, a third of what it does in bbolt. Every bbolt transaction copies these
// commits into the journal. The file is then rewound: written from its start again, over the stale records.
type wal struct {
	file *os.File
	// data is the file's records that bbolt does not have.
	data []byte
	// full is set if the disk had no room for the file, and then every commit goes to bbolt.
	full bool
}

// openWAL goes on after the live records of a scan, and overwrites the rest of the file with zeros.
func openWAL(dir string, scan walScan) (*wal, error) {
	file, err := os.OpenFile(filepath.Join(dir, walName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	// Writing the rest now also means that no later sync has to record the file's growth.
	clear(scan.data[scan.end:])
	_, err = file.WriteAt(scan.data[scan.end:], int64(scan.end))
	return &wal{file: file, data: scan.live(), full: errors.Join(err, file.Sync(), syncFolder(dir)) != nil}, nil
}

func commitOf(record []byte) uint64 { return binary.BigEndian.Uint64(record[walCommitOffset:]) }

func sizeOfRecord(record []byte) uint64 {
	return walHeaderSize + uint64(binary.BigEndian.Uint32(record[walLengthOffset:]))
}

// wholeRecord gives the record that data starts with, or nil if that does not match its checksum.
func wholeRecord(data []byte) []byte {
	if len(data) < walHeaderSize || sizeOfRecord(data) > uint64(len(data)) {
		return nil
	}
	record := data[:sizeOfRecord(data)]
	if crc32.Checksum(record[walCommitOffset:], castagnoli) != binary.BigEndian.Uint32(record) {
		return nil
	}
	return record
}

// records yields each commit's number and entries.
func records(data []byte) iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		rest := data
		for record := wholeRecord(rest); record != nil && yield(commitOf(record), record[walHeaderSize:]); record = wholeRecord(rest) {
			rest = rest[len(record):]
		}
	}
}

func (w *wal) fits(record []byte) bool {
	return !w.full && len(w.data)+walHeaderSize+len(record) <= walSize
}

// append returns once the record, which must fit, is on disk.
func (w *wal) append(commit uint64, record []byte) error {
	start := len(w.data)
	data := binary.BigEndian.AppendUint64(w.data[:start+walCommitOffset], commit)
	data = append(binary.BigEndian.AppendUint32(data, uint32(len(record))), record...)
	binary.BigEndian.PutUint32(data[start:], crc32.Checksum(data[start+walCommitOffset:], castagnoli))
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
