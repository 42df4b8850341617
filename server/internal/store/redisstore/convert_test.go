//go:build unix

package redisstore_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const olderNodesKey = "lightsout:{game}:nodes"

// olderGame leaves a room and the signing keys in a Redis, as an older release did.
func olderGame(t *testing.T, server *redistest.Server) {
	t.Helper()
	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	rig.Must(t, n.Create(t.Context(), "room", []byte("first")))
	rig.Must(t, n.Commit(t.Context(), store.Change{Put: []store.Put{{Key: "identity:keys", Value: []byte("v"), TTL: time.Hour}}}))
	redisstore.Outdate(t, n.Store)
	rig.Must(t, n.Close())
}

func TestAConversionWaitsForTheOlderNodes(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	olderGame(t, server)
	server.Do("zadd", olderNodesKey, time.Now().Add(time.Minute).UnixMilli(), "1/2")
	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	if err := n.BeginConversion(t.Context()); !errors.Is(err, store.ErrOlderNodes) {
		t.Fatalf("beside an older node it gave %v", err)
	}
	if !server.Says("2", "get", "lightsout:{game}:format") || !server.Says("hash", "type", "lightsout:room:{room}:head") {
		t.Fatal("the older node's game was changed")
	}
	server.Do("zadd", olderNodesKey, 1, "1/2")
	rig.Must(t, n.BeginConversion(t.Context()))
	holds(t, n.follow(), "first")
}

func TestAMoveOfTheKeysResumes(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "user partial on nopass ~*{game}* ~*{table}* &* +@all")
	olderGame(t, server)
	partial := open(t, redisstore.Config{URL: strings.Replace(server.URL(), "://", "://partial:any@", 1), Patience: hasty})
	if err := partial.BeginConversion(t.Context()); err == nil || !server.Says("1", "exists", "lightsout:v3:{table}:value:identity:keys") {
		t.Fatalf("a user who may move only the table got %v", err)
	}
	says(t, partial.EndConversion(t.Context()), "conversion")

	n := open(t, redisstore.Config{URL: server.URL(), Patience: patient})
	rig.Must(t, n.BeginConversion(t.Context()))
	rig.Must(t, n.EndConversion(t.Context()))
	holds(t, n.follow(), "first")
	if ttl, _ := server.Do("ttl", "lightsout:v3:{table}:value:identity:keys").(int64); ttl < 3000 {
		t.Errorf("the moved value lasts for %d s", ttl)
	}
}

func TestANodeStopsServingARedisThatGoesBackToAnOlderFormat(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n := open(t, redisstore.Config{URL: server.URL(), Patience: hasty})
	_, err := n.Outdated(t.Context())
	rig.Must(t, err)
	n.create()
	server.Do("set", "lightsout:{game}:format", store.Format-1)
	rig.Eventually(t, "the node says to restart it", func() bool {
		err := n.Err()
		return err != nil && strings.Contains(err.Error(), "restart the nodes")
	})
}
