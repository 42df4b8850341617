//go:build unix

package contest

import (
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func awaitLog(node *rig.Node, text string) {
	node.Await("it logs "+text, func() bool { return strings.Contains(node.Output(), text) })
}

func TestTokensSurviveAnEmptyRedisAndThenARestart(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t, redistest.Rewinding)
	g := start(t, 1, "--redis", redis.URL(), "--redis-volatile")
	node, p := g.nodes[0], g.player()

	redis.Kill()
	redis.Start()
	rig.Eventually(t, "the idle node writes its key back", func() bool { return redis.Says("identity:keys", "KEYS", "*") })
	awaitLog(node, "written it back")
	node.Kill()
	node.Start()
	p.must("GET", "/players/me", nil, nil)
	g.same("new keys in the log", strings.Count(node.Output(), "made a new key"), 1)
}

// playAlone gives a new player a page.
func (g *game) playAlone() *player {
	p := g.player()
	room, err := p.server.CreateRoom(g.ctx, p.Token, protocol.Settings{Width: new(3), Height: new(3), Par: new(1)})
	rig.Must(g.T, err)
	p.join(room.ID).clear()
	p.pageOnce("the round counts", played)
	return p
}

func TestANodeWithALowerLimitDeletesNobody(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL()
	generous := start(t, 1, "--redis", url)
	var players []*player
	for range 6 {
		players = append(players, generous.playAlone())
	}
	stingy := start(t, 1, "--redis", url, "--max-players", "2")
	// A node trims after each result that it credits, so its first trim is over once its second result counts.
	generous.nodes[0].Kill()
	players = append(players, stingy.playAlone(), stingy.playAlone())
	visitor := stingy.player()
	for _, p := range players {
		if err := visitor.call("GET", "/players/"+p.ID, nil, nil); err != nil {
			t.Fatalf("while the generous node restarts: %v", err)
		}
	}
	generous.nodes[0].Start()
	for _, node := range []*rig.Node{generous.nodes[0], stingy.nodes[0]} {
		awaitLog(node, "--max-players 200000 (others: 2)")
	}
}
