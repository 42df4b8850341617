//go:build unix

package promises

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/server"
)

const (
	site          = "http://game.test"
	operatorToken = "the-operator-of-the-fixtures"
)

// firstDay is when a fixture's story begins. It lies in the future, so that even on the real clock, which
// a Redis cannot be talked out of, no token, key or room in a fixture has expired.
var firstDay = time.Date(2100, time.March, 1, 12, 0, 0, 0, time.UTC)

// at runs a test on a clock that starts at the given time, and moves only while everything waits.
func at(t *testing.T, start time.Time, test func(*testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(start))
		test(t)
	})
}

func must[V any](value V, err error) V {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// node is a whole server. It speaks HTTP and WebSocket over pipes, since the network would stop the test's clock.
type node struct {
	http *http.Client
	stop func()
}

func startNode(t *testing.T, config server.Config) node {
	config.OperatorToken, config.PublicURL, config.NoAddressLimits = operatorToken, site, true
	config.LegalNotice = "A notice."
	config.Identify, config.OnResult = identifyByWord, refuseResult
	config.MaxSockets = 1000 // The default would warn of the limit of open files.
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	game := must(server.New(t.Context(), config))
	listener := &pipes{accepted: make(chan net.Conn), closed: make(chan struct{})}
	go func() { check(game.Serve(listener)) }()
	n := node{
		http: &http.Client{Transport: &http.Transport{DialContext: listener.dial, DisableKeepAlives: true}},
		stop: func() { check(game.Shutdown(context.Background())) },
	}
	t.Cleanup(n.stop)
	return n
}

type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
	closing  sync.Once
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.accepted <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.accepted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

func (*pipes) Addr() net.Addr { return &net.TCPAddr{} }
