package embedded

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// conn is a connection to SQLite, for one goroutine at a time. Within a transaction it remembers its first failure,
// after which it runs nothing more: SQLite may have rolled back by itself, and would commit each later statement alone.
type conn struct {
	db       *sqlite3.Conn
	prepared map[string]*sqlite3.Stmt
	// changed says that the transaction has written something.
	changed bool
	err     error
}

// The ways to open a file, as the options of its URI.
const (
	// Only synchronous=full syncs each commit, and on macOS only with fullfsync.
	forWriting = "mode=rw&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=secure_delete(on)&_pragma=journal_size_limit(8000000)"
	forReading = "mode=ro"
	// forReadingAlone makes no other files beside it, and ignores a log.
	forReadingAlone = "mode=ro&immutable=1"
	// forBuilding is for a file that is thrown away unless it gets finished.
	forBuilding = "mode=rw&_pragma=synchronous(off)&_pragma=journal_mode(off)"
)

func connect(path, how string) (*conn, error) {
	// The log gets the file's rights, and nothing needs a folder for temporary files.
	common := url.Values{"modeof": {path}, "_pragma": {"temp_store(memory)", "busy_timeout(5000)"}}
	// SQLite does not read a plus as a space.
	db, err := sqlite3.Open(uriOf(path) + "?" + strings.ReplaceAll(common.Encode(), "+", "%20") + "&" + how)
	if err != nil {
		return nil, err
	}
	return &conn{db: db, prepared: map[string]*sqlite3.Stmt{}}, nil
}

func uriOf(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath()
}

func (c *conn) close() error {
	var err error
	for _, statement := range c.prepared {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.db.Close())
}

// transact commits what run did, unless it or a statement failed.
func (c *conn) transact(run func() error) error {
	c.changed, c.err = false, nil
	c.run("BEGIN")
	var err error
	if c.err == nil {
		err = run()
	}
	if err == nil {
		c.run("COMMIT")
	}
	if !c.db.GetAutocommit() {
		c.fail(c.db.Exec("ROLLBACK"))
	}
	return cmp.Or(c.err, err)
}

func (c *conn) fail(err error) { c.err = cmp.Or(c.err, err) }

// rows yields the statement at each row of its result.
func (c *conn) rows(sql string, args ...any) iter.Seq[*sqlite3.Stmt] {
	return func(yield func(*sqlite3.Stmt) bool) {
		statement := c.prepare(sql)
		for i := 0; c.err == nil && i < len(args); i++ {
			c.fail(bind(statement, i+1, args[i]))
		}
		if c.err != nil {
			return
		}
		for statement.Step() {
			if !yield(statement) {
				break
			}
		}
		c.fail(statement.Err())
		c.fail(statement.Reset())
		c.fail(statement.ClearBindings())
	}
}

func (c *conn) prepare(sql string) *sqlite3.Stmt {
	if c.err == nil && c.prepared[sql] == nil {
		statement, _, err := c.db.PrepareFlags(sql, sqlite3.PREPARE_PERSISTENT)
		if err != nil {
			c.fail(err)
			return nil
		}
		c.prepared[sql] = statement
	}
	return c.prepared[sql]
}

func bind(statement *sqlite3.Stmt, place int, arg any) error {
	switch arg := arg.(type) {
	case string:
		return statement.BindText(place, arg)
	case []byte:
		if arg == nil {
			arg = []byte{} // Nil would be NULL.
		}
		return statement.BindBlob(place, arg)
	case int:
		return statement.BindInt(place, arg)
	case int64:
		return statement.BindInt64(place, arg)
	case uint64:
		return statement.BindInt64(place, int64(arg))
	}
	return fmt.Errorf("SQLite cannot be given a %T", arg)
}

// run is for a statement whose result is of no use.
func (c *conn) run(sql string, args ...any) {
	for range c.rows(sql, args...) {
		continue
	}
}

// write runs a statement that may change rows, and gives their number.
func (c *conn) write(sql string, args ...any) int {
	c.run(sql, args...)
	if c.err != nil {
		return 0
	}
	count := int(c.db.Changes())
	c.changed = c.changed || count > 0
	return count
}

// number gives the first column of the first row, or 0 if there is none.
func (c *conn) number(sql string, args ...any) int64 {
	for row := range c.rows(sql, args...) {
		return row.ColumnInt64(0)
	}
	return 0
}
