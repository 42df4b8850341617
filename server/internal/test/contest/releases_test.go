//go:build slow && unix

package contest

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// These tests build the earlier releases from their commits.

func eachRelease(t *testing.T, test func(t *testing.T, commit string)) {
	t.Parallel()
	for _, commit := range []string{rig.FirstRelease, rig.SecondRelease} {
		t.Run(commit, func(t *testing.T) {
			t.Parallel()
			test(t, commit)
		})
	}
}

// startOld is start for an earlier release.
func startOld(t *testing.T, program string, nodes int, flags ...string) *game {
	rig.Program(t) // The build must not use up the game's patience.
	g := start(t, 0)
	for range nodes {
		g.nodes = append(g.nodes, rig.StartNode(t, program, append(flags, "--ip-limits=false", "--drain", "1s")...))
	}
	return g
}

// through gives the same player, who now uses only one node.
func (p *player) through(n *rig.Node) *player {
	moved := *p
	moved.server = client.Server{URLs: []string{n.URL()}, HTTP: p.http}
	return &moved
}

// upgrade starts this build in a node's place, and does not wait until it is ready.
func (g *game) upgrade(n *rig.Node) {
	n.Stop()
	n.Path = rig.Program(g.T)
	n.Process.Start()
}

func (g *game) awaitWaiting(n *rig.Node) {
	g.Helper()
	const why = "waits until every node of the older release has stopped"
	n.Await("it says why it is not ready", func() bool {
		status, body := rig.Get(g.T, n.URL()+"/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(body, why) && strings.Contains(n.Output(), why)
	})
	status, _ := rig.Get(g.T, n.URL()+"/healthz")
	g.same("/healthz of a node that waits", status, http.StatusOK)
}

func (p *player) open(settings object) string {
	p.Helper()
	var created protocol.Room
	p.must("POST", "/rooms", settings, &created)
	return created.ID
}

func wantRefusal(t *testing.T, old, words string, flags ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, old, append([]string{"serve", "--addr", rig.FreeAddr(t)}, flags...)...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), words) {
		t.Errorf("with %v the old release gave %v: %s", flags, err, output)
	}
}

func TestAnUpgradeNodeByNodeEndsNoGame(t *testing.T) {
	eachRelease(t, func(t *testing.T, commit string) {
		old := rig.Release(t, commit)
		t.Run("Redis", func(t *testing.T) { upgradeNodeByNode(t, old, redistest.Start(t).URL()) })
		t.Run("Cluster", func(t *testing.T) { upgradeNodeByNode(t, old, redistest.StartCluster(t).URL()) })
	})
}

// The same clients play throughout, and reconnect by themselves.
func upgradeNodeByNode(t *testing.T, old, url string) {
	g := startOld(t, old, 2, "--redis", url)
	ann, bo := g.player(), g.player()
	shared := ann.join(ann.open(object{"width": 9, "height": 9}))
	match := meet(ann, bo, "classic")
	winner, loser := ann.join(match), bo.join(match)
	winner.clear()
	second := func(room protocol.Room) bool { return room.Round == 2 && playing(room) }
	loser.await(second)
	rig.Must(t, loser.Press(g.ctx, 0, 0))
	lights := loser.Room().Players[loser.You().Seat].Board

	g.upgrade(g.nodes[0])
	g.awaitWaiting(g.nodes[0])
	rig.Must(t, shared.Press(g.ctx, 4, 4))
	board := shared.Room().Board

	g.upgrade(g.nodes[1])
	for _, n := range g.nodes {
		n.AwaitReady()
		g.same("the shared board", ann.through(n).join(shared.Room().ID).Room().Board, board)
	}
	rig.Must(t, shared.Press(g.ctx, 0, 0))
	rig.Must(t, loser.Press(g.ctx, 1, 1))
	rig.Must(t, loser.Press(g.ctx, 1, 1))
	g.same("the loser's board", loser.Room().Players[loser.You().Seat].Board, lights)
	winner.await(second)
	winner.solve()
	ended := winner.await(seriesOver)
	g.same("the series", fmt.Sprint(ended.Series.Played, " ", ended.Series.Winner), "2 "+ann.ID)
	page := ann.pageOnce("the match is on the page", func(page profiles.Page) bool { return len(page.Matches) > 0 })
	g.same("matches and rounds on the page", fmt.Sprint(len(page.Matches), len(page.Recent)), "1 2")
	wantRefusal(t, old, "upgrade lightsout", "--redis", url)
}

