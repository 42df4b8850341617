package certs

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// A certificate is looked at checksALifetime times in its life, within these bounds.
	checksALifetime             = 30
	shortestCheck, longestCheck = 200 * time.Millisecond, 10 * time.Minute
	// retryAfter follows a fault of the store. Faults of the authority have certmagic's own pauses.
	retryAfter = time.Minute

	sameLinesAMinute = 5
)

// Authority says whom to ask for which certificate.
type Authority struct {
	// Domain is in ASCII and lower case.
	Domain string
	// URL is an ACME directory. Empty means Let's Encrypt.
	URL   string
	Email string
	// CAFile holds the roots by which to trust the directory. Empty means the system's.
	CAFile string
	// KeyID and MACKey bind the account to one that the operator has with the authority, where that asks for it.
	KeyID, MACKey string
}

// ACME gets a certificate and renews it. Nodes on one store share it, and any of them answers a challenge.
type ACME struct {
	domain  string
	logger  *slog.Logger
	storage *storage
	options certmagic.CacheOptions
	cache   *certmagic.Cache
	magic   *certmagic.Config
	issuer  *certmagic.ACMEIssuer
	served  atomic.Pointer[x509.Certificate]
}

// NewACME checks the settings. It asks the authority nothing until Run.
func NewACME(authority Authority, table store.Table, logger *slog.Logger) (*ACME, error) {
	roots, err := authority.check()
	if err != nil {
		return nil, err
	}
	a := &ACME{domain: authority.Domain, logger: logger, storage: newStorage(table)}
	// Anyone can cause a line, by asking for a challenge that does not exist.
	log := zap.New(zapcore.NewSamplerWithOptions(logCore{logger}, time.Minute, sameLinesAMinute, 0))
	a.options = certmagic.CacheOptions{
		Logger: log, GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return a.magic, nil },
	}
	a.cache = certmagic.NewCache(a.options)
	// Run does the cache's upkeep, so that it ends with the server, and suits a certificate of any lifetime.
	a.cache.Stop()
	a.magic = certmagic.New(a.cache, certmagic.Config{
		Storage: a.storage, Logger: log, DisableStorageCheck: true, OCSP: certmagic.OCSPConfig{DisableStapling: true},
		DefaultServerName: a.domain, FallbackServerName: a.domain,
	})
	a.issuer = certmagic.NewACMEIssuer(a.magic, certmagic.ACMEIssuer{
		CA:    cmp.Or(authority.URL, certmagic.LetsEncryptProductionCA),
		Email: authority.Email, Agreed: true, TrustedRoots: roots, Logger: log,
	})
	if authority.KeyID != "" {
		a.issuer.ExternalAccount = &acme.EAB{KeyID: authority.KeyID, MACKey: authority.MACKey}
	}
	a.magic.Issuers = []certmagic.Issuer{plainIssuer{a.issuer}}
	return a, nil
}

// plainIssuer hides its type from certmagic, which would have each order name the certificate that it replaces. An
// authority refuses that from another account, and certmagic makes one for each e-mail address.
type plainIssuer struct{ *certmagic.ACMEIssuer }

func (a Authority) check() (roots *x509.CertPool, err error) {
	if (a.KeyID == "") != (a.MACKey == "") {
		return nil, errors.New("--acme-eab-key-id and --acme-eab-mac-key go together")
	}
	if a.URL == "" && !certmagic.SubjectQualifiesForPublicCert(a.Domain) {
		return nil, fmt.Errorf("--domain: Let's Encrypt gives no certificate for %s; "+
			"name an authority of your own with --acme-url, or use --tls-cert", a.Domain)
	}
	if directory, err := url.Parse(a.URL); a.URL != "" && (err != nil || directory.Scheme != "https" || directory.Host == "") {
		return nil, fmt.Errorf("--acme-url: %q is not the https address of an ACME directory", a.URL)
	}
	if a.Email != "" && !strings.Contains(a.Email, "@") {
		return nil, fmt.Errorf("--acme-email: %q is not an e-mail address", a.Email)
	}
	if a.CAFile == "" {
		return nil, nil
	}
	text, err := os.ReadFile(a.CAFile)
	roots = x509.NewCertPool()
	if err == nil && !roots.AppendCertsFromPEM(text) {
		err = fmt.Errorf("%s holds no certificate in PEM", a.CAFile)
	}
	if err != nil {
		return nil, fmt.Errorf("--acme-ca: %w", err)
	}
	return roots, nil
}

// TLSConfig is for a listener. It also answers the authority's challenges by TLS.
func (a *ACME) TLSConfig() *tls.Config {
	config := tlsConfig(a.magic.GetCertificate)
	config.NextProtos = append(config.NextProtos, a.magic.TLSConfig().NextProtos...)
	return config
}

// Challenges answers the authority's challenges by plain HTTP, and passes other requests on.
func (a *ACME) Challenges(next http.Handler) http.Handler { return a.issuer.HTTPChallengeHandler(next) }

// Expiry is when the certificate ends, or zero while there is none.
func (a *ACME) Expiry() time.Time {
	if served := a.served.Load(); served != nil {
		return served.NotAfter
	}
	return time.Time{}
}

// Run keeps the certificate fresh until ctx ends. A listener at the address must be serving TLSConfig.
func (a *ACME) Run(ctx context.Context, listening net.Addr) {
	// certmagic opens a listener of its own for a challenge, unless it finds the address taken.
	host, port, _ := net.SplitHostPort(listening.String())
	a.issuer.ListenHost = host
	a.issuer.AltTLSALPNPort, _ = strconv.Atoi(port)
	a.issuer.AltHTTPPort = a.issuer.AltTLSALPNPort
	defer a.storage.unlockAll()
	for {
		err := a.tend(ctx)
		if ctx.Err() != nil {
			return
		}
		wait := cmp.Or(a.options.RenewCheckInterval, retryAfter)
		if err != nil {
			a.logger.Warn("the certificate could not be got or renewed, and will be tried again", "domain", a.domain, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

func (a *ACME) tend(ctx context.Context) error {
	// This does nothing while the store has a certificate. One that it has lost could not be renewed.
	if err := a.magic.ObtainCertAsync(ctx, a.domain); err != nil {
		return err
	}
	if err := a.serveStored(ctx); err != nil {
		// A renewal that was cut short leaves a new key beside the old certificate, which is still due.
		renewal := a.magic.RenewCertAsync(ctx, a.domain, false)
		if err := a.serveStored(ctx); err != nil {
			return errors.Join(err, renewal)
		}
	}
	return a.cache.RenewManagedCertificates(ctx)
}

// serveStored serves the store's certificate and no other. certmagic alone would notice another node's renewal only
// once its own certificate was due.
func (a *ACME) serveStored(ctx context.Context) error {
	stored, err := a.magic.CacheManagedCertificate(ctx, a.domain)
	if err != nil {
		return err
	}
	for _, cached := range a.cache.AllMatchingCertificates(a.domain) {
		if cached.Hash() != stored.Hash() {
			a.cache.Remove([]string{cached.Hash()})
		}
	}
	leaf := stored.Leaf
	if !leaf.Equal(a.served.Swap(leaf)) {
		a.logger.Info("serving a certificate", "domain", a.domain, "expires", leaf.NotAfter)
		a.options.RenewCheckInterval = min(max(leaf.NotAfter.Sub(leaf.NotBefore)/checksALifetime, shortestCheck), longestCheck)
		a.cache.SetOptions(a.options)
	}
	return nil
}
