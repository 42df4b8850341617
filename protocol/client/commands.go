package client

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// A Pending is a command on its way.
type Pending struct {
	client   *Client
	command  protocol.Command
	answered chan struct{}
	err      error
}

// Wait returns nil once the command is stored and processed, or a [*protocol.Error] if it was refused.
// A refusal that was lost with its connection counts as processed, since the server keeps no record of it.
// If ctx ends first, the command is still sent.
func (p *Pending) Wait(ctx context.Context) error {
	select {
	case <-p.answered:
	case <-p.client.stopped:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case <-p.answered:
		return p.err
	default:
		return context.Cause(p.client.life)
	}
}

// Press presses a cell in the current round and waits for the answer.
func (c *Client) Press(ctx context.Context, x, y int) error {
	return c.Do(ctx, protocol.Command{T: protocol.TypePress, X: x, Y: y})
}

// Do is [Client.Send], then [Pending.Wait].
func (c *Client) Do(ctx context.Context, command protocol.Command) error {
	p, err := c.Send(ctx, command)
	if err != nil {
		return err
	}
	return p.Wait(ctx)
}

// Send queues a command, after waiting until fewer than [protocol.MaxUnconfirmed] are unanswered.
// It sets N, and Round to the current round if that is zero. Commands go out in order, within the
// server's rate limit. One that the server finds malformed ends the client.
func (c *Client) Send(ctx context.Context, command protocol.Command) (*Pending, error) {
	if c.options.Spectate {
		return nil, &protocol.Error{Code: protocol.Forbidden, Message: "a spectator sends no commands"}
	}
	longest := command
	longest.N, longest.Round = math.MaxUint64, math.MaxInt
	if _, err := encode(longest); err != nil {
		return nil, err
	}
	if err := context.Cause(c.life); err != nil {
		return nil, err
	}
	select {
	case c.slots <- struct{}{}:
	case <-c.life.Done():
		return nil, context.Cause(c.life)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if command.Round == 0 {
		command.Round = c.mirror.room.Round
	}
	p := &Pending{client: c, command: command, answered: make(chan struct{})}
	c.enqueue(p)
	return p, nil
}

// Notify sends, as JSON, a message that has no n and no answer, such as a cursor. It waits for a
// connection, and the message is lost if that then drops.
func (c *Client) Notify(ctx context.Context, message any) error {
	data, err := encode(message)
	if err != nil {
		return err
	}
	select {
	case c.notes <- data:
		return nil
	case <-c.life.Done():
		return context.Cause(c.life)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func encode(message any) ([]byte, error) {
	data, err := json.Marshal(message)
	if err == nil && len(data) > protocol.MaxMessageBytes {
		return nil, fmt.Errorf("client: a message of %d bytes is past the limit of %d", len(data), protocol.MaxMessageBytes)
	}
	return data, err
}

func (c *Client) enqueue(p *Pending) {
	c.pending = append(c.pending, p)
	p.command.N = c.you.Acked + uint64(len(c.pending))
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// nextCommand returns the first unanswered command after n.
func (c *Client) nextCommand(n uint64) (protocol.Command, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := max(n, c.you.Acked) - c.you.Acked; i < uint64(len(c.pending)) {
		return c.pending[i].command, true
	}
	return protocol.Command{}, false
}

// takeAnswered removes and returns the commands that a message answers.
func (c *Client) takeAnswered(message protocol.Message) []*Pending {
	if c.options.Spectate {
		return nil
	}
	acked := c.you.Acked
	switch message.T {
	case protocol.TypeWelcome, protocol.TypeState:
		you := message.You
		if you == nil {
			return nil
		}
		if message.T == protocol.TypeWelcome && (you.Link != c.you.Link || you.Acked < acked) {
			return c.forget(*you)
		}
		c.you.Seat, acked = you.Seat, max(acked, you.Acked)
	case protocol.TypeAck, protocol.TypeRefused:
		acked = max(acked, message.N)
	case protocol.TypeDelta:
		for _, press := range message.Presses {
			if press.Link == c.you.Link && press.Seat == c.you.Seat {
				acked = max(acked, press.N)
			}
		}
	}
	count := min(acked-c.you.Acked, uint64(len(c.pending)))
	answered := c.pending[:count]
	c.pending, c.you.Acked = c.pending[count:], acked
	if message.T == protocol.TypeRefused && count > 0 && answered[count-1].command.N == message.N {
		answered[count-1].err = message.Err()
	}
	return answered
}

// forget starts afresh from what the room knows, and returns the commands that it drops.
func (c *Client) forget(you protocol.You) []*Pending {
	dropped := c.pending
	c.you, c.pending = you, nil
	// A leave whose answer was lost is one way to be forgotten, and reconnecting has just taken a seat again.
	if i := slices.IndexFunc(dropped, func(p *Pending) bool { return p.command.T == protocol.TypeLeave }); i >= 0 {
		c.enqueue(dropped[i])
		dropped = slices.Delete(dropped, i, i+1)
	}
	for _, p := range dropped {
		p.err = ErrForgotten
	}
	return dropped
}
