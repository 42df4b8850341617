package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/inbound"
)

const (
	// maxJSONBytes fits the largest board, laid out with spaces.
	maxJSONBytes = 128 << 10
	// A body past smallBodyBytes needs one of maxLargeBodies slots, which bounds the memory of all uploads.
	smallBodyBytes = 8 << 10
	maxLargeBodies = 32
	bodyTimeout    = 15 * time.Second
	// maxDiscardedBytes is how much of a refused body is read, so that its sender gets to hear why.
	maxDiscardedBytes = 8 << 20
)

// readBody gives the request's body, of at most limit bytes.
func (c *call) readBody(limit int) ([]byte, error) {
	controller := http.NewResponseController(c.w)
	_ = controller.SetReadDeadline(time.Now().Add(bodyTimeout)) // a writer without deadlines has its owner's
	body, err := c.readWithin(limit)
	if err == nil {
		_ = controller.SetReadDeadline(time.Time{})
	} else if c.request.ContentLength <= maxDiscardedBytes && c.request.Header.Get("Expect") == "" {
		// Closing on a client that is still sending would reset the connection, and lose the answer.
		_, _ = io.CopyN(io.Discard, c.request.Body, maxDiscardedBytes)
	}
	return body, err
}

func (c *call) readWithin(limit int) ([]byte, error) {
	tooLarge := problem(protocol.TooLarge, "this route's body may be at most %d KiB", limit>>10)
	if c.request.ContentLength > int64(limit) {
		return nil, tooLarge
	}
	var body bytes.Buffer
	_, err := io.CopyN(&body, c.request.Body, smallBodyBytes+1)
	if err == nil {
		select {
		case c.api.largeBodies <- struct{}{}:
			c.holdsLargeBody = true
		default:
			return nil, problem(protocol.Busy,
				"the server takes %d bodies over %d KiB at a time; try again", maxLargeBodies, smallBodyBytes>>10)
		}
		_, err = io.CopyN(&body, c.request.Body, int64(limit+1-body.Len()))
	}
	switch {
	case body.Len() > limit:
		return nil, tooLarge
	case !errors.Is(err, io.EOF):
		return nil, problem(protocol.BadRequest, "the body did not arrive whole within %s", bodyTimeout)
	}
	return body.Bytes(), nil
}

func (c *call) freeBody() {
	if c.holdsLargeBody {
		<-c.api.largeBodies
	}
}

// decode reads the body's JSON into target. No body is the same as an empty object.
func (c *call) decode(target any) error { return c.decodeWithin(maxJSONBytes, target) }

func (c *call) decodeWithin(limit int, target any) error {
	body, err := c.readBody(limit)
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\xef\xbb\xbf")))
	if err != nil || len(body) == 0 {
		return err
	}
	if err := inbound.CheckJSON(body); err != nil {
		return problem(protocol.BadRequest, "%v", err)
	}
	if !json.Valid(body) {
		return problem(protocol.BadRequest, "the body is not JSON: %v", json.Unmarshal(body, new(any)))
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return problem(protocol.BadRequest, "%.200s", inbound.Explain("", err))
	}
	return nil
}

// queryInt reads a whole number from the query string.
func (c *call) queryInt(name string, fallback, lowest, highest int) (int, error) {
	text := c.request.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < lowest || number > highest {
		return 0, problem(protocol.BadRequest, "%s must be a whole number from %d to %d", name, lowest, highest)
	}
	return number, nil
}

// withBody reads the body's JSON for an action that has no answer.
func withBody[Body any](c *call, act func(Body) error) (any, error) {
	var body Body
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return nil, act(body)
}

// id is the one in the route's path.
func (c *call) id() string { return c.request.PathValue("id") }
