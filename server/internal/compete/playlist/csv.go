package playlist

import (
	"golang.org/x/text/unicode/norm"

	"fmt"
	"strconv"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/sheet"
)

// CSV writes standings for a spreadsheet, with a comma or a semicolon between cells.
func CSV(standings protocol.Scoreboard, separator string) []byte {
	rounds := 0
	if len(standings.Rows) > 0 {
		rounds = len(standings.Rows[0].Rounds)
	}
	header := []string{"place", "name", "team", "points", "total_ms", "out_in"}
	for i := range rounds {
		for _, column := range []string{"points", "cleared", "presses", "time_ms", "too_fast"} {
			header = append(header, fmt.Sprintf("round_%d_%s", i+1, column))
		}
	}
	if len(standings.Teams) > 0 {
		header = append(header, "team_place", "team_points")
	}
	rows, names := [][]string{header}, distinctNames(standings.Rows)
	for i, row := range standings.Rows {
		cells := []string{
			strconv.Itoa(row.Place), sheet.Text(names[i]), unlessZero(row.Team),
			strconv.Itoa(row.Points), fmt.Sprint(row.TotalMS), unlessZero(row.OutIn),
		}
		for _, round := range row.Rounds {
			cells = append(cells, roundCells(round)...)
		}
		for _, team := range standings.Teams {
			if team.Team == row.Team {
				cells = append(cells, strconv.Itoa(team.Place), strconv.Itoa(team.Points))
			}
		}
		rows = append(rows, cells)
	}
	return sheet.CSV(rows, separator)
}

// distinctNames adds their number to racers whose names look alike, as the pages do.
func distinctNames(rows []protocol.Standing) []string {
	likeness := func(name string) string {
		return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), ""))
	}
	alike := map[string]int{}
	for _, row := range rows {
		alike[likeness(row.Name)]++
	}
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Name
		if alike[likeness(row.Name)] > 1 && row.ID != "" {
			names[i] = fmt.Sprintf("%s #%d", row.Name, row.Racer)
		}
	}
	return names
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
