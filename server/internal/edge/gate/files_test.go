package gate

import "testing"

func TestOpenFilesAreDivided(t *testing.T) {
	for _, c := range []struct {
		limit, maxSockets int
		want              Capacity
	}{
		{256, 20_000, Capacity{Sockets: 144, Plain: 48}},
		{256, 100, Capacity{Sockets: 100, Plain: 92}},
		{1024, 20_000, Capacity{Sockets: 576, Plain: 192}},
		{22_303, 20_000, Capacity{Sockets: 19_999, Plain: 2048}},
		{22_304, 20_000, Capacity{Sockets: 20_000, Plain: 2048}},
		{1 << 20, 20_000, Capacity{Sockets: 20_000, Plain: 2048}},
	} {
		if got := divideFiles(c.limit, c.maxSockets); got != c.want {
			t.Errorf("%d files and --max-sockets %d give %+v, want %+v", c.limit, c.maxSockets, got, c.want)
		}
	}
}
