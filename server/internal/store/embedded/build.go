package embedded

import (
	_ "embed" // for the schema
	"errors"
	"os"

	"github.com/lightsout/lightsout/server/internal/store"
)

//go:embed schema.sql
var schema string

// build makes a new file, with what fill puts into it.
func build(path string, fill func(*conn) error) error {
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	c, err := connect(path, forBuilding)
	if err != nil {
		return err
	}
	err = c.db.EnableChecksums("main")
	if err == nil {
		err = c.transact(func() error {
			c.fail(c.db.Exec(schema))
			c.write("INSERT INTO state VALUES (?, FALSE, FALSE)", store.Format)
			return fill(c)
		})
	}
	if err == nil {
		err = c.db.Exec("PRAGMA main.journal_mode = wal")
	}
	return errors.Join(err, c.close())
}
