//go:build unix

package deploy

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// followManual runs the shell commands that the manual gives after a sentence.
func followManual(t *testing.T, dir, sentence string, env ...string) {
	t.Helper()
	steps := find(t, read(t, "../docs/operations.md"), sentence+"[^`]*```sh\n([^`]+)```")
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

func TestReplayQuotaFitsRedis(t *testing.T) {
	t.Parallel()
	var setting string
	var maxMemory int
	reply := redistest.Start(t, read(t, "kubernetes/redis.conf")).Do("config", "get", "maxmemory")
	_, err := fmt.Sscan(strings.Trim(fmt.Sprint(reply), "[]"), &setting, &maxMemory)
	rig.Must(t, err)
	for _, name := range []string{"compose.yaml", "kubernetes/nodes.yaml"} {
		quota, err := strconv.Atoi(find(t, read(t, name), `LIGHTSOUT_MAX_REPLAY_MIB(?::|, value:) "(\d+)"`))
		rig.Must(t, err)
		if quota<<20 > maxMemory/2 {
			t.Errorf("%s allows %d MiB of replays, which leaves less than half of %d MiB to rooms and players", name, quota, maxMemory>>20)
		}
	}
}

func TestNodeStartsOnAFullRedis(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	node := rig.StartNode(t, rig.Program(t), "--redis", redis.URL())
	game := playAndPause(t, node)
	node.Kill()
	redis.Do("config", "set", "maxmemory", 1)

	node.Process.Start()
	node.AwaitListening(node.Addr)
	room, err := client.Server{URLs: []string{node.URL()}}.Room(t.Context(), game.room.ID)
	if err != nil || room.Phase != protocol.Playing || node.Ready() {
		t.Fatalf("the room is %q (%v), and it is %t that the node is ready", room.Phase, err, node.Ready())
	}
	redis.Do("config", "set", "maxmemory", 0)
	node.AwaitReady()
}

func TestTheManualsUserPlaysAndIsWarned(t *testing.T) {
	t.Parallel()
	rights := strings.ReplaceAll(find(t, read(t, "../docs/operations.md"), "ACL user needs `([^`]+)`"), "PREFIX", "lightsout")
	redis := redistest.Start(t, "appendonly yes", "appendfsync no", "user game on >secret "+rights)
	node := rig.StartNode(t, rig.Program(t), "--redis", "redis://game:secret@"+redis.Addr)
	playAndPause(t, node)
	find(t, node.Output(), "WARN.*never syncs")
}

func TestAnIdleNodeFallsSilent(t *testing.T) {
	t.Parallel()
	// This is longer than the period of any chore that polls often.
	const silence = 4 * time.Second
	redis := redistest.Start(t)
	node := rig.StartNode(t, rig.Program(t), "--redis", redis.URL())
	last, since := "", time.Now()
	node.Await("it sends Redis nothing, though it is probed", func() bool {
		calls := regexp.MustCompile(`cmdstat_info:.*`).ReplaceAllString(fmt.Sprint(redis.Do("info", "commandstats")), "")
		if !node.Ready() || calls != last {
			last = calls
			since = time.Now()
		}
		return time.Since(since) > silence
	})
	playAndPause(t, node)
}
