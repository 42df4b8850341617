package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

const defaultTimeout = 10 * time.Second

var (
	// ErrClosed says that the client was closed, or its player left the room.
	ErrClosed = errors.New("client: closed")
	// ErrForgotten says that the room no longer knew this client when it reconnected, so the
	// command was dropped and may or may not have been processed.
	ErrForgotten = errors.New("client: the room forgot this client before answering")
)

// Options say who joins a room. The zero value is an anonymous spectator.
type Options struct {
	// Token is a guest's token. With one, the client takes a seat unless Spectate is set.
	Token string
	// Spectate watches even with a token, which lets a spectator talk.
	Spectate bool
	// Stream uses server-sent events and POST, for a network that allows no WebSocket.
	Stream bool
	// ID names this client among its player's. Empty means a random one.
	ID string
	// Format, unless it is zero, stands in for [Server.Format].
	Format int
	// Timeout is how long a server may take to welcome the client, and how long it may be silent before
	// it is pinged and, after as long again, abandoned. Zero means 10 s.
	Timeout time.Duration
	// OnMessage sees every message in order, once [Client.Room] reflects it and before any call that
	// waited for it returns. The first call precedes Join's return. It must not wait on the Client.
	OnMessage func(protocol.Message)
}

// A Client is one player's or spectator's connection to a room. It is safe for concurrent use.
//
// It reconnects until it is closed or the server tells it not to retry. After that, its methods
// return [ErrClosed] or the server's [*protocol.Error].
type Client struct {
	server  Server
	roomID  string
	options Options

	life    context.Context // its cause is why the client ended
	end     context.CancelCauseFunc
	stopped chan struct{}
	slots   chan struct{} // a token for each unanswered command
	wake    chan struct{} // there is something to write
	notes   chan []byte

	mu      sync.Mutex
	mirror  mirror
	changed chan struct{} // closed at the next message, if anyone waits
	you     protocol.You  // Acked is the last command seen answered
	pending []*Pending    // commands you.Acked+1 onwards
}

// Join connects to a room and returns once the server has welcomed the client. It tries each of the
// server's URLs once. The context bounds only the joining; end the client with [Client.Close].
func (s Server) Join(ctx context.Context, roomID string, options Options) (*Client, error) {
	options.ID = cmp.Or(options.ID, rand.Text())
	options.Format = cmp.Or(options.Format, s.Format)
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	options.Spectate = options.Spectate || options.Token == ""
	c := &Client{
		server: s, roomID: roomID, options: options,
		stopped: make(chan struct{}),
		slots:   make(chan struct{}, protocol.MaxUnconfirmed),
		wake:    make(chan struct{}, 1),
		notes:   make(chan []byte),
	}
	c.life, c.end = context.WithCancelCause(context.WithoutCancel(ctx))
	err := errNoURL
	for node := range s.URLs {
		conn, connectErr := c.connect(ctx, node)
		err = connectErr
		if err == nil {
			go c.run(conn, node)
			return c, nil
		}
		if isFinal(err) {
			break
		}
	}
	c.end(err)
	return nil, err
}

// Close drops the connection, keeping the seat, and returns when the client's goroutines have ended.
func (c *Client) Close() {
	c.end(ErrClosed)
	<-c.stopped
}

// Room returns a copy of the room as last heard. Unanswered presses are not in it.
func (c *Client) Room() protocol.Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.mirror.copy()
}

// You returns the client's seat, its link and its last answered command. It is zero for a spectator.
func (c *Client) You() protocol.You {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.you
}

// Wait returns the room once it satisfies the condition, or with an error as it last stood.
// A state that lasts only briefly may go unseen; [Options.OnMessage] sees them all.
func (c *Client) Wait(ctx context.Context, condition func(protocol.Room) bool) (protocol.Room, error) {
	for ended := false; ; {
		c.mu.Lock()
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		room, changed := c.mirror.copy(), c.changed
		c.mu.Unlock()
		switch {
		case condition(room):
			return room, nil
		case ended:
			return room, context.Cause(c.life)
		}
		select {
		case <-changed:
		case <-c.stopped:
			ended = true
		case <-ctx.Done():
			return room, ctx.Err()
		}
	}
}

// receive takes in one message. It returns an error if the connection cannot go on.
func (c *Client) receive(message protocol.Message) error {
	c.mu.Lock()
	err := c.mirror.apply(message)
	answered := c.takeAnswered(message)
	waiting := len(c.pending) > 0
	changed := c.changed
	c.changed = nil
	c.mu.Unlock()

	if c.options.OnMessage != nil {
		c.options.OnMessage(message)
	}
	if changed != nil {
		close(changed)
	}
	for _, p := range answered {
		if p.command.T == protocol.TypeLeave && p.err == nil {
			err = ErrClosed
		}
		close(p.answered)
		<-c.slots
	}
	// A malformed command uses up no n, so nothing after it could ever be processed.
	if message.T == protocol.TypeError && (message.Code.CloseCode() != 0 || message.Code == protocol.BadMessage && waiting) {
		return message.Err()
	}
	return err
}
