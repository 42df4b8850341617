package socket_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/socket"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// served accepts one socket, echoes its messages and reports why it ended.
type served struct {
	*httptest.Server
	conn  chan *socket.Conn
	ended chan string
}

func serve(t *testing.T, timing socket.Timing, start func(*httptest.Server)) served {
	s := served{conn: make(chan *socket.Conn, 1), ended: make(chan string, 1)}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := socket.Accept(w, r, timing)
		if err != nil {
			t.Error(err)
			return
		}
		s.conn <- conn
		for message, err := conn.Read(); err == nil; message, err = conn.Read() {
			conn.Send(socket.Frame{Body: bytes.Clone(message.Data)})
			message.Free()
		}
		s.ended <- conn.Release()
	}))
	start(s.Server)
	t.Cleanup(s.Close)
	return s
}

func (s served) endsWith(t *testing.T, want string) {
	t.Helper()
	select {
	case got := <-s.ended:
		if got != want {
			t.Fatalf("the socket ended as %q, want %q", got, want)
		}
	case <-time.After(time.Minute):
		t.Fatalf("the socket did not end as %q", want)
	}
}

// raw upgrades a plain TCP connection, and sends early bytes in the same packet as the request.
func raw(t *testing.T, timing socket.Timing, early string) (served, net.Conn, *bufio.Reader) {
	s := serve(t, timing, (*httptest.Server).Start)
	conn, err := net.Dial("tcp", s.Listener.Addr().String())
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"+early)
	must(t, err)
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, nil)
	must(t, err)
	must(t, response.Body.Close())
	return s, conn, reader
}

const noMask = "\x00\x00\x00\x00"

func TestAMessageSentWithTheUpgradeIsRead(t *testing.T) {
	_, _, reader := raw(t, socket.Timing{}, "\x81\x82"+noMask+"hi")
	if echo, err := reader.Peek(4); string(echo) != "\x81\x02hi" {
		t.Fatalf("the echo is %q, %v", echo, err)
	}
}

func TestAMessageWithoutItsFinalFrameIsNotRead(t *testing.T) {
	for name, frames := range map[string]string{
		"between frames":  "\x01\x82" + noMask + "hi",
		"within a header": "\x01\x82" + noMask + "hi\x80",
		"within a frame":  "\x81\x83" + noMask + "hi",
	} {
		s, conn, reader := raw(t, socket.Timing{}, frames)
		must(t, conn.(*net.TCPConn).CloseWrite())
		s.endsWith(t, socket.EndedByPeer)
		if echo, _ := io.ReadAll(reader); bytes.Contains(echo, []byte("hi")) {
			t.Errorf("a message that was cut %s came back as %q", name, echo)
		}
	}
}

func TestTextThatIsNotUTF8ClosesWith1007(t *testing.T) {
	// A character may span two frames.
	s, conn, reader := raw(t, socket.Timing{}, "\x01\x81"+noMask+"\xc3\x80\x81"+noMask+"\xa9"+"\x81\x81"+noMask+"\xff")
	if heard, err := reader.Peek(8); string(heard[:5]) != "\x81\x02é\x88" || string(heard[6:]) != "\x03\xef" {
		t.Fatalf("the peer heard %q, %v", heard, err)
	}
	must(t, conn.Close())
	s.endsWith(t, socket.EndedBadText)
}

func pingAfter(silence time.Duration) socket.Timing {
	return socket.Timing{Patience: socket.Patience{Ping: silence, Limit: 3 * silence}}
}

func TestASilentPeerIsPingedAndThenDropped(t *testing.T) {
	t.Parallel()
	s, _, reader := raw(t, socket.Timing{Patience: socket.Patience{Ping: time.Hour, Limit: 3 * time.Hour}}, "")
	conn, patience := <-s.conn, pingAfter(100*time.Millisecond).Patience
	conn.SetPatience(patience)
	s.endsWith(t, socket.EndedSilent)
	if heard, _ := io.ReadAll(reader); !bytes.HasPrefix(heard, []byte("\x89\x00")) {
		t.Errorf("the peer heard %q, want a ping", heard)
	}
	if silence := conn.Silence(); silence != patience.Limit {
		t.Errorf("the silence is %s, want %s", silence, patience.Limit)
	}
}

