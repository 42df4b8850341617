package gate

import (
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestAPeerThatStallsIsDropped(t *testing.T) {
	for name, request := range map[string]string{
		"in a body that no handler reads": "POST / HTTP/1.1\r\nHost: game\r\nContent-Length: 9\r\n\r\nhalf",
		"without reading its answer":      "GET /endless HTTP/1.1\r\nHost: game\r\n\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := httptest.NewUnstartedServer(nil)
			site.Config = NewHTTPServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				for err := error(nil); err == nil && r.URL.Path == "/endless"; {
					_, err = w.Write(make([]byte, 1<<20))
				}
			}), maxPlainConnections, slog.New(slog.DiscardHandler))
			site.Config.ReadTimeout /= 100
			site.Config.WriteTimeout /= 100
			closed := make(chan struct{})
			site.Config.ConnState = func(_ net.Conn, state http.ConnState) {
				if state == http.StateClosed {
					close(closed)
				}
			}
			site.Start()
			defer site.Close()
			conn, err := net.Dial("tcp", site.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			if _, err := io.WriteString(conn, request); err != nil {
				t.Fatal(err)
			}
			select {
			case <-closed:
			case <-time.After(time.Minute):
				t.Error("the connection is still open")
			}
		})
	}
}
