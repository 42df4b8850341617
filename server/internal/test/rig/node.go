//go:build unix

package rig

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var program struct {
	once      sync.Once
	dir, path string
}

// Main is the TestMain of a package that calls Program.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "lightsout-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	program.dir = dir
	m.Run()
}

// Program is the lightsout binary that LIGHTSOUT_TEST_BINARY names, which make builds once for all tests.
// Without that variable it is built here, once for a package's tests.
func Program(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("LIGHTSOUT_TEST_BINARY"); path != "" {
		return path
	}
	program.once.Do(func() { program.path = build(t, Root(t), program.dir) })
	if program.path == "" {
		t.Fatal("lightsout did not build")
	}
	return program.path
}

// Mutation lists, for each source file, texts to replace. They come in pairs, old and new.
type Mutation map[string][]string

// Mutant builds lightsout with a mutation. The files stay as they are on disk.
func Mutant(t testing.TB, mutation Mutation) string {
	t.Helper()
	dir, mutated := t.TempDir(), map[string]string{}
	for file, texts := range mutation {
		path := filepath.Join(Root(t), file)
		source, err := os.ReadFile(path)
		Must(t, err)
		for i := 0; i < len(texts); i += 2 {
			if count := strings.Count(string(source), texts[i]); count != 1 {
				t.Fatalf("%s has %q %d times, so the mutation needs updating", file, texts[i], count)
			}
		}
		mutated[path] = filepath.Join(t.TempDir(), "mutated.go")
		Must(t, os.WriteFile(mutated[path], []byte(strings.NewReplacer(texts...).Replace(string(source))), 0o600))
	}
	replace, err := json.Marshal(map[string]any{"Replace": mutated})
	Must(t, err)
	overlay := filepath.Join(dir, "overlay.json")
	Must(t, os.WriteFile(overlay, replace, 0o600))
	return build(t, Root(t), dir, "-overlay", overlay)
}

func build(t testing.TB, source, dir string, flags ...string) string {
	t.Helper()
	path := filepath.Join(dir, "lightsout")
	cmd := exec.CommandContext(t.Context(), "go",
		append(append([]string{"build", "-buildvcs=false", "-o", path}, flags...), "./cmd/lightsout")...)
	cmd.Dir = source
	if !strings.Contains(os.Getenv("GOFLAGS"), "-race") {
		// go test -race turns cgo on. Building as a release does reuses the packages that are already compiled.
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return path
}

// Node is a process of lightsout serve.
type Node struct {
	*Process
	Addr, MetricsAddr string
}

// StartNode serves with some flags besides the addresses, and waits until the node is ready.
func StartNode(t testing.TB, program string, flags ...string) *Node {
	t.Helper()
	n := &Node{Addr: FreeAddr(t), MetricsAddr: FreeAddr(t)}
	n.Process = NewProcess(t, program, append([]string{"serve", "--addr", n.Addr, "--metrics-addr", n.MetricsAddr}, flags...)...)
	// No player here has a page to load, so a match need not wait as long for them.
	n.Env = []string{`LIGHTSOUT_TEST_WAITS={"ArrivalMS":8000}`}
	// A node that is given no store must not use that of whoever runs the tests.
	home := t.TempDir()
	n.Env = append(n.Env, "HOME="+home, "XDG_DATA_HOME="+home)
	t.Cleanup(func() {
		// A node survives these, so nothing else would tell. With GOFLAGS=-race it is built to find races.
		output := n.Output()
		if at := regexp.MustCompile(`DATA RACE|panic`).FindStringIndex(output); at != nil {
			t.Errorf("a node reported: %.6000s", output[at[0]:])
		}
	})
	n.Start()
	return n
}

// Start runs the node again, and waits until it is ready.
func (n *Node) Start() {
	n.t.Helper()
	n.Process.Start()
	n.AwaitReady()
}

// URL is the base of the node's routes.
func (n *Node) URL() string { return "http://" + n.Addr }

// Ready reports what /readyz says.
func (n *Node) Ready() bool {
	status, _ := Get(n.t, n.URL()+"/readyz")
	return status == http.StatusOK
}

// AwaitReady waits until /readyz passes.
func (n *Node) AwaitReady() {
	n.t.Helper()
	n.Await("it is ready", n.Ready)
}

// Metrics is the node's page for Prometheus.
func (n *Node) Metrics() string {
	_, page := Get(n.t, "http://"+n.MetricsAddr+"/metrics")
	return page
}

// Metric is the value of one series, labels and all.
func (n *Node) Metric(series string) float64 {
	n.t.Helper()
	for line := range strings.Lines(n.Metrics()) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			Must(n.t, err)
			return value
		}
	}
	n.t.Fatalf("the node has no metric %s", series)
	return 0
}

// Get gives a page's status and body, or 0 and the reason why there was no answer.
func Get(t testing.TB, url string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	Must(t, err)
	request.Close = true
	response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(data)
}
