// Package certs has the certificate for HTTPS: one's own from two files, or one from an ACME authority.
package certs

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// rereadAfter is how often the files are read at most. They are read whole, since a copy may keep an old date.
const rereadAfter = time.Second

// Files serves a certificate and its key from PEM files, and follows changes to them.
type Files struct {
	cert, key string
	logger    *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	readAt  time.Time
	failing bool
}

// OpenFiles fails unless the files hold a pair.
func OpenFiles(cert, key string, logger *slog.Logger) (*Files, error) {
	pair, err := tls.LoadX509KeyPair(cert, key)
	if err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", cert, key, err)
	}
	return &Files{cert: cert, key: key, logger: logger, current: &pair, readAt: time.Now()}, nil
}

// TLSConfig is for a listener.
func (f *Files) TLSConfig() *tls.Config {
	return tlsConfig(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.newest(), nil })
}

// Expiry is when the certificate ends.
func (f *Files) Expiry() time.Time { return f.newest().Leaf.NotAfter }

// newest keeps the last good pair while the files hold none, as when only one of them has been replaced so far.
func (f *Files) newest() *tls.Certificate {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.readAt) < rereadAfter {
		return f.current
	}
	pair, err := tls.LoadX509KeyPair(f.cert, f.key)
	switch {
	case err == nil && !pair.Leaf.Equal(f.current.Leaf):
		f.logger.Info("serving a new certificate", "expires", pair.Leaf.NotAfter)
		fallthrough
	case err == nil:
		f.current = &pair
	case !f.failing:
		f.logger.Warn("the files of --tls-cert and --tls-key hold no usable pair, so the last one stays in use", "error", err)
	}
	f.readAt = time.Now()
	f.failing = err != nil
	return f.current
}

// tlsConfig offers HTTP/1.1 alone: sockets need it, and the limits on connections count one request on each.
func tlsConfig(get func(*tls.ClientHelloInfo) (*tls.Certificate, error)) *tls.Config {
	return &tls.Config{GetCertificate: get, NextProtos: []string{"http/1.1"}, MinVersion: tls.VersionTLS12}
}
