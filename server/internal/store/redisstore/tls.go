package redisstore

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
)

func loadTLS(caFile, certFile, keyFile, serverName string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: serverName}
	if caFile != "" {
		pem, err := os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("tls_ca: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, errors.New("tls_ca holds no PEM certificate")
		}
	}
	if certFile != "" || keyFile != "" {
		pair, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("tls_cert and tls_key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// dialTLS connects to one server, whose certificate must hold one of the names that certificateNames gives.
func (a address) dialTLS(ctx context.Context, dialer *net.Dialer, network, addr string) (net.Conn, error) {
	names := a.certificateNames(hostOf(addr))
	config := a.tls.Clone()
	config.ServerName = names[0]
	if len(names) > 1 {
		// crypto/tls checks against one name only, so VerifyConnection takes the place of its check.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error { return verify(state.PeerCertificates, config.RootCAs, names) }
	}
	return (&tls.Dialer{NetDialer: dialer, Config: config}).DialContext(ctx, network, addr)
}

// certificateNames is tls_server_name, or else the host. Sentinels and clusters name their servers by IP
// address, which certificates seldom hold, so for those the hosts in the URL count too.
func (a address) certificateNames(host string) []string {
	names := []string{cmp.Or(a.tls.ServerName, host)}
	if _, err := netip.ParseAddr(host); err != nil || a.tls.ServerName != "" {
		return names
	}
	for _, seed := range a.hosts {
		if _, err := netip.ParseAddr(hostOf(seed)); err != nil {
			names = append(names, hostOf(seed))
		}
	}
	return names
}

// verify requires a chain to lead to a trusted authority, and its first certificate to hold one of the names.
func verify(chain []*x509.Certificate, roots *x509.CertPool, names []string) error {
	leaf := chain[0]
	held := slices.IndexFunc(names, func(name string) bool { return leaf.VerifyHostname(name) == nil })
	options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool(), DNSName: names[max(0, held)]}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := leaf.Verify(options); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

func hostOf(addr string) string {
	host, _, _ := net.SplitHostPort(addr)
	return host
}

// certificateAdvice says what to do about a server's certificate that was refused.
func certificateAdvice(err error) string {
	if _, wrongName := errors.AsType[x509.HostnameError](err); wrongName {
		return "give a name that its certificate holds with ?tls_server_name=NAME"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "renew its certificate, or correct this machine's clock"
	} else if ok {
		return "give it a certificate that is valid for a server"
	}
	return "name its certificate authority with ?tls_ca=FILE"
}
