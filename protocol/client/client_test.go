package client_test

import (
	"context"
	"errors"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
)

// large is a co-op room that a test's presses do not clear.
var large = protocol.Settings{Width: new(12), Height: new(12), Par: new(60)}

func press(x, y int) protocol.Command { return protocol.Command{T: protocol.TypePress, X: x, Y: y} }

func TestMirrorsTheEditorAndThenARace(t *testing.T) {
	tb := newTable(t, protocol.Settings{Mode: protocol.Race, Rule: "rect", Edit: true, CountdownMS: new(0)})
	host, rival, spectator := tb.join(client.Options{Token: tb.host.Token}), tb.join(client.Options{Token: tb.guest().Token}),
		tb.join(client.Options{})
	must(t, host.Press(tb.ctx, 3, 3))
	if room := tb.wantMirrored(host, rival, spectator); room.Board[3] != "00010" {
		t.Fatalf("the editor's board is %v", room.Board)
	}
	must(t, host.Do(tb.ctx, protocol.Command{T: protocol.TypeStart}))
	for _, c := range []*client.Client{host, rival} {
		must(t, c.Do(tb.ctx, protocol.Command{T: protocol.TypeReady}))
	}
	for i, c := range []*client.Client{host, rival} {
		_, err := c.Wait(tb.ctx, func(r protocol.Room) bool { return r.Phase == protocol.Playing })
		must(t, errors.Join(err, c.Press(tb.ctx, i, 4)))
	}
	tb.wantMirrored(host, rival, spectator)

	host.Room().Players[0].Board[0] = "spoilt"
	tb.wantMirrored(host)
}

func TestARefusalReachesItsSenderAlone(t *testing.T) {
	tb := newTable(t, large)
	c := tb.join(client.Options{Token: tb.host.Token})
	var sent []*client.Pending
	for _, command := range []protocol.Command{press(0, 0), press(99, 0), press(1, 1)} {
		p, err := c.Send(tb.ctx, command)
		must(t, err)
		sent = append(sent, p)
	}
	must(t, errors.Join(sent[0].Wait(tb.ctx), sent[2].Wait(tb.ctx)))
	wantCode(t, sent[1].Wait(tb.ctx), protocol.OutOfBounds)

	wantCode(t, tb.join(client.Options{}).Press(tb.ctx, 0, 0), protocol.Forbidden)
	if err := c.Do(tb.ctx, protocol.Command{T: protocol.TypeChat, Text: strings.Repeat("a", 5000)}); err == nil || c.You().Acked != 3 {
		t.Fatalf("an oversized command: %v, acked %d", err, c.You().Acked)
	}
	wantCode(t, c.Do(tb.ctx, protocol.Command{T: "dance"}), protocol.BadMessage)
}

func TestEachPressCountsOnceAcrossCuts(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token})
	const presses = 40
	for i := range presses {
		if i%10 == 5 {
			line.dropIncoming()
		}
		p, err := c.Send(tb.ctx, press(i%12, i/12))
		must(t, err)
		switch i % 20 {
		case 5: // stored, but its answer is lost
			tb.await(func(r protocol.Room) bool { return r.Players[0].Presses == i+1 })
			line.cut()
		case 15: // perhaps not even sent
			line.cut()
		}
		must(t, p.Wait(tb.ctx))
	}
	if got := tb.wantMirrored(c).Players[0].Presses; got != presses {
		t.Fatalf("%d presses counted", got)
	}
}

// A backoff that grew with each of these cuts would outlast the table's context.
func TestAnAnswerStartsTheBackoffOver(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token})
	for range 40 {
		line.cut()
		must(t, c.Press(tb.ctx, 0, 0))
	}
}

func TestAbandonsASilentConnection(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token, Timeout: 2 * time.Second})
	line.dropIncoming()
	must(t, c.Press(tb.ctx, 0, 0))
}

