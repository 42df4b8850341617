//go:build slow && unix

package deploy

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// proxy is a real one in front of two nodes.
type proxy struct {
	url string
	// transport trusts it.
	transport *http.Transport
	// logs gives all that it has logged.
	logs func() string
	// reload is what its service runs for systemctl reload.
	reload func()
}

var proxies = map[string]func(*testing.T, []*rig.Node) proxy{"nginx": startNginx, "Caddy": startCaddy}

func (p proxy) game() client.Server {
	return client.Server{URLs: []string{p.url}, HTTP: &http.Client{Transport: asBrowser{p.transport, p.url}}}
}

// startNginx changes only what the example tells its reader to, and supplies the file around it.
func startNginx(t *testing.T, nodes []*rig.Node) proxy {
	t.Helper()
	nginx, addr, dir, certificate := rig.Tool(t, "nginx"), rig.FreeAddr(t), t.TempDir(), rig.NewCertificate(t)
	site := replaceAll(t, read(t, "proxy/nginx.conf"),
		"listen 443", "listen "+addr, "127.0.0.1:8081", nodes[0].Addr, "127.0.0.1:8082", nodes[1].Addr,
		"/etc/ssl/lightsout/cert.pem", certificate.CertFile, "/etc/ssl/lightsout/key.pem", certificate.KeyFile, "/var/log/nginx", dir,
	)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %s;\n", kind, filepath.Join(dir, kind))
	}
	config := write(t, "nginx.conf",
		fmt.Sprintf("daemon off;\nmaster_process off;\npid %s/pid;\nevents {}\nhttp {\naccess_log off;\n%s}\n", dir, site))
	args := []string{"-p", dir, "-e", "stderr", "-c", config}
	run(t, nginx, append(args, "-t")...)
	process := rig.NewProcess(t, nginx, args...)
	process.Start()
	process.AwaitListening(addr)
	logs := func() string {
		own, _ := os.ReadFile(filepath.Join(dir, "lightsout.log")) // a test that needs it looks for its lines
		return process.Output() + string(own)
	}
	return proxy{url: "https://" + addr, transport: &http.Transport{TLSClientConfig: certificate.Trusting}, logs: logs}
}

func startCaddy(t *testing.T, nodes []*rig.Node) proxy {
	t.Helper()
	caddy, addr, home := rig.Tool(t, "caddy"), rig.FreeAddr(t), t.TempDir()
	// Left alone, Caddy would listen on every network, and for its admin commands on one port for all tests.
	if strings.Contains(read(t, "proxy/Caddyfile"), "admin") {
		t.Error("systemctl reload caddy needs the admin address as it is")
	}
	config := write(t, "Caddyfile",
		replaceAll(t, read(t, "proxy/Caddyfile"), "\n{\n", "\n{\nadmin "+rig.FreeAddr(t)+"\ndefault_bind 127.0.0.1\n"))
	process := rig.NewProcess(t, caddy, "validate", "--config", config)
	process.Env = []string{
		"SITE=http://" + addr, "NODES=" + nodes[0].Addr + " " + nodes[1].Addr,
		"LIGHTSOUT_IDENTITY_HEADER=" + ownHeader, "HOME=" + home, "XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home,
	}
	process.Start()
	if process.Wait() != 0 {
		t.Fatal("caddy validate failed")
	}
	process.Args[0] = "run"
	process.Start()
	process.AwaitListening(addr)
	reload := func() { run(t, "env", append(process.Env, caddy, "reload", "--config", config, "--force")...) }
	return proxy{url: "http://" + addr, transport: &http.Transport{}, logs: process.Output, reload: reload}
}

// asBrowser names the page's origin, as a browser does when it opens a socket.
type asBrowser struct {
	*http.Transport
	origin string
}

func (b asBrowser) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Origin", b.origin)
	return b.Transport.RoundTrip(request)
}

func startNodes(t *testing.T, redis *redistest.Server, flags ...string) []*rig.Node {
	t.Helper()
	flags = append(flags, "--redis", redis.URL(), "--trusted-proxies=127.0.0.1", "--drain=300ms")
	return []*rig.Node{rig.StartNode(t, rig.Program(t), flags...), rig.StartNode(t, rig.Program(t), flags...)}
}

func replace(t *testing.T, node *rig.Node) {
	t.Helper()
	node.Signal(syscall.SIGTERM)
	if code := node.Wait(); code != 0 {
		t.Errorf("a drained node exited with %d", code)
	}
	node.Start()
}

