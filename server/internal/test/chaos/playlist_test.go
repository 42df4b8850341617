//go:build unix

package chaos

import (
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// longestPlaylist goes through the rules.
func longestPlaylist() []protocol.PlaylistItem {
	rules := []string{board.Wired, "diagonal", "cross", "torus", "rect"}
	playlist := make([]protocol.PlaylistItem, protocol.MaxPlaylistRounds)
	for i := range playlist {
		playlist[i] = protocol.PlaylistItem{
			Rule: rules[i%len(rules)], Width: race.Width, Height: race.Height, Par: race.Par, TimeLimitMS: new(protocol.MaxTimeLimitMS),
		}
	}
	return playlist
}

// clearByDetour presses so that a lost or a doubled press leaves the board lit. In a long run it takes its
// time, so that a playlist lasts through the faults.
func (v *viewer) clearByDetour(ctx context.Context, room protocol.Room) error {
	solution, err := solve(ctx, room, v.ownBoard(room))
	if err != nil {
		return err
	}
	detour := slices.Concat(solution[1:], solution[1:], solution[1:], solution[:1])
	return v.pressAll(ctx, room.Round, detour, byLength(humanInterval+20*time.Millisecond, 750*time.Millisecond))
}

// checkScore holds a round's score and its replay to what the racer sent, and when.
func (g *games) checkScore(where string, v *viewer, round int, score protocol.RoundScore, replay protocol.Replay) []string {
	var sent, kept []board.Cell
	for _, p := range v.pressesIn(round) {
		sent = append(sent, board.Cell{X: p.x, Y: p.y})
	}
	for _, p := range replay.Presses {
		kept = append(kept, board.Cell{X: p[2], Y: p[3]})
	}
	if !slices.Equal(sent, kept) || score.Presses != len(sent) || score.Cleared != (len(sent) > 0) {
		return []string{fmt.Sprintf("standings: in round %d of %s a racer sent %v, and has %v with %+v", round, where, sent, kept, score)}
	}
	if score.Cleared {
		return g.checkClear(fmt.Sprintf("%s, round %d", where, round), v, round, score.TimeMS)
	}
	return nil
}

// checkCSV requires a file to hold the rows' points, and the presses of their first round.
func checkCSV(file string, rows []protocol.Standing) (findings []string) {
	lines, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || len(lines) != 1+len(rows) {
		return []string{fmt.Sprintf("standings: %d rows have the file %q (%v)", len(rows), file, err)}
	}
	for i, row := range rows {
		cell := func(column string) string { return lines[1+i][slices.Index(lines[0], column)] }
		if cell("name") != row.Name || cell("points") != strconv.Itoa(row.Points) ||
			cell("round_1_presses") != strconv.Itoa(row.Rounds[0].Presses) {
			findings = append(findings, fmt.Sprintf("standings: the row %+v has the line %q", row, lines[1+i]))
		}
	}
	return findings
}
