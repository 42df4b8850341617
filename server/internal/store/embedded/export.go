package embedded

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// exportBatch is the most values or members that Export puts in one change.
const exportBatch = 128

// Export copies the whole store into another as it is, even if outdated, and gives the number of rooms.
func (s *Store) Export(ctx context.Context, to store.Importer) (rooms int, err error) {
	err = s.read(func(c *conn) error {
		j := loadJournal(c)
		for _, room := range roomKeys(c) {
			history, _, err := j.history(c, room)
			if err != nil {
				return err
			}
			if err := to.Import(ctx, room, history); err != nil {
				return err
			}
			rooms++
		}
		return exportTable(ctx, c, s.Now(), to)
	})
	return rooms, err
}

func exportTable(ctx context.Context, c *conn, now int64, to store.Importer) error {
	var change store.Change
	sendFrom := func(size int) error {
		if len(change.Put)+len(change.Add) < size {
			return nil
		}
		full := change
		change = store.Change{}
		return to.Commit(ctx, full)
	}
	for row := range c.rows("SELECT key, value, expiry FROM items WHERE expiry = 0 OR expiry > ?", now) {
		put := store.Put{Key: row.ColumnText(0), Value: row.ColumnBlob(1, nil)}
		if expiry := row.ColumnInt64(2); expiry != 0 {
			put.TTL = time.Duration(expiry-now) * time.Millisecond
		}
		change.Put = append(change.Put, put)
		if err := sendFrom(exportBatch); err != nil {
			return err
		}
	}
	for row := range c.rows("SELECT index_name, name, score FROM members") {
		change.Add = append(change.Add, store.Member{Index: row.ColumnText(0), Name: row.ColumnText(1), Score: row.ColumnInt64(2)})
		if err := sendFrom(exportBatch); err != nil {
			return err
		}
	}
	return sendFrom(1)
}
