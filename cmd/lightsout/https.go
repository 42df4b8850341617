package main

import (
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

const httpsAddr, httpPort = ":443", "80"

type httpsFlags struct {
	Domain     string `group:"HTTPS" placeholder:"NAME" env:"LIGHTSOUT_DOMAIN" help:"Get a certificate for this name, renew it, and serve HTTPS. This accepts the authority's terms."`
	ACMEURL    string `group:"HTTPS" name:"acme-url" placeholder:"URL" env:"LIGHTSOUT_ACME_URL" help:"The authority's ACME directory. By default, Let's Encrypt's."`
	ACMEEmail  string `group:"HTTPS" name:"acme-email" placeholder:"ADDRESS" env:"LIGHTSOUT_ACME_EMAIL" help:"Where the authority may write to you."`
	ACMECA     string `group:"HTTPS" name:"acme-ca" placeholder:"FILE" env:"LIGHTSOUT_ACME_CA" help:"The roots by which to trust a private --acme-url."`
	ACMEKeyID  string `group:"HTTPS" name:"acme-eab-key-id" placeholder:"ID" env:"LIGHTSOUT_ACME_EAB_KEY_ID" help:"For an authority that asks for external account binding, such as ZeroSSL or Google."`
	ACMEMACKey string `group:"HTTPS" name:"acme-eab-mac-key" placeholder:"SECRET" env:"LIGHTSOUT_ACME_EAB_MAC_KEY" help:"That binding's HMAC key."`
	TLSCert    string `group:"HTTPS" name:"tls-cert" placeholder:"FILE" env:"LIGHTSOUT_TLS_CERT" help:"Serve HTTPS with this certificate, and pick up a new one."`
	TLSKey     string `group:"HTTPS" name:"tls-key" placeholder:"FILE" env:"LIGHTSOUT_TLS_KEY" help:"That certificate's key."`
	HTTPAddr   string `group:"HTTPS" name:"http-addr" placeholder:"ADDR" env:"LIGHTSOUT_HTTP_ADDR" help:"Where to redirect plain HTTP from, or none. With --domain the default is port 80."`
}

func (f httpsFlags) secure() bool { return f.Domain != "" || f.TLSCert != "" }

// listenForRedirects may give no listener. The default port is not needed, since an authority can also come by HTTPS.
func (f httpsFlags) listenForRedirects(ctx context.Context, secureAddr string, logger *slog.Logger) (net.Listener, error) {
	switch {
	case f.HTTPAddr == none, f.HTTPAddr == "" && f.Domain == "":
		return nil, nil
	case f.HTTPAddr != "":
		return listen(ctx, "--http-addr", f.HTTPAddr)
	}
	host, _, _ := net.SplitHostPort(secureAddr)
	listener, err := listen(ctx, "--http-addr", net.JoinHostPort(host, httpPort))
	if err != nil {
		logger.Warn("plain HTTP will not be redirected", "error", err)
	}
	return listener, nil
}

// urlsOf gives the addresses at which the game's listener is opened.
func (f httpsFlags) urlsOf(listening net.Addr) addresses {
	switch urls := urlsOf(listening); {
	case f.Domain != "":
		_, port, _ := net.SplitHostPort(listening.String())
		return addresses{local: "https://" + strings.TrimSuffix(net.JoinHostPort(f.Domain, port), httpsAddr)}
	case f.secure():
		return addresses{strings.Replace(urls.local, "http:", "https:", 1), strings.Replace(urls.network, "http:", "https:", 1)}
	default:
		return urls
	}
}

// isGiven reports whether a flag's value comes from the command line or the environment.
func isGiven(parsed *kong.Context, name string) bool {
	return os.Getenv("LIGHTSOUT_"+strings.ToUpper(name)) != "" ||
		slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == name })
}
