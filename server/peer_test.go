//go:build unix

package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// peer is a bare socket, which does only what a test tells it to.
type peer struct {
	t       *testing.T
	ctx     context.Context
	ws      *websocket.Conn
	welcome protocol.Message
	n       uint64
	// heard is every message that has been read, as it came.
	heard []string
}

func (g *game) dial(id string) *peer {
	g.t.Helper()
	ws, _, err := websocket.Dial(g.ctx, g.url()+"/ws/"+id, nil) //nolint:bodyclose // the library owns the body
	must(g.t, err)
	ws.SetReadLimit(protocol.MaxServerMessageBytes)
	g.t.Cleanup(func() { _ = ws.CloseNow() })
	return &peer{t: g.t, ctx: g.ctx, ws: ws}
}

func hello(guest protocol.Guest, client string) string {
	return fmt.Sprintf(`{"t":"hello","role":"player","token":%q,"client":%q}`, guest.Token, client)
}

func (g *game) play(id string, guest protocol.Guest, client string) *peer {
	g.t.Helper()
	p := g.dial(id).greet(hello(guest, client))
	p.n = p.welcome.You.Acked
	return p
}

// watch takes a token, or an empty string.
func (g *game) watch(id, token string) *peer {
	g.t.Helper()
	return g.dial(id).greet(fmt.Sprintf(`{"t":"hello","role":"spectator","token":%q}`, token))
}

func (p *peer) greet(hello string) *peer {
	p.t.Helper()
	p.send(hello)
	p.welcome = p.read()
	if p.welcome.T != protocol.TypeWelcome {
		p.t.Fatalf("the first message is %s", p.heard[0])
	}
	return p
}

func (p *peer) send(text string) {
	p.t.Helper()
	must(p.t, p.ws.Write(p.ctx, websocket.MessageText, []byte(text)))
}

func (p *peer) tryRead() (message protocol.Message, err error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	_, data, err := p.ws.Read(ctx)
	if err != nil {
		return message, err
	}
	p.heard = append(p.heard, string(data))
	return message, json.Unmarshal(data, &message)
}

// stayOnline answers pings until the socket ends, and drops every message.
func (p *peer) stayOnline() {
	for err := error(nil); err == nil; {
		_, _, err = p.ws.Read(p.ctx)
	}
}

func (p *peer) read() protocol.Message {
	p.t.Helper()
	message, err := p.tryRead()
	if err != nil {
		p.t.Fatalf("%v, after %.2000q", err, p.heard[max(0, len(p.heard)-3):])
	}
	return message
}

func (p *peer) until(wanted func(protocol.Message) bool) protocol.Message {
	p.t.Helper()
	for {
		if message := p.read(); wanted(message) {
			return message
		}
	}
}

func (p *peer) next(types ...string) protocol.Message {
	p.t.Helper()
	return p.until(func(m protocol.Message) bool { return slices.Contains(types, m.T) })
}

func (p *peer) phase(phase protocol.Phase) protocol.Room {
	p.t.Helper()
	return *p.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Phase == phase }).Room
}

// post sends a command, given as its fields but n, without waiting.
func (p *peer) post(fields string) {
	p.t.Helper()
	p.n++
	p.send(fmt.Sprintf(`{"n":%d,%s}`, p.n, fields))
}

// do sends a command and gives the code of its refusal or error, if there is one.
func (p *peer) do(fields string) protocol.Code {
	p.t.Helper()
	p.post(fields)
	return p.until(func(m protocol.Message) bool {
		if m.T == protocol.TypeError {
			p.n--
			return true
		}
		return m.N == p.n || slices.ContainsFunc(m.Presses, func(press protocol.Press) bool {
			return press.Link == p.welcome.You.Link && press.N == p.n
		})
	}).Code
}

func (p *peer) must(fields string) {
	p.t.Helper()
	equal(p.t, "the refusal of "+fields, p.do(fields), "")
}

func press(x, y int) string { return fmt.Sprintf(`"t":"press","round":1,"x":%d,"y":%d`, x, y) }

// closed reads to the socket's end, and gives the last error and the close code.
func (p *peer) closed() (last protocol.Message, status int) {
	for {
		message, err := p.tryRead()
		if err != nil {
			return last, int(websocket.CloseStatus(err))
		}
		if message.T == protocol.TypeError {
			last = message
		}
	}
}

func (p *peer) closedWith(code protocol.Code) string {
	p.t.Helper()
	last, status := p.closed()
	if last.Code != code || status != code.CloseCode() {
		p.t.Fatalf("closed with %d after %+v, want %s", status, last, code)
	}
	return last.Message
}

// startRace readies the racers, and returns once each has seen the start.
func startRace(racers ...*peer) (started protocol.Room) {
	for _, racer := range racers {
		racer.post(`"t":"ready"`)
	}
	for _, racer := range racers {
		started = racer.phase(protocol.Playing)
	}
	return started
}
