//go:build slow && linux

package endurance

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAFullRedisFreesItselfOfExpiredRooms(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	node := rig.StartNode(t, rig.Program(t), "--redis", redis.URL(), "--ip-limits=false", "--room-ttl=4s")
	server := visitorAt(node, "192.0.2.1")
	guest, err := server.NewGuest(t.Context(), "")
	rig.Must(t, err)
	// More rooms than one sweep visits.
	var group errgroup.Group
	group.SetLimit(16)
	for range 400 {
		group.Go(func() error {
			_, err := server.CreateRoom(t.Context(), guest.Token, protocol.Settings{Edit: true})
			return err
		})
	}
	rig.Must(t, group.Wait())

	redis.Do("config", "set", "maxmemory", "1")
	if _, err := server.CreateRoom(t.Context(), guest.Token, protocol.Settings{}); err == nil {
		t.Fatal("Redis is not full")
	}
	rig.Eventually(t, "the rooms are deleted", func() bool { return len(redis.Do("keys", "*}:log").([]any)) == 0 })
}
