//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
)

func TestThePlainPeerJoinsABatchAndGivesUpOnAStalledSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		conn, received := &plainConn{Conn: near}, make(chan string, 1)
		go func() {
			buffer := make([]byte, 16)
			n, _ := far.Read(buffer)
			received <- string(buffer[:n])
		}()
		for i := range 3 {
			conn.more.Store(i < 2)
			if _, err := fmt.Fprint(conn, i); err != nil {
				t.Fatal(err)
			}
		}
		if got := <-received; got != "012" {
			t.Errorf("the first write held %q", got)
		}
		time.Sleep(time.Minute)
		began := time.Now()
		if _, err := io.WriteString(conn, "unread"); !errors.Is(err, os.ErrDeadlineExceeded) || time.Since(began) != plainWriteTimeout {
			t.Errorf("a stalled write gave %v after %s", err, time.Since(began))
		}
	})
}

func TestThePlainPeerReadsAHelloThatComesWithTheHandshake(t *testing.T) {
	server := httptest.NewServer(newPlain(nil))
	defer server.Close()
	settings := protocol.Settings{Width: new(5), Height: new(5), Par: new(3)}
	room, err := client.Server{URLs: []string{server.URL}}.CreateRoom(t.Context(), "", settings)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(10 * time.Second))
	const hello = "\x81\x8d\x00\x00\x00\x00" + `{"t":"hello"}`
	_, _ = fmt.Fprintf(conn, "GET /ws/%s HTTP/1.1\r\nHost: game\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n%s", room.ID, hello)
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if start, err := reader.Peek(32); !strings.Contains(string(start), `"welcome"`) {
		t.Errorf("after %s came %q, %v", response.Status, start, err)
	}
}
