//go:build unix

package deploy

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func refuses(t *testing.T, want string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), rig.Program(t), args...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), want) || strings.Count(string(output), "\n") != 1 {
		t.Errorf("%q gave %v and %q, want one line with %q", args, err, output, want)
	}
}

// saved is a game in which one round is over and the next is under way.
type saved struct {
	guest  protocol.Guest
	room   protocol.Room
	replay string
}

func (s *saved) join(t *testing.T, node *rig.Node) *client.Client {
	t.Helper()
	player, err := client.Server{URLs: []string{node.URL()}}.Join(t.Context(), s.room.ID, client.Options{Token: s.guest.Token, ID: "tab"})
	rig.Must(t, err)
	t.Cleanup(player.Close)
	return player
}

func playAndPause(t *testing.T, node *rig.Node) (s saved) {
	t.Helper()
	game, ctx := client.Server{URLs: []string{node.URL()}}, t.Context()
	var err error
	s.guest, err = game.NewGuest(ctx, "")
	rig.Must(t, err)
	s.room, err = game.CreateRoom(ctx, s.guest.Token, protocol.Settings{Board: []string{"11000", "10000", "00000", "00000", "00000"}})
	rig.Must(t, err)
	player := s.join(t, node)
	await := func(what string, condition func(protocol.Room) bool) {
		rig.Eventually(t, what, func() bool { s.room = player.Room(); return condition(s.room) })
	}
	rig.Must(t, player.Press(ctx, 0, 0))
	await("the replay is stored", func(room protocol.Room) bool { return room.Replay != "" })
	s.replay = s.room.Replay
	rig.Must(t, player.Do(ctx, protocol.Command{T: protocol.TypeReady}))
	await("the next round begins", func(room protocol.Room) bool { return room.Phase == protocol.Playing })
	rig.Must(t, player.Press(ctx, 2, 2))
	s.room = player.Room()
	player.Close()
	return s
}

// resume requires the token, the seat, the board and the replay to have come through.
func (s *saved) resume(t *testing.T, flags ...string) {
	t.Helper()
	node := rig.StartNode(t, rig.Program(t), flags...)
	player := s.join(t, node)
	room := player.Room()
	if !slices.Equal(room.Board, s.room.Board) || len(room.Players) != 1 || room.Players[0].Presses != 1 || player.You().Acked != 3 {
		t.Errorf("the room came back as %+v, want %+v", room, s.room)
	}
	rig.Must(t, player.Press(t.Context(), 2, 2))
	if status, body := rig.Get(t, node.URL()+"/api/v1/replays/"+s.replay); status != http.StatusOK {
		t.Errorf("the replay gave %d %s", status, body)
	}
}

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	program, data, files := rig.Program(t), t.TempDir(), t.TempDir()
	live, stopped, cut := filepath.Join(files, "live"), filepath.Join(files, "stopped"), filepath.Join(files, "cut")
	refuses(t, "holds no store", "backup", live, "--data", data)
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)

	refuses(t, "not this server's operator token", "backup", live, "--url", node.URL(), "--operator-token", game.guest.Token)
	if left, err := os.ReadDir(files); err != nil || len(left) > 0 {
		t.Fatalf("failed backups left %v (%v)", left, err)
	}
	run(t, program, "backup", live, "--data", data)
	refuses(t, "already exists", "backup", live, "--data", data)
	refuses(t, "already holds a store", "restore", live, "--data", data)
	node.Kill()
	whole := run(t, program, "backup", "-", "--data", data)
	rig.Must(t, os.WriteFile(stopped, []byte(whole), 0o600))
	rig.Must(t, os.WriteFile(cut, []byte(whole[:len(whole)/2]), 0o600))

	for _, backup := range []string{live, stopped} {
		restored := filepath.Join(t.TempDir(), "new")
		refuses(t, "unexpected EOF", "restore", cut, "--data", restored)
		run(t, program, "restore", backup, "--data", restored)
		game.resume(t, "--data", restored)
	}
}

func TestMigrate(t *testing.T) {
	t.Parallel()
	program, data, redis := rig.Program(t), t.TempDir(), redistest.Start(t, redistest.Durable).URL()
	node := rig.StartNode(t, program, "--data", data)
	game := playAndPause(t, node)
	migrate := []string{"migrate", "--data", data, "--redis", redis}
	refuses(t, "in use by another process", migrate...)
	node.Kill()

	find(t, run(t, program, migrate...), `rooms \(1\)`)
	refuses(t, "already holds a game", migrate...)
	game.resume(t, "--redis", redis)
	game.resume(t, "--data", data)
}

func TestBackupOfRedis(t *testing.T) {
	t.Parallel()
	const token = "an operator's token"
	program, data, redis := rig.Program(t), t.TempDir(), redistest.Start(t).URL()
	refuses(t, "holds no game", "backup", "-", "--redis", redis)
	// The game moves to Redis, and the nightly command stays as it was.
	rig.StartNode(t, program, "--data", data).Kill()
	node := rig.StartNode(t, program, "--data", data, "--redis", redis, "--operator-token", token)
	game := playAndPause(t, node)

	for _, source := range [][]string{{"--data", data}, {"--redis", redis}, {"--url", node.URL(), "--operator-token", token}} {
		backup, restored, fresh := filepath.Join(t.TempDir(), "game.db.gz"), t.TempDir(), redistest.Start(t).URL()
		run(t, program, append([]string{"backup", backup}, source...)...)
		if files, err := os.ReadDir(filepath.Dir(backup)); err != nil || len(files) != 1 {
			t.Errorf("the backup left %v (%v)", files, err)
		}
		run(t, program, "restore", backup, "--data", restored)
		run(t, program, "check", "--data", restored)
		run(t, program, "migrate", "--data", restored, "--redis", fresh)
		game.resume(t, "--redis", fresh)
	}
}
