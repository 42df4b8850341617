//go:build unix

package deploy

import (
	"context"
	"fmt"
	"net/http"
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

// A proxy starts in front of two nodes, and gives its URL and a transport that trusts it.
type proxy func(t *testing.T, nodes []*rig.Node) (string, *http.Transport)

// startNginx changes only what the example tells its reader to, and supplies the file around it.
func startNginx(t *testing.T, nodes []*rig.Node) (string, *http.Transport) {
	t.Helper()
	nginx, addr, dir, certificate := rig.Tool(t, "nginx"), rig.FreeAddr(t), t.TempDir(), rig.NewCertificate(t)
	site := replaceAll(t, read(t, "proxy/nginx.conf"),
		"listen 443", "listen "+addr, "127.0.0.1:8081", nodes[0].Addr, "127.0.0.1:8082", nodes[1].Addr,
		"/etc/ssl/lightsout/cert.pem", certificate.CertFile, "/etc/ssl/lightsout/key.pem", certificate.KeyFile,
	)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %s;\n", kind, filepath.Join(dir, kind))
	}
	config := write(t, "nginx.conf", fmt.Sprintf("daemon off;\nmaster_process off;\npid %s/pid;\nevents {}\nhttp {\naccess_log off;\n%s}\n", dir, site))
	args := []string{"-p", dir, "-e", "stderr", "-c", config}
	run(t, nginx, append(args, "-t")...)
	process := rig.NewProcess(t, nginx, args...)
	process.Start()
	process.AwaitListening(addr)
	return "https://" + addr, &http.Transport{TLSClientConfig: certificate.Trusting}
}

func startCaddy(t *testing.T, nodes []*rig.Node) (string, *http.Transport) {
	t.Helper()
	caddy, addr, home := rig.Tool(t, "caddy"), rig.FreeAddr(t), t.TempDir()
	// Left alone, Caddy would listen on every network.
	config := write(t, "Caddyfile", replaceAll(t, read(t, "proxy/Caddyfile"), "admin off", "admin off\n\tdefault_bind 127.0.0.1"))
	process := rig.NewProcess(t, caddy, "validate", "--config", config)
	process.Env = []string{"SITE=http://" + addr, "NODES=" + nodes[0].Addr + " " + nodes[1].Addr, "HOME=" + home, "XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home}
	if process.Start(); process.Wait() != 0 {
		t.Fatal("caddy validate failed")
	}
	process.Args[0] = "run"
	process.Start()
	process.AwaitListening(addr)
	return "http://" + addr, &http.Transport{}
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

func startNodes(t *testing.T) []*rig.Node {
	t.Helper()
	flags := []string{"--redis", redistest.Start(t).URL(), "--trusted-proxies=127.0.0.1", "--drain=300ms"}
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
	for name, start := range map[string]proxy{"nginx": startNginx, "Caddy": startCaddy} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nodes := startNodes(t)
			url, transport := start(t, nodes)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			game := client.Server{URLs: []string{url}, HTTP: &http.Client{Transport: asBrowser{transport, url}}}
			racers := startRace(ctx, t, game)

			for i, node := range nodes {
				replace(t, node)
				rig.Must(t, racers[0].Press(ctx, 2*i, 0))
				rig.Must(t, racers[1].Press(ctx, 1, 1))
			}
			rig.Must(t, racers[0].Press(ctx, 1, 2))
			for _, racer := range racers {
				room, err := racer.Wait(ctx, func(room protocol.Room) bool { return room.Phase == protocol.Finished })
				rig.Must(t, err)
				if room.Winner == nil || *room.Winner != racers[0].You().Seat || room.Players[0].Presses != 3 || room.Players[1].Presses != 2 {
					t.Errorf("the race ended as %+v", room)
				}
			}
		})
	}
}

// startRace seats two racers at a board that (0, 0), (2, 0) and (1, 2) clear.
func startRace(ctx context.Context, t *testing.T, game client.Server) (racers []*client.Client) {
	t.Helper()
	var room protocol.Room
	for range 2 {
		guest, err := game.NewGuest(ctx, "")
		rig.Must(t, err)
		if room.ID == "" {
			room, err = game.CreateRoom(ctx, guest.Token, protocol.Settings{Mode: protocol.Race, Board: []string{"101", "111", "111"}, CountdownMS: new(0)})
			rig.Must(t, err)
		}
		racer, err := game.Join(ctx, room.ID, client.Options{Token: guest.Token})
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

	one, other := client.Server{URLs: []string{find(t, script.Output(), "http://"+addrs[0])}}, client.Server{URLs: []string{find(t, script.Output(), "http://"+addrs[1])}}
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
