//go:build unix

package promises

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

// What a release's folder under testdata holds.
const (
	embeddedDir = "embedded"
	redisFile   = "redis.rdb.gz"
	resumeFile  = "resume.jsonl"
	tourFile    = "tour.jsonl"
)

// heading is a conversation's first line.
type heading struct {
	Start time.Time `json:"start"`
	// PauseMS passes after each request and each message sent.
	PauseMS int64 `json:"settling_ms"`
}

func TestEarlierReleases(t *testing.T) { eachRelease(t, tryFixtures) }

func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	releases := must(filepath.Glob("testdata/*"))
	if len(releases) == 0 {
		t.Fatal("testdata holds no release")
	}
	for _, dir := range releases {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, dir) })
	}
}

func tryFixtures(t *testing.T, dir string) {
	for _, file := range []string{resumeFile, tourFile} {
		t.Run("embedded, "+file, func(t *testing.T) { replayOnEmbedded(t, dir, file, unpackStore(t, dir)) })
	}
	t.Run("Redis, "+resumeFile, func(t *testing.T) { resumeOnRedis(t, dir, unpackRedis(t, dir)) })
}

func replayOnEmbedded(t *testing.T, dir, file, data string) {
	head, steps := readConversation(filepath.Join(dir, file))
	at(t, head.Start, func(t *testing.T) {
		replay(newWire(t, startNode(t, server.Config{Data: data}), nil), asOfToday(dir, steps), head.PauseMS)
	})
}

func resumeOnRedis(t *testing.T, dir string, redis *redistest.Server) {
	resumeAt(t, dir, redis.URL(), redis)
}

// resumeAt needs the server that holds the table, to see when the results that waited there are credited.
func resumeAt(t *testing.T, dir, url string, table *redistest.Server) {
	w := newWire(t, startNode(t, server.Config{Redis: url}), nil)
	table.Await("the node is ready", func() bool { return w.request(step{Request: "GET /readyz"}).Status == http.StatusOK })
	table.Await("the outbox is empty", func() bool { return !table.Says("outbox", "keys", "*:v3:*:index:records:outbox*") })
	_, steps := readConversation(filepath.Join(dir, resumeFile))
	replay(w, asOfToday(dir, steps), 0)
}

func unpackRedis(t *testing.T, dir string) *redistest.Server {
	home := t.TempDir()
	unpack(filepath.Join(dir, redisFile), filepath.Join(home, "appendonly.aof"))
	return redistest.Start(t, "dir "+home)
}

func unpack(from, to string) {
	check(os.WriteFile(to, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(from))))))), 0o600))
}

func unpackStore(t *testing.T, dir string) (data string) {
	data = t.TempDir()
	for _, file := range must(os.ReadDir(filepath.Join(dir, embeddedDir))) {
		unpack(filepath.Join(dir, embeddedDir, file.Name()), filepath.Join(data, strings.TrimSuffix(file.Name(), ".gz")))
	}
	return data
}

func readConversation(path string) (head heading, steps []step) {
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(path))))
	check(decoder.Decode(&head))
	for decoder.More() {
		var s step
		check(decoder.Decode(&s))
		steps = append(steps, s)
	}
	return head, steps
}

// replay says what was recorded, with this run's names, and expects answers like the recorded ones.
func replay(w *wire, steps []step, pauseMS int64) {
	var like likeness
	line := 1
	defer func() {
		if w.t.Failed() {
			w.t.Logf("at line %d of the conversation", line)
		}
	}()
	for _, recorded := range steps {
		line++
		s := like.renamed(recorded)
		switch {
		case s.Varying != nil:
			like.varying = s.Varying
		case s.Open != "":
			w.open(s.Socket, s.Open)
		case s.Send != nil:
			w.send(s.Socket, s.Send)
			s.WaitMS = pauseMS
		case s.Receive != nil:
			w.receive(s.Socket, typeOf(s.Receive), func(message any) error { return like.compare(recorded.Receive, message) })
		case s.Request != "":
			got := w.request(s)
			if err := like.compare(recorded.Answer, got.Answer); err != nil || got.Status != s.Status || got.Type != s.Type {
				w.t.Fatalf("%s answered %d %s, and once %d %s: %v", s.Request, got.Status, got.Type, s.Status, s.Type, err)
			}
			s.WaitMS = pauseMS
		}
		time.Sleep(time.Duration(s.WaitMS) * time.Millisecond)
	}
}

func (l *likeness) renamed(recorded step) (s step) {
	text := string(must(json.Marshal(recorded)))
	// A token holds its player's id, so a name is replaced only where it stands whole.
	text = wholeName.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(l.names[name], name) })
	check(json.Unmarshal([]byte(text), &s))
	return s
}

var wholeName = regexp.MustCompile(`[\w.-]+`)
