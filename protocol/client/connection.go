package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
)

const (
	minBackoff = 100 * time.Millisecond
	maxBackoff = 5 * time.Second
	// steadyAfter is how long a connection that gets no command answered must last, for the backoff to start over.
	steadyAfter = time.Second
	// rateShare leaves some of the server's rate limit for messages that the network bunches up.
	rateShare = 0.9
)

// isFinal reports whether reconnecting would be useless or unwanted.
func isFinal(err error) bool {
	code := int(websocket.CloseStatus(err))
	if explained, ok := errors.AsType[*protocol.Error](err); ok {
		if explained.Code == protocol.BadMessage {
			return true
		}
		code = explained.Code.CloseCode()
	}
	return errors.Is(err, ErrClosed) || code >= 4400 && code < 4500
}

func isRateLimited(err error) bool {
	explained, ok := errors.AsType[*protocol.Error](err)
	return ok && explained.Code == protocol.RateLimited
}

// run serves one connection after another until the client ends.
func (c *Client) run(conn transport, node int) {
	defer close(c.stopped)
	for backoff := minBackoff; ; {
		opened, acked := time.Now(), c.You().Acked
		err := c.serve(conn)
		if time.Since(opened) > steadyAfter || c.You().Acked > acked && !isRateLimited(err) {
			backoff = minBackoff
		}
		for err != nil {
			if isFinal(err) {
				c.end(err)
			}
			select {
			case <-c.life.Done():
				return
			case <-time.After(backoff/4 + rand.N(backoff*3/4)):
			}
			backoff = min(2*backoff, maxBackoff)
			node++
			conn, err = c.connect(c.life, node)
		}
	}
}

// connect opens a socket, says hello and takes in the welcome.
func (c *Client) connect(ctx context.Context, node int) (transport, error) {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	open := c.openWebSocket
	if c.options.Stream {
		open = c.openStream
	}
	conn, err := open(ctx, node)
	if err != nil {
		return nil, err
	}
	if err := c.greet(ctx, conn); err != nil {
		conn.close()
		return nil, err
	}
	return conn, nil
}

func (c *Client) greet(ctx context.Context, conn transport) error {
	hello := protocol.Hello{
		T: protocol.TypeHello, Role: protocol.RolePlayer, Token: c.options.Token, Client: c.options.ID, Format: c.options.Format,
	}
	if c.options.Spectate {
		hello.Role, hello.Client = protocol.RoleSpectator, ""
	}
	data, err := encode(hello)
	if err != nil {
		return err
	}
	if err := conn.write(ctx, data); err != nil {
		return err
	}
	for {
		if kind, err := c.read(ctx, conn); err != nil || kind == protocol.TypeWelcome {
			return err
		}
	}
}

// read takes in one message and returns its type.
func (c *Client) read(ctx context.Context, conn transport) (string, error) {
	data, err := conn.read(ctx)
	if websocket.CloseStatus(err) == websocket.StatusNormalClosure && !c.options.Spectate {
		return "", ErrClosed // the player left, through this client or another
	}
	if err != nil {
		return "", err
	}
	var message protocol.Message
	if err := json.Unmarshal(data, &message); err != nil {
		// A later version's message may give a known field name another type.
		if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); !mistyped || changesRoom(message.T) {
			return "", fmt.Errorf("client: unreadable message: %w", err)
		}
	}
	return message.T, c.receive(message)
}

// serve reads and writes until the connection fails, and returns why it did.
func (c *Client) serve(conn transport) error {
	ctx, cancel := context.WithCancel(c.life)
	quiet := time.NewTimer(c.options.Timeout)
	silent := time.AfterFunc(2*c.options.Timeout, cancel)
	var writer sync.WaitGroup
	writer.Go(func() {
		// After a failed write the reader may still find the server's reason, so it is left to end the connection.
		_ = c.write(ctx, conn, quiet.C)
	})
	defer func() {
		cancel()
		conn.close()
		writer.Wait()
		quiet.Stop()
		silent.Stop()
	}()
	for {
		if _, err := c.read(ctx, conn); err != nil {
			return err
		}
		quiet.Reset(c.options.Timeout)
		silent.Reset(2 * c.options.Timeout)
	}
}

// write sends every unanswered command, then whatever comes up.
func (c *Client) write(ctx context.Context, conn transport, quiet <-chan time.Time) error {
	limiter := rate.NewLimiter(rateShare*protocol.MessagesPerSecond, rateShare*protocol.MessageBurst)
	var sent uint64
	for {
		var data []byte
		if command, ok := c.nextCommand(sent); ok {
			sent = command.N
			data, _ = encode(command) // Send has checked it
		} else {
			select {
			case <-c.wake:
				continue
			case data = <-c.notes:
			case <-quiet:
				data = []byte(`{"t":"ping"}`)
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := limiter.Wait(ctx); err != nil {
			return err
		}
		if err := conn.write(ctx, data); err != nil {
			return err
		}
	}
}
