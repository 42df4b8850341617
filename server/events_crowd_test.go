//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func TestACodeCannotBeFoundByTrying(t *testing.T) {
	t.Parallel()
	e := newGame(t, server.Config{}).event(1, "")
	right := "GET /api/v1/codes/" + e.Code
	equal(t, "the room", decoded[struct{ Room string }](t, e.request(right, "", ""), http.StatusOK).Room, e.ID)
	e.host.must(`"t":"lock","on":true`)
	equal(t, "a locked event's code", e.request(right, "", "").body, e.request("GET /api/v1/codes/000000", "", "").body)
	e.host.must(`"t":"lock","on":false`)

	var answered atomic.Int32
	var guessers sync.WaitGroup
	began := time.Now()
	for i := range 200 {
		guessers.Go(func() {
			if e.request(fmt.Sprintf("GET /api/v1/codes/%06d", i), "", "").status == http.StatusNotFound {
				answered.Add(1)
			}
		})
	}
	guessers.Wait()
	if got, refilled := int(answered.Load()), 1+int(time.Since(began)/(10*time.Second)); got < 98 || got > 98+refilled {
		t.Errorf("%d guesses were answered", got)
	}
	eventually(t, "the right code to be refused too", func() bool {
		e.request("GET /api/v1/codes/000000", "", "")
		return e.request(right, "", "").failure().Reason == "wrong_codes"
	})
	equal(t, "the QR code", e.request("GET /api/v1/qr?path=/r/"+e.ID, "", "").status, http.StatusOK)
	e.enter(e.guest(), "by the link")
}

// The round has a minute's presses by one racer, on the largest board, while all the others press and clear. It
// takes less than a minute, so the summaries are checked for their pace, and counted as a minute's.
func TestWhatARacerIsSentDoesNotGrowWithTheField(t *testing.T) {
	t.Parallel()
	const racers, budget = 1000, 30_000
	g := newGame(t, server.Config{NoAddressLimits: true})
	e := &event{game: g, owner: g.guest()}
	rows := `"1` + strings.Repeat("0", 15) + strings.Repeat(`","`+strings.Repeat("0", 16), 15) + `"`
	wiring := "16" + strings.Repeat(",16", 255)
	e.Room = g.room(e.owner,
		`{"mode":"event","seats":1000,"teams":16,"countdown_ms":0,"playlist":[{"board":[`+rows+`],"wiring":[`+wiring+`]}]}`)
	field := make([]*peer, racers)
	longName := strings.Repeat("é", protocol.MaxNameLength)
	var joining sync.WaitGroup
	for lane := range 20 {
		joining.Go(func() {
			for i := 1 + lane; i < racers; i += 20 {
				field[i] = e.enter(g.named(longName), "a")
				go field[i].stayOnline()
			}
		})
	}
	joining.Wait()
	e.host = e.enter(e.owner, "a")
	racer := e.enter(g.named(longName), "a")
	racer.must(`"t":"ready"`)
	racer.heard = nil
	began := time.Now()
	e.start(1)
	go e.host.stayOnline()
	for i, other := range field[1:] {
		other.post(press(5, 5))
		other.post(press(5, 5))
		other.post(press(0, 0))
		if i%10 == 0 && i < 900 {
			racer.must(press(15, 15))
		}
	}
	racer.until(func(m protocol.Message) bool { return m.Summary != nil && m.Summary.Cleared == racers-1 })
	for range 30 {
		// The socket's burst is spent.
		time.Sleep(time.Second / protocol.MessagesPerSecond)
		racer.must(press(15, 15))
	}
	racer.must(press(0, 0))
	racer.until(func(m protocol.Message) bool { return m.Room != nil && m.Room.Replay != "" })

	bytes, summaries, summaryBytes := 0, 0, 0
	for _, text := range racer.heard {
		const frameHeader = 4
		if strings.HasPrefix(text, `{"t":"summary"`) {
			summaries++
			summaryBytes = max(summaryBytes, len(text)+frameHeader)
		} else {
			bytes += len(text) + frameHeader
		}
	}
	if took := time.Since(began); summaries > 1+int(took/time.Second) {
		t.Errorf("%d summaries came in %s", summaries, took)
	}
	bytes += 60 * summaryBytes
	if bytes >= budget {
		t.Errorf("the racer was sent %d bytes", bytes)
	}
	t.Logf("%d bytes", bytes)
	equal(t, "the stored rows", len(e.stored(func(s protocol.Scoreboard) bool { return s.Over }).Rows), racers)
}
