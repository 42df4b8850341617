//go:build unix

package deploy

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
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

func TestALostLogIsRefusedUntilItIsRepaired(t *testing.T) {
	t.Parallel()
	program, data := rig.Program(t), t.TempDir()
	refuses(t, "holds no store", "check", data)
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)
	node.Stop()
	node.Start()
	rig.Must(t, game.join(t, node).Press(t.Context(), 0, 0))
	node.Kill()
	find(t, run(t, program, "check", data), "No damage")

	rig.Must(t, os.Remove(filepath.Join(data, "lightsout.db-wal")))
	refuses(t, "run lightsout repair --data "+data, "serve", "--addr", "127.0.0.1:0", "--data", data)
	refuses(t, "lightsout.db-wal is missing", "backup", "-", "--data", data)
	find(t, run(t, program, "repair", "--data", data), "commits are lost")
	find(t, run(t, program, "check", "--data", data), "No damage")
	game.resume(t, "--data", data)
}

func TestCheckNeedsNoFolderForTemporaryFiles(t *testing.T) {
	t.Parallel()
	program, data, backup := rig.Program(t), t.TempDir(), filepath.Join(t.TempDir(), "backup")
	node := rig.StartNode(t, program, "--data", data)
	playAndPause(t, node)
	run(t, program, "backup", backup, "--data", data)
	check := func(path string) {
		command := exec.CommandContext(t.Context(), program, "check", path)
		command.Env = []string{"TMPDIR=/nowhere", "LIGHTSOUT_DATA=" + data}
		output, _ := command.CombinedOutput()
		find(t, string(output), "No damage")
	}
	check(data)
	check(backup)
	node.Kill()
	check(data)
}

func TestADamagedStoreGivesNoBackupAndIsRestoredFromAnEarlierOne(t *testing.T) {
	t.Parallel()
	program, data, files := rig.Program(t), t.TempDir(), t.TempDir()
	good, bad, file := filepath.Join(files, "good"), filepath.Join(files, "bad"), filepath.Join(data, "lightsout.db")
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)
	node.Stop() // That moves the log into the file.
	node.Start()
	run(t, program, "backup", good, "--data", data)
	for _, path := range []string{good, data} {
		find(t, run(t, program, "check", path), "No damage")
	}

	node.Freeze()
	spoil(t, file, func(db []byte) { clear(db[4096:]) })
	node.Thaw()
	refuses(t, "is damaged", "backup", bad, "--data", data)
	refuses(t, "is damaged", "check", data)
	node.Await("it says why it has stopped", func() bool { return strings.Contains(node.Output(), "the store has stopped") })
	if status, _ := rig.Get(t, node.URL()+"/readyz"); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz gives %d", status)
	}
	node.Kill()
	refuses(t, "restore a backup", "backup", bad, "--data", data)
	refuses(t, "restore a backup", "serve", "--addr", "127.0.0.1:0", "--data", data)
	if left, err := os.ReadDir(files); err != nil || len(left) != 1 {
		t.Errorf("failed backups left %v (%v)", left, err)
	}

	rig.Must(t, os.Remove(file))
	refuses(t, "shows that a store was here", "serve", "--addr", "127.0.0.1:0", "--data", data)
	run(t, program, "restore", good, "--data", data)
	game.resume(t, "--data", data)
}
