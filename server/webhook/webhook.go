// Package webhook has a ready-made [server.Config.OnResult], which posts each result as Standard Webhooks specifies.
package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/edge/site"
)

// leastKeyBytes is the specification's.
const leastKeyBytes = 24

// A redirect would turn the post into a GET, whose success would lose the result.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// New posts to an address, and signs with a secret that is whsec_ and then base64. Any answer but a 2xx is a failure.
func New(address, secret string) (func(context.Context, server.Result) error, error) {
	if !site.IsWebURL(address) {
		return nil, errors.New("the webhook's address must start with https:// or http://")
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil || len(key) < leastKeyBytes {
		return nil, fmt.Errorf("the webhook's secret must be whsec_ and at least %d bytes in base64, "+
			"as from openssl rand -base64 32", leastKeyBytes)
	}
	signer, err := standard.NewWebhookRaw(key)
	return func(ctx context.Context, result server.Result) error { return post(ctx, address, signer, result) }, err
}

func post(ctx context.Context, address string, signer *standard.Webhook, result server.Result) error {
	body, err := json.Marshal(result)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(result.ID, now, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standard.HeaderWebhookID, result.ID)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	response, err := client.Do(request)
	if err != nil {
		// The whole error has the address, which may hold a secret of the site's.
		return fmt.Errorf("post the webhook: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook was answered with status %d", response.StatusCode)
	}
	return nil
}
