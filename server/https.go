package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/lightsout/lightsout/server/internal/edge/certs"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// https is what a server with a certificate has besides.
type https struct {
	config *tls.Config
	// acme is nil if the certificate comes from files.
	acme *certs.ACME
	// listening takes the address of the first listener for HTTPS.
	listening chan net.Addr
}

func (s *Server) openCertificate() error {
	expiry := func() time.Time { return time.Time{} }
	switch c := s.config; {
	case c.TLSCert != "":
		files, err := certs.OpenFiles(c.TLSCert, c.TLSKey, c.Logger)
		if err != nil {
			return err
		}
		s.https = &https{config: files.TLSConfig()}
		expiry = files.Expiry
	case c.Domain != "":
		acme, err := certs.NewACME(certs.Authority{
			Domain: c.Domain, URL: c.ACMEURL, Email: c.ACMEEmail, CAFile: c.ACMECA, KeyID: c.ACMEKeyID, MACKey: c.ACMEMACKey,
		}, s.store, c.Logger)
		if err != nil {
			return err
		}
		s.https = &https{config: acme.TLSConfig(), acme: acme, listening: make(chan net.Addr, 1)}
		expiry = acme.Expiry
	}
	s.metrics.ReportCertificate(s.https != nil, expiry)
	return nil
}

// keepCertificate asks the authority nothing until a listener can answer its challenge.
func (s *Server) keepCertificate(ctx context.Context) {
	if s.https == nil || s.https.acme == nil {
		return
	}
	select {
	case <-ctx.Done():
	case address := <-s.https.listening:
		s.https.acme.Run(ctx, address)
	}
}

// ServeHTTPS is Serve with the certificate of Config.Domain or Config.TLSCert. The plain listener, which may be nil,
// redirects to HTTPS. An ACME authority must reach the secure one at port 443, or the plain one at port 80.
func (s *Server) ServeHTTPS(secure, plain net.Listener) error {
	if s.https == nil {
		return errors.New("HTTPS needs Config.Domain or Config.TLSCert")
	}
	ended := make(chan error, 2)
	if plain != nil {
		handler := s.toHTTPS(secure.Addr())
		if s.https.acme != nil {
			handler = s.https.acme.Challenges(handler)
		}
		go func() { ended <- s.Serve(gate.HandledBy(plain, handler)) }()
	}
	go func() { ended <- s.Serve(socket.ListenTLS(secure, s.https.config)) }()
	select {
	case s.https.listening <- secure.Addr():
	default:
	}
	return <-ended
}

// toHTTPS redirects all but the probes, which need no secrecy, and come to a node's address and not to its name.
func (s *Server) toHTTPS(secure net.Addr) http.Handler {
	_, port, _ := net.SplitHostPort(secure.String())
	public := s.config.public()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" || r.URL.Path == "/readyz" {
			s.ServeHTTP(w, r)
			return
		}
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		target, err := site.Parse("https://" + net.JoinHostPort(cmp.Or(s.config.Domain, host), port))
		if strings.HasPrefix(public.Origin, "https:") {
			target = public
			err = nil
		}
		if err != nil || !strings.HasPrefix(r.URL.RequestURI(), "/") {
			http.Error(w, "this server speaks HTTPS, and the request names no page to go to", http.StatusBadRequest)
			return
		}
		w.Header().Set("Connection", "close")
		http.Redirect(w, r, target.Origin+r.URL.RequestURI(), http.StatusPermanentRedirect)
	})
}
