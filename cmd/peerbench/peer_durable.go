//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// These are our embedded store's: it commits less often after a commit of at least busyEntries.
	commitInterval, busyInterval = 5 * time.Millisecond, 15 * time.Millisecond
	busyEntries                  = 8
	journalBytes                 = 4 << 20
)

// A journal gives the plain peer a group commit: it writes the presses of all rooms with one sync, and only then
// lets their deltas go. Nothing reads it back, so it is the least that durability can cost.
type journal struct {
	file *os.File
	wake chan struct{}

	mu     sync.Mutex
	record []byte
	held   []heldDelta
}

type heldDelta struct {
	room  *gameRoom
	seat  int
	delta []byte
}

// openJournal writes the whole file first, so that no later sync has to record its growth.
func openJournal(dir string) (*journal, error) {
	file, err := os.Create(filepath.Join(dir, "journal"))
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(make([]byte, journalBytes)); err != nil {
		return nil, err
	}
	j := &journal{file: file, wake: make(chan struct{}, 1)}
	go j.keepCommitting()
	return j, file.Sync()
}

// add is called under the room's lock, which keeps its deltas in order.
func (j *journal) add(room *gameRoom, seat int, delta []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.record = append(append(j.record, room.id...), delta...)
	j.held = append(j.held, heldDelta{room, seat, delta})
	if len(j.held) == 1 {
		j.wake <- struct{}{}
	}
}

func (j *journal) keepCommitting() {
	var record []byte
	var held []heldDelta
	offset := 0
	for range j.wake {
		began := time.Now()
		j.mu.Lock()
		record, j.record = j.record, record[:0]
		held, j.held = j.held, held[:0]
		j.mu.Unlock()
		if offset+len(record) > journalBytes {
			offset = 0
		}
		if err := j.write(record, offset); err != nil {
			log.Fatal(err)
		}
		offset += len(record)
		for _, h := range held {
			h.room.mu.Lock()
			h.room.broadcast(h.seat, h.delta)
			h.room.mu.Unlock()
		}
		interval := commitInterval
		if len(held) >= busyEntries {
			interval = busyInterval
		}
		time.Sleep(interval - time.Since(began))
	}
}

func (j *journal) write(record []byte, offset int) error {
	if _, err := j.file.WriteAt(record, int64(offset)); err != nil {
		return fmt.Errorf("writing the journal: %w", err)
	}
	return unix.Fdatasync(int(j.file.Fd()))
}
