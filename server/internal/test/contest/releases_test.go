//go:build unix

package contest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// through gives the same player, who now uses only one node.
func (p *player) through(n *rig.Node) *player {
	moved := *p
	moved.server = client.Server{URLs: []string{n.URL()}, HTTP: p.http}
	return &moved
}

func TestTheFirstReleaseAndThisOneShareARedis(t *testing.T) {
	t.Parallel()
	flags := []string{"--redis", redistest.Start(t).URL(), "--ip-limits=false"}
	old := rig.StartNode(t, rig.Release(t, rig.FirstRelease), flags...)
	g := start(t, 1, flags...)
	current := g.nodes[0]
	ann, bo, cy := g.player(), g.player().through(old), g.player()
	create := func(settings object) string {
		var created protocol.Room
		ann.must("POST", "/rooms", settings, &created)
		return created.ID
	}

	// The new node's very first room is one that the old node can hold.
	shared := create(object{"width": 9, "height": 9, "seats": 3, "lag_credit_ms": 400})
	here, there := ann.join(shared), bo.join(shared)
	newer, err := cy.server.Join(g.ctx, shared, client.Options{Token: cy.Token, Format: 2})
	rig.Must(t, err)
	t.Cleanup(newer.Close)
	for i := range 20 {
		rig.Must(t, here.Press(g.ctx, 0, i%2))
		rig.Must(t, there.Press(g.ctx, 8, i%3))
	}
	there.do(protocol.TypeLeave)
	there = bo.join(shared)
	rig.Must(t, there.Press(g.ctx, 4, 4))
	truth := there.Room()
	g.same("the setting that the old node lacks", here.Room().LagCreditMS, 0)
	for _, viewer := range []seat{here, {cy, newer}} {
		seen := viewer.await(func(room protocol.Room) bool { return room.V == truth.V })
		g.same("the board and the players", fmt.Sprint(seen.Board, seen.Players), fmt.Sprint(truth.Board, truth.Players))
	}

	// What the old node would misread waits for it to go.
	for _, settings := range []object{{"rule": "diagonal"}, {"rule": "wired"}, {"district": 5}} {
		ann.refused(protocol.Unavailable, "POST", "/rooms", settings)
	}
	ann.refused(protocol.Unavailable, "PUT", "/match", object{"pool": "fewest"})
	ann.refused(protocol.Unavailable, "POST", "/match/bot", object{"pool": "wired"})
	drawn := create(object{"edit": true})

	// A rated match across the two counts once.
	match := meet(ann, bo, "small")
	winner, loser := ann.join(match), bo.join(match)
	winner.clear()
	loser.do(protocol.TypeLeave)
	winner.await(seriesOver)
	for _, p := range []*player{ann, bo} {
		page := p.pageOnce("the match is rated", func(page profiles.Page) bool { return len(page.Ratings) > 0 })
		g.same("matches rated", page.Ratings["small"].Wins+page.Ratings["small"].Losses, 1)
	}

	// Each opens what the other stored as it stopped, snapshots included.
	here.Close()
	newer.Close()
	current.Stop()
	there.Close()
	old.Stop()
	old.Start()
	current.Start()
	for _, p := range []*player{ann, bo} {
		g.same("the board after a restart", p.join(shared).Room().Board, truth.Board)
	}

	// Once the old node has gone, new rooms have the new format, which it would refuse rather than misread.
	old.Stop()
	rig.Eventually(t, "new rooms have format 2", func() bool { return current.Metric("lightsout_room_format") == 2 })
	late := create(object{"edit": true})
	// A room of format 1 stays so.
	rewire := object{"board": []string{"1"}, "wiring": []int{16}}
	ann.refused(protocol.BadSettings, "PUT", "/rooms/"+drawn+"/board", rewire)
	diagonal := protocol.Command{T: protocol.TypeConfigure, Settings: &protocol.Settings{Rule: "diagonal"}}
	g.same("a new rule in an old room", reasonOf(ann.newer().join(drawn).Do(g.ctx, diagonal)), "bad_settings.old_room")
	hostStarts := protocol.Command{T: protocol.TypeConfigure, Settings: &protocol.Settings{HostStarts: new(true)}}
	g.same("a new setting in an old room", reasonOf(ann.newer().join(drawn).Do(g.ctx, hostStarts)), "bad_settings.old_settings")
	old.Start()
	bo.refused(protocol.Unavailable, "GET", "/rooms/"+late, nil)
	rig.Eventually(t, "new rooms have format 1 again", func() bool { return current.Metric("lightsout_room_format") == 1 })
	ann.refused(protocol.Unavailable, "PUT", "/rooms/"+late+"/board", rewire)
	ann.refused(protocol.Unavailable, "POST", "/rooms", object{"mode": "event"})
	ann.refused(protocol.Unavailable, "POST", "/rooms", object{"mode": "race", "tie_break": true})
	g.same("a new rule beside an old node", reasonOf(ann.newer().join(late).Do(g.ctx, diagonal)), "unavailable.upgrading")
}

