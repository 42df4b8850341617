package groups

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/sheet"
)

// CSV gives a leader a term's table, or with 0 the open one's. Each game has a column of points, and homework one of boards.
func (s *Service) CSV(ctx context.Context, id, leader string, term int, separator string) ([]byte, error) {
	g, err := s.readAsLeader(ctx, id, leader)
	if err != nil {
		return nil, err
	}
	r, term := s.readingOf(g, leader), cmp.Or(term, g.Term)
	games, err := s.readResults(ctx, r, func(game Game) bool { return game.Term == term })
	if err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(game Game) bool { return !r.seesOthers(game) })
	header := []string{"place", "name", "points", "played"}
	for _, game := range games {
		heading := compete.Date(game.At) + " " + cmp.Or(game.Title, string(game.Kind))
		if game.Kind == Homework {
			heading += " (boards of " + strconv.Itoa(game.Rounds) + ")"
		}
		header = append(header, sheet.Text(heading))
	}
	rows := [][]string{header}
	for _, row := range r.table(term) {
		cells := []string{"", sheet.Text(row.Name), strconv.Itoa(row.Points), strconv.Itoa(row.Played)}
		if row.Place > 0 {
			cells[0] = strconv.Itoa(row.Place)
		}
		for _, game := range games {
			cells = append(cells, cellOf(game, r.results[game.ID].of(row.Member)))
		}
		rows = append(rows, cells)
	}
	return sheet.CSV(rows, separator), nil
}

func cellOf(game Game, own *score) string {
	switch {
	case own == nil:
		return ""
	case game.Kind == Homework:
		return strconv.Itoa(own.Rounds)
	}
	return strconv.Itoa(own.Points)
}
