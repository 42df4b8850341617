//go:build unix

package deploy

import (
	"fmt"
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
