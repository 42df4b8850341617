//go:build unix

package promises

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A recording is never edited. Where a later release differs on purpose, and CHANGELOG.md says so, the difference is
// named here and made as the recording is read.

// asOfToday gives the steps of a release's conversation as this build is to answer them.
func asOfToday(dir string, steps []step) []step {
	if !slices.Contains([]string{"v1", "v2"}, filepath.Base(dir)) {
		return steps
	}
	for i := range steps {
		admitClientsWithoutAFormat(&steps[i], steps[:i])
		stopClocksInOutages(&steps[i])
		spareMakersTheirTurn(&steps[i])
	}
	if end := slices.IndexFunc(steps, func(s step) bool { return s.WaitMS == courseWait.Milliseconds() }); end >= 0 {
		giveRacesTheirFullTime(steps[end:])
	}
	return steps
}

// A client that states no format reaches every room, and is told of every pool. Only one that states an older format is refused.
func admitClientsWithoutAFormat(s *step, earlier []step) {
	answer, received := doc{s.Answer}, doc{s.Receive}
	switch {
	case answer.text("error", "code") == "upgrade_needed":
		s.Status, s.Answer = 200, map[string]any{}
	case received.text("code") == "upgrade_needed":
		hello := slices.IndexFunc(earlier, func(sent step) bool { return sent.Socket == s.Socket && sent.Send != nil })
		doc{earlier[hello].Send}.fields()["format"] = 1
	case strings.HasSuffix(s.Request, "/match/pools"):
		answer.fields()["pools"] = append(answer.list("pools"), map[string]any{"name": "fewest"}, map[string]any{"name": "wired"})
	}
}

// It is no longer the turn of a maker who has not begun their own challenge.
func spareMakersTheirTurn(s *step) {
	for _, listed := range (doc{s.Answer}).list("challenges") {
		game := doc{listed}
		if maker := game.text("maker", "id"); maker != "" && game.text("answers") == "" && fmt.Sprint(game.at("played").value) == "0" {
			delete(game.fields(), "your_turn")
		}
	}
}

// The time for which the server was down is taken off the clock of a round under way, by moving its start.
func stopClocksInOutages(s *step) {
	for _, room := range []doc{{s.Answer}, doc{s.Receive}.at("room")} {
		if phase := room.text("phase"); phase == "playing" || phase == "countdown" || typeOf(s.Receive) == "state" {
			delete(room.fields(), "starts_at")
		}
	}
}

// The races that the tour waits for no longer use up their time while the server is down. So they end later, and a bot
// gets further in them.
func giveRacesTheirFullTime(fromTheWait []step) {
	fromTheWait[0].WaitMS *= 2
	for _, s := range fromTheWait[1:] {
		answer := doc{s.Answer}
		if answer.text("phase") == "playing" {
			// The spectators' delay had yet to show this race's end.
			answer.fields()["phase"] = "finished"
			delete(answer.fields(), "winner")
		}
		if slices.ContainsFunc(answer.list("players"), func(player any) bool { return doc{player}.text("bot") != "" }) {
			for _, field := range []string{"players", "results", "presses", "to_go"} {
				delete(answer.fields(), field)
			}
		}
	}
}
