// Package session runs each socket from its upgrade to its close: the hello, then every message.
package session

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play/peers"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// Config is what a Door works with.
type Config struct {
	Rooms    *registry.Registry
	Identity *identity.Service
	Metrics  *metrics.Metrics
	Peers    *peers.Peers
	// Origins are the sites, besides this one, whose pages may open a socket.
	Origins    site.Origins
	MaxSockets int
}

// Door is where sockets come in. It is safe for concurrent use.
type Door struct {
	Config
	// silent holds the sockets that have not said hello.
	silent *gate.Waiting[*socket.Conn]
	open   sync.WaitGroup
	// streams maps a handle to its *socket.Stream, and posts reaches those of every node.
	streams sync.Map
	posts   peers.Topic[addressedPost, struct{}]

	mu       sync.Mutex
	count    int
	conns    map[*socket.Conn]struct{}
	draining bool
}

// NewDoor makes a door.
func NewDoor(config Config) *Door {
	d := &Door{Config: config, conns: map[*socket.Conn]struct{}{}}
	d.silent = gate.NewWaiting(config.MaxSockets, func(conn *socket.Conn) { conn.Drop(d.errFull()) })
	d.posts = peers.NewTopic(config.Peers, "post", d.takePost)
	return d
}

func (d *Door) errFull() *protocol.Error {
	d.Metrics.Refusals.WithLabelValues("sockets").Inc()
	message := fmt.Sprintf("this server has its limit of %d sockets (--max-sockets, and the limit of open files)", d.MaxSockets)
	return (&protocol.Error{Code: protocol.Unavailable, Message: message}).Because("server_full")
}

var errDraining = &protocol.Error{Code: protocol.Draining, Message: "this server is restarting; play goes on in a moment"}

// Enter upgrades a request for a room's socket. An error is the answer still to be given.
func (d *Door) Enter(w http.ResponseWriter, r *http.Request, roomID string, source *gate.Source) *protocol.Error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return &protocol.Error{Code: protocol.BadRequest, Message: "this route is for a WebSocket"}
	}
	if err := d.reserve(r, source); err != nil {
		return err
	}
	conn, err := socket.Accept(w, r, socket.Timing{})
	if err != nil {
		d.unreserve(nil, source)
		return &protocol.Error{Code: protocol.BadRequest, Message: fmt.Sprintf("%.200s", err)}
	}
	s := d.newSession(conn, source)
	// Returning lets net/http free its buffers, and cloning the id the request's text.
	roomID = strings.Clone(roomID)
	go func() {
		s.greet(roomID)
		// Joining grew this goroutine's stack. A socket spends its life on a new, small one.
		go s.run()
	}()
	return nil
}

func (d *Door) newSession(conn *socket.Conn, source *gate.Source) *session {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.conns[conn] = struct{}{}
	if d.draining {
		conn.Close(errDraining)
	}
	return &session{door: d, conn: conn, source: source}
}

func (d *Door) reserve(r *http.Request, source *gate.Source) *protocol.Error {
	if !d.Origins.Admit(r) {
		return protocol.Errorf(protocol.Forbidden, "pages from %.100q may not connect to this server (--origins)", r.Header.Get("Origin"))
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return errDraining
	}
	if err := source.OpenSocket(); err != nil {
		return err
	}
	// A socket that has not said hello is evicted for one that may.
	if d.count >= d.MaxSockets && !d.silent.TurnOutOldest() {
		source.CloseSocket()
		return d.errFull()
	}
	d.count++
	d.open.Add(1)
	return nil
}

func (d *Door) unreserve(conn *socket.Conn, source *gate.Source) {
	source.CloseSocket()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.count--
	delete(d.conns, conn)
	d.open.Done()
}

// Sockets counts those that are open.
func (d *Door) Sockets() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.count
}

// Draining reports whether Drain has begun.
func (d *Door) Draining() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.draining
}

// Drain refuses new sockets and closes the open ones, evenly over the period so that their clients do not
// all arrive elsewhere at once. If the context ends, it closes the rest at once. It returns when all are gone.
func (d *Door) Drain(ctx context.Context, period time.Duration) {
	d.mu.Lock()
	d.draining = true
	conns := slices.Collect(maps.Keys(d.conns))
	d.mu.Unlock()
	began := time.Now()
	for i, conn := range conns {
		// Even the first close waits its share, which gives a load balancer time to see that we are not ready.
		if wait := period*time.Duration(i+1)/time.Duration(len(conns)) - time.Since(began); wait > 0 {
			select {
			case <-ctx.Done():
			case <-time.After(wait):
			}
		}
		conn.Close(errDraining)
	}
	d.open.Wait()
}
