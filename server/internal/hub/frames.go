package hub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

type itemKind uint8

const (
	pressItem itemKind = iota
	playerItem
	// stateItem stands for the room as it is when sent, which covers every later press and player too.
	stateItem
	asideItem
)

// item is one thing that an audience is to hear.
type item struct {
	kind    itemKind
	arrival moment
	v       uint64
	press   protocol.Press
	frame   socket.Frame
}

// pressBytes is about what a press adds to a delta.
const pressBytes = 20

type composer struct {
	frames []socket.Frame
	// body is the encoded room that all members share, while it is what bodyOf says.
	body     []byte
	bodyOf   bodyKey
	bodySize int
}

type bodyKey struct {
	room       *room.Room
	v          uint64
	spectators int
}

// compose turns items into frames, which last until its next call, and says whether a state must follow.
func (a *audience) compose(items []item) (frames []socket.Frame, withState bool) {
	clear(a.frames)
	frames = a.frames[:0]
	withState = a.watching && a.bodySize > 0 && len(items)*pressBytes > a.bodySize
	for len(items) > 0 {
		run := 1
		switch next := &items[0]; {
		case next.kind == stateItem:
			withState = true
		case next.kind == asideItem, next.kind == playerItem && !withState:
			frames = append(frames, next.frame)
		case !withState:
			for run < len(items) && items[run].kind == pressItem {
				run++
			}
			frames = append(frames, deltaFrame(items[:run]))
		}
		items = items[run:]
	}
	a.frames = frames
	return frames, withState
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

func playerFrame(shown *room.Room, viewer, seat int) socket.Frame {
	return socket.Encode(protocol.Message{T: protocol.TypePlayer, V: shown.Version(viewer), Player: new(shown.Player(viewer, seat))})
}

func chatFrame(lines ...protocol.Line) socket.Frame {
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Compare(a.ID, b.ID) })
	return socket.Encode(protocol.Message{T: protocol.TypeChat, Lines: lines})
}

func (a *audience) view(viewer int) protocol.Room {
	view := a.room().View(viewer)
	view.Spectators = a.replica.spectatorCount()
	if a.watching && a.replica.delayed != nil {
		// A delayed spectator's countdown and clock agree with what they are shown.
		for _, at := range []*int64{&view.StartsAt, &view.FinishedAt, &view.NextAt} {
			if *at != 0 {
				*at += a.replica.room.Delay()
			}
		}
	}
	return view
}

// roomFrame is a welcome or a state. The room's id and "you" go in the member's own head, and the rest in
// a body that members share. If refused is not zero, that command's answer is yet to be sent.
func (a *audience) roomFrame(m *Member, messageType string, refused uint64) socket.Frame {
	head := fmt.Appendf(make([]byte, 0, 128), `{"t":%q,`, messageType)
	if messageType == protocol.TypeWelcome {
		head = fmt.Appendf(head, `"now":%d,`, a.replica.hub.Store.Now())
	}
	if you, seated := a.replica.room.You(m.id); seated {
		if refused != 0 {
			you.Acked = refused - 1
		}
		head = fmt.Appendf(head, `"you":{"seat":%d,"link":%d,"acked":%d},`, you.Seat, you.Link, you.Acked)
	}
	return socket.Frame{Head: fmt.Appendf(head, `"room":{"id":%q,`, m.roomID), Body: a.roomBody(m)}
}

func (a *audience) roomBody(m *Member) []byte {
	viewer := a.viewer(m)
	if a.personal() {
		return encodeBody(a.view(viewer))
	}
	key := bodyKey{a.room(), a.room().Version(viewer), a.replica.spectatorCount()}
	if a.body == nil || key.room != a.bodyOf.room || key.v != a.bodyOf.v || key.spectators != a.bodyOf.spectators && len(a.body) < cheapBodyBytes {
		a.body, a.bodyOf = encodeBody(a.view(viewer)), key
		a.bodySize = len(a.body)
	}
	return a.body
}

// cheapBodyBytes is the size below which a room is encoded anew just for a new count of spectators.
const cheapBodyBytes = 4 << 10

func encodeBody(view protocol.Room) []byte {
	data, _ := json.Marshal(view) // a Room holds nothing that cannot be encoded
	return append(data[1:], '}')
}
