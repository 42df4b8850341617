package replica

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
	"github.com/lightsout/lightsout/server/internal/socket"
)

const (
	// callLife is how long the page shows a call.
	callLife = 90 * time.Second
	maxCalls = 64
)

// calls holds a city's recent marks, which are calls for help, so that those who come later see them too. Like all
// signals they are not stored: a node that opens the room asks the others for them.
type calls struct {
	replica *Replica
	// heard has at most one call for each district, in the order of hearing.
	heard []call
	asked bool
}

type call struct {
	protocol.Mark
	Round int `json:"round"`
}

func (c call) frame() socket.Frame {
	return socket.Encode(protocol.Message{T: protocol.TypeMark, Mark: &c.Mark})
}

func (c *calls) inCity() bool { return c.replica.history.live.Config().District != 0 }

func (c *calls) raise(mark protocol.Mark) {
	mark.At = c.replica.clock.Now()
	round, _ := c.replica.history.live.Round()
	c.share([]call{{mark, round}})
}

// share tells every node, this one too.
func (c *calls) share(list []call) {
	if body, err := json.Marshal(list); err == nil && len(list) > 0 {
		c.replica.log.Signal(append([]byte{signalCalls}, body...))
	}
}

// hear passes on to the sockets here those calls that are news.
func (c *calls) hear(body []byte) {
	var list []call
	if json.Unmarshal(body, &list) != nil || !c.inCity() {
		return
	}
	circuit := c.replica.history.live.Circuit()
	for _, next := range slices.DeleteFunc(list, c.isOver) {
		inSameDistrict := func(old call) bool { return circuit.Corner(old.X, old.Y) == circuit.Corner(next.X, next.Y) }
		known := slices.IndexFunc(c.current(), inSameDistrict)
		switch {
		case known >= 0 && (c.heard[known] == next || c.heard[known].At > next.At):
			continue
		case known >= 0:
			c.heard = slices.Delete(c.heard, known, known+1)
		case len(c.heard) == maxCalls:
			c.heard = slices.Delete(c.heard, 0, 1)
		}
		c.heard = append(c.heard, next)
		c.replica.fanout.Broadcast(next.frame())
	}
}

func (c *calls) isOver(each call) bool {
	round, _ := c.replica.history.live.Round()
	return each.Round < round || c.replica.clock.Now()-each.At > callLife.Milliseconds()
}

func (c *calls) current() []call {
	c.heard = slices.DeleteFunc(c.heard, c.isOver)
	return c.heard
}

// introduce follows a welcome.
func (c *calls) introduce(to *fanout.Recipient) {
	if !c.inCity() {
		return
	}
	if !c.asked {
		c.asked = true
		c.replica.log.Signal([]byte{signalAskForCalls})
	}
	for _, each := range c.current() {
		c.replica.fanout.Send(to, each.frame())
	}
}
