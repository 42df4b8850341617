package session

import (
	"context"
	"crypto/rand"
	"net/http"
	"strconv"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/socket"
)

var errNoStream = protocol.Errorf(protocol.NotFound, "no open stream has this handle; open another")

// Stream is Enter for a stream of events, and returns only when that has ended.
func (d *Door) Stream(w http.ResponseWriter, r *http.Request, roomID string, source *gate.Source) *protocol.Error {
	if !strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		return protocol.Errorf(protocol.BadRequest, "this route needs the header Accept: text/event-stream")
	}
	if err := d.reserve(r, source); err != nil {
		return err
	}
	gate.CountAsSocket(r)
	d.Metrics.Streams.Inc()
	defer d.Metrics.Streams.Dec()

	// A handle names its node, so that any other can pass a post on. The rest is a secret.
	handle := strconv.FormatUint(d.Peers.Node, 36) + "." + rand.Text()
	stream := socket.NewStream(w, r, socket.Timing{})
	d.streams.Store(handle, stream)
	defer d.streams.Delete(handle)
	stream.Open(handle)

	s := d.newSession(stream.Conn, source)
	s.greet(roomID)
	s.run()
	return nil
}

type addressedPost struct {
	Handle string
	socket.Post
}

// Post gives messages to their stream, on whichever node that is. It returns once they are queued there, so posts that
// each wait for the last keep their order.
func (d *Door) Post(ctx context.Context, post protocol.Post) error {
	digits, _, _ := strings.Cut(post.Handle, ".")
	node, err := strconv.ParseUint(digits, 36, 64)
	if err != nil {
		return errNoStream
	}
	addressed := addressedPost{post.Handle, socket.Post{N: post.N, Pong: post.Pong}}
	for _, message := range post.Messages {
		addressed.Messages = append(addressed.Messages, message)
	}
	_, err = d.posts.Ask(ctx, node, addressed)
	return err
}

func (d *Door) takePost(post addressedPost) (struct{}, *protocol.Error) {
	stream, open := d.streams.Load(post.Handle)
	if !open {
		return struct{}{}, errNoStream
	}
	return struct{}{}, stream.(*socket.Stream).Take(post.Post)
}