func TestHoldsBackPastTheUnconfirmedLimit(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token})
	line.down.Store(true)
	line.cut()
	for range protocol.MaxUnconfirmed {
		_, err := c.Send(tb.ctx, press(0, 0))
		must(t, err)
	}
	brief, cancel := context.WithTimeout(tb.ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := c.Send(brief, press(0, 0)); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("one more: %v", err)
	}
	line.down.Store(false)
	must(t, c.Press(tb.ctx, 1, 1))
	if got := tb.wantMirrored(c).Players[0].Presses; got != protocol.MaxUnconfirmed+1 {
		t.Fatalf("%d presses counted", got)
	}
}

func TestDropsItsCommandsOnceForgotten(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token})
	must(t, c.Press(tb.ctx, 0, 0))
	line.down.Store(true)
	line.cut()
	tb.await(func(r protocol.Room) bool { return !r.Players[0].Online })
	p, err := c.Send(tb.ctx, press(1, 1))
	must(t, err)
	for range 8 {
		tb.join(client.Options{Token: tb.host.Token}).Close()
	}
	line.down.Store(false)
	if err := p.Wait(tb.ctx); !errors.Is(err, client.ErrForgotten) {
		t.Fatalf("got %v", err)
	}
	must(t, c.Press(tb.ctx, 2, 2))
	if got := tb.wantMirrored(c).Players[0].Presses; got != 2 {
		t.Fatalf("%d presses counted", got)
	}
}

func TestLeavesEvenIfTheAnswerIsLost(t *testing.T) {
	tb := newTable(t, large)
	c, line := tb.joinOverLine(client.Options{Token: tb.host.Token})
	line.dropIncoming()
	p, err := c.Send(tb.ctx, protocol.Command{T: protocol.TypeLeave})
	must(t, err)
	tb.await(func(r protocol.Room) bool { return len(r.Players) == 0 })
	line.cut()
	must(t, p.Wait(tb.ctx))
	room, err := tb.Room(tb.ctx, tb.room)
	must(t, err)
	if _, err := c.Wait(tb.ctx, func(protocol.Room) bool { return false }); !errors.Is(err, client.ErrClosed) || len(room.Players) > 0 {
		t.Fatalf("%v, with %d players seated", err, len(room.Players))
	}
}

func TestStopsWhenToldNotToRetry(t *testing.T) {
	tb := newTable(t, large)
	_, err := tb.Join(tb.ctx, tb.room, client.Options{Token: tb.host.ID})
	wantCode(t, err, protocol.Unauthorized)
	_, err = tb.CreateRoom(tb.ctx, tb.host.Token, protocol.Settings{Board: []string{"10"}})
	wantCode(t, err, protocol.Unsolvable)

	guest := tb.guest()
	host, kicked := tb.join(client.Options{Token: tb.host.Token}), tb.join(client.Options{Token: guest.Token})
	must(t, host.Do(tb.ctx, protocol.Command{T: protocol.TypeKick, Player: guest.ID}))
	_, err = kicked.Wait(tb.ctx, func(protocol.Room) bool { return false })
	wantCode(t, err, protocol.Kicked)
	wantCode(t, kicked.Press(tb.ctx, 0, 0), protocol.Kicked)
}

func TestPassesOverADeadNode(t *testing.T) {
	tb := newTable(t, large)
	dead := httptest.NewServer(nil)
	dead.Close()
	tb.URLs = append([]string{dead.URL}, tb.URLs...)
	pongs := make(chan struct{}, 1)
	c, line := tb.joinOverLine(client.Options{Token: tb.guest().Token, Timeout: time.Minute, OnMessage: func(m protocol.Message) {
		if m.T == protocol.TypePong {
			pongs <- struct{}{}
		}
	}})
	line.cut()
	must(t, c.Press(tb.ctx, 0, 0))
	must(t, c.Notify(tb.ctx, map[string]string{"t": protocol.TypePing}))
	select {
	case <-pongs:
	case <-tb.ctx.Done():
		t.Fatal("no pong")
	}
}
