//go:build unix

package deploy

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// spoil changes a file in place, as a failing disk would.
func spoil(t *testing.T, path string, change func(data []byte)) {
	t.Helper()
	data, err := os.ReadFile(path)
	rig.Must(t, err)
	change(data)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	rig.Must(t, err)
	_, err = file.Write(data)
	rig.Must(t, errors.Join(err, file.Close()))
}

func TestADamagedWriteAheadFileIsRefusedUntilItIsRepaired(t *testing.T) {
	t.Parallel()
	program, data := rig.Program(t), t.TempDir()
	refuses(t, "holds no store", "check", data)
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)
	// Any change to the table empties the write-ahead file, so press until a kill leaves a record in it.
	rig.Eventually(t, "a kill leaves presses in the write-ahead file", func() bool {
		player := game.join(t, node)
		rig.Must(t, errors.Join(player.Press(t.Context(), 0, 0), player.Press(t.Context(), 0, 0)))
		node.Kill()
		game.room = player.Room()
		player.Close()
		spoil(t, filepath.Join(data, "lightsout.wal"), func(wal []byte) { wal[20] ^= 4 })
		if exec.CommandContext(t.Context(), program, "check", data).Run() != nil {
			return true
		}
		node.Start()
		return false
	})
	refuses(t, "run lightsout repair --data "+data, "serve", "--addr", "127.0.0.1:0", "--data", data)
	refuses(t, "lightsout.wal cannot be read", "backup", "-", "--data", data)
	find(t, run(t, program, "repair", "--data", data), "Corrected one flipped bit")
	find(t, run(t, program, "check", "--data", data), "No damage")
	node.Start()
	if got, want := game.join(t, node).Room().Players[0].Presses, game.room.Players[0].Presses; got != want {
		t.Errorf("%d of %d confirmed presses are left", got, want)
	}
}

func TestADamagedStoreGivesNoBackupAndIsRestoredFromAnEarlierOne(t *testing.T) {
	t.Parallel()
	program, data, files := rig.Program(t), t.TempDir(), t.TempDir()
	good, bad, file := filepath.Join(files, "good"), filepath.Join(files, "bad"), filepath.Join(data, "lightsout.db")
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)
	run(t, program, "backup", good, "--data", data)
	for _, path := range []string{good, data} {
		find(t, run(t, program, "check", path), "No damage")
	}

	node.Freeze()
	spoil(t, file, func(db []byte) {
		for page := range slices.Chunk(db, os.Getpagesize()) {
			if bytes.Contains(page, []byte("identity:keys")) {
				clear(page)
			}
		}
	})
	node.Thaw()
	refuses(t, "is damaged", "backup", bad, "--data", data)
	refuses(t, "is damaged", "check", data)
	node.Await("it says why it has stopped", func() bool { return strings.Contains(node.Output(), "the store has stopped") })
	if status, _ := rig.Get(t, node.URL()+"/readyz"); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz gives %d", status)
	}
	node.Kill()
	refuses(t, "restore a backup", "backup", bad, "--data", data)
	refuses(t, "restore a backup", "repair", "--data", data)
	refuses(t, "restore a backup", "serve", "--addr", "127.0.0.1:0", "--data", data)
	if left, err := os.ReadDir(files); err != nil || len(left) != 1 {
		t.Errorf("failed backups left %v (%v)", left, err)
	}

	rig.Must(t, os.Remove(file))
	refuses(t, "shows that a store was here", "serve", "--addr", "127.0.0.1:0", "--data", data)
	run(t, program, "restore", good, "--data", data)
	game.resume(t, "--data", data)
}
