//go:build slow && linux

package deploy

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// machine is a folder that stands for a bare server. No systemd runs there: systemctl enables the units in it, and
// the test runs their commands with their settings.
type machine struct {
	t    *testing.T
	root string
	// user is the service's, which is not root if the test is.
	user *syscall.Credential
}

func newMachine(t *testing.T) machine {
	if _, err := exec.LookPath("systemctl"); err != nil {
		t.Skip("this machine has no systemd")
	}
	m := machine{t: t, root: t.TempDir()}
	for _, folder := range []string{"usr/local/bin", "etc/systemd/system", "var/lib/lightsout", "clone"} {
		rig.Must(t, os.MkdirAll(filepath.Join(m.root, folder), 0o755))
	}
	if os.Geteuid() == 0 {
		m.user = &syscall.Credential{Uid: 61234, Gid: 61234}
		rig.Must(t, os.Chmod(filepath.Dir(m.root), 0o755))
		rig.Must(t, os.Chown(filepath.Join(m.root, "var/lib/lightsout"), int(m.user.Uid), int(m.user.Gid)))
	}
	rig.Must(t, os.Symlink(rig.Program(t), filepath.Join(m.root, "clone/lightsout")))
	rig.Must(t, os.Symlink(pathOf(t, "."), filepath.Join(m.root, "clone/deploy")))
	return m
}

func (m machine) within(text string) string {
	return regexp.MustCompile(`(/usr/local|/etc|/var)/`).ReplaceAllString(text, m.root+"$1/")
}

func (m machine) read(path string) string {
	text, err := os.ReadFile(m.within(path))
	rig.Must(m.t, err)
	return m.within(string(text))
}

// follow runs the commands that the manual gives after a sentence, but for those that need a running systemd.
func (m machine) follow(sentence string, replaced ...string) {
	m.t.Helper()
	steps := replaceAll(m.t, find(m.t, read(m.t, "../docs/guides/server.md"), "(?s)"+sentence+".*?```sh\n([^`]+)```"), replaced...)
	steps = regexp.MustCompile(`(?m)^systemctl (start|stop) .*$`).ReplaceAllString(m.within(steps), "")
	run(m.t, "sh", "-euc",
		"cd "+m.root+"/clone; PATH="+m.root+"/usr/local/bin:$PATH\n"+strings.ReplaceAll(steps, "systemctl", "systemctl --root="+m.root))
}

// commands gives a unit's commands as a script.
func (m machine) commands(unit string) (script string) {
	for _, line := range findAll(m.t, m.read("/etc/systemd/system/"+unit), `(?m)^ExecStart=(.*)$`) {
		script += strings.NewReplacer("$$", "$", "%%", "%").Replace(line[1]) + "\n"
	}
	return script
}

func (m machine) service(settings ...string) *rig.Process {
	service := rig.NewProcess(m.t, "/bin/sh", "-c", "exec "+m.commands("lightsout.service"))
	for _, line := range findAll(m.t, m.read("/etc/systemd/system/lightsout.service"), `(?m)^Environment=(.*)$`) {
		service.Env = append(service.Env, line[1])
	}
	service.Env = append(append(service.Env, strings.Fields(m.read("/etc/lightsout.env"))...), settings...)
	service.User = m.user
	return service
}

func TestTheRecipeFromABareServer(t *testing.T) {
	t.Parallel()
	m, plain, secure := newMachine(t), rig.FreeAddr(t), rig.FreeAddr(t)
	pebble := rig.StartPebble(t, plain, secure, 90*24*time.Hour)
	m.follow("As root", "lights.example.com", "localhost", "LIGHTSOUT_ADDR=:443", "LIGHTSOUT_ADDR="+secure)
	for _, link := range []string{"multi-user.target.wants/lightsout.service", "timers.target.wants/lightsout-backup.timer"} {
		_, err := os.Lstat(m.within("/etc/systemd/system/" + link))
		rig.Must(t, err)
	}
	find(t, m.read("/etc/systemd/system/lightsout.service"), `(?m)^AmbientCapabilities=CAP_NET_BIND_SERVICE$`)
	run(t, "install", "-m", "644", pebble.CAFile, m.root+"/ca.pem")
	service := m.service("LIGHTSOUT_HTTP_ADDR="+plain, "LIGHTSOUT_ACME_URL="+pebble.URL, "LIGHTSOUT_ACME_CA="+m.root+"/ca.pem")
	start := func() {
		service.Start()
		service.Await("it serves HTTPS", func() bool { return serialAt(secure, pebble.Trusting) != "" })
	}
	start()
	game := client.Server{URLs: []string{redirectOf(t, "http://"+plain+"/")}, HTTP: &http.Client{
		Transport: &http.Transport{TLSClientConfig: pebble.Trusting},
	}}
	game.URLs[0] = strings.TrimSuffix(game.URLs[0], "/")
	guest, err := game.NewGuest(t.Context(), "")
	rig.Must(t, err)
	room, err := game.CreateRoom(t.Context(), guest.Token, protocol.Settings{})
	rig.Must(t, err)

	// The night's backup takes the place of one that is too old.
	old := m.within("/var/backups/lightsout/old.db.gz")
	run(t, "touch", "-d", "20 days ago", old)
	run(t, "sh", "-euc", m.commands("lightsout-backup.service"))
	backups, _ := filepath.Glob(m.within("/var/backups/lightsout/*"))
	if len(backups) != 1 || backups[0] == old {
		t.Fatalf("the backups are %q", backups)
	}

	service.Stop()
	m.follow("To go back to one", "NAME.db.gz", filepath.Base(backups[0]))
	start()
	player, err := game.Join(t.Context(), room.ID, client.Options{Token: guest.Token})
	rig.Must(t, err)
	player.Close()
	if pebble.Issued() != 1 {
		t.Errorf("%d certificates were issued, though the backup has the first", pebble.Issued())
	}
}
