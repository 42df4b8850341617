//go:build unix

package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func causeOf(err *protocol.Error) string {
	return strings.TrimSpace(fmt.Sprintf("%s.%s %s", err.Code, err.Reason, err.Values))
}

func TestReasonsReachTheClient(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		host := g.guest()
		for _, c := range [][3]string{
			{"POST /api/v1/rooms", `{"mode":"race","width":33}`, `bad_settings.size {"max":32}`},
			{"POST /api/v1/rooms", `{"rule":"torus","width":2}`, `bad_settings.small_torus`},
			{"POST /api/v1/rooms", `{"par":24}`, `par_unreachable.not_found {"height":5,"par":24,"width":5}`},
			{"PATCH /api/v1/players/me", `{"name":" "}`, `bad_text.blank`},
			{"POST /api/v1/players/transfer", `{"code":"A"}`, `not_found.transfer_code`},
			{"POST /api/v1/boards/parse", "110\n01", `ragged_rows.row {"column":3,"line":2,"n":2,"width":3}`},
		} {
			equal(t, c[1], causeOf(new(g.request(c[0], host.Token, c[1]).failure())), c[2])
		}

		id := g.room(host, `{"mode":"race"}`).ID
		player, spectator := g.play(id, host, "tab"), g.watch(id, g.guest().Token)
		tooLong := fmt.Sprintf(`"text":%q`, strings.Repeat("a", protocol.MaxChatLength+1))
		tooLongCause := fmt.Sprintf(`bad_text.too_long {"max":%d}`, protocol.MaxChatLength)
		// The room makes the first refusal. The node makes the second, which travels through the log.
		for command, want := range map[string]string{press(0, 0): "not_playing.not_started", `"t":"chat",` + tooLong: tooLongCause} {
			player.post(command)
			equal(t, command, causeOf(player.next(protocol.TypeRefused).Err()), want)
		}
		spectator.send(`{"t":"say",` + tooLong + `}`)
		equal(t, "a spectator's line", causeOf(spectator.next(protocol.TypeError).Err()), tooLongCause)
	})
}
