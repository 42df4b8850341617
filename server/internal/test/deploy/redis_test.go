//go:build unix

package deploy

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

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

func TestTheManualsUserPlays(t *testing.T) {
	t.Parallel()
	rights := strings.ReplaceAll(find(t, read(t, "../docs/hosting/operations.md"), "ACL user needs `([^`]+)`"), "PREFIX", "lightsout")
	redis := redistest.Start(t, "user game on >secret "+rights)
	node := rig.StartNode(t, rig.Program(t), "--redis", "redis://game:secret@"+redis.Addr)
	playAndPause(t, node)
	if strings.Contains(node.Output(), "Redis forbids") {
		t.Error(node.Output())
	}
}

func TestTheReplaysQuotaFollowsRedisMemory(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{"--max-sockets=10": "25", "--max-replay-mib=70": "70"} {
		redis := redistest.Start(t, "maxmemory 100mb")
		rig.StartNode(t, rig.Program(t), "--redis", redis.URL(), flags).AwaitReady()
		opened, err := redisstore.Open(t.Context(), redisstore.Config{URL: redis.URL()}, store.Options{})
		rig.Must(t, err)
		published, err := opened.Get(t.Context(), "limits")
		rig.Must(t, errors.Join(err, opened.Close()))
		find(t, string(published[0]), `"max_replay_mib":`+want+`\b`)
	}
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
