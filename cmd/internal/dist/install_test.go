//go:build slow && unix

package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const module = "github.com/lightsout/lightsout"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestAnArchiveHoldsTheWholeGame(t *testing.T) {
	t.Chdir("../../..")
	out := t.TempDir()
	must(t, release(out, "v9.8.7", []string{runtime.GOOS + "/" + runtime.GOARCH}))
	name := fmt.Sprintf("lightsout-v9.8.7-%s-%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	archive, err := os.ReadFile(filepath.Join(out, name))
	must(t, err)
	if sums, _ := os.ReadFile(filepath.Join(out, "SHA256SUMS")); string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name) {
		t.Errorf("the checksums are %q", sums)
	}
	run(t, out, "tar", "xzf", name)
	servesTheGame(t, filepath.Join(out, "lightsout"), "v9.8.7")
}

func TestGoInstallFromGitGivesTheWholeGame(t *testing.T) {
	root, err := filepath.Abs("../../..")
	must(t, err)
	// The working tree becomes a tagged repository of its own, which stands in for the module's address.
	repository, elsewhere := t.TempDir(), t.TempDir()
	git := []string{"git", "--git-dir", repository, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	run(t, repository, "git", "init", "--quiet", "--bare")
	run(t, root, append(git, "--work-tree", root, "add", "--all")...)
	run(t, root, append(git, "--work-tree", root, "commit", "--quiet", "--no-gpg-sign", "--message", "test")...)
	run(t, root, append(git, "tag", "v0.9.8")...)
	downloads := filepath.Join(run(t, root, "go", "env", "GOMODCACHE"), "cache", "download")
	for name, value := range map[string]string{
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
		// A module cache of its own keeps the made-up version out of the real one.
		"GOMODCACHE": t.TempDir(), "GOPROXY": "file://" + downloads + "," + run(t, root, "go", "env", "GOPROXY"),
		"GONOPROXY": module, "GOVCS": "*:git", "GOSUMDB": "off", "GOFLAGS": "-modcacherw -trimpath", "CGO_ENABLED": "0", "GOBIN": elsewhere,
	} {
		t.Setenv(name, value)
	}
	run(t, elsewhere, "go", "install", module+"/cmd/lightsout@v0.9.8")
	servesTheGame(t, filepath.Join(elsewhere, "lightsout"), "v0.9.8")
}

func servesTheGame(t *testing.T, program, version string) {
	dir := t.TempDir()
	if got := run(t, dir, program, "version"); got != "lightsout "+version {
		t.Errorf("the version is %q, want %s", got, version)
	}
	server := exec.Command(program, "--addr", "127.0.0.1:0", "--data", dir)
	server.Dir = dir
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	defer func() {
		must(t, server.Process.Signal(os.Interrupt))
		must(t, server.Wait())
	}()
	greeting, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	get := func(path string) string {
		response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(greeting) + path)
		must(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(t, err)
		if response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s", path, response.Status)
		}
		return string(body)
	}
	assets := regexp.MustCompile(`/assets/\w+/[^"]+`).FindAllString(get("/"), -1)
	if len(assets) == 0 || !strings.Contains(get("/api/v1/info"), version) {
		t.Error("the page has no assets, or the API does not know the version")
	}
	for _, asset := range assets {
		get(asset)
	}
}
