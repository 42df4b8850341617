//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/centrifugal/centrifuge"

	"github.com/lightsout/lightsout/protocol"
)

const (
	centrifugeDelay = 30 * time.Millisecond
	historySize     = 256
	historyTTL      = time.Minute
)

type membership struct {
	room    *gameRoom
	seat    int
	channel string
}

type membershipKey struct{}

// newCentrifuge serves the game through centrifuge's JSON protocol, with history and recovery on, in memory or on
// Redis. A press is a one-way message, its cheapest kind, which its publication confirms.
func newCentrifuge(writeDelay time.Duration, lean bool, redisURL string) (http.Handler, error) {
	node, err := centrifuge.New(centrifuge.Config{})
	if err == nil && redisURL != "" {
		err = useRedis(node, redisURL)
	}
	if err != nil {
		return nil, err
	}
	g := &game{}
	node.OnConnecting(func(ctx context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		var hello protocol.Hello
		room, err := g.find(e.Name)
		if err != nil || json.Unmarshal(e.Data, &hello) != nil {
			return centrifuge.ConnectReply{}, centrifuge.ErrorBadRequest
		}
		room.mu.Lock()
		seat, welcome := room.join(hello)
		room.mu.Unlock()
		channel := fmt.Sprint(room.id, room.audienceOf(seat))
		return centrifuge.ConnectReply{
			Context:       context.WithValue(ctx, membershipKey{}, membership{room, seat, channel}),
			Credentials:   &centrifuge.Credentials{UserID: hello.Token},
			Data:          welcome,
			Subscriptions: map[string]centrifuge.SubscribeOptions{channel: {EnableRecovery: true}},
			// A frame takes all that waits, in place of 16 messages. With a delay, a timer stands in for the writer's goroutine.
			MaxMessagesInFrame: -1, WriteDelay: writeDelay, WriteWithTimer: writeDelay > 0,
		}, nil
	})
	node.OnConnect(func(client *centrifuge.Client) {
		member, _ := client.Context().Value(membershipKey{}).(membership)
		client.OnMessage(func(e centrifuge.MessageEvent) {
			if member.publishPress(node, e.Data) != nil {
				client.Disconnect(centrifuge.DisconnectServerError)
			}
		})
	})
	config := centrifuge.WebsocketConfig{ReadBufferSize: peerBufferBytes, UseWriteBufferPool: true, ProcessCommandsOffReadLoop: lean}
	return g.routes(centrifuge.NewWebsocketHandler(node, config)), node.Run()
}

// useRedis has Redis keep the history and carry the publications. The boards stay in the node's memory.
func useRedis(node *centrifuge.Node, url string) error {
	shard, err := centrifuge.NewRedisShard(node, centrifuge.RedisShardConfig{Address: url})
	if err != nil {
		return err
	}
	broker, err := centrifuge.NewRedisBroker(node, centrifuge.RedisBrokerConfig{Shards: []*centrifuge.RedisShard{shard}})
	if err == nil {
		node.SetBroker(broker)
	}
	return err
}

func (m membership) publishPress(node *centrifuge.Node, data []byte) error {
	var command pressCommand
	if err := json.Unmarshal(data, &command); err != nil {
		return err
	}
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	delta := m.room.press(m.seat, command)
	if delta == nil {
		return nil
	}
	_, err := node.Publish(m.channel, delta, centrifuge.WithHistory(historySize, historyTTL))
	return err
}

// centrifugeDialect is the load's side of centrifuge's protocol, in which a frame holds a message a line.
type centrifugeDialect struct{}

func (centrifugeDialect) Hello(room string, hello []byte) []byte {
	return fmt.Appendf(nil, `{"id":1,"connect":{"name":%q,"data":%s}}`, room, hello)
}

func (centrifugeDialect) Command(command []byte) []byte {
	return fmt.Appendf(nil, `{"send":{"data":%s}}`, command)
}

func (centrifugeDialect) Receive(frame []byte, message func([]byte)) (reply []byte) {
	const ping = "{}"
	for line := range bytes.Lines(frame) {
		// The load reads a delta no further than its presses, so the envelope's end may stay on.
		if i := bytes.Index(line, []byte(`{"t":"delta"`)); i >= 0 {
			message(line[i:])
			continue
		}
		var envelope struct {
			Connect struct{ Data json.RawMessage }
		}
		if string(bytes.TrimSpace(line)) == ping {
			reply = []byte(ping)
		} else if json.Unmarshal(line, &envelope) == nil && envelope.Connect.Data != nil {
			message(envelope.Connect.Data)
		}
	}
	return reply
}