func TestRaceThroughProxyWhileNodesAreReplaced(t *testing.T) {
	t.Parallel()
	for name, start := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nodes := startNodes(t, redistest.Start(t))
			front := start(t, nodes)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			racers := startRace(ctx, t, front.game())
			if front.reload != nil {
				front.reload()
			}

			for i, node := range nodes {
				replace(t, node)
				rig.Must(t, racers[0].Press(ctx, 2*i, 0))
				rig.Must(t, racers[1].Press(ctx, 1, 1))
			}
			rig.Must(t, racers[0].Press(ctx, 1, 2))
			for _, racer := range racers {
				room, err := racer.Wait(ctx, func(room protocol.Room) bool { return room.Phase == protocol.Finished })
				rig.Must(t, err)
				if room.Winner == nil || *room.Winner != racers[0].You().Seat ||
					room.Players[0].Presses != 3 || room.Players[1].Presses != 2 {
					t.Errorf("the race ended as %+v", room)
				}
			}
		})
	}
}

// ownHeader has none of the usual names of an identity header.
const ownHeader = "School-Pupil"

func TestAProxyDropsAClientsIdentityHeader(t *testing.T) {
	t.Parallel()
	for _, header := range []string{"Remote-User", "X-Forwarded-User", "X-Auth-Request-Email", ownHeader} {
		node := rig.StartNode(t, rig.Program(t), "--data", t.TempDir(), "--trusted-proxies=127.0.0.1", "--identity-header", header)
		identify := func(via *http.Transport, url string) int {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/api/v1/players/identify", nil)
			rig.Must(t, err)
			request.Header.Set(header, "the head teacher")
			response, err := via.RoundTrip(request)
			rig.Must(t, err)
			defer response.Body.Close()
			return response.StatusCode
		}
		// The test has the proxy's address, so the node itself believes it.
		if status := identify(&http.Transport{}, node.URL()); status != http.StatusOK {
			t.Fatalf("the node answers %s with %d", header, status)
		}
		for name, start := range proxies {
			front := start(t, []*rig.Node{node, node})
			if status := identify(front.transport, front.url); status != http.StatusUnauthorized {
				t.Errorf("through %s, a client's %s gets %d", name, header, status)
			}
		}
	}
}

// startRace seats two racers, one on each transport, at a board that (0, 0), (2, 0) and (1, 2) clear.
func startRace(ctx context.Context, t *testing.T, game client.Server) (racers []*client.Client) {
	t.Helper()
	var room protocol.Room
	for _, stream := range []bool{true, false} {
		guest, err := game.NewGuest(ctx, "")
		rig.Must(t, err)
		if room.ID == "" {
			room, err = game.CreateRoom(ctx, guest.Token,
				protocol.Settings{Mode: protocol.Race, Board: []string{"101", "111", "111"}, CountdownMS: new(0)})
			rig.Must(t, err)
		}
		racer, err := game.Join(ctx, room.ID, client.Options{Token: guest.Token, Stream: stream})
		rig.Must(t, err)
		t.Cleanup(racer.Close)
		rig.Must(t, racer.Do(ctx, protocol.Command{T: protocol.TypeReady}))
		racers = append(racers, racer)
	}
	for _, racer := range racers {
		_, err := racer.Wait(ctx, func(room protocol.Room) bool { return room.Phase == protocol.Playing })
		rig.Must(t, err)
	}
	return racers
}

func TestClusterScript(t *testing.T) {
	t.Parallel()
	redis, addrs := rig.Tool(t, "redis-server"), []string{rig.FreeAddr(t), rig.FreeAddr(t), rig.FreeAddr(t)}
	script := rig.NewProcess(t, pathOf(t, "cluster.sh"), rig.Program(t))
	script.Env = []string{
		"PORTS=" + rig.Port(addrs[0]) + " " + rig.Port(addrs[1]), "REDIS_PORT=" + rig.Port(addrs[2]),
		"PATH=" + filepath.Dir(redis) + ":/usr/bin:/bin",
	}
	script.Start()
	t.Cleanup(func() { script.Signal(syscall.SIGINT); script.Wait() })
	script.Await("it prints the URLs", func() bool { return strings.Contains(script.Output(), "Ctrl-C") })

	one := client.Server{URLs: []string{find(t, script.Output(), "http://"+addrs[0])}}
	other := client.Server{URLs: []string{find(t, script.Output(), "http://"+addrs[1])}}
	guest, err := one.NewGuest(t.Context(), "")
	rig.Must(t, err)
	room, err := other.CreateRoom(t.Context(), guest.Token, protocol.Settings{})
	rig.Must(t, err)
	_, err = one.Room(t.Context(), room.ID)
	rig.Must(t, err)

	script.Signal(syscall.SIGINT)
	if code := script.Wait(); code != 0 || slices.ContainsFunc(addrs, rig.Listening) {
		t.Errorf("after Ctrl-C the script exited with %d, or left something running", code)
	}
}
