package pages_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
)

func TestADocumentHasTheRoomOnlyIfANewcomerWouldSeeTheSame(t *testing.T) {
	s := open(t)
	fetch := func(path string) (html, caching string) {
		answer, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.URLs[0]+path, nil)))
		s.ok(err)
		defer answer.Body.Close()
		return string(must(io.ReadAll(answer.Body))), answer.Header.Get("Cache-Control")
	}
	host := must(s.NewGuest(t.Context(), "Amber"))
	for name, each := range map[string]struct {
		settings string
		glimpsed bool
	}{
		"a shared board": {`{}`, true},
		"a race's lobby": {`{"mode":"race"}`, true},
		"hidden shares":  {`{"shares":"hidden"}`, false},
		"a delay":        {`{"spectator_delay_ms":5000}`, false},
		"a waiting room": {`{"waiting_room":true}`, false},
		"a large board":  {`{"width":40,"height":40}`, false},
		"a room for one": {`{"seats":1}`, false},
	} {
		var settings protocol.Settings
		s.ok(json.Unmarshal([]byte(each.settings), &settings))
		room := must(s.CreateRoom(t.Context(), host.Token, settings))
		html, caching := fetch("/r/" + room.ID)
		if got := strings.Contains(html, `id="glimpse"`); got != each.glimpsed || got != (caching == "no-store") {
			t.Errorf("%s: a glimpse: %t, with Cache-Control %s", name, got, caching)
		}
		if !strings.Contains(html, `data-sockets="/ws/"`) || strings.Contains(html, room.ID) {
			t.Errorf("%s: the document must lead to the socket, and not hold the room's id", name)
		}
		for _, path := range []string{"/w/" + room.Watch, "/r/" + room.Watch} {
			if html, _ := fetch(path); strings.Contains(html, "glimpse") || strings.Contains(html, "data-guests=") {
				t.Errorf("%s: the watch id leads to more than a socket:\n%s", name, html)
			}
		}
	}
}
