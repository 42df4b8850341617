//go:build unix

package server_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

// answerOrder checks that a client's commands are answered in order, and each refusal before any receipt.
type answerOrder struct {
	t        *testing.T
	link     int
	answered uint64
	v        uint64
}

func (o *answerOrder) hear(m protocol.Message) {
	v := m.V
	if m.Room != nil {
		v = m.Room.V
	}
	if v != 0 && v < o.v {
		o.t.Errorf("v went from %d to %d", o.v, v)
	}
	o.v = max(o.v, v)
	if m.You != nil {
		o.link = m.You.Link
		o.answered = m.You.Acked
	}
	receipt := func(n uint64) {
		if n != o.answered+1 {
			o.t.Errorf("a %s answered n %d after n %d", m.T, n, o.answered)
		}
		o.answered = n
	}
	for _, press := range m.Presses {
		if press.Link == o.link && o.link != 0 {
			receipt(press.N)
		}
	}
	if m.T == protocol.TypeRefused || m.T == protocol.TypeAck && m.N != o.answered {
		receipt(m.N)
	}
}

// The audiences here are large enough to be coalesced, while people come, collide, undo and cause states.
func TestEveryoneInABusyRoomEndsOnTheServersBoard(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		id := g.room(host, `{`+roomy+`,"seats":100}`).ID
		var clients []*client.Client
		var group errgroup.Group
		var refused atomic.Int32
		for i := range 60 {
			guest := host
			if i > 0 {
				guest = g.guest()
			}
			player := g.join(id, client.Options{Token: guest.Token, OnMessage: (&answerOrder{t: t}).hear})
			clients = append(clients, player, g.join(id, client.Options{OnMessage: (&answerOrder{t: t}).hear}))
			group.Go(func() error {
				random := rand.New(rand.NewPCG(1, uint64(i)))
				var pending []*client.Pending
				for step := range 60 {
					command := protocol.Command{T: protocol.TypePress, X: random.IntN(13), Y: random.IntN(3), Seen: new(player.Room().V)}
					switch roll := random.IntN(10); {
					case roll == 0:
						command.T = protocol.TypeUndo
					case roll < 4 && i == 0:
						command = protocol.Command{T: protocol.TypeRevert, Player: host.ID}
					}
					sent, err := player.Send(g.ctx, command)
					if err != nil {
						return err
					}
					pending = append(pending, sent)
					if step%4 == 3 {
						for _, p := range pending {
							if p.Wait(g.ctx) != nil {
								refused.Add(1)
							}
						}
						pending = nil
					}
				}
				return nil
			})
		}
		must(t, group.Wait())
		if count := refused.Load(); count == 0 || count > 3400 {
			t.Errorf("%d of 3600 commands were refused, which tests nothing", count)
		}
		truth := g.view(id)
		for _, c := range clients {
			held := g.until(c, func(r protocol.Room) bool { return r.V >= truth.V })
			if !slices.Equal(held.Board, truth.Board) || !reflect.DeepEqual(held.Players, truth.Players) {
				t.Fatalf("a client holds\n%+v, and the server\n%+v", held, truth)
			}
		}
	})
}

func TestASpectatorWhoStopsReadingDelaysNobodyAndCatchesUp(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{"edit":true,"width":256,"height":256}`).ID
	sleeper := g.watch(id, "")
	editor := g.play(id, host, "a")
	// Each of these is a state of 66 KB, which soon fills the kernel's buffers and then the backlog.
	const inversions = 91
	for range inversions {
		editor.must(`"t":"edit","op":"invert"`)
	}
	truth := g.view(id)
	last := sleeper.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.V == truth.V })
	equal(t, "the top row", last.Room.Board[0], strings.Repeat("1", 256))
	if len(sleeper.heard) >= inversions || g.metric("lightsout_resyncs_total") == 0 {
		t.Errorf("the spectator was sent %d messages, so its backlog was kept", len(sleeper.heard))
	}
}
