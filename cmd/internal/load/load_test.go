package load_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http/httptest"
	"regexp"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/cmd/internal/load"
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// run makes 6 presses for each of 6 players, before 8 spectators.
func run(t *testing.T, dialect load.Dialect, drain time.Duration) load.Report {
	t.Helper()
	return runOf(t, load.Workload{Rooms: 2, Players: 3, Spectators: 4, Rate: 20, Side: 8}, dialect, drain)
}

func runOf(t *testing.T, workload load.Workload, dialect load.Dialect, drain time.Duration) load.Report {
	t.Helper()
	t.Parallel()
	game, err := server.New(t.Context(), server.Config{Data: t.TempDir(), NoAddressLimits: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	listener := httptest.NewServer(game)
	defer listener.Close()
	defer func() { _ = game.Shutdown(context.Background()) }()
	report, err := load.Run(t.Context(), load.Options{
		URLs:     []string{listener.URL},
		Workload: workload,
		WarmUp:   100 * time.Millisecond, Duration: 200 * time.Millisecond, Drain: drain, Dialect: dialect,
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// meddler changes what the server sends, as a faulty server would.
type meddler func(frame []byte) []byte

func (meddler) Hello(_ string, hello []byte) []byte { return hello }
func (meddler) Command(command []byte) []byte       { return command }

func (m meddler) Receive(frame []byte, message func([]byte)) []byte {
	frame = m(frame)
	if frame != nil {
		message(frame)
	}
	return nil
}

func TestEveryPressIsTimedOnceForItsSenderAndEachSpectator(t *testing.T) {
	r := run(t, nil, time.Minute)
	if !r.OK() || r.Confirmed != 36 || r.Confirm.Count != 24 || r.Spectate.Count != 96 || r.Lag.Count != 24 {
		t.Fatalf("%+v", r)
	}
}

func eachRacingMode(t *testing.T, test func(*testing.T, load.Workload)) {
	for _, mode := range []protocol.Mode{protocol.Race, protocol.Event} {
		t.Run(string(mode), func(t *testing.T) {
			test(t, load.Workload{Rooms: 2, Players: 3, Spectators: 1, Rate: 20, Side: 8, Mode: mode})
		})
	}
}

func TestARacersPressIsTimedForThemAlone(t *testing.T) {
	eachRacingMode(t, func(t *testing.T, workload load.Workload) {
		if r := runOf(t, workload, nil, time.Minute); !r.OK() || r.Confirmed != 36 || r.Confirm.Count != 24 || r.Spectate.Count != 0 {
			t.Fatalf("%+v", r)
		}
	})
}

func TestARacersWrongBoardIsNoticed(t *testing.T) {
	firstLight := regexp.MustCompile(`"presses":0,"board":\["[01]`)
	eachRacingMode(t, func(t *testing.T, workload load.Workload) {
		r := runOf(t, workload, meddler(func(frame []byte) []byte {
			if at := firstLight.FindIndex(frame); at != nil {
				frame[at[1]-1] ^= '0' ^ '1'
			}
			return frame
		}), time.Minute)
		if r.OK() || r.Diverged != 6 {
			t.Fatalf("%+v", r)
		}
	})
}

func TestAWrongBoardIsNoticed(t *testing.T) {
	r := run(t, meddler(func(frame []byte) []byte {
		if i := bytes.Index(frame, []byte(`"board":["`)); i >= 0 {
			frame[i+len(`"board":["`)] ^= '0' ^ '1'
		}
		return frame
	}), time.Minute)
	if r.OK() || r.Diverged != 14 {
		t.Fatalf("%+v", r)
	}
}

func TestAPressThatNeverArrivesCountsUntilTheEnd(t *testing.T) {
	const drainMS = 300
	r := run(t, meddler(func(frame []byte) []byte {
		if !bytes.HasPrefix(frame, []byte(`{"t":"welcome"`)) {
			return nil
		}
		return frame
	}), drainMS*time.Millisecond)
	if r.OK() || r.Confirmed != 0 || r.Confirm.Count != 24 || r.Confirm.P50 < drainMS {
		t.Fatalf("%+v", r)
	}
}

func TestScaledGrowsWhatMakesAWorkloadLarge(t *testing.T) {
	for _, c := range []struct {
		workload load.Workload
		sockets  int
	}{{load.Duels, 100}, {load.Crowd, 20}, {load.Arena, 208}, {load.Idle, 500}, {load.Event, 101}, {load.Races, 100}} {
		if w := c.workload.Scaled(0.1); w.Sockets() != c.sockets || w.Check() != nil {
			t.Errorf("%v: %v", w, w.Check())
		}
		if c.workload.Scaled(1e30).Check() == nil {
			t.Errorf("%s has no bound", c.workload.Name)
		}
	}
}
