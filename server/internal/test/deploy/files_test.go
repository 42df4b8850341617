//go:build unix

package deploy

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// shutdownGrace is what a node may take to stop after its drain.
const shutdownGrace = 10 * time.Second

func TestMain(m *testing.M) { rig.Main(m) }

func pathOf(t *testing.T, name string) string { return filepath.Join(rig.Root(t), "deploy", name) }

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(pathOf(t, name))
	rig.Must(t, err)
	return string(data)
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	rig.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// run gives a program's standard output, and fails the test if the program fails.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, output, &stderr)
	}
	return string(output)
}

// find gives the group of a pattern that must match.
func find(t *testing.T, text, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	return match[len(match)-1]
}

// findAll gives every match of a pattern that must match, with its groups.
func findAll(t *testing.T, text, pattern string) [][]string {
	t.Helper()
	find(t, text, pattern)
	return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
}

// replaceAll is strings.NewReplacer for texts that must all be there. They come in pairs, old and new.
func replaceAll(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		find(t, text, regexp.QuoteMeta(pair[0]))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func duration(t *testing.T, text string) time.Duration {
	t.Helper()
	parsed, err := time.ParseDuration(text)
	rig.Must(t, err)
	return parsed
}

func TestEverySettingExists(t *testing.T) {
	t.Parallel()
	help := run(t, rig.Program(t), "serve", "--help")
	var files strings.Builder
	rig.Must(t, fs.WalkDir(os.DirFS(pathOf(t, ".")), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			files.WriteString(read(t, name))
		}
		return err
	}))
	for _, setting := range findAll(t, files.String(), `LIGHTSOUT_[A-Z_]+`) {
		if !strings.Contains(help, "$"+setting[0]+")") {
			t.Errorf("deploy/ sets %s, which serve does not read", setting[0])
		}
	}
}

func TestDockerfile(t *testing.T) {
	t.Parallel()
	text := read(t, "Dockerfile")
	if image, module := find(t, text, `FROM golang:(\S+)`), find(t, read(t, "../go.mod"), `(?m)^go (\d+\.\d+)`); image != module {
		t.Errorf("the image builds with Go %s, and the module needs %s", image, module)
	}
	find(t, text, `(?m)^ENV .*LIGHTSOUT_LOCAL_URL=none`)
	// Kubernetes can tell that a user is not root only by a number.
	find(t, text, `(?m)^USER [1-9]\d*:`)
}

func TestRedisConfigurationDrawsNoWarning(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t, read(t, "kubernetes/redis.conf"))
	// So few sockets draw no warning about this machine's limit of open files.
	if output := rig.StartNode(t, rig.Program(t), "--max-sockets=10", "--redis", redis.URL()).Output(); strings.Contains(output, "WARN") {
		t.Error(output)
	}
}

func TestSystemdUnit(t *testing.T) {
	t.Parallel()
	analyze, err := exec.LookPath("systemd-analyze")
	if err != nil {
		t.Skip("this machine has no systemd")
	}
	unit := write(t, "lightsout.service", replaceAll(t, read(t, "systemd/lightsout.service"), "/usr/local/bin/lightsout", rig.Program(t)))
	misspelt := write(t, "lightsout.service", replaceAll(t, read(t, "systemd/lightsout.service"), "[Service]", "[Service]\nMisspelt=yes"))
	output, _ := exec.CommandContext(t.Context(), analyze, "verify", misspelt).CombinedOutput()
	find(t, string(output), `lightsout\.service.*Misspelt`)
	timer := write(t, "lightsout-backup.timer", read(t, "systemd/lightsout-backup.timer"))
	rig.Must(t, os.WriteFile(filepath.Join(filepath.Dir(timer), "lightsout-backup.service"),
		[]byte(read(t, "systemd/lightsout-backup.service")), 0o600))
	// A misspelt setting is only a warning, and other units' faults are not ours.
	output, err = exec.CommandContext(t.Context(), analyze, "verify", unit, timer).CombinedOutput()
	if strings.Contains(string(output), "lightsout") {
		t.Errorf("%v\n%s", err, output)
	}
}
