package embedded

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Repair makes a store open again if its pages are sound, at the cost of what cannot be read. It gives a
// sentence for each thing that it did. No server may have the folder open.
func Repair(dir string) (done []string, err error) {
	found, err := inspectFolder(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	if found.damage() == nil {
		return nil, nil
	}
	db, err := openFile(dir)
	if err != nil {
		return nil, err
	}
	done, err = repairWAL(dir, found.wal)
	if err == nil {
		var more []string
		more, err = repairFile(db, found)
		done = append(done, more...)
	}
	if err := errors.Join(err, giveToOwner(dir), db.Close()); err != nil {
		return done, explain(dir, err)
	}
	return done, nil
}

// repairWAL corrects single bits, and cuts the file off at the first record that it cannot correct.
func repairWAL(dir string, scan walScan) (done []string, err error) {
	if scan.damage() == nil {
		return nil, nil
	}
	kept, err := writeTemp(dir, walName+".damaged-*", scan.data)
	if err != nil {
		return nil, err
	}
	last := scan.next - 1
	for range records(scan.live()) {
		last--
	}
	for scan.mended != nil {
		done = append(done, fmt.Sprintf("Corrected one flipped bit in the record at byte %d of %s.", scan.end, walName))
		copy(scan.data[scan.end:], scan.mended)
		scan = scanWAL(scan.data, last)
	}
	if scan.damage() != nil {
		done = append(done, fmt.Sprintf("Dropped %s from %s, so rooms lose their latest moves. The file as it was is in %s.",
			scan.unreadable(), walName, kept))
	}
	repaired, err := writeTemp(dir, "repair-*.tmp", scan.live())
	if err != nil {
		return nil, err
	}
	return done, errors.Join(os.Rename(repaired, filepath.Join(dir, walName)), syncFolder(dir))
}

func writeTemp(dir, pattern string, data []byte) (path string, err error) {
	file, err := os.CreateTemp(dir, pattern)
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return file.Name(), errors.Join(err, file.Sync(), file.Close())
}

// repairFile makes one commit, which overwrites the damaged header page and stores a new checksum.
func repairFile(db *bolt.DB, found findings) (done []string, err error) {
	if found.lostHeader {
		done = append(done, fmt.Sprintf("Rewrote a header page of %s. The last commit may be lost.", FileName))
	}
	for _, room := range found.unreadableRooms {
		done = append(done, fmt.Sprintf("Deleted the room %s, whose log could not be read.", room))
	}
	if found.altered {
		done = append(done, fmt.Sprintf("Gave %s a new checksum. Some value in it may still be wrong, which only a backup can mend.",
			FileName))
	}
	if len(done) == 0 {
		return nil, nil
	}
	err = db.Update(func(tx *bolt.Tx) error {
		t := &txn{tx: tx}
		for _, room := range found.unreadableRooms {
			deleteRoom(t, room)
		}
		t.delete(metaBucket, []byte(checksumKey))
		t.writeChecksum(found.sum)
		return t.err
	})
	if err != nil {
		return nil, err
	}
	return done, nil
}
