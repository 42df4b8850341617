package pages_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/png"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

var (
	// twoPresses is cleared by (0,0) and (2,2).
	twoPresses   = []string{"110", "101", "011"}
	questionMark = []string{"01110", "10001", "00001", "00010", "00100", "00000", "00100"}
)

type site struct {
	*testing.T
	client.Server
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) site {
	t.Parallel()
	game := must(server.New(t.Context(), server.Config{Data: t.TempDir(), Logger: slog.New(slog.DiscardHandler)}))
	listener := httptest.NewServer(game)
	t.Cleanup(func() {
		if err := game.Shutdown(t.Context()); err != nil {
			t.Error(err)
		}
		listener.Close()
	})
	return site{t, client.Server{URLs: []string{listener.URL}}}
}

// play opens a room and seats the named players, all ready.
func (s site) play(settings protocol.Settings, names ...string) (room protocol.Room, players []*client.Client) {
	for _, name := range names {
		guest := must(s.NewGuest(s.Context(), name))
		if room.ID == "" {
			room = must(s.CreateRoom(s.Context(), guest.Token, settings))
		}
		players = append(players, must(s.Join(s.Context(), room.ID, client.Options{Token: guest.Token})))
		s.Cleanup(players[len(players)-1].Close)
	}
	for _, player := range players {
		s.ok(player.Do(s.Context(), protocol.Command{T: protocol.TypeReady}))
	}
	return room, players
}

func (s site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) get(path string) (status int, body string) {
	response, err := http.Get(s.URLs[0] + path)
	s.ok(err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (s site) tag(path, name string) string {
	s.Helper()
	status, page := s.get(path)
	found := regexp.MustCompile(`<meta property="og:` + name + `" content="([^"]*)">`).FindStringSubmatch(page)
	if status != http.StatusOK || found == nil {
		s.Fatalf("%s answered %d without og:%s:\n%s", path, status, name, page)
	}
	return html.UnescapeString(found[1])
}

// wantPicture reads the lights back from the picture that a page names.
func (s site) wantPicture(path string, want []string) {
	s.Helper()
	_, body := s.get(strings.TrimPrefix(s.tag(path, "image"), s.URLs[0]))
	picture := must(png.Decode(strings.NewReader(body)))
	width, height := len(want[0]), len(want)
	cell := min(150, 540/max(width, height))
	got := make([]string, height)
	for y := range height {
		for x := range width {
			red, _, _, _ := picture.At((1200-cell*width)/2+x*cell+cell/2, (630-cell*height)/2+y*cell+cell/2).RGBA()
			got[y] += fmt.Sprint(red >> 15)
		}
	}
	if !slices.Equal(got, want) {
		s.Errorf("%s shows %v, want %v", path, got, want)
	}
}

func (s site) wantText(path, name, want string) {
	s.Helper()
	if got := s.tag(path, name); !strings.Contains(got, want) {
		s.Errorf("og:%s of %s is %q, want %q in it", name, path, got, want)
	}
}

func playing(room protocol.Room) bool { return room.Phase == protocol.Playing }

func TestRoomAndReplayShowTheirBoardButNotTheWayToASeat(t *testing.T) {
	s := open(t)
	room, players := s.play(protocol.Settings{Board: twoPresses}, "Ann")
	s.wantText("/r/"+room.ID, "title", "Join a shared board")
	s.wantText("/w/"+room.Watch, "description", "3×3 Cross. 1 of 16 seats taken, and round 1 is under way. Host: Ann")
	s.wantPicture("/r/"+room.ID, twoPresses)
	s.ok(players[0].Press(t.Context(), 0, 0))
	s.wantPicture("/w/"+room.Watch, []string{"000", "001", "011"})

	s.ok(players[0].Press(t.Context(), 2, 2))
	replay := must(players[0].Wait(t.Context(), func(room protocol.Room) bool { return room.Replay != "" })).Replay
	s.wantText("/replay/"+replay, "description", "3×3 Cross, par 2. Cleared in ")
	s.wantPicture("/replay/"+replay, twoPresses)
	s.wantPicture("/ghost/"+replay, questionMark)
	for _, path := range []string{"/r/" + room.ID, "/w/" + room.Watch, "/overlay/" + room.Watch, "/replay/" + replay, "/ghost/" + replay} {
		if _, page := s.get(path); strings.Contains(page, room.ID) {
			t.Errorf("%s holds the room's id", path)
		}
	}
}

func TestRaceShowsOnlyWhatASpectatorSees(t *testing.T) {
	s := open(t)
	race := protocol.Settings{Mode: protocol.Race, Board: twoPresses, CountdownMS: new(0), HideBoards: new(true)}
	waiting, _ := s.play(race, "Ann")
	s.wantPicture("/r/"+waiting.ID, questionMark)

	hidden, players := s.play(race, "Ann", "Bo")
	must(players[0].Wait(t.Context(), playing))
	s.ok(players[0].Press(t.Context(), 0, 0))
	s.wantPicture("/r/"+hidden.ID, twoPresses)

	race.SpectatorDelayMS = new(120_000)
	delayed, players := s.play(race, "Ann", "Bo")
	must(players[0].Wait(t.Context(), playing))
	s.wantPicture("/r/"+delayed.ID, questionMark)
	s.wantText("/r/"+delayed.ID, "description", "secret until the start")
}

func TestHostileNameStaysText(t *testing.T) {
	s := open(t)
	room, _ := s.play(protocol.Settings{}, "\"><script>\u202ex\n</title>")
	s.wantText("/r/"+room.ID, "description", `Host: "><script>x </title>`)
	if _, page := s.get("/r/" + room.ID); strings.Contains(page, "<script>x") || strings.Count(page, "</title>") != 1 {
		t.Errorf("the name became markup:\n%s", page)
	}
}

func TestBoardLinks(t *testing.T) {
	s := open(t)
	s.wantPicture("/b/rect-3x2-0A", []string{"110", "100"})
	s.wantText("/b/rect-3x2-0A", "description", "3×2 Rectangle.")
	stripes := base64.RawURLEncoding.EncodeToString(bytes.Repeat([]byte{0xf0}, 256*256/8))
	s.wantPicture("/b/cross-256x256-"+stripes, slices.Repeat([]string{strings.Repeat("11110000", 32)}, 256))
	s.wantPicture("/b/cross-200x200-", []string{"010", "111", "010"})
}

func TestWhatDoesNotExistIsNotFound(t *testing.T) {
	s := open(t)
	for _, path := range []string{
		"/w/aaaaaaaaaaaaaaaa", "/w/%3Cb%3E", "/replay/aaaaaaaaaaaaaaaa",
		"/b/cross-3x3-A", "/b/torus-2x2-8A", "/b/cross-999x999-", "/b/hex-3x3-XQA",
	} {
		for _, path := range []string{path, "/preview" + path} {
			if status, _ := s.get(path); status != http.StatusNotFound {
				t.Errorf("%s answered %d", path, status)
			}
		}
	}
}

func TestAnAddressRunsOutOfPicturesButNotOfPages(t *testing.T) {
	s := open(t)
	served := 0
	for ; served < 1000; served++ {
		status, body := s.get("/preview/b/unsound")
		if status == http.StatusTooManyRequests && strings.Contains(body, "link previews") {
			break
		}
	}
	if served < 100 || served == 1000 {
		t.Errorf("%d requests were served before the first refusal", served)
	}
	s.wantText("/b/rect-3x2-0A", "title", "puzzle")
}
