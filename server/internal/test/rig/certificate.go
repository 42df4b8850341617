//go:build unix

package rig

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

// Certificate is good for 127.0.0.1, and is its own authority.
type Certificate struct {
	CertFile, KeyFile string
	// Trusting is for a client.
	Trusting *tls.Config
}

// NewCertificate writes the standard library's test certificate to files.
func NewCertificate(t testing.TB) Certificate {
	t.Helper()
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	Must(t, err)
	dir := t.TempDir()
	trusting := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	c := Certificate{filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), trusting}
	c.Trusting.RootCAs.AddCert(source.Certificate())
	Must(t, os.WriteFile(c.CertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}), 0o600))
	Must(t, os.WriteFile(c.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return c
}
