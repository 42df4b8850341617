//go:build unix

package rig

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Pebble is a real ACME authority on loopback. The only name that it can check there is localhost.
type Pebble struct {
	*Process
	// URL is its directory, and CAFile the root by which to trust that.
	URL, CAFile string
	// Trusting is for a client of a server that has one of its certificates.
	Trusting *tls.Config

	own Certificate
}

// StartPebble starts an authority that sends its challenges to two addresses, in place of ports 80 and 443.
// The settings are further fields of its configuration.
func StartPebble(t testing.TB, plainAddr, secureAddr string, lifetime time.Duration, settings ...string) *Pebble {
	t.Helper()
	own, addr, management, config := NewCertificate(t), FreeAddr(t), FreeAddr(t), filepath.Join(t.TempDir(), "pebble.json")
	Must(t, os.WriteFile(config, fmt.Appendf(nil, `{"pebble": {
		"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q, "httpPort": %s, "tlsPort": %s,
		%[8]s "certificateValidityPeriod": %[7]d, "profiles": {"default": {"validityPeriod": %[7]d}}
	}}`, addr, management, own.CertFile, own.KeyFile, Port(plainAddr), Port(secureAddr), int(lifetime.Seconds()),
		strings.Join(append(settings, ""), ",")), 0o600))
	p := &Pebble{Process: NewProcess(t, Tool(t, "pebble-ari"), "-config", config), URL: "https://" + addr + "/dir", CAFile: own.CertFile}
	p.own = own
	p.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	p.Start()
	p.AwaitListening(addr)
	p.AwaitListening(management)

	client := http.Client{Transport: &http.Transport{TLSClientConfig: own.Trusting, DisableKeepAlives: true}}
	response, err := client.Get("https://" + management + "/roots/0")
	Must(t, err)
	defer response.Body.Close()
	root, err := io.ReadAll(response.Body)
	Must(t, err)
	p.Trusting = &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "localhost", MinVersion: tls.VersionTLS12}
	p.Trusting.RootCAs.AppendCertsFromPEM(root)
	return p
}

// LeaveOutRenewalInfo points URL at a copy of the directory that offers no ARI. By ARI a short-lived certificate is
// due at any moment of its life, so a test could not tell how many should have been issued.
func (p *Pebble) LeaveOutRenewalInfo(t testing.TB) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{TLSClientConfig: p.own.Trusting, DisableKeepAlives: true}}
	response, err := client.Get(p.URL)
	Must(t, err)
	defer response.Body.Close()
	var directory map[string]any
	Must(t, json.NewDecoder(response.Body).Decode(&directory))
	delete(directory, "renewalInfo")

	pair, err := tls.LoadX509KeyPair(p.own.CertFile, p.own.KeyFile)
	Must(t, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(directory)
	}))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	server.StartTLS()
	t.Cleanup(server.Close)
	p.URL = server.URL
}

// Issued is the number of certificates that it has signed.
func (p *Pebble) Issued() int { return strings.Count(p.Output(), "Issued certificate serial") }
