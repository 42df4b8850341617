//go:build slow && linux

package endurance

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

var crowdURL = flag.String("crowd", "", "be a benchmark's crowd, on the node at this URL")

const (
	crowdSeats = 1000
	// The crowd presses this often between them, and one of them drops and comes back this often.
	crowdPressesASecond = 2000
	crowdRejoinsASecond = 5
)

// TestBeACrowd is the child process of BenchmarkSmallRoomBesideACrowd. It fills a 256×256 room, and then plays in it.
func TestBeACrowd(t *testing.T) {
	if *crowdURL == "" {
		t.Skip("this is part of a benchmark")
	}
	server := client.Server{URLs: []string{*crowdURL}}
	var room protocol.Room
	players := make([]*crowdPlayer, crowdSeats)
	for i := range players {
		guest, err := server.NewGuest(t.Context(), "")
		rig.Must(t, err)
		if i == 0 {
			room, err = server.CreateRoom(t.Context(), guest.Token,
				protocol.Settings{Width: new(256), Height: new(256), Seats: new(crowdSeats)})
			rig.Must(t, err)
		}
		players[i] = &crowdPlayer{url: *crowdURL + "/ws/" + room.ID, token: guest.Token}
		rig.Must(t, players[i].join(t.Context()))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*measureFor)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for i, p := range players {
		group.Go(func() error { return p.play(ctx, rand.New(rand.NewPCG(1, uint64(i)))) })
	}
	rig.Must(t, group.Wait())
}

// crowdPlayer reads without parsing, since it shares the server's cores.
type crowdPlayer struct {
	url, token string
	ws         *websocket.Conn
	visits, n  int
}

func (p *crowdPlayer) join(ctx context.Context) error {
	ws, _, err := websocket.Dial(ctx, p.url, nil) //nolint:bodyclose // the library owns the body
	if err != nil {
		return err
	}
	ws.SetReadLimit(protocol.MaxServerMessageBytes)
	p.ws = ws
	p.visits++
	p.n = 0
	if err := p.send(`{"t":"hello","role":"player","format":2,"token":%q,"client":"%d"}`, p.token, p.visits); err != nil {
		return err
	}
	err = discard(ws)
	go func(err error) {
		for err == nil {
			err = discard(ws)
		}
	}(err)
	return err
}

func (p *crowdPlayer) send(format string, args ...any) error {
	return p.ws.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

func discard(ws *websocket.Conn) error {
	_, message, err := ws.Reader(context.Background())
	if err == nil {
		_, err = io.Copy(io.Discard, message)
	}
	return err
}

func (p *crowdPlayer) play(ctx context.Context, random *rand.Rand) (err error) {
	const every = time.Second * crowdSeats / crowdPressesASecond
	time.Sleep(time.Duration(random.Int64N(int64(every))))
	for tick := time.Tick(every); err == nil && ctx.Err() == nil; <-tick {
		p.n++
		err = p.send(`{"t":"press","n":%d,"round":1,"x":%d,"y":%d}`, p.n, random.IntN(256), random.IntN(256))
		if err == nil && random.IntN(crowdPressesASecond) < crowdRejoinsASecond {
			_ = p.ws.CloseNow()
			err = p.join(context.WithoutCancel(ctx))
		}
	}
	return err
}