func reasonOf(err error) string {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return string(refusal.Code) + "." + refusal.Reason
	}
	return fmt.Sprint(err)
}

func TestTheFirstReleaseRefusesAStoreOnlyOnceItHasANewReplay(t *testing.T) {
	t.Parallel()
	old := rig.Release(t, rig.FirstRelease)
	refuses := func(t *testing.T, flags ...string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		output, err := exec.CommandContext(ctx, old, append([]string{"serve", "--addr", rig.FreeAddr(t)}, flags...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "upgrade lightsout") {
			t.Errorf("with %v the first release gave %v: %s", flags, err, output)
		}
	}
	play := func(t *testing.T, flags ...string) {
		for _, settings := range []protocol.Settings{{Par: new(1)}, {Par: new(1), District: new(5)}} {
			g := start(t, 1, flags...)
			rig.Eventually(t, "new rooms have format 2", func() bool { return g.nodes[0].Metric("lightsout_room_format") == 2 })
			p := g.player().newer()
			room, err := p.server.CreateRoom(g.ctx, p.Token, settings)
			rig.Must(t, err)
			s := p.join(room.ID)
			s.clear()
			s.Close()
			if g.nodes[0].Stop(); settings.District == nil {
				rig.StartNode(t, old, flags...).Stop()
			}
		}
		refuses(t, flags...)
	}
	together(t, map[string]func(*testing.T){
		"redis": func(t *testing.T) { play(t, "--redis", redistest.Start(t).URL()) },
		"embedded, and then migrated": func(t *testing.T) {
			data, url := t.TempDir(), redistest.Start(t).URL()
			play(t, "--data", data)
			_, err := server.Migrate(t.Context(), server.Config{Data: data, Redis: url, RedisPrefix: "lightsout"})
			rig.Must(t, err)
			refuses(t, "--redis", url)
		},
	})
}

func TestAClientOfTheFirstReleaseIsTurnedAwayOnlyFromNewRules(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/first_client.go")
	rig.Must(t, err)
	program, g := rig.ReleaseProgram(t, rig.FirstRelease, source), start(t, 1)
	host := g.player()
	for settings, want := range map[string]string{
		`{"rule":"diagonal"}`: "read: upgrade_needed, watch: upgrade_needed, play: upgrade_needed",
		`{"rule":"wired"}`:    "read: upgrade_needed, watch: upgrade_needed, play: upgrade_needed",
		`{"district":5}`:      "read: upgrade_needed, watch: upgrade_needed, play: upgrade_needed",
		`{"rule":"torus"}`:    "read: ok, watch: ok, play: ok",
	} {
		var room protocol.Room
		host.must("POST", "/rooms", json.RawMessage(settings), &room)
		output, err := exec.CommandContext(g.ctx, program, g.nodes[0].URL(), room.ID).CombinedOutput()
		g.same(settings, fmt.Sprint(string(output), err), want+"<nil>")
	}

	// It must stop when the settings change under it, and not reconnect for ever.
	var room protocol.Room
	host.must("POST", "/rooms", object{}, &room)
	output, err := exec.CommandContext(g.ctx, program, g.nodes[0].URL(), room.ID, host.Token).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "upgrade_needed") {
		t.Errorf("after the change it gave %v: %s", err, output)
	}
}
