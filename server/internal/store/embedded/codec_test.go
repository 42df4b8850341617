package embedded

import (
	"bytes"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// FuzzEntries requires whatever is read from damaged bytes to survive being written and read again.
func FuzzEntries(f *testing.F) {
	whole := appendEntry(nil, store.Entry{Position: store.Position{Seq: 300, Mark: 1 << 63}, At: 1 << 40, Data: []byte("press")})
	for _, seed := range [][]byte{whole, whole[:len(whole)-1], whole[:4], bytes.Repeat([]byte{0xff}, 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for d := (decoder{rest: data}); d.more(); {
			entry := d.entry()
			again := decoder{rest: appendEntry(nil, entry)}
			if got := again.entry(); again.more() || again.err != nil || got.Position != entry.Position || got.At != entry.At ||
				!bytes.Equal(got.Data, entry.Data) {
				t.Fatalf("%+v came back as %+v", entry, got)
			}
		}
	})
}
