package playlist

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/lightsout/lightsout/protocol"
)

// CSV writes standings for a spreadsheet, with a comma or a semicolon between cells. Every number is whole, since
// spreadsheets disagree on the decimal mark, and the byte order mark tells Excel that the text is UTF-8.
func CSV(standings protocol.Scoreboard, separator string) []byte {
	rounds := 0
	if len(standings.Rows) > 0 {
		rounds = len(standings.Rows[0].Rounds)
	}
	text := bytes.NewBufferString("\ufeff")
	write := func(cells []string) { text.WriteString(strings.Join(cells, separator) + "\r\n") }
	header := []string{"place", "name", "team", "points", "total_ms", "out_in"}
	for i := range rounds {
		for _, column := range []string{"points", "cleared", "presses", "time_ms", "too_fast"} {
			header = append(header, fmt.Sprintf("round_%d_%s", i+1, column))
		}
	}
	write(header)
	for _, row := range standings.Rows {
		cells := []string{
			strconv.Itoa(row.Place), textCell(row.Name), unlessZero(row.Team),
			strconv.Itoa(row.Points), fmt.Sprint(row.TotalMS), unlessZero(row.OutIn),
		}
		for _, round := range row.Rounds {
			cells = append(cells, roundCells(round)...)
		}
		write(cells)
	}
	return text.Bytes()
}

func roundCells(round protocol.RoundScore) []string {
	if round.Absent {
		return make([]string, 5)
	}
	cells := []string{strconv.Itoa(round.Points), "0", strconv.Itoa(round.Presses), "", ""}
	if round.Cleared {
		cells[1], cells[3] = "1", fmt.Sprint(round.TimeMS)
	}
	if round.TooFast {
		cells[4] = "1"
	}
	return cells
}

func unlessZero(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// formulaStart also looks after a separator, since a spreadsheet that is set to the other one splits a name there,
// quoted or not. The blanks that it skips include no separator, so that the last one before a formula is guarded.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([\f\v\x{85}\pZ\p{Cf}"]*[-=+@＝＋－＠])`)

// textCell keeps a name from being a formula. It always quotes, which encoding/csv cannot.
func textCell(name string) string {
	return `"` + strings.ReplaceAll(formulaStart.ReplaceAllString(name, "$1'$2"), `"`, `""`) + `"`
}
