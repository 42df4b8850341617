//go:build unix

package promises

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/identity"
)

// identifyByWord is a site whose JWTs are its members' names.
func identifyByWord(r *http.Request) (server.Member, bool) {
	name, given := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return server.Member{ID: "site-" + name, Name: name}, given
}

// refuseResult keeps every result in the backlog, so that a fixture has some.
func refuseResult(context.Context, server.Result) error {
	return errors.New("the fixtures' site is away")
}

func (r *recorder) member(name string) guest {
	known := r.call(200, nobody, "POST players/identify", fmt.Sprintf(`{"jwt":%q}`, name))
	return guest{known.text("id"), name, known.text("token")}
}

// siteMember has brought a guest along.
type siteMember struct{ guest }

func signInAMember(r *recorder) siteMember {
	member, visitor := r.member("Una"), r.guest("Vic")
	r.call(200, visitor, "PATCH players/me/stars", `{"stars":[2,1]}`)
	r.call(204, member, "POST players/me/bring", fmt.Sprintf(`{"token":%q}`, visitor.token))
	return siteMember{member}
}

func (m siteMember) resume(r *recorder) {
	r.call(200, m.guest, "GET players/me")
	again := r.member(m.name)
	r.call(200, again, "GET players/me/stars")
	r.call(200, again, "GET players/me/export")
}

// checkStream holds a stream to the schemas. Its messages are a socket's, so a conversation does not record it.
func (w *wire) checkStream(room string) {
	path := "/api/v1/rooms/" + room + "/stream"
	request := must(http.NewRequestWithContext(w.t.Context(), http.MethodGet, site+path, nil))
	request.Header.Set("Accept", "text/event-stream")
	response, err := w.node.http.Do(request)
	check(err)
	defer response.Body.Close()
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	w.contract.checkExchange(step{Request: "GET " + path, Status: response.StatusCode, Type: kind})
	lines := bufio.NewScanner(response.Body)
	nextData := func() string {
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data: "); found {
				return data
			}
		}
		return ""
	}
	post := fmt.Sprintf(`{"handle":%q,"n":1,"messages":[{"t":"hello","role":"spectator"}]}`, nextData())
	w.request(step{Request: "POST /api/v1/stream", Body: decode([]byte(post))})
	w.contract.checkMessage("server", decode([]byte(nextData())))
}

func TestAMembersSocketEndsWithTheirToken(t *testing.T) {
	at(t, firstDay, func(t *testing.T) {
		data := t.TempDir()
		start := func() *recorder { return &recorder{wire: newWire(t, startNode(t, server.Config{Data: data}), nil)} }
		r := start()
		member := r.member("Una")
		r.node.stop()
		time.Sleep(identity.MemberTokenLifetime - 10*time.Second)

		r = start()
		id := r.room(member, "{}")
		r.join(member, id).dropped("unavailable")
		r.wait(time.Second)
		r.knock(member, id).dropped("unauthorized")
		r.join(r.member("Una"), id)
	})
}
