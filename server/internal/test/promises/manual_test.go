//go:build unix

package promises

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/server"
)

// These are the requests and messages of "A first game", in the protocol's page as it was for format 2.
func TestTheLastManualsFirstGame(t *testing.T) {
	at(t, firstDay, func(t *testing.T) {
		r := &recorder{wire: newWire(t, startNode(t, server.Config{Data: t.TempDir()}), nil)}
		ada := r.guest("Ada")
		hello := fmt.Sprintf(`{"t":"hello","role":"player","token":%q,"client":"my-first-client","format":2}`, ada.token)
		p := r.dial("Ada", r.room(ada, `{"board":["110","100"]}`), hello)
		p.hear("welcome")
		p.tell(`{"t":"press","n":1,"round":1,"x":0,"y":0}`).hear("delta")
		p.sees(`"phase":"finished"`)
	})
}
