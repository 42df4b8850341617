package fanout

import (
	"encoding/json"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// sharedBody is the encoded room that an audience's welcomes and states share, with what it was made from.
type sharedBody struct {
	data       []byte
	room       *room.Room
	v          uint64
	spectators int
	lastSize   int
}

// cheapBodyBytes is the size below which a room is encoded anew just for a new count of spectators.
const cheapBodyBytes = 4 << 10

func (a *audience) view(viewer int) protocol.Room {
	view := a.shown().View(viewer)
	view.Spectators = a.fanout.Spectators()
	a.postpone(&view.StartsAt, &view.FinishedAt, &view.NextAt, &view.PausedAt, &view.StoppedAt)
	if last := view.LastRound; last != nil {
		a.postpone(&last.StartsAt, &last.FinishedAt)
	}
	for i := range view.Players {
		a.postpone(&view.Players[i].ForfeitsAt)
	}
	return view
}

// postpone moves times by the audience's delay, so that a delayed spectator's clocks agree with what they are shown.
func (a *audience) postpone(times ...*int64) {
	for _, at := range times {
		if live := a.fanout.owner.Live(); *at != 0 && a.shown() != live {
			*at += live.Delay()
		}
	}
}

// roomFrame is a welcome or a state. The room's id and "you" go in the recipient's own head, and the rest in
// the shared body. If refused is not zero, that command's answer is yet to be sent.
func (a *audience) roomFrame(r *Recipient, messageType string, refused uint64, by string) socket.Frame {
	head := fmt.Appendf(make([]byte, 0, 128), `{"t":%q,`, messageType)
	if messageType == protocol.TypeWelcome {
		head = fmt.Appendf(head, `"now":%d,`, a.fanout.owner.Now())
	}
	if you, seated := a.fanout.owner.Live().You(r.Socket); seated {
		if refused != 0 {
			you.Acked = refused - 1
		}
		head = fmt.Appendf(head, `"you":{"seat":%d,"link":%d,"acked":%d},`, you.Seat, you.Link, you.Acked)
	}
	if by != "" {
		head = fmt.Appendf(head, `"by":%q,`, by)
	}
	if presses := a.shown().DepartedPresses(); presses > 0 {
		head = fmt.Appendf(head, `"departed_presses":%d,`, presses)
	}
	return socket.Frame{Head: fmt.Appendf(head, `"room":{"id":%q,`, r.RoomID), Body: a.roomBody(r.seat)}
}

func (a *audience) roomBody(viewer int) []byte {
	if a.personal() {
		return encodeBody(a.view(viewer))
	}
	shown, spectators, body := a.shown(), a.fanout.Spectators(), &a.body
	v := shown.Version(viewer)
	if body.data == nil || body.room != shown || body.v != v || body.spectators != spectators && len(body.data) < cheapBodyBytes {
		data := encodeBody(a.view(viewer))
		*body = sharedBody{data: data, room: shown, v: v, spectators: spectators, lastSize: len(data)}
	}
	return body.data
}

// encodeBody leaves out the room's opening brace, which is in the head, and adds the message's closing one.
func encodeBody(view protocol.Room) []byte {
	data, _ := json.Marshal(view) // a Room holds nothing that cannot be encoded
	return append(data[1:], '}')
}
