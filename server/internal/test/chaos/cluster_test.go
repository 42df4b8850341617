//go:build unix

package chaos

import (
	"context"
	"flag"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

var (
	long = flag.Bool("long", false, "run at full length")
	seed = flag.Uint64("seed", 1, "the seed of the faults' schedule and of the players' presses")
)

func TestMain(m *testing.M) { rig.Main(m) }

// byLength picks the value for a short run or a long one.
func byLength[T any](short, full T) T {
	if *long {
		return full
	}
	return short
}

// node is a server process with the links on its two sides.
type node struct {
	*rig.Node
	// back is nil where the node needs no link, or has one of Sentinel's choosing.
	front, back *rig.Link
}

// cluster is one game, with all that a fault can break.
type cluster struct {
	t      *testing.T
	random *rand.Rand
	redis  *redistest.Server
	nodes  []*node
	timekeeper
}

func newCluster(t *testing.T) *cluster {
	return &cluster{t: t, random: rand.New(rand.NewPCG(*seed, 0))}
}

// startCluster runs nodes on a Redis that confirms only what is on disk.
func startCluster(t *testing.T, program string, nodes int, flags ...string) *cluster {
	t.Helper()
	c := newCluster(t)
	c.redis = redistest.Start(t, redistest.Durable)
	for range nodes {
		back := rig.NewLink(t, c.redis.Addr)
		c.addNode(program, slices.Concat(flags, []string{"--redis", "redis://" + back.Addr})...).back = back
	}
	return c
}

func (c *cluster) addNode(program string, flags ...string) *node {
	c.t.Helper()
	n := &node{Node: rig.StartNode(c.t, program, append(flags, "--ip-limits=false", "--drain=300ms")...)}
	n.front = rig.NewLink(c.t, n.Addr)
	c.nodes = append(c.nodes, n)
	return n
}

// direct reaches the nodes without their links, for setting up and for reading results.
func (c *cluster) direct() client.Server {
	var server client.Server
	for _, n := range c.nodes {
		server.URLs = append(server.URLs, n.URL())
	}
	return server
}

// route is one client's way to the game, which knows the node that it dialled last.
type route struct {
	client.Server
	current atomic.Pointer[node]
	// open counts its connections, which is none while the client backs off.
	open atomic.Int32
}

type countedConn struct {
	net.Conn
	uncount func()
}

func (c countedConn) Close() error {
	c.uncount()
	return c.Conn.Close()
}

// route starts at one node, and goes on to the others in an order of its own.
func (c *cluster) route(first int) *route {
	nodes := slices.Clone(c.nodes)
	first %= len(nodes)
	nodes[0], nodes[first] = nodes[first], nodes[0]
	c.random.Shuffle(len(nodes)-1, func(i, j int) { nodes[i+1], nodes[j+1] = nodes[j+1], nodes[i+1] })
	return routeThrough(nodes...)
}

func routeThrough(nodes ...*node) *route {
	r := &route{}
	for _, n := range nodes {
		r.URLs = append(r.URLs, "http://"+n.front.Addr)
	}
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		r.current.Store(nodes[slices.Index(r.URLs, "http://"+addr)])
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		r.open.Add(1)
		return countedConn{conn, sync.OnceFunc(func() { r.open.Add(-1) })}, nil
	}
	r.HTTP = &http.Client{Transport: postsApart{
		posts:  &http.Transport{IdleConnTimeout: time.Second},
		others: &http.Transport{DialContext: dial, DisableKeepAlives: true},
	}}
	return r
}

// postsApart keeps a connection for a stream's posts, as a browser does. A new one for each would overload the test.
type postsApart struct{ posts, others http.RoundTripper }

func (p postsApart) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Path == "/api/v1/stream" {
		return p.posts.RoundTrip(request)
	}
	return p.others.RoundTrip(request)
}

// call makes one request of the API, of another node at each try.
func (r *route) call(ctx context.Context, try int, method, path, token string, body, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	return rig.Call(ctx, r.HTTP, method, r.URLs[try%len(r.URLs)]+path, token, body, answer)
}
