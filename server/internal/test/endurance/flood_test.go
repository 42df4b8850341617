//go:build slow && linux

package endurance

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// flood is one kind of abuse, which is repeated from a new address each time unless it says otherwise.
type flood struct {
	name string
	// goal is how often it must have been done before the test may end.
	goal int
	once func(*mob)
}

var floods = []flood{
	{"messages", 30, (*mob).sendTooMuch},
	{"sockets that never say hello", 3000, func(m *mob) { m.upgrade("") }},
	{"sockets that never read", 300, (*mob).watchWithoutReading},
	{"half-sent frames", 500, func(m *mob) { m.upgrade("\x81\xfe\x0f\x00\x00\x00\x00\x00half") }},
	{"half-sent headers", 3000, func(m *mob) { m.hold("GET / HTTP/1.1\r\nHost: game\r\nX-Padding: " + strings.Repeat("x", 8000)) }},
	{"half-sent bodies", 100, func(m *mob) {
		m.hold(m.head("POST /api/v1/boards/parse") + "Content-Length: 1000000\r\n\r\n" + strings.Repeat("1", 900_000))
	}},
	{"new guests and rooms", 500, (*mob).openARoom},
	{"the hardest boards", 20, (*mob).askForSolving},
}

func TestHonestPlayersPlayOnBesideFloods(t *testing.T) {
	node := rig.StartNode(t, underMemoryCap(t), "--data", t.TempDir(), "--trusted-proxies", "127.0.0.1", "--max-sockets", "2500")
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()

	m := newMob(ctx, t, node)
	regulars, err := sitDown(ctx, visitorAt(node, "192.0.2.1"), protocol.Settings{Mode: protocol.Race, CountdownMS: new(0)}, 2)
	defer regulars.close()
	rig.Must(t, err)
	link := regulars.players[0].You().Link

	var flooding sync.WaitGroup
	var unfinished atomic.Int32
	unfinished.Store(int32(len(floods)))
	for _, f := range floods {
		flooding.Go(func() {
			for done := 1; ctx.Err() == nil; done++ {
				f.once(m)
				if done == f.goal {
					unfinished.Add(-1)
				} else if done > f.goal {
					// Those that are done go on more gently, and leave the cores to the rest.
					time.Sleep(20 * time.Millisecond)
				}
			}
		})
	}
	defer func() {
		cancel()
		m.letGo()
		flooding.Wait()
	}()

	var rounds int
	var peak float64
	for ; unfinished.Load() > 0 || rounds < 3; rounds++ {
		if _, err := regulars.playRound(ctx, func() { time.Sleep(20 * time.Millisecond) }); err != nil {
			t.Fatalf("round %d of those who came first: %v", rounds+1, err)
		}
		newcomers, err := sitDown(ctx, visitorAt(node, fmt.Sprintf("192.0.2.%d", 2+rounds%200)), protocol.Settings{}, 2)
		if err == nil {
			_, err = newcomers.playRound(ctx, func() {})
		}
		newcomers.close()
		if err != nil {
			t.Fatalf("newcomers, after %d rounds: %v", rounds, err)
		}
		peak = max(peak, node.Metric("process_resident_memory_bytes"))
	}
	if regulars.players[0].You().Link != link || !node.Running() {
		t.Error("the node or a seat was lost")
	}
	for _, reached := range []string{
		`lightsout_socket_closes_total{reason="rate_limited"}`, `lightsout_limit_refusals_total{limit="sockets"}`,
	} {
		if node.Metric(reached) == 0 {
			t.Errorf("the floods never reached %s", reached)
		}
	}
	t.Logf("%d rounds by regulars and as many by newcomers; at most %.0f MiB resident", rounds, peak/(1<<20))
}

// mob does the abuse. It aims only at the node that the test started.
type mob struct {
	ctx       context.Context
	node      *rig.Node
	token     string
	largeRoom string
	hardBoard string

	mu   sync.Mutex
	held []net.Conn
}

