//go:build unix

package replica

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAFloodOfLongCommandsIsStoredShort(t *testing.T) {
	m := &Member{rates: new(roomRates).of("ada")}
	long := &room.Command{Command: protocol.Command{T: protocol.TypeKick, N: 1, Player: strings.Repeat("<", 4000)}}
	for sent := 0; len(m.encode(long)) > bulkBytes; sent++ {
		if sent == 100*playerBulk.burst {
			t.Fatalf("%d long commands were all stored whole", sent)
		}
	}
	usual := &room.Command{Command: protocol.Command{T: protocol.TypeChat, N: 2, Text: strings.Repeat("a", protocol.MaxChatLength)}}
	if stored := string(m.encode(usual)); !strings.Contains(stored, usual.Command.Text) {
		t.Errorf("a usual command is stored as %s", stored)
	}
}

func TestARoomsOwnSolvingIsChargedToItsHost(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	r := n.room(protocol.Settings{})
	bob, ada := n.join(r, "bob"), n.join(r, "ada")
	charged := &ada.Payer.(*payer).jobs
	must(t, r.await(t.Context(), func() bool { return r.history.live.Needs().Puzzle == nil }))

	ada.send(protocol.Command{T: protocol.TypeRestart, Fresh: true})
	rig.Eventually(t, "the next board is charged for", func() bool { return charged.Load() == 1 })
	ada.send(protocol.Command{T: protocol.TypeAddBot, Level: protocol.BotEasy})
	bob.send(protocol.Command{T: protocol.TypePress, Round: 2})
	rig.Eventually(t, "the bot's plan is charged for", func() bool { return charged.Load() > 1 })
	if jobs := bob.Payer.(*payer).jobs.Load(); jobs != 0 {
		t.Errorf("a guest paid for %d jobs", jobs)
	}
}

// overtaken is a log in which another entry gets in just ahead of a Draw.
type overtaken struct {
	store.Log
	by room.Entry
}

func (o overtaken) AppendBy(entry []byte, deadline time.Time) error {
	if entry[0] == room.Encode(&room.Draw{})[0] {
		if err := o.Append(room.Encode(o.by)); err != nil {
			return err
		}
	}
	return o.Log.AppendBy(entry, deadline)
}

func TestADrawingThatComesTooLateIsRefused(t *testing.T) {
	onBothStores(t, func(t *testing.T, n *testNode) {
		r := n.room(protocol.Settings{Edit: true})
		ada, drawing := n.join(r, "ada"), board.New(5, 5)
		drawing.Toggle(1, 1)
		must(t, r.Draw(t.Context(), room.Draw{Player: "ada", Board: drawing}))

		start := &room.Command{Socket: ada.recipient.Socket, Command: protocol.Command{T: protocol.TypeStart, N: 1},
			Puzzle: &room.Puzzle{Board: drawing}}
		must(t, r.locked(func() { r.log.Log = overtaken{r.log.Log, start} }))
		err := r.Draw(t.Context(), room.Draw{Player: "ada", Board: board.New(3, 3)})
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.NotPlaying {
			t.Errorf("the drawing got %v", err)
		}
	})
}
