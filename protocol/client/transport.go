package client

import (
	"context"
	"net/url"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// A transport carries one connection's messages. The server's close is a [websocket.CloseError] from read, and a
// context that ends in read ends the connection.
type transport interface {
	read(context.Context) ([]byte, error)
	write(context.Context, []byte) error
	close()
}

type webSocket struct{ conn *websocket.Conn }

func (c *Client) openWebSocket(ctx context.Context, node int) (transport, error) {
	address := c.server.url(node, "/ws/"+url.PathEscape(c.roomID))
	options := &websocket.DialOptions{HTTPClient: c.server.HTTP}
	conn, response, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		if response != nil && response.Body != nil {
			return nil, failure(response)
		}
		return nil, err
	}
	conn.SetReadLimit(protocol.MaxServerMessageBytes)
	return webSocket{conn}, nil
}

func (w webSocket) read(ctx context.Context) ([]byte, error) {
	_, data, err := w.conn.Read(ctx)
	return data, err
}

func (w webSocket) write(ctx context.Context, data []byte) error {
	return w.conn.Write(ctx, websocket.MessageText, data)
}

func (w webSocket) close() { _ = w.conn.CloseNow() }
