package redisstore

import (
	"net/url"
	"strings"
	"testing"
)

// FuzzAddress puts any text around a password, which must reach neither an error nor the address's name.
func FuzzAddress(f *testing.F) {
	for _, seed := range [][3]string{
		{"redis://:", "", "@host"}, {"redis+sentinel://user:", "/?#%", "@a,b:1/master/2?sentinel_password=x"},
		{"redis+cluster://", "@", "@[::1]:7000,[::1]"}, {"redis://user:", "", ""},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	f.Fuzz(func(t *testing.T, before, odd, after string) {
		const password = "hunter2"
		if strings.Contains(before+odd+after, password) || strings.Contains(before, "rediss") { // TLS would read files.
			t.Skip()
		}
		if _, err := parseAddress(before + password + odd + after); err != nil && strings.Contains(err.Error(), password) {
			t.Fatal(err)
		}
		a, err := parseAddress("redis://user:" + url.PathEscape(password+odd) + "@host")
		if err != nil || a.password != password+odd || a.String() != "host:6379" {
			t.Fatalf("got %#v and %v", a, err)
		}
	})
}

// FuzzChunk holds for anything that another program might publish on a room's channel.
func FuzzChunk(f *testing.F) {
	for _, seed := range []string{"c1 1 0 7 1000\n\x01a", "c5 2 6 9 1000\n\x00\x02bc", "c0 1 0 0 0\n\x00", "c1 9 0 0 0\n\xff", "c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parseChunk(text)
		if err != nil {
			return
		}
		entries, err := c.appendAfter(nil, c.previous.Seq)
		if err == nil && (uint64(len(entries)) != c.count || entries[len(entries)-1].Position != c.last() || !c.continues(c.previous) ||
			c.continues(c.last())) {
			t.Fatalf("%q gave %v", text, entries)
		}
	})
}
