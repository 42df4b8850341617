package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/boltfile"
)

// replaceOlder puts an SQLite file in place of an older release's, once it has been checked. Until that step the older
// files are untouched, so a kill at any point loses nothing.
func replaceOlder(dir string) (notes []string, err error) {
	err = withScratch(dir, func(path string) error {
		notes, err = copyOlder(filepath.Join(dir, FileName), path)
		if err != nil {
			return err
		}
		return install(path, dir)
	})
	return notes, err
}

// copyOlder builds an SQLite file with the contents of an older release's, which keep their format, and checks it.
func copyOlder(older, path string) (notes []string, err error) {
	copier := &olderCopier{journal: newJournal()}
	err = build(path, func(c *conn) error {
		copier.conn = c
		var format int
		format, notes, err = readOlder(older, copier)
		c.write("UPDATE state SET format = ?", format)
		return err
	})
	if err == nil {
		_, err = inspect(path, checkAll(nil), copier.checkCounts)
	}
	return notes, err
}

// readOlder visits the store of an older release.
func readOlder(path string, copier *olderCopier) (format int, notes []string, err error) {
	summary, err := boltfile.Read(path, filepath.Join(filepath.Dir(path), olderLogName), copier)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || isAny(err, bolterrors.ErrTimeout) {
		return 0, nil, err
	} else if err != nil {
		return 0, nil, fmt.Errorf("%w (%w)", errOlderDamaged, err)
	}
	if summary.Torn {
		notes = append(notes, "A crash left its last commit half written. That commit was never confirmed, and is dropped.")
	}
	for _, room := range copier.unreadable {
		notes = append(notes, fmt.Sprintf("The log of room %s cannot be read, and the room is dropped.", room))
	}
	return summary.Format, notes, nil
}

// olderCopier implements boltfile.Visitor. Without a connection it only counts.
type olderCopier struct {
	conn                   *conn
	journal                *journal
	rooms, values, members int64
	unreadable             []string
}

func (o *olderCopier) Room(key string, history store.History) {
	o.rooms++
	if o.conn != nil {
		o.journal.replaceRoom(o.conn, key, history, history.Head().Mark)
	}
}

func (o *olderCopier) UnreadableRoom(key string) { o.unreadable = append(o.unreadable, key) }

func (o *olderCopier) Value(key string, value []byte, expiry int64) {
	o.values++
	if o.conn != nil {
		putValue(o.conn, key, value, expiry)
	}
}

func (o *olderCopier) Member(member store.Member) {
	o.members++
	if o.conn != nil {
		addMember(o.conn, member)
	}
}

func (o *olderCopier) checkCounts(c *conn) error {
	for table, count := range map[string]int64{"rooms": o.rooms, "items": o.values, "members": o.members} {
		if copied := c.number("SELECT count(*) FROM " + table); copied != count {
			return fmt.Errorf("the copy has %d of %d %s", copied, count, table)
		}
	}
	return nil
}
