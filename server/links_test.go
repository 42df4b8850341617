//go:build unix

package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server"
)

func TestALinkOpensAsPeopleSendIt(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	created := g.room(g.guest(), `{}`)
	room, watch, puzzle := "/r/"+created.ID, "/w/"+created.Watch, "/b/cross-3x2-0A"
	for sent, want := range map[string]string{
		strings.ToUpper(room): room, room + ".": room, room + ").": room, room + "/": room, room + "%E2%80%A6": room,
		strings.ToUpper(watch) + "!": watch, "/Daily.": "/daily", "/match?search=small.": "/match?search=small", "/).": "/",
		room + "%E2%80%8B": room, room + ".%E2%81%A0%EF%BB%BF": room, "/match?search=small%E2%80%8E.": "/match?search=small",
		puzzle + "%C2%A0": puzzle, puzzle: puzzle, "/B/cross-3x2-0A,": puzzle,
	} {
		request, err := http.NewRequestWithContext(g.ctx, http.MethodGet, g.url()+sent, nil)
		must(t, err)
		response, err := oneShot.Do(request)
		must(t, err)
		must(t, response.Body.Close())
		if got := response.Request.URL.RequestURI(); got != want || response.StatusCode != http.StatusOK {
			t.Errorf("%s led to %s with %d, want %s", sent, got, response.StatusCode, want)
		}
	}
	// These are not sent over a client, which would follow a redirection to wherever it led.
	for _, astray := range []string{"/Nothing.", "/%5Cexample.test.", "/%2Fexample.test."} {
		answer := httptest.NewRecorder()
		g.nodes[0].server.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, astray, nil))
		equal(t, "the status of "+astray, answer.Code, http.StatusNotFound)
	}
}
