package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Repair puts a new file, with all that can still be read, in place of a damaged one. It gives a sentence for each thing
// that it did, and none for a sound store. No server may have the folder open.
func Repair(dir string, readRoom RoomReader) (done []string, err error) {
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	defer lock.Close()
	_, damage := checkFolder(dir, readRoom)
	if damage == nil {
		return nil, nil
	} else if !errors.Is(damage, errDamaged) {
		return nil, explain(dir, damage)
	}
	done = []string{fmt.Sprintf("The store %v.", damage)}
	err = withScratch(dir, func(path string) error {
		losses, err := salvage(filepath.Join(dir, FileName), path, readRoom)
		if err != nil {
			return err
		}
		kept, err := setAside(dir)
		if err != nil {
			return err
		}
		done = append(done, losses...)
		done = append(done, "Copied what could be read into a new file. A value from a damaged page may be wrong or missing.",
			fmt.Sprintf("The files as they were are in %s. Delete them once you no longer need them.", kept))
		return install(path, dir)
	})
	if err != nil {
		return nil, explain(dir, err)
	}
	return done, nil
}

func setAside(dir string) (kept string, err error) {
	kept, err = os.MkdirTemp(dir, "damaged-*")
	if err != nil {
		return "", err
	}
	for _, name := range append([]string{FileName}, companions...) {
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(kept, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}

// salvage builds a sound file from a damaged one, and says what it had to drop.
func salvage(damaged, path string, readRoom RoomReader) (losses []string, err error) {
	// A page with one wrong bit still has the other rows on it. SQLite also passes over a wrong size in the header.
	from, err := connectToInspect(damaged, "&_pragma=checksum_verification(off)&_pragma=writable_schema(on)")
	if err == nil {
		defer from.close()
		err = checkFormat(from)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (the start of %s cannot be read)", errNoStore, FileName)
	}
	err = build(path, func(to *conn) error {
		to.write("UPDATE state SET format = ?, converting = ?",
			from.number("SELECT format FROM state"), from.number("SELECT converting FROM state"))
		for table, key := range keyOfTable {
			salvageTable(from, to, table, key)
		}
		salvageMembers(from, to)
		losses = dropUnreadableRooms(to, readRoom)
		return nil
	})
	if err == nil {
		_, err = inspect(path, checkAll(readRoom))
	}
	return losses, err
}

// keyOfTable names, for each table with numbered rows, the start of an index that has those numbers too.
var keyOfTable = map[string]string{"journal": "number", "rooms": "key", "snapshots": "room", "chunks": "room", "items": "key"}

// fromBothEnds visits a query's rows in some orders, up and down. Each pass goes on until it meets damage.
func fromBothEnds(from *conn, query string, orders [][]string, visit func(*sqlite3.Stmt)) {
	for _, order := range orders {
		for _, direction := range []string{" ASC", " DESC"} {
			from.err = nil
			for row := range from.rows(query + " ORDER BY " + strings.Join(order, direction+", ") + direction) {
				visit(row)
			}
		}
	}
}

func salvageTable(from, to *conn, table, key string) {
	numbers := map[int64]bool{}
	orders := [][]string{{"rowid"}, {key}}
	fromBothEnds(from, "SELECT rowid FROM "+table, orders, func(row *sqlite3.Stmt) { numbers[row.ColumnInt64(0)] = true })
	for _, number := range slices.Sorted(maps.Keys(numbers)) {
		from.err = nil
		for row := range from.rows("SELECT * FROM "+table+" WHERE rowid = ?", number) {
			values := make([]any, row.ColumnCount())
			if row.Columns(values...) == nil && !slices.ContainsFunc(values, isForeign) {
				to.write("INSERT OR IGNORE INTO "+table+" VALUES (?"+strings.Repeat(", ?", len(values)-1)+")", values...)
			}
		}
	}
	if slices.Contains(sealedTables, table) {
		to.write("DELETE FROM " + table + " WHERE " + isUnsealed)
	}
}

// isForeign reports whether a value is of a type that no column has.
func isForeign(value any) bool {
	switch value.(type) {
	case int64, string, []byte:
		return false
	}
	return true
}

// salvageMembers has two copies of each row to read from, in the table and in its index.
func salvageMembers(from, to *conn) {
	orders := [][]string{{"index_name", "name"}, {"index_name", "score", "name"}}
	fromBothEnds(from, "SELECT index_name, name, score FROM members", orders, func(row *sqlite3.Stmt) {
		addMember(to, store.Member{Index: row.ColumnText(0), Name: row.ColumnText(1), Score: row.ColumnInt64(2)})
	})
}

func dropUnreadableRooms(c *conn, readRoom RoomReader) (losses []string) {
	j := loadJournal(c)
	// Lost commits must not be numbered again, since rooms name the last one that they hold.
	j.last = max(j.last, uint64(c.number("SELECT max(folded) FROM rooms")))
	for _, room := range roomKeys(c) {
		if j.check(c, room, readRoom) != nil {
			j.deleteRoom(c, room)
			losses = append(losses, fmt.Sprintf("Deleted the room %s, whose log could not be read.", room))
		} else if j.gapped[room] {
			losses = append(losses, fmt.Sprintf("The room %s has lost its latest moves.", room))
		}
	}
	for _, table := range []string{"snapshots", "chunks"} {
		c.write("DELETE FROM " + table + " WHERE room NOT IN (SELECT key FROM rooms)")
	}
	j.foldAll(c)
	j.append(c, nil)
	return losses
}
