package protocol

import "encoding/json"

// The named events of a stream, which stands in for a WebSocket. An event without a name is a [Message].
const (
	// EventHandle comes first. Its data goes into each [Post].
	EventHandle = "handle"
	// EventPing asks for a post with Pong set.
	EventPing = "ping"
	// EventClose comes last. Its data is a [Closing].
	EventClose = "close"
)

// MaxPostBytes bounds the body of a [Post].
const MaxPostBytes = 16 << 10

// Post carries a client's messages to its stream, through any node.
type Post struct {
	Handle string `json:"handle"`
	// N counts the stream's posts from 1. A post that is sent again under its number is taken once.
	N        uint64            `json:"n"`
	Messages []json.RawMessage `json:"messages,omitempty"`
	Pong     bool              `json:"pong,omitempty"`
}

// Closing has the code and the reason with which a WebSocket would have been closed.
type Closing struct {
	Code   int    `json:"code"`
	Reason string `json:"reason"`
}