// maxHeld keeps the test within its own file descriptors.
const maxHeld = 9000

func newMob(ctx context.Context, t *testing.T, node *rig.Node) *mob {
	server := visitorAt(node, "198.51.100.1")
	guest, err := server.NewGuest(ctx, "")
	rig.Must(t, err)
	large, err := server.CreateRoom(ctx, guest.Token, protocol.Settings{Width: new(256), Height: new(256), Edit: true})
	rig.Must(t, err)
	hard, random := board.New(256, 256), rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		hard.Press(board.Torus, random.IntN(256), random.IntN(256))
	}
	rows, err := hard.MarshalJSON()
	rig.Must(t, err)
	return &mob{ctx: ctx, node: node, token: guest.Token, largeRoom: large.ID, hardBoard: string(rows)}
}

func (m *mob) address() string {
	return fmt.Sprintf("100.%d.%d.%d", 64+rand.IntN(64), rand.IntN(256), rand.IntN(256))
}

func (m *mob) head(route string) string {
	return route + " HTTP/1.1\r\nHost: game\r\nX-Forwarded-For: " + m.address() + "\r\n"
}

// hold sends bytes and keeps the connection open without reading.
func (m *mob) hold(text string) net.Conn {
	conn, err := new(net.Dialer).DialContext(m.ctx, "tcp", m.node.Addr)
	if err != nil {
		return nil
	}
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))
	_, _ = io.WriteString(conn, text)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.held = append(m.held, conn)
	if len(m.held) > maxHeld || m.ctx.Err() != nil {
		_ = m.held[0].Close()
		m.held = m.held[1:]
	}
	return conn
}

func (m *mob) letGo() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, conn := range m.held {
		_ = conn.Close()
	}
	m.held = nil
}

const upgradeHeaders = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
	"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"

// upgrade opens a socket, and waits for the first byte of the answer so that the flood goes no faster than the node.
func (m *mob) upgrade(frames string) net.Conn {
	conn := m.hold(m.head("GET /ws/"+m.largeRoom) + upgradeHeaders + frames)
	if conn != nil {
		_, _ = conn.Read(make([]byte, 1))
	}
	return conn
}

func frame(text string) string {
	return string([]byte{0x81, 0xfe, byte(len(text) >> 8), byte(len(text)), 0, 0, 0, 0}) + text
}

var spectatorHello = frame(`{"t":"hello","role":"spectator"}`)

func (m *mob) watchWithoutReading() {
	if conn := m.upgrade(spectatorHello); conn != nil && rand.IntN(10) == 0 {
		// Each of these sends the largest board to all who do not read.
		m.request("PUT /api/v1/rooms/"+m.largeRoom+"/board", `{"board":`+m.hardBoard+`}`)
	}
}

func (m *mob) sendTooMuch() {
	if conn := m.upgrade(spectatorHello + strings.Repeat(frame(`{"t":"ping"}`), 5000)); conn != nil {
		_ = conn.SetDeadline(time.Now().Add(200 * time.Millisecond))
		_, _ = io.Copy(io.Discard, conn)
		_ = conn.Close()
	}
}

func (m *mob) request(route, body string) {
	method, path, _ := strings.Cut(route, " ")
	request, _ := http.NewRequestWithContext(m.ctx, method, m.node.URL()+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+m.token)
	if response, err := visitorAt(m.node, m.address()).HTTP.Do(request); err == nil {
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
	}
}

func (m *mob) openARoom() {
	m.request("POST /api/v1/players", "")
	m.request("POST /api/v1/rooms", `{"public":true}`)
}

func (m *mob) askForSolving() {
	var asking sync.WaitGroup
	for range 4 {
		asking.Go(func() { m.request("POST /api/v1/boards/analyze", `{"rule":"torus","board":`+m.hardBoard+`}`) })
		asking.Go(func() { m.request("POST /api/v1/rooms", `{"width":32,"height":32,"par":450}`) })
	}
	asking.Wait()
}
