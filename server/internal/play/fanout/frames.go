package fanout

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/socket"
)

type itemKind uint8

const (
	pressItem itemKind = iota
	// briefItem is a small change of the room, such as one seat.
	briefItem
	// stateItem stands for the room as it is when sent, which covers every later press and seat too.
	stateItem
	// messageItem is a frame that no state covers, such as a line of chat.
	messageItem
)

// item is one thing that an audience is to be sent.
type item struct {
	kind    itemKind
	arrival moment
	v       uint64
	press   protocol.Press
	frame   socket.Frame
	// by is who brought a state about.
	by string
}

// pressBytes is about what a press adds to a delta.
const pressBytes = 20

// batch is what brings a recipient up to date.
type batch struct {
	frames []socket.Frame
	// withState says that a state must follow the frames.
	withState bool
	by        string
}

// compose gives the batch for a recipient. It lasts until the next call.
func (a *audience) compose(r *Recipient) batch {
	items := a.pending[r.sent:]
	clear(a.scratch)
	// A spectator gets a state where that is smaller than the deltas.
	b := batch{frames: a.scratch[:0], withState: a.watching && a.body.lastSize > 0 && len(items)*pressBytes > a.body.lastSize}
	for len(items) > 0 {
		run := 1
		switch next := &items[0]; {
		case next.kind == stateItem:
			b.withState = true
			b.by = cmp.Or(next.by, b.by)
		case next.kind == messageItem, next.kind == briefItem && !b.withState:
			b.frames = append(b.frames, next.frame)
		case !b.withState:
			for run < len(items) && items[run].kind == pressItem {
				run++
			}
			b.frames = append(b.frames, deltaFrame(items[:run]))
		}
		items = items[run:]
	}
	a.scratch = b.frames
	return b
}

func (a *audience) send(r *Recipient, b batch, refused uint64) {
	r.sent = len(a.pending)
	a.fanout.Send(r, b.frames...)
	if b.withState {
		a.fanout.Send(r, a.roomFrame(r, protocol.TypeState, refused, b.by))
	}
}

func deltaFrame(presses []item) socket.Frame {
	data := append(make([]byte, 0, 44+len(presses)*pressBytes), `{"t":"delta","v":`...)
	data = strconv.AppendUint(data, presses[len(presses)-1].v, 10)
	data = append(data, `,"presses":[`...)
	for i := range presses {
		press := &presses[i].press
		data = append(data, '[')
		for _, number := range [...]int{press.Seat, press.X, press.Y, press.Link} {
			data = append(strconv.AppendInt(data, int64(number), 10), ',')
		}
		data = append(strconv.AppendUint(data, press.N, 10), ']', ',')
	}
	return socket.Frame{Body: append(data[:len(data)-1], ']', '}')}
}

func (a *audience) playerFrame(viewer int, change room.Change) socket.Frame {
	player := a.shown().Player(viewer, change.Seat)
	a.postpone(&player.ForfeitsAt)
	return socket.Encode(protocol.Message{T: protocol.TypePlayer, V: a.shown().Version(viewer), Player: &player, By: change.By})
}

func leftFrame(shown *room.Room, viewer int, change room.Change) socket.Frame {
	freed := *change.Freed
	message := protocol.Message{T: protocol.TypeLeft, V: shown.Version(viewer), Seat: &freed.Seat, Removed: freed.Removed, By: change.By}
	if freed.HostChanged {
		message.Host = new(shown.Host())
	}
	return socket.Encode(message)
}

func waitingFrame(shown *room.Room, viewer int) socket.Frame {
	return socket.Encode(protocol.Message{T: protocol.TypeWaiting, V: shown.Version(viewer), Count: new(shown.WaitingCount())})
}

func chatFrame(lines ...protocol.Line) socket.Frame {
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Compare(a.ID, b.ID) })
	return socket.Encode(protocol.Message{T: protocol.TypeChat, Lines: lines})
}
