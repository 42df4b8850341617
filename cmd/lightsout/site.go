package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/identify"
	"github.com/lightsout/lightsout/server/webhook"
)

type siteFlags struct {
	SiteName           string `group:"In your site" placeholder:"TEXT" env:"LIGHTSOUT_SITE_NAME" help:"Stands in for Lights Out in the header and in titles."`
	Welcome            string `group:"In your site" placeholder:"TEXT" env:"LIGHTSOUT_WELCOME" help:"A line for the front page."`
	IdentitySecret     string `group:"In your site" placeholder:"SECRET" env:"LIGHTSOUT_IDENTITY_SECRET" help:"Accept JWTs that your site signs with this, by HS256."`
	IdentityJWKSURL    string `group:"In your site" name:"identity-jwks-url" placeholder:"URL" env:"LIGHTSOUT_IDENTITY_JWKS_URL" help:"Accept JWTs that are signed by the keys published here."`
	IdentityAudience   string `group:"In your site" default:"lightsout" env:"LIGHTSOUT_IDENTITY_AUDIENCE" help:"The aud that a JWT must have."`
	IdentityHeader     string `group:"In your site" placeholder:"NAME" env:"LIGHTSOUT_IDENTITY_HEADER" help:"The header in which --trusted-proxies send a member's id."`
	IdentityNameHeader string `group:"In your site" placeholder:"NAME" env:"LIGHTSOUT_IDENTITY_NAME_HEADER" help:"The header in which they send the member's name."`
	MembersOnly        bool   `group:"In your site" env:"LIGHTSOUT_MEMBERS_ONLY" help:"Let nobody but your site's members play, watch or read."`
	SignInURL          string `group:"In your site" placeholder:"URL" env:"LIGHTSOUT_SIGN_IN_URL" help:"Your site's sign-in. {next} in it stands for the page that asks."`
	WebhookURL         string `group:"In your site" placeholder:"URL" env:"LIGHTSOUT_WEBHOOK_URL" help:"Where to post each result."`
	WebhookSecret      string `group:"In your site" placeholder:"SECRET" env:"LIGHTSOUT_WEBHOOK_SECRET" help:"Signs those posts: whsec_ and then base64."`
}

// connect needs the config's logger and proxies. The site's keys are followed until ctx ends.
func (f siteFlags) connect(ctx context.Context, config *server.Config) (err error) {
	config.SiteName, config.Welcome = f.SiteName, f.Welcome
	config.MembersOnly, config.SignInURL = f.MembersOnly, f.SignInURL
	config.Identify, err = f.identify(ctx, config)
	if err != nil || f.WebhookURL+f.WebhookSecret == "" {
		return err
	}
	config.OnResult, err = webhook.New(f.WebhookURL, f.WebhookSecret)
	return naming("--webhook-url and --webhook-secret", err)
}

func (f siteFlags) identify(ctx context.Context, config *server.Config) (identify.Func, error) {
	var ways []identify.Func
	var problems error
	add := func(flag string, way identify.Func, err error) {
		ways, problems = append(ways, way), errors.Join(problems, naming(flag, err))
	}
	if f.IdentityHeader+f.IdentityNameHeader != "" {
		way, err := identify.Header(f.IdentityHeader, f.IdentityNameHeader, config.TrustedProxies)
		add("--identity-header", way, err)
	}
	if f.IdentitySecret != "" {
		way, err := identify.Secret(f.IdentitySecret, f.IdentityAudience)
		add("--identity-secret", way, err)
	}
	if f.IdentityJWKSURL != "" {
		way, err := identify.KeySet(ctx, f.IdentityJWKSURL, f.IdentityAudience, config.Logger)
		add("--identity-jwks-url", way, err)
	}
	if len(ways) == 0 {
		return nil, nil
	}
	return func(r *http.Request) (server.Member, bool) {
		for _, way := range ways {
			if member, known := way(r); known {
				return member, true
			}
		}
		return server.Member{}, false
	}, problems
}

func naming(flag string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}
