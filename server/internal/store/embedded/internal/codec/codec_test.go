package codec

import (
	"bytes"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// FuzzEntries requires whatever is read from damaged bytes to survive being written and read again.
func FuzzEntries(f *testing.F) {
	whole := AppendEntry(nil, store.Entry{Position: store.Position{Seq: 300, Mark: 1 << 63}, At: 1 << 40, Data: []byte("press")})
	for _, seed := range [][]byte{whole, whole[:len(whole)-1], whole[:4], bytes.Repeat([]byte{0xff}, 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for d := (Decoder{Rest: data}); d.More(); {
			entry := d.Entry()
			again := Decoder{Rest: AppendEntry(nil, entry)}
			if got := again.Entry(); again.More() || again.Err != nil || got.Position != entry.Position || got.At != entry.At ||
				!bytes.Equal(got.Data, entry.Data) {
				t.Fatalf("%+v came back as %+v", entry, got)
			}
		}
	})
}
