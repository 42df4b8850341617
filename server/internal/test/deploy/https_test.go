//go:build slow && unix

package deploy

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// secureNode serves HTTPS at one address. The rig's own address is its plain one, where it answers probes.
type secureNode struct {
	*rig.Node
	secure string
}

func newSecureNode(t *testing.T) secureNode {
	return secureNode{&rig.Node{Addr: rig.FreeAddr(t), MetricsAddr: rig.FreeAddr(t)}, rig.FreeAddr(t)}
}

func (n secureNode) start(t *testing.T, flags ...string) {
	t.Helper()
	n.Process = rig.NewProcess(t, rig.Program(t),
		append([]string{"--addr", n.secure, "--http-addr", n.Addr, "--metrics-addr", n.MetricsAddr}, flags...)...)
	n.Start()
}

// serialAt names the certificate at an address, or is empty unless the client trusts it.
func serialAt(addr string, trusting *tls.Config) string {
	conn, err := tls.DialWithDialer(&net.Dialer{Timeout: 10 * time.Second}, "tcp", addr, trusting)
	if err != nil {
		return ""
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

func redirectOf(t *testing.T, url string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	rig.Must(t, err)
	response, err := new(http.Transport).RoundTrip(request)
	rig.Must(t, err)
	rig.Must(t, response.Body.Close())
	return response.Header.Get("Location")
}

func TestTwoNodesShareOneCertificateAndItsRenewal(t *testing.T) {
	t.Parallel()
	// A certificate is renewed after two thirds of its life, counted in whole seconds.
	const lifetime, soonestRenewal = 12 * time.Second, 7 * time.Second
	for _, challenge := range []string{"http-01", "tls-alpn-01"} {
		t.Run(challenge, func(t *testing.T) {
			t.Parallel()
			// The first node asks, and the authority can reach only the second, by one port.
			redis, asking, reached := redistest.Start(t), newSecureNode(t), newSecureNode(t)
			plain, secure := reached.Addr, rig.FreeAddr(t)
			if challenge == "tls-alpn-01" {
				plain = secure
				secure = reached.secure
			}
			pebble := rig.StartPebble(t, plain, secure, lifetime)
			pebble.LeaveOutRenewalInfo(t)
			flags := []string{
				"--redis", redis.URL(), "--domain=localhost", "--acme-url",
				pebble.URL, "--acme-ca", pebble.CAFile, "--acme-email=me@example.com",
			}
			pebble.Freeze()
			asking.start(t, flags...)
			asking.Await("it holds the lock", func() bool { return redis.Says("issue_cert", "keys", "*acme:lock*") })
			reached.start(t, flags...)
			began := time.Now()
			pebble.Thaw()

			serial := ""
			awaitNext := func(what string) {
				t.Helper()
				last := serial
				rig.Eventually(t, what, func() bool {
					serial = serialAt(asking.secure, pebble.Trusting)
					return serial != "" && serial != last && serialAt(reached.secure, pebble.Trusting) == serial
				})
			}
			awaitNext("both serve a certificate")
			game := client.Server{
				URLs: []string{"https://" + asking.secure, "https://" + reached.secure},
				HTTP: &http.Client{Transport: &http.Transport{TLSClientConfig: pebble.Trusting}},
			}
			racers := startRace(t.Context(), t, game)
			awaitNext("both serve its renewal")
			rig.Must(t, racers[0].Press(t.Context(), 0, 0))
			issued, most := pebble.Issued(), 1+int(time.Since(began)/soonestRenewal)
			if issued < 2 || issued > most {
				t.Errorf("%d certificates were issued, want 2 to %d", issued, most)
			}
			got, want := redirectOf(t, reached.URL()+"/r/abc?a=b"), "https://localhost:"+rig.Port(reached.secure)+"/r/abc?a=b"
			if got != want {
				t.Errorf("plain HTTP leads to %q, want %q", got, want)
			}
			response, err := game.HTTP.Get(game.URLs[0])
			rig.Must(t, err)
			rig.Must(t, response.Body.Close())
			if got := response.Header.Get("Strict-Transport-Security"); got != "max-age=31536000" {
				t.Errorf("Strict-Transport-Security is %q", got)
			}
			if ends := reached.Metric("lightsout_certificate_expiry_timestamp_seconds"); ends < float64(began.Unix()) {
				t.Errorf("the metric says that the certificate ends at %v", ends)
			}

			redis.Do("flushall")
			awaitNext("both serve a new one after Redis has lost it")
		})
	}
}

func TestRenewalGoesOnUnderAnotherEmailAddress(t *testing.T) {
	t.Parallel()
	node := newSecureNode(t)
	pebble := rig.StartPebble(t, node.Addr, node.secure, 12*time.Second)
	flags := []string{"--data", t.TempDir(), "--domain=localhost", "--acme-url", pebble.URL, "--acme-ca", pebble.CAFile}
	node.start(t, flags...)
	node.Await("it has a certificate", func() bool { return serialAt(node.secure, pebble.Trusting) != "" })
	node.Stop()
	issued := pebble.Issued()
	node.start(t, append(flags, "--acme-email=new@example.com")...)
	node.Await("it renews", func() bool { return pebble.Issued() > issued && serialAt(node.secure, pebble.Trusting) != "" })
}

func TestANodeServesWhatAnotherHasGotEarly(t *testing.T) {
	t.Parallel()
	redis, first, second := redistest.Start(t), newSecureNode(t), newSecureNode(t)
	// The certificate is looked at every 3 s, and is not due for a minute.
	pebble := rig.StartPebble(t, first.Addr, first.secure, 90*time.Second)
	pebble.LeaveOutRenewalInfo(t)
	flags := []string{"--redis", redis.URL(), "--domain=localhost", "--acme-url", pebble.URL, "--acme-ca", pebble.CAFile}
	first.start(t, flags...)
	first.Await("it has a certificate", func() bool { return serialAt(first.secure, pebble.Trusting) != "" })
	second.start(t, flags...)
	old := serialAt(first.secure, pebble.Trusting)
	second.Await("it has it too", func() bool { return serialAt(second.secure, pebble.Trusting) == old })

	second.Freeze()
	redis.Do("flushall")
	first.Await("it has got another", func() bool { return !slices.Contains([]string{"", old}, serialAt(first.secure, pebble.Trusting)) })
	second.Thaw()
	second.Await("it serves that one", func() bool {
		return serialAt(second.secure, pebble.Trusting) == serialAt(first.secure, pebble.Trusting)
	})
	if pebble.Issued() != 2 {
		t.Errorf("%d certificates were issued", pebble.Issued())
	}
}

func TestAnAuthorityMayAskForAccountBinding(t *testing.T) {
	t.Parallel()
	const key = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
	node := newSecureNode(t)
	pebble := rig.StartPebble(t, node.Addr, node.secure, time.Hour,
		`"externalAccountBindingRequired": true`, `"externalAccountMACKeys": {"ours": "`+key+`"}`)
	flags := []string{"--data", t.TempDir(), "--domain=localhost", "--acme-url", pebble.URL, "--acme-ca", pebble.CAFile}
	node.start(t, flags...)
	node.Await("it is refused", func() bool { return strings.Contains(node.Output(), "externalAccountRequired") })
	if node.Metric("lightsout_certificate_missing") != 1 {
		t.Error("no metric says that the node has no certificate")
	}
	node.Stop()
	node.start(t, append(flags, "--acme-eab-key-id=ours", "--acme-eab-mac-key="+key)...)
	node.Await("it has a certificate", func() bool {
		return serialAt(node.secure, pebble.Trusting) != "" && node.Metric("lightsout_certificate_missing") == 0
	})
	for _, address := range []string{"192.0.2.1", "2001:db8::1"} {
		refuses(t, "IP address", "serve", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--domain", address, "--acme-url", pebble.URL)
	}
}

// replaceCertificate writes a new pair, the key last, and calls between when the files do not match.
func replaceCertificate(t *testing.T, files rig.Certificate, between func()) *tls.Config {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	rig.Must(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(2), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	rig.Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	rig.Must(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	rig.Must(t, os.WriteFile(files.CertFile, text, 0o600))
	between()
	rig.Must(t, os.WriteFile(files.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	trusting := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	trusting.RootCAs.AppendCertsFromPEM(text)
	return trusting
}

func TestOwnCertificateIsReplacedWithoutARestart(t *testing.T) {
	t.Parallel()
	first, node, data := rig.NewCertificate(t), newSecureNode(t), t.TempDir()
	node.start(t, "--data", data, "--tls-cert", first.CertFile, "--tls-key", first.KeyFile)
	game := client.Server{
		URLs: []string{"https://" + node.secure}, HTTP: &http.Client{Transport: &http.Transport{TLSClientConfig: first.Trusting}},
	}
	racers := startRace(t.Context(), t, game)
	find(t, node.Output(), "Lights Out is at https://"+node.secure)
	find(t, redirectOf(t, node.URL()+"/daily"), "^https://"+node.secure+"/daily$")
	run(t, rig.Program(t), "admin", "rotate-key", "--data", data)

	second := replaceCertificate(t, first, func() {
		node.Await("it finds that the files do not match", func() bool {
			if serialAt(node.secure, first.Trusting) == "" {
				t.Fatal("half a replacement ended the old certificate")
			}
			return strings.Contains(node.Output(), "the last one stays in use")
		})
	})
	node.Await("it serves the new one", func() bool { return serialAt(node.secure, second) != "" })
	rig.Must(t, racers[0].Press(t.Context(), 0, 0))
	if strings.Contains(node.Output(), "handshake error") {
		t.Error("failed handshakes fill the log")
	}
}
