//go:build unix

package replica

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/protocol"
)

func TestACityKeepsOnlyItsLatestCallsForHelp(t *testing.T) {
	t.Parallel()
	r := newNode(t, "").room(protocol.Settings{Width: new(50), Height: new(50), District: new(5)})
	must(t, r.locked(func() {
		now := r.clock.Now()
		var recent []call
		for district := range 70 {
			recent = append(recent, call{protocol.Mark{X: district % 10 * 5, Y: district / 10 * 5, At: now - 30_000}, 1})
		}
		expired, overtaken := call{protocol.Mark{X: 49, Y: 49, At: now - 90_001}, 1}, recent[69]
		overtaken.At--
		body, err := json.Marshal(append(recent, expired, overtaken))
		must(t, err)
		r.calls.hear(body)
		if !slices.Equal(r.calls.current(), recent[70-64:]) {
			t.Errorf("the calls are %v", r.calls.current())
		}
	}))
}
