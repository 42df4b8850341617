package playlist_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/playlist"
)

func TestANameIsNeverAFormula(t *testing.T) {
	for name, cell := range map[string]string{
		"=A1": `"'=A1"`, "+1": `"'+1"`, "-1": `"'-1"`, "@SUM(A1)": `"'@SUM(A1)"`,
		"＝1": `"'＝1"`, "＋1": `"'＋1"`, "－1": `"'－1"`, "＠a": `"'＠a"`,
		"\u200e=1": "\"'\u200e=1\"", "a;=1+1": `"a;'=1+1"`, `",=1`: `""",'=1"`, `a,"=1`: `"a,'""=1"`,
		"Jürgen, Jo-Ann": `"Jürgen, Jo-Ann"`,
	} {
		rounds := []protocol.RoundScore{{Cleared: true, Presses: 4, TimeMS: 612, Points: 1000, TooFast: true}, {Absent: true}}
		row := protocol.Standing{Place: 1, Name: name, Points: 1000, TotalMS: 60_612, Rounds: rounds}
		file := playlist.CSV(protocol.Scoreboard{Rows: []protocol.Standing{row}}, ";")
		if _, row, _ := strings.Cut(string(file), "\r\n"); row != "1;"+cell+";;1000;60612;;1000;1;4;612;1;;;;;\r\n" {
			t.Errorf("%q has the row %q", name, row)
		}
	}
}

// FuzzCSV reads the file back: whatever the name, it is one cell of one row, and with either separator no formula.
func FuzzCSV(f *testing.F) {
	for _, name := range []string{"Jürgen", "=A1", " +1", `a";=1`, "a\n@b", "\u200e-1", "a,=1", "a; =1", "\n\n=1", "a\r\n=1", "a,\t=1"} {
		f.Add(name, false)
		f.Add(name, true)
	}
	f.Fuzz(func(t *testing.T, name string, semicolons bool) {
		separator := map[bool]rune{false: ',', true: ';'}[semicolons]
		row := protocol.Standing{Name: name, Points: 7, Rounds: make([]protocol.RoundScore, 1)}
		file := playlist.CSV(protocol.Scoreboard{Rows: []protocol.Standing{row}}, string(separator))
		reader := csv.NewReader(strings.NewReader(string(file)))
		reader.Comma = separator
		lines, err := reader.ReadAll()
		if err != nil || len(lines) != 2 || lines[1][3] != "7" {
			t.Fatalf("%q reads as %q (%v)", file, lines, err)
		}
		cell, want := lines[1][1], strings.ReplaceAll(name, "\r\n", "\n") // as the reader does
		if strings.ReplaceAll(cell, "'", "") != strings.ReplaceAll(want, "'", "") {
			t.Fatalf("%q is in the file as %q", name, cell)
		}
		for part := range strings.FieldsFuncSeq(string(file), func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) }) {
			if strings.IndexAny(strings.TrimSpace(strings.ReplaceAll(part, `"`, "")), "=+-@") == 0 {
				t.Fatalf("%q has the formula %q", file, part)
			}
		}
	})
}
