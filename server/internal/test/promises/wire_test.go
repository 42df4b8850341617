//go:build unix

package promises

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

const patience = 30 * time.Second

// step is one line of a recorded conversation. Its fields are part of the fixtures' format.
type step struct {
	// Request is a method and a path. Body is JSON, and Text any other body.
	Request string `json:"request,omitempty"`
	Token   string `json:"token,omitempty"`
	Body    any    `json:"body,omitempty"`
	Text    string `json:"text,omitempty"`
	Status  int    `json:"status,omitempty"`
	Type    string `json:"type,omitempty"`
	Answer  any    `json:"answer,omitempty"`

	// Socket names a connection, which is opened on a path, sends or receives. A close frame is received
	// as {"t":"(closed)","status":CODE}.
	Socket  string `json:"socket,omitempty"`
	Open    string `json:"open,omitempty"`
	Send    any    `json:"send,omitempty"`
	Receive any    `json:"receive,omitempty"`

	WaitMS int64 `json:"wait_ms,omitempty"`
	// Varying names the fields whose values differ from run to run, from here on.
	Varying []string `json:"varying,omitempty"`
}

const closed = "(closed)"

// wire makes a conversation's requests and holds its sockets. If it has a contract, all must conform to it.
type wire struct {
	t        *testing.T
	node     node
	contract *contract
	sockets  map[string]*socket
}

type socket struct {
	conn    *websocket.Conn
	arrived chan any
	// unread has arrived, and nothing has asked for it yet.
	unread []any
}

func newWire(t *testing.T, n node, c *contract) *wire {
	return &wire{t: t, node: n, contract: c, sockets: map[string]*socket{}}
}

func decode(data []byte) (value any) {
	check(json.Unmarshal(data, &value))
	return value
}

// request gives the step with the server's answer in it.
func (w *wire) request(s step) step {
	method, path, _ := strings.Cut(s.Request, " ")
	body := []byte(s.Text)
	if s.Body != nil {
		body = must(json.Marshal(s.Body))
	}
	request := must(http.NewRequestWithContext(w.t.Context(), method, site+path, bytes.NewReader(body)))
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	response, err := w.node.http.Do(request)
	check(err)
	defer response.Body.Close()
	s.Status, s.Answer = response.StatusCode, nil
	s.Type, _, _ = mime.ParseMediaType(response.Header.Get("Content-Type"))
	if data := must(io.ReadAll(response.Body)); s.Type == jsonType {
		s.Answer = decode(data)
	}
	w.contract.checkExchange(s)
	return s
}

func (w *wire) open(name, path string) {
	options := &websocket.DialOptions{HTTPClient: w.node.http}
	conn, response, err := websocket.Dial(w.t.Context(), site+path, options) //nolint:bodyclose // Dial owns it.
	check(err)
	w.contract.checkExchange(step{Request: "GET " + path, Status: response.StatusCode})
	s := &socket{conn: conn, arrived: make(chan any, 4096)}
	w.sockets[name] = s
	ended := make(chan struct{})
	w.t.Cleanup(func() {
		_ = conn.CloseNow()
		<-ended
	})
	go func() {
		defer close(ended)
		for {
			_, data, err := conn.Read(context.Background())
			if err != nil {
				s.arrived <- map[string]any{"t": closed, "status": float64(websocket.CloseStatus(err))}
				return
			}
			message := decode(data)
			w.contract.checkMessage("server", message)
			s.arrived <- message
		}
	}()
}

func (w *wire) send(name string, message any) {
	w.contract.checkMessage("client", message)
	check(w.sockets[name].conn.Write(w.t.Context(), websocket.MessageText, must(json.Marshal(message))))
}

func typeOf(message any) string { return doc{message}.text("t") }

// receive waits for a message of a type that fits, and drops the earlier ones of that type. Other types stay
// unread, so a release is free to add messages.
func (w *wire) receive(name, messageType string, fits func(message any) error) any {
	w.t.Helper()
	s, deadline := w.sockets[name], time.After(patience)
	var misfits []error
	for {
		i := slices.IndexFunc(s.unread, func(message any) bool { return typeOf(message) == messageType })
		if i < 0 {
			select {
			case message := <-s.arrived:
				s.unread = append(s.unread, message)
			case <-deadline:
				w.t.Fatalf("%s got no fitting %s. Those that came: %q. Of other types: %v", name, messageType, misfits, s.unread)
			}
			continue
		}
		message := s.unread[i]
		s.unread = slices.Delete(s.unread, i, i+1)
		err := fits(message)
		if err == nil {
			return message
		}
		misfits = append(misfits, err)
	}
}

// doc is decoded JSON.
type doc struct{ value any }

// at follows keys of objects and indexes of arrays. What is missing is nil.
func (d doc) at(path ...any) doc {
	for _, key := range path {
		object, _ := d.value.(map[string]any)
		array, _ := d.value.([]any)
		d.value = nil
		if name, named := key.(string); named {
			d.value = object[name]
		} else if i := key.(int); i < len(array) {
			d.value = array[i]
		}
	}
	return d
}

func (d doc) text(path ...any) string {
	text, _ := d.at(path...).value.(string)
	return text
}

func (d doc) fields(path ...any) map[string]any {
	fields, _ := d.at(path...).value.(map[string]any)
	return fields
}

func (d doc) list(path ...any) []any {
	list, _ := d.at(path...).value.([]any)
	return list
}