func TestAPeerThatHangsUpWasNotSilent(t *testing.T) {
	t.Parallel()
	s, conn, reader := raw(t, socket.Timing{Patience: socket.Patience{Ping: 50 * time.Millisecond, Limit: time.Hour}}, "")
	_, err := reader.ReadBytes(0x89)
	must(t, err)
	must(t, conn.Close())
	s.endsWith(t, socket.EndedByPeer)
	if silence := (<-s.conn).Silence(); silence != 0 {
		t.Errorf("the silence is %s", silence)
	}
}

// A reader that waits for the store hears no pong.
func TestAPeerIsNotSilentWhileNobodyReads(t *testing.T) {
	t.Parallel()
	timing, accepted := pingAfter(20*time.Millisecond), make(chan *socket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := socket.Accept(w, r, timing)
		if err != nil {
			t.Error(err)
		}
		accepted <- conn
	}))
	t.Cleanup(server.Close)
	served{Server: server}.dial(t)
	unread := <-accepted
	defer unread.Release()

	// A peer that came later and gets more time is dropped meanwhile.
	s, _, _ := raw(t, pingAfter(100*time.Millisecond), "")
	s.endsWith(t, socket.EndedSilent)
	if unread.Ended() {
		t.Error("the peer was dropped")
	}
}

func TestAPeerThatIsSentALotGetsLongerToAnswer(t *testing.T) {
	t.Parallel()
	timing := pingAfter(100 * time.Millisecond)
	s, _, _ := raw(t, socket.Timing{}, "")
	conn := <-s.conn
	conn.Send(socket.Frame{Body: make([]byte, 12<<10)})
	conn.SetPatience(timing.Patience)
	s.endsWith(t, socket.EndedSilent)
	if silence := conn.Silence(); silence <= timing.Patience.Limit {
		t.Errorf("the peer was dropped after %s", silence)
	}
}

func TestAPeerThatAnswersPingsStays(t *testing.T) {
	s := serve(t, pingAfter(300*time.Millisecond), (*httptest.Server).Start)
	pings := make(chan struct{}, 100)
	ws, _, err := websocket.Dial(t.Context(), s.URL, &websocket.DialOptions{ //nolint:bodyclose // the library owns the body
		OnPingReceived: func(context.Context, []byte) bool {
			pings <- struct{}{}
			return true
		},
	})
	must(t, err)
	closed := ws.CloseRead(t.Context())
	for range 4 {
		select {
		case <-pings:
		case <-closed.Done():
			t.Fatal("the peer was dropped")
		}
	}
	must(t, ws.Close(websocket.StatusNormalClosure, ""))
	s.endsWith(t, socket.EndedByPeer)
}

func TestPongsThatWereAskedForCostNothing(t *testing.T) {
	t.Parallel()
	s, conn, reader := raw(t, pingAfter(500*time.Millisecond), "")
	_, err := reader.ReadBytes(0x89)
	must(t, err)
	_, err = fmt.Fprint(conn, "\x8a\x80"+noMask+strings.Repeat("\x81\x81"+noMask+"!", 1+protocol.MessageBurst))
	must(t, err)
	for range 1 + protocol.MessageBurst {
		_, err = reader.ReadBytes('!')
		must(t, err)
	}
	must(t, conn.Close())
	s.endsWith(t, socket.EndedByPeer)
}

func TestHalfAFrameDoesNotHoldUpAClose(t *testing.T) {
	t.Parallel()
	s, _, _ := raw(t, socket.Timing{}, "\x81\x90"+noMask+"half")
	(<-s.conn).Close(&protocol.Error{Code: protocol.Draining})
	s.endsWith(t, string(protocol.Draining))
}

func TestNoMessageFollowsTheCloseFrame(t *testing.T) {
	s, _, reader := raw(t, socket.Timing{}, "")
	conn := <-s.conn
	conn.WriteControl([]byte("\x88\x00"))
	conn.Drop(&protocol.Error{Code: protocol.Unavailable})
	if heard, _ := io.ReadAll(reader); string(heard) != "\x88\x00" {
		t.Fatalf("the peer heard %q", heard)
	}
}

