package embedded

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// counter is a file that numbers a running store's newest commit. SQLite takes a log that is lost or damaged for a
// shorter one, and says nothing. Only a number that is kept elsewhere shows what is missing.
//
// It is written after the commit is on disk, and synced later, so it may be behind and is never ahead.
type counter struct {
	file     *os.File
	unsynced bool
}

func createCounter(dir string, commit uint64) (*counter, error) {
	file, err := os.OpenFile(filepath.Join(dir, counterName), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	c := &counter{file: file}
	if err := errors.Join(c.set(commit), c.sync(), syncFolder(dir)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return c, nil
}

func (c *counter) set(commit uint64) error {
	c.unsynced = true
	_, err := c.file.WriteAt(fmt.Appendf(nil, "%020d\n", commit), 0)
	return err
}

func (c *counter) sync() error {
	if !c.unsynced {
		return nil
	}
	c.unsynced = false
	return c.file.Sync()
}

func readCounter(dir string) (commit uint64, found bool) {
	text, _ := os.ReadFile(filepath.Join(dir, counterName)) // An unreadable one has no number.
	commit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64)
	return commit, err == nil
}

// judgeLog is for a store that did not stop cleanly, of which SQLite has recovered the commits up to a number. Its note
// is about a loss that cannot be ruled out.
func judgeLog(dir string, recovered uint64, hadLog bool) (note string, err error) {
	confirmed, counted := readCounter(dir)
	fate := "damaged or cut short"
	if !hadLog {
		fate = "missing"
	}
	switch {
	case confirmed > recovered && counted:
		return "", fmt.Errorf("%w (its log %s is %s, and the last %d commits are lost)", errDamaged, logName, fate, confirmed-recovered)
	case !counted && !hadLog:
		return "", fmt.Errorf("%w (it did not stop cleanly, and its log %s is missing)", errDamaged, logName)
	case !counted:
		return fmt.Sprintf("It did not stop cleanly, and without %s nothing shows whether %s is whole.", counterName, logName), nil
	case !hadLog:
		return fmt.Sprintf("It did not stop cleanly, and %s is missing, but no commit is known to be lost.", logName), nil
	}
	return "", nil
}
