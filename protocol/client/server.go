// Package client plays and watches games from Go. A [Client] keeps a copy of its room, and rides out
// dropped connections and dead nodes so that each of its commands is processed exactly once.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/lightsout/lightsout/protocol"
)

var errNoURL = errors.New("client: Server.URLs is empty")

// A Server is where a game is served. A failure that the server explains is a [*protocol.Error].
type Server struct {
	// URLs are the base URLs of one or more of the game's nodes, such as "http://127.0.0.1:8080".
	// The first is used until it fails, then the next.
	URLs []string
	// HTTP makes requests and opens sockets. Nil means [http.DefaultClient].
	HTTP *http.Client
	// Format is the newest version of the protocol that the caller understands, and keeps it out of rooms that need a
	// newer one. Zero means the newest of all.
	Format int
}

// NewGuest makes an identity. The server makes up a name if name is empty.
func (s Server) NewGuest(ctx context.Context, name string) (protocol.Guest, error) {
	request := struct {
		Name string `json:"name,omitempty"`
	}{name}
	return call[protocol.Guest](ctx, s, http.MethodPost, "/api/v1/players", "", request)
}

// CreateRoom opens a room whose host is the token's guest.
func (s Server) CreateRoom(ctx context.Context, token string, settings protocol.Settings) (protocol.Room, error) {
	return call[protocol.Room](ctx, s, http.MethodPost, "/api/v1/rooms", token, settings)
}

// Room returns a room as a spectator sees it, with everything confirmed before the call.
func (s Server) Room(ctx context.Context, id string) (protocol.Room, error) {
	path := "/api/v1/rooms/" + url.PathEscape(id)
	return call[protocol.Room](ctx, s, http.MethodGet, path, "", nil)
}

func (s Server) url(node int, path string) string {
	return strings.TrimSuffix(s.URLs[node%len(s.URLs)], "/") + path
}

// call moves on to the next node only when that cannot repeat a request's effect.
func call[Answer any](ctx context.Context, s Server, method, path, token string, request any) (answer Answer, err error) {
	var body []byte
	if request != nil {
		body, err = json.Marshal(request)
		if err != nil {
			return answer, err
		}
	}
	err = errNoURL
	for node := range s.URLs {
		err = s.exchange(ctx, method, s.url(node, path), token, body, &answer)
		netErr, _ := errors.AsType[*net.OpError](err)
		unsent := netErr != nil && netErr.Op == "dial"
		_, explained := errors.AsType[*protocol.Error](err)
		if err == nil || explained || method != http.MethodGet && !unsent {
			break
		}
	}
	return answer, err
}

func (s Server) exchange(ctx context.Context, method, address, token string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	httpClient := s.HTTP
	if httpClient == nil {
		httpClient = http.DefaultClient
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusMultipleChoices {
		return failure(response)
	}
	if answer == nil {
		return nil
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, protocol.MaxServerMessageBytes)).Decode(answer); err != nil {
		return fmt.Errorf("%s did not answer as a Lights Out server does: %w", address, err)
	}
	return nil
}

func failure(response *http.Response) error {
	var body struct {
		Error *protocol.Error `json:"error"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, protocol.MaxMessageBytes)).Decode(&body) == nil && body.Error != nil {
		return body.Error
	}
	return fmt.Errorf("%s answered %s", response.Request.URL.Redacted(), response.Status)
}
