//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"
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
