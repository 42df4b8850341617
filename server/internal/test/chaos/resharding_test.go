//go:build unix && slow

package chaos

import (
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// TestPlayThroughAResharding moves every slot that holds a key to a new master, and plays while each is moving.
func TestPlayThroughAResharding(t *testing.T) {
	t.Parallel()
	c, program, shards := newCluster(t), rig.Program(t), redistest.StartCluster(t)
	for range 2 {
		c.addNode(program, "--redis", shards.URL())
	}
	newcomer := shards.AddMaster()
	g := c.play(1)
	g.awaitPlay()

	var migrations []redistest.Migration
	for _, tag := range shards.HashTags() {
		migration := shards.BeginMigration(tag, newcomer)
		migration.MoveAllKeys()
		if tag == "{table}" { // Changes to the table wait for the end of its move.
			migration.Finish()
		} else {
			migrations = append(migrations, migration)
		}
	}
	if len(migrations) < 3 {
		t.Fatalf("%d slots are moving, and there should be one for each room and one for the heartbeats", len(migrations))
	}
	g.awaitPlay()
	for _, migration := range migrations {
		migration.Finish()
	}
	g.awaitPlay()
	g.mustHold()
	for _, v := range g.players() {
		if v.wasTold(protocol.Unavailable) {
			t.Fatal("a player lost the connection")
		}
	}
}
