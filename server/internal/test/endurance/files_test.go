//go:build slow && linux

package endurance

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestANodeShortOfFilesRefusesSocketsAndAnswersProbes(t *testing.T) {
	const files = 256
	node := rig.StartNode(t, limited(t, "ulimit -n 256"), "--data", t.TempDir())
	if output := node.Output(); !strings.Contains(output, "WARN") || !strings.Contains(output, "open_files=256") {
		t.Errorf("no warning names the limit:\n%s", output)
	}
	regulars, err := sitDown(t.Context(), visitorAt(node, "192.0.2.1"), protocol.Settings{Mode: protocol.Race, CountdownMS: new(0)}, 2)
	defer regulars.close()
	rig.Must(t, err)

	// Every connection stays open, whatever its answer, as a careless client's would.
	dial := func() net.Conn {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", node.Addr)
		rig.Must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		rig.Must(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
		return conn
	}
	watch := func() (conn net.Conn, status int) {
		conn = dial()
		_, err := io.WriteString(conn, "GET /ws/"+regulars.id+" HTTP/1.1\r\nHost: game\r\n"+upgradeHeaders+spectatorHello)
		rig.Must(t, err)
		reader := bufio.NewReader(conn)
		response, err := http.ReadResponse(reader, nil)
		rig.Must(t, err)
		defer response.Body.Close()
		if response.StatusCode == http.StatusSwitchingProtocols {
			_, err = reader.Peek(1) // the welcome
			rig.Must(t, err)
		} else if reason, _ := io.ReadAll(response.Body); !strings.Contains(string(reason), "open files") {
			t.Fatalf("the refusal does not name its cause: %s %s", response.Status, reason)
		}
		return conn, response.StatusCode
	}
	first, _ := watch()
	answers := map[int]int{}
	for range 2 * files {
		_, status := watch()
		answers[status]++
	}
	if len(answers) != 2 || answers[http.StatusSwitchingProtocols] < files/2 || answers[http.StatusServiceUnavailable] < files {
		t.Errorf("the answers, by status: %v", answers)
	}

	// Connections that say nothing would use up the files that the sockets have left.
	for range files / 2 {
		dial()
	}
	for _, url := range []string{node.URL() + "/healthz", node.URL() + "/readyz", "http://" + node.MetricsAddr + "/metrics"} {
		if status, body := rig.Get(t, url); status != http.StatusOK {
			t.Errorf("%s: %d %s", url, status, body)
		}
	}
	_, err = regulars.playRound(t.Context(), func() {})
	rig.Must(t, err)
	rig.Must(t, first.Close())
	node.Await("a freed socket is given out again", func() bool {
		_, status := watch()
		return status == http.StatusSwitchingProtocols
	})
	if strings.Contains(node.Output(), "too many open files") {
		t.Error("the node ran out of files")
	}
}
