//go:build unix

package fanout

import (
	"fmt"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play/score"
	"github.com/lightsout/lightsout/server/internal/socket"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// stage is a co-op room with real sockets, on a clock that moves only when the test says.
type stage struct {
	*Fanout
	t       *testing.T
	room    room.Room
	time    time.Time
	alarms  []*manualAlarm
	sockets []rig.Socket
	presses uint64
	// busy leaves the node no spare time.
	busy bool
}

type manualAlarm struct {
	stage *stage
	ring  func()
	at    time.Time
	spare bool
}

func (a *manualAlarm) Set(wait time.Duration) { a.at = a.stage.time.Add(wait) }

func (s *stage) Live() *room.Room            { return &s.room }
func (*stage) Delayed() *room.Room           { return nil }
func (*stage) SpectatorsElsewhere() int      { return 0 }
func (s *stage) Now() int64                  { return s.time.UnixMilli() }
func (*stage) Score(*score.Job, func(error)) {}

func (s *stage) NewAlarm(ring func()) Alarm {
	s.alarms = append(s.alarms, &manualAlarm{stage: s, ring: ring})
	return s.alarms[len(s.alarms)-1]
}

func (s *stage) NewSpareAlarm(ring func()) Alarm {
	s.alarms = append(s.alarms, &manualAlarm{stage: s, ring: ring, spare: true})
	return s.alarms[len(s.alarms)-1]
}

// newStage has one player in the log, who presses, and that many sockets to tell.
func newStage(t *testing.T, sockets int) *stage {
	s := &stage{t: t, time: epoch.Add(time.Hour), sockets: rig.NewSockets(t, sockets)}
	s.Fanout = New(s, metrics.New(""))
	s.now = func() time.Time { return s.time }
	config, err := room.Resolve(protocol.Settings{})
	rig.Must(t, err)
	start := board.New(5, 5)
	start.Toggle(4, 4)
	s.apply(&room.Opening{Format: room.Format, Host: "ada", Config: config, Puzzle: &room.Puzzle{Board: start}})
	s.apply(&room.Join{Socket: 1, Node: 1, Player: "ada", Client: "a"})
	for _, ends := range s.sockets {
		s.AdmitPlayer(&Recipient{Conn: ends.Conn}, 0)
	}
	s.write()
	return s
}

func (s *stage) apply(entry room.Entry) {
	rig.Must(s.t, s.room.Apply(s.Now(), room.Encode(entry), func(e room.Change) { s.Hear(e, nil) }))
}

// write counts the sockets that have frames queued, and sends those.
func (s *stage) write() int {
	written := map[*socket.Conn]bool{}
	for _, conn := range s.unwritten {
		written[conn] = true
	}
	var writes Writes
	s.TakeWrites(&writes)
	writes.Flush()
	return len(written)
}

func (s *stage) command(command protocol.Command) (written int) {
	s.presses++
	command.N, command.Round = s.presses, 1
	s.Committed()
	s.apply(&room.Command{Socket: 1, Command: command})
	s.Pace()
	return s.write()
}

func (s *stage) press() (written int) { return s.command(protocol.Command{T: protocol.TypePress}) }

// pass moves the clock in steps of 1 ms, and says when how many sockets were written.
func (s *stage) pass(ms int) (writes []string) {
	for step := 1; step <= ms; step++ {
		s.time = s.time.Add(time.Millisecond)
		for _, alarm := range s.alarms {
			if !alarm.at.IsZero() && !alarm.at.After(s.time) && (!alarm.spare || !s.busy) {
				alarm.at = time.Time{}
				alarm.ring()
			}
		}
		if count := s.write(); count > 0 {
			writes = append(writes, fmt.Sprintf("%d at %d ms", count, step))
		}
	}
	return writes
}

func (s *stage) want(what string, got, want any) {
	s.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestASmallRoomIsNeverPaced(t *testing.T) {
	s := newStage(t, 8)
	for range 3 {
		s.want("sockets written at once", s.press(), 8)
	}
}

func TestABusyRoomGetsOneFrameAnInterval(t *testing.T) {
	s := newStage(t, 50)
	s.want("sockets written for the first press", s.press(), 50)
	for range 3 {
		s.want("sockets written for a further press", s.press(), 0)
	}
	s.want("later writes", s.pass(30), []string{"50 at 12 ms"})
	for _, presses := range []int{1, 3} {
		s.want("presses in a delta", len(s.sockets[49].Next(protocol.TypeDelta).Presses), presses)
	}
	s.want("sockets written once the room has been quiet", s.press(), 50)
}

func TestSocketsOnOtherNodesSlowThePaceUpToItsLimit(t *testing.T) {
	s := newStage(t, 2)
	s.CountElsewhere(998)
	s.press()
	s.press()
	s.want("writes", s.pass(200), []string{"2 at 50 ms"})
}

func TestANewRoundDoesNotWaitForTheNextFrame(t *testing.T) {
	s := newStage(t, 50)
	s.press()
	s.press()
	s.want("sockets written", s.command(protocol.Command{T: protocol.TypeRestart}), 50)
	s.want("round", s.sockets[0].Next(protocol.TypeState).Room.Round, 2)
}

func TestAFrameWaitsForALateCommitButNotForLong(t *testing.T) {
	s := newStage(t, 100)
	s.press()
	s.press()
	s.want("the deadline of a press", s.PressDeadline(s.time).Sub(s.time), 24*time.Millisecond)
	s.want("writes while the commit is late", s.pass(27), []string{})
	s.press()
	s.want("writes after it", s.pass(1), []string{"100 at 1 ms"})
	s.sockets[0].Next(protocol.TypeDelta)
	s.want("presses in the delta", len(s.sockets[0].Next(protocol.TypeDelta).Presses), 2)

	s.press()
	s.PressDeadline(s.time)
	s.want("writes when the commit never comes", s.pass(60), []string{"100 at 36 ms"})
}

func TestALargeAudienceIsServedInSlicesThatAreFresh(t *testing.T) {
	s := newStage(t, 300)
	s.want("sockets in the first slice", s.press(), 256)
	s.press()
	s.want("later writes", s.pass(100), []string{"44 at 3 ms", "256 at 50 ms"})
	s.want("presses in the last socket's first delta", len(s.sockets[299].Next(protocol.TypeDelta).Presses), 2)
	s.want("items that are still pending", len(s.players.pending), 0)
}

func TestSpectatorsFramesThinWhileTheNodeIsBusyAndNoPlayersDo(t *testing.T) {
	s := newStage(t, 2)
	spectators := rig.NewSockets(t, 3)
	for _, ends := range spectators {
		s.AdmitSpectator(&Recipient{Conn: ends.Conn})
	}
	s.write()
	s.busy = true
	for range 4 {
		s.want("sockets written at once", s.press(), 2)
		s.want("writes while the node is busy", s.pass(200), []string{})
	}
	s.busy = false
	s.want("writes once it is not", s.pass(200), []string{"3 at 1 ms"})
	s.want("presses in a spectator's one delta", len(spectators[2].Next(protocol.TypeDelta).Presses), 4)
}

func TestInABusyRoomSpectatorsWaitOneIntervalFromTheFirstNews(t *testing.T) {
	s := newStage(t, 1)
	s.AdmitSpectator(&Recipient{Conn: rig.NewSockets(t, 1)[0].Conn})
	s.spectators.elsewhere = 2000
	s.press()
	s.want("writes in a room that was quiet", s.pass(40), []string{"1 at 1 ms"})
	s.press()
	s.want("writes in one that was not", s.pass(300), []string{"1 at 110 ms"})
}