func TestFloodsThatAreNoMessagesAreCutOff(t *testing.T) {
	t.Parallel()
	for want, frames := range map[string][2]string{
		socket.EndedTooLarge:         {"\x01\x80" + noMask, "\x00\x80" + noMask},
		string(protocol.RateLimited): {"", "\x89\x80" + noMask},
	} {
		s, conn, _ := raw(t, socket.Timing{}, frames[0])
		_, _ = conn.Write(bytes.Repeat([]byte(frames[1]), 20_000))
		s.endsWith(t, want)
	}
}

func TestAPeerThatStopsReadingIsDropped(t *testing.T) {
	s, _, _ := raw(t, socket.Timing{Stall: 100 * time.Millisecond}, "")
	(<-s.conn).Send(socket.Frame{Body: make([]byte, 32<<20)})
	s.endsWith(t, string(protocol.Slow))
}

// startOwnTLS serves the test server's certificate through our listener.
func startOwnTLS(s *httptest.Server) {
	source := httptest.NewTLSServer(nil)
	source.Close()
	s.Listener = socket.ListenTLS(s.Listener, source.TLS)
	s.Start()
	s.URL, s.Client().Transport = "https://"+s.Listener.Addr().String(), source.Client().Transport
}

func (s served) dial(t *testing.T) *websocket.Conn {
	t.Helper()
	options := &websocket.DialOptions{HTTPClient: s.Client()}
	ws, _, err := websocket.Dial(t.Context(), s.URL, options) //nolint:bodyclose // the library owns the body
	must(t, err)
	t.Cleanup(func() { _ = ws.CloseNow() })
	return ws
}

func TestAPeerThatStopsReadingIsDroppedUnderTLS(t *testing.T) {
	for _, start := range []func(*httptest.Server){startOwnTLS, (*httptest.Server).StartTLS} {
		s := serve(t, socket.Timing{Stall: 100 * time.Millisecond}, start)
		s.dial(t)
		// Without a bound on its buffer, the kernel would take all of this.
		(<-s.conn).Send(socket.Frame{Body: make([]byte, 1<<20)})
		s.endsWith(t, string(protocol.Slow))
	}
}

// A dropped socket gets only what is written without waiting.
func TestWritesAreEagerUnderOurTLS(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no write is eager here")
	}
	s := serve(t, socket.Timing{}, startOwnTLS)
	ws := s.dial(t)
	(<-s.conn).Drop(&protocol.Error{Code: protocol.Unavailable})
	if _, got, err := ws.Read(t.Context()); !bytes.Contains(got, []byte(protocol.Unavailable)) {
		t.Fatalf("the peer got %q, %v", got, err)
	}
	s.endsWith(t, string(protocol.Unavailable))
}

// Under TLS that is not ours no write is eager, as on platforms that cannot write without waiting.
func TestFramesArriveWholeAndInOrder(t *testing.T) {
	for name, start := range map[string]func(*httptest.Server){
		"eager": (*httptest.Server).Start, "drained": (*httptest.Server).StartTLS, "beneath TLS": startOwnTLS,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, socket.Timing{}, start)
			ws := s.dial(t)
			ws.SetReadLimit(-1)
			conn := <-s.conn
			frames := []socket.Frame{{Head: []byte("head"), Body: bytes.Repeat([]byte("x"), 8<<20)}, {Body: []byte("second")}}
			// These lie on each side of where a length takes more bytes.
			for _, size := range []int{125, 126, 65535, 65536} {
				frames = append(frames, socket.Frame{Head: []byte("h"), Body: make([]byte, size-1)})
			}
			for _, frame := range frames {
				conn.Send(frame)
			}
			conn.Close(nil)
			for _, frame := range frames {
				_, got, err := ws.Read(t.Context())
				must(t, err)
				if string(got) != string(frame.Head)+string(frame.Body) {
					t.Fatalf("got %d bytes that begin %.10q", len(got), got)
				}
			}
			if _, _, err := ws.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusNormalClosure {
				t.Fatalf("the end is %v", err)
			}
			s.endsWith(t, socket.EndedNormally)
		})
	}
}
