//go:build unix

package redisstore_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// certify writes a key and its certificate for one name and no IP address. The file is its own authority.
func certify(t *testing.T, name string, lifetime time.Duration) (file string) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	rig.Must(t, err)
	template := &x509.Certificate{DNSNames: []string{name}, NotBefore: time.Now().Add(-2 * time.Hour), NotAfter: time.Now().Add(lifetime)}
	template.Subject.CommonName = name
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	rig.Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	rig.Must(t, err)
	file = filepath.Join(t.TempDir(), "server.pem")
	rig.Must(t, os.WriteFile(file, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
	), 0o600))
	return file
}

// withTLS gives a free port, and the configuration that serves a certificate on it.
func withTLS(t *testing.T, file string, more ...string) (port string, config []string) {
	t.Helper()
	port = rig.Port(rig.FreeAddr(t))
	return port, append(more, "tls-port "+port, "tls-cert-file "+file, "tls-key-file "+file, "tls-ca-cert-file "+file,
		"tls-auth-clients no")
}

// TestCertificatesWithNamesOnly reaches servers that a Sentinel or a cluster announces by IP address.
func TestCertificatesWithNamesOnly(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(t *testing.T, file string) (url func(host string) string){
		"Sentinel": func(t *testing.T, file string) func(string) string {
			masterPort, config := withTLS(t, file)
			redistest.Start(t, config...)
			port, config := withTLS(t, file, "tls-replication yes", "sentinel monitor game 127.0.0.1 "+masterPort+" 1")
			redistest.StartLoneSentinel(t, config...)
			return func(host string) string { return "rediss+sentinel://" + host + ":" + port + "/game" }
		},
		"Cluster": func(t *testing.T, file string) func(string) string {
			var seed string
			redistest.StartClusterOf(t, func() (config []string) {
				seed, config = withTLS(t, file, "tls-cluster yes")
				return config
			})
			return func(host string) string { return "rediss+cluster://" + host + ":" + seed }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := certify(t, "localhost", time.Hour)
			url, trust := start(t, file), "?tls_ca="+file
			for prefix, url := range map[string]string{"seed": url("localhost") + trust,
				"option": url("127.0.0.1") + trust + "&tls_server_name=localhost"} {
				open(t, redisstore.Config{URL: url, Prefix: prefix, Patience: patient}).create().Store("secure")
			}
			for url, want := range map[string]string{
				url("127.0.0.1") + trust:                                    "tls_server_name=NAME",
				url("localhost") + trust + "&tls_server_name=other.invalid": "tls_server_name=NAME",
				url("localhost"):                                            "tls_ca=FILE",
			} {
				_, err := try(t, redisstore.Config{URL: url, Patience: patient})
				says(t, err, want)
			}
		})
	}
}

// TestAnnouncedServerIsVerified has a good Sentinel lead to masters whose certificates are not.
func TestAnnouncedServerIsVerified(t *testing.T) {
	t.Parallel()
	good := certify(t, "localhost", time.Hour)
	for want, master := range map[string]struct {
		file    string
		trusted bool
	}{
		"tls_server_name=NAME":  {certify(t, "other.invalid", time.Hour), true},
		"renew its certificate": {certify(t, "localhost", -time.Hour), true},
		"tls_ca=FILE":           {certify(t, "localhost", time.Hour), false},
	} {
		masterPort, config := withTLS(t, master.file)
		redistest.Start(t, config...)
		port, config := withTLS(t, good, "sentinel monitor game 127.0.0.1 "+masterPort+" 1")
		redistest.StartLoneSentinel(t, config...)

		authorities, err := os.ReadFile(good)
		rig.Must(t, err)
		if master.trusted {
			more, err := os.ReadFile(master.file)
			rig.Must(t, err)
			authorities = append(authorities, more...)
		}
		file := filepath.Join(t.TempDir(), "authorities.pem")
		rig.Must(t, os.WriteFile(file, authorities, 0o600))
		_, err = try(t, redisstore.Config{URL: "rediss+sentinel://localhost:" + port + "/game?tls_ca=" + file, Patience: patient})
		says(t, err, want)
	}
}
