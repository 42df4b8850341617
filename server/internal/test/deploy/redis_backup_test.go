//go:build slow && unix

package deploy

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// followManual runs the shell commands that the manual gives after a sentence.
func followManual(t *testing.T, dir, sentence string, env ...string) {
	t.Helper()
	steps := find(t, read(t, "../docs/hosting/operations.md"), sentence+"[^`]*```sh\n([^`]+)```")
	cmd := exec.CommandContext(t.Context(), "sh", "-euc", steps)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	server, err := filepath.EvalSymlinks(rig.Tool(t, "redis-server")) // redis-cli is installed beside it.
	rig.Must(t, err)
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(server)+":/usr/bin:/bin")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", steps, err, output)
	}
}

func TestRedisBackupIsRestoredAsTheManualSays(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB, ...string) *redistest.Server{
		"Redis": redistest.Start, "Valkey": redistest.StartValkey,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config, dir := read(t, "kubernetes/redis.conf"), t.TempDir()
			original := start(t, config)
			node := rig.StartNode(t, rig.Program(t), "--redis", original.URL())
			game := playAndPause(t, node)
			followManual(t, dir, "Back up Redis", "REDIS_HOST=127.0.0.1", "REDIS_PORT="+rig.Port(original.Addr))
			original.Do("flushall")

			// The first has a node running on it, and the second is on a new machine.
			for _, redis := range []*redistest.Server{original, start(t, config)} {
				redis.Kill()
				if redis != original {
					run(t, "rm", "-r", filepath.Join(redis.Dir, "appendonlydir"))
				}
				followManual(t, dir, "To restore it", "REDIS_DIR="+redis.Dir)
				redis.Start()
				// The game must also be in the files that Redis keeps from now on.
				redis.Kill()
				redis.Start()
				game.resume(t, "--redis", redis.URL())
			}
			node.AwaitReady()
			game.join(t, node)
		})
	}
}
