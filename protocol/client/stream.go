package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// stream is the transport of server-sent events and posts.
type stream struct {
	server  Server
	postURL string
	handle  string
	timeout time.Duration
	lines   *bufio.Scanner
	life    context.Context
	end     context.CancelFunc

	// posting is held for each post, since the next must wait for its answer.
	posting sync.Mutex
	posts   uint64
}

func (c *Client) openStream(ctx context.Context, node int) (transport, error) {
	s := &stream{server: c.server, postURL: c.server.url(node, "/api/v1/stream"), timeout: c.options.Timeout}
	s.life, s.end = context.WithCancel(c.life)
	defer context.AfterFunc(ctx, s.end)()
	if err := s.open(c.server.url(node, "/api/v1/rooms/"+url.PathEscape(c.roomID)+"/stream")); err != nil {
		s.end()
		return nil, err
	}
	return s, nil
}

func (s *stream) open(address string) error {
	request, err := http.NewRequestWithContext(s.life, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "text/event-stream")
	response, err := cmp.Or(s.server.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	context.AfterFunc(s.life, func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		return failure(response)
	}
	s.lines = bufio.NewScanner(response.Body)
	s.lines.Buffer(nil, 2*protocol.MaxServerMessageBytes)
	_, handle, err := s.nextEvent()
	s.handle = string(handle)
	return err
}

// nextEvent relies on the server's events, which each have one line of data.
func (s *stream) nextEvent() (name string, data []byte, err error) {
	for s.lines.Scan() {
		switch field, value, _ := bytes.Cut(s.lines.Bytes(), []byte(": ")); string(field) {
		case "event":
			name = string(value)
		case "data":
			data = bytes.Clone(value)
		case "":
			return name, data, nil
		}
	}
	return "", nil, cmp.Or(s.lines.Err(), io.ErrUnexpectedEOF)
}

func (s *stream) read(ctx context.Context) ([]byte, error) {
	defer context.AfterFunc(ctx, s.end)()
	for {
		name, data, err := s.nextEvent()
		switch {
		case err != nil || name == "":
			return data, err
		case name == protocol.EventPing:
			go s.post(s.life, protocol.Post{Pong: true}) //nolint:errcheck // A failure ends the stream.
		case name == protocol.EventClose:
			var closing protocol.Closing
			err := json.Unmarshal(data, &closing)
			return nil, cmp.Or[error](err, websocket.CloseError{Code: websocket.StatusCode(closing.Code), Reason: closing.Reason})
		}
	}
}

func (s *stream) write(ctx context.Context, data []byte) error {
	return s.post(ctx, protocol.Post{Messages: []json.RawMessage{data}})
}

func (s *stream) post(ctx context.Context, post protocol.Post) error {
	s.posting.Lock()
	defer s.posting.Unlock()
	// Events may go on arriving, so nothing else would notice an answer that is lost.
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	s.posts++
	post.Handle, post.N = s.handle, s.posts
	body, err := json.Marshal(post)
	if err == nil {
		err = s.server.exchange(ctx, http.MethodPost, s.postURL, "", body, nil)
	}
	// A stream that the server has closed still has its reason to be read.
	if told, _ := errors.AsType[*protocol.Error](err); err != nil && (told == nil || told.Code != protocol.NotFound) {
		s.end()
	}
	return err
}

func (s *stream) close() { s.end() }
