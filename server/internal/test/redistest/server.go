//go:build unix

// Package redistest starts real Redis and Valkey servers for tests: alone, under Sentinel or as a cluster.
package redistest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// Durable is the configuration under which Redis confirms only what is on disk.
const Durable = "appendonly yes\nappendfsync always"

// Rewinding is the configuration of a Redis that a restart takes back to its last SAVE.
const Rewinding = "appendonly no"

// Server is one process. It keeps its address and its files when it is started again.
type Server struct {
	*rig.Process
	// Addr is where it listens.
	Addr string
	// Dir holds its files.
	Dir string

	t      testing.TB
	client *redis.Client
	// bus is the port on which a cluster's servers talk to each other.
	bus string
}

// Start runs redis-server with some lines of configuration, and waits until it answers.
func Start(t testing.TB, config ...string) *Server {
	t.Helper()
	return start(t, "redis-server", nil, config)
}

// StartValkey is Start for valkey-server.
func StartValkey(t testing.TB, config ...string) *Server {
	t.Helper()
	return start(t, "valkey-server", nil, config)
}

func start(t testing.TB, program string, args, config []string) *Server {
	t.Helper()
	path, dir := rig.Tool(t, program), t.TempDir()
	s := &Server{Addr: rig.FreeAddr(t), Dir: dir, t: t}
	file := filepath.Join(dir, "redis.conf")
	text := fmt.Sprintf("bind 127.0.0.1\nport %s\ndir %q\n%s\n", rig.Port(s.Addr), dir, strings.Join(config, "\n"))
	if len(args) == 0 {
		text = "save \"\"\nappendonly yes\nrepl-diskless-sync-delay 0\n" + text
	}
	rig.Must(t, os.WriteFile(file, []byte(text), 0o600))

	options := &redis.Options{Addr: s.Addr, Protocol: 2, PoolSize: 1000, DialerRetries: 1}
	for _, line := range config {
		if password, ok := strings.CutPrefix(line, "requirepass "); ok {
			options.Password = password
		}
	}
	s.client = redis.NewClient(options)
	t.Cleanup(func() { _ = s.client.Close() })
	s.Process = rig.NewProcess(t, path, append([]string{file}, args...)...)
	s.Start()
	return s
}

// Start runs the server again, and waits until it has loaded its data.
func (s *Server) Start() {
	s.t.Helper()
	s.Process.Start()
	s.AwaitListening(s.Addr)
	s.Await("it answers", func() bool { return s.client.Ping(s.t.Context()).Err() == nil })
}

// URL leads to the server, without its password.
func (s *Server) URL() string { return "redis://" + s.Addr }

// Do runs a command, and fails the test if that does.
func (s *Server) Do(args ...any) any {
	s.t.Helper()
	reply, err := s.client.Do(context.WithoutCancel(s.t.Context()), args...).Result()
	if err != nil {
		s.t.Fatalf("%v: %v", args, err)
	}
	return reply
}

// Says reports whether a command's reply holds a text.
func (s *Server) Says(text string, args ...any) bool {
	reply, err := s.client.Do(s.t.Context(), args...).Result()
	return err == nil && strings.Contains(fmt.Sprint(reply), text)
}