func TestAnOldNodeFrozenAcrossTheConversionChangesNothing(t *testing.T) {
	eachRelease(t, func(t *testing.T, commit string) {
		redis := redistest.Start(t)
		g := startOld(t, rig.Release(t, commit), 1, "--redis", redis.URL())
		old, ann, bo := g.nodes[0], g.player(), g.player()
		id := ann.open(object{"width": 9, "height": 9})
		stranded := ann.join(id)
		rig.Must(t, stranded.Press(g.ctx, 0, 0))

		old.Freeze()
		// The old node reads this press as it wakes, and sends it to Redis before it can learn of the new format.
		_, err := stranded.Send(g.ctx, protocol.Command{T: protocol.TypePress, Round: 1, X: 8, Y: 8})
		rig.Must(t, err)
		current := rig.StartNode(t, rig.Program(t), "--redis", redis.URL(), "--ip-limits=false")
		moved := bo.through(current).join(id)
		rig.Must(t, moved.Press(g.ctx, 4, 4))
		board := moved.Room().Board

		old.Thaw()
		old.Await("Redis has refused its scripts", func() bool { return redis.Says("WRONGTYPE", "info", "errorstats") })
		old.Await("it is not ready", func() bool { return !old.Ready() })
		if err := ann.call("POST", "/rooms", object{}, nil); err == nil {
			t.Error("the old node opened a room, which nobody else can find")
		}
		stranded.Close()
		old.Stop()

		current.Stop()
		current.Start()
		after := bo.through(current).join(id)
		g.same("the board", after.Room().Board, board)
		g.same("the stranded player's presses", after.Room().Players[0].Presses, 1)
		rig.Must(t, after.Press(g.ctx, 4, 4))
	})
}

func TestAnOldFolderAndItsBackupOpen(t *testing.T) {
	eachRelease(t, func(t *testing.T, commit string) {
		old, data, restored, backup := rig.Release(t, commit), t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "game.db.gz")
		g := startOld(t, old, 1, "--data", data)
		ann := g.player()
		s := ann.join(ann.open(object{"width": 9, "height": 9}))
		rig.Must(t, s.Press(g.ctx, 4, 4))
		before := s.Room()
		s.Close()
		g.nodes[0].Stop()
		run(t, old, "backup", backup, "--data", data)
		run(t, rig.Program(t), "restore", backup, "--data", restored)

		for _, folder := range []string{data, restored} {
			current := rig.StartNode(t, rig.Program(t), "--data", folder)
			s := ann.through(current).join(before.ID)
			g.same("the board", s.Room().Board, before.Board)
			s.Close()
			current.Stop()
			wantRefusal(t, old, "not a lightsout store", "--data", folder)
			run(t, rig.Program(t), "check", folder)
		}
	})
}

// run runs a program in the project's folder, and gives its output.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = rig.Root(t)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func TestAProgramBuiltOnAnOldClientPlays(t *testing.T) {
	eachRelease(t, func(t *testing.T, commit string) {
		source, err := os.ReadFile("testdata/old_client.go")
		rig.Must(t, err)
		program := rig.ReleaseProgram(t, commit, source)
		g := start(t, 1)
		g.same("its output", run(t, program, g.nodes[0].URL(), g.player().open(object{"rule": "torus"})), "read: ok, watch: ok, play: ok")
	})
}

// The manual's one piece of Go is an excerpt of the server's example.
func TestTheLastReleasesExamplesCompileAndPlay(t *testing.T) {
	t.Parallel()
	for _, example := range []string{"server/example_test.go", "protocol/client/example_test.go"} {
		file := filepath.Join(t.TempDir(), "example_test.go")
		rig.Must(t, os.WriteFile(file, rig.ReleaseFile(t, rig.SecondRelease, example), 0o600))
		if output := run(t, "go", "test", "-v", file); !strings.Contains(output, "--- PASS: Example") {
			t.Errorf("%s ran no example: %s", example, output)
		}
	}
}
