package playlist_test

import (
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/playlist"
)

func TestANameIsNeverAFormula(t *testing.T) {
	for name, cell := range map[string]string{
		"=A1": `"'=A1"`, "+1": `"'+1"`, "-1": `"'-1"`, "@SUM(A1)": `"'@SUM(A1)"`, "＝1": `"'＝1"`, "＋1": `"'＋1"`, "－1": `"'－1"`, "＠a": `"'＠a"`,
		"\u200e=1": "\"'\u200e=1\"", "a;=1+1": `"a;=1+1"`, `",=1`: `""",=1"`, "Jürgen": `"Jürgen"`,
	} {
		rounds := []protocol.RoundScore{{Cleared: true, Presses: 4, TimeMS: 612, Points: 1000, TooFast: true}, {Absent: true}}
		file := playlist.CSV(protocol.Scoreboard{Rows: []protocol.Standing{{Place: 1, Name: name, Points: 1000, TotalMS: 60_612, Rounds: rounds}}}, ";")
		if _, row, _ := strings.Cut(string(file), "\r\n"); row != "1;"+cell+";;1000;60612;;1000;1;4;612;1;;;;;\r\n" {
			t.Errorf("%q has the row %q", name, row)
		}
	}
}
