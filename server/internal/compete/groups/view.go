package groups

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// roomIsOn is how long after its opening or its last result a room counts as on. Asking the room would keep it alive.
const roomIsOn = 6 * time.Hour

// View is a group as one member may see it.
type View struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Expires int64  `json:"expires_at"`
	You     Place  `json:"you"`
	// Term is the one that Rows and Games are of. Terms are all that are kept, and the last is open.
	Term  int   `json:"term"`
	Terms []int `json:"terms"`
	Rows  []Row `json:"rows"`
	// Games has the latest first. It also has those of other terms that are on.
	Games []GameView `json:"games"`
	// Members and Waiting are for leaders.
	Members []Place    `json:"members,omitempty"`
	Waiting []Newcomer `json:"waiting,omitempty"`
}

// Place is a member, without their player's id.
type Place struct {
	Member int    `json:"member"`
	Name   string `json:"name"`
	Joined bool   `json:"joined"`
	Leads  bool   `json:"leads,omitempty"`
}

func placeOf(m *compete.Member) Place {
	return Place{Member: m.Number, Name: m.Name, Joined: m.Player != "", Leads: m.Leads}
}

// Newcomer waits to be let in. Match is the place that their name suggests.
type Newcomer struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Match  *Place `json:"match,omitempty"`
}

// Row is a member's total. Played counts games in a term's table, and rounds in a game's.
type Row struct {
	Place  int    `json:"place,omitempty"`
	Member int    `json:"member"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Played int    `json:"played"`
}

// GameView is a game as one member may see it.
type GameView struct {
	Game
	On bool `json:"on"`
	// Standings is the id of an event's own, which are kept as long as a replay.
	Standings string `json:"standings_id,omitempty"`
	// Players counts those who have a result, and Played is how many rounds the viewer has.
	Players int `json:"players"`
	Played  int `json:"played"`
	// YetToPlay names those without a result while it is on.
	YetToPlay []string `json:"yet_to_play,omitempty"`
	// Rows is set where one game is asked for.
	Rows []Row `json:"rows,omitzero"`
}

// reading is a group with some games' results, for one of its members.
type reading struct {
	*group
	viewer  *compete.Member
	results map[string]*results
	now     int64
	onMS    int64
}

func (s *Service) readFor(ctx context.Context, id, player string) (*reading, error) {
	g, err := s.read(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := g.checkMember(player); err != nil {
		return nil, err
	}
	return s.readingOf(g, player), nil
}

func (s *Service) readingOf(g *group, player string) *reading {
	onMS := min(roomIsOn, s.Limits().RoomTTL).Milliseconds()
	return &reading{group: g, viewer: g.Members.Of(player), results: map[string]*results{}, now: s.Now(), onMS: onMS}
}

// readResults reads those of the wanted games, and gives the games.
func (s *Service) readResults(ctx context.Context, r *reading, wanted func(Game) bool) ([]Game, error) {
	games := slices.DeleteFunc(slices.Clone(r.Games), func(game Game) bool { return !wanted(game) })
	stored, err := txn.Read[results](ctx, s.Table, compete.Map(games, func(game Game) string { return resultsKey(r.ID, game.ID) })...)
	for i, each := range stored {
		r.results[games[i].ID] = cmp.Or(each, new(results))
	}
	return games, err
}

// mayBeOn spares the reading of most results.
func (r *reading) mayBeOn(game Game) bool {
	return r.now < game.EndsAt || game.Room != "" && r.now-game.At < 2*compete.Day.Milliseconds()
}

func (r *reading) isOn(game Game) bool {
	known := r.results[game.ID]
	return r.now < game.EndsAt || game.Room != "" && !known.Over && r.now-max(game.At, known.At) < r.onMS
}

// seesOthers is false for homework that someone else has set.
func (r *reading) seesOthers(game Game) bool {
	return game.Kind != Homework || game.Maker == r.viewer.Number
}

// View gives a term of a group, or with 0 the open one.
func (s *Service) View(ctx context.Context, id, player string, term int) (View, error) {
	r, err := s.readFor(ctx, id, player)
	if err != nil {
		return View{}, err
	}
	term = cmp.Or(term, r.Term)
	view := View{ID: id, Name: r.Name, Expires: r.Expires, You: placeOf(r.viewer), Term: term, Terms: r.terms(), Games: []GameView{}}
	games, err := s.readResults(ctx, r, func(game Game) bool { return game.Term == term || r.mayBeOn(game) })
	if err != nil {
		return View{}, err
	}
	for _, game := range slices.Backward(games) {
		if game.Term == term || r.isOn(game) {
			view.Games = append(view.Games, r.gameView(game))
		}
	}
	view.Rows = r.table(term)
	if r.viewer.Leads {
		view.Members, view.Waiting = compete.Map(r.Members, placeOf), r.newcomers()
	}
	return view, nil
}

func (g *group) terms() []int {
	return slices.Compact(append(compete.Map(g.Games, func(game Game) int { return game.Term }), g.Term))
}

func (g *group) newcomers() []Newcomer {
	matches := g.matches()
	return compete.Map(g.Waiting, func(n newcomer) Newcomer {
		shown := Newcomer{Player: n.Player, Name: n.Name}
		if match := matches[n.Player]; match != nil {
			shown.Match = new(placeOf(match))
		}
		return shown
	})
}

func (r *reading) table(term int) []Row {
	totals := map[int]Row{}
	for _, game := range r.gamesOf(term) {
		if game.Kind == Homework {
			continue
		}
		for _, each := range r.results[game.ID].Scores {
			totals[each.Member] = Row{Points: totals[each.Member].Points + each.Points, Played: totals[each.Member].Played + 1}
		}
	}
	rows := []Row{}
	for _, m := range r.Members {
		if total := totals[m.Number]; !m.Founded || total.Played > 0 {
			rows = append(rows, Row{Member: m.Number, Name: m.Name, Points: total.Points, Played: total.Played})
		}
	}
	return placed(rows)
}

// placed puts the best first, and leaves equals in their order. Whoever has not played has no place.
func placed(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(min(b.Played, 1), min(a.Played, 1)))
	})
	for i := range rows {
		switch {
		case rows[i].Played == 0:
		case i > 0 && rows[i].Points == rows[i-1].Points:
			rows[i].Place = rows[i-1].Place
		default:
			rows[i].Place = i + 1
		}
	}
	return rows
}

func (r *reading) gameView(game Game) GameView {
	known := r.results[game.ID]
	view := GameView{Game: game, On: r.isOn(game), Standings: known.Standings, Players: len(r.gameRows(game))}
	if own := known.of(r.viewer.Number); own != nil {
		view.Played = own.Rounds
	}
	for _, m := range r.Members {
		isExpected := !m.Founded && (m.Number != game.Maker || game.Kind == Party)
		if view.On && r.seesOthers(game) && isExpected && known.of(m.Number) == nil {
			view.YetToPlay = append(view.YetToPlay, m.Name)
		}
	}
	return view
}

func (r *reading) gameRows(game Game) []Row {
	rows := []Row{}
	for _, m := range r.Members {
		if own := r.results[game.ID].of(m.Number); own != nil && (r.seesOthers(game) || m == r.viewer) {
			rows = append(rows, Row{Member: m.Number, Name: m.Name, Points: own.Points, Played: own.Rounds})
		}
	}
	if game.Kind != Homework {
		return placed(rows)
	}
	for i := range rows {
		rows[i].Points = 0
	}
	return rows
}

// Game gives one game with its rows.
func (s *Service) Game(ctx context.Context, id, player, game string) (GameView, error) {
	r, err := s.readFor(ctx, id, player)
	if err != nil {
		return GameView{}, err
	}
	games, err := s.readResults(ctx, r, func(each Game) bool { return each.ID == game })
	if err != nil || len(games) == 0 {
		return GameView{}, cmp.Or[error](err, protocol.Errorf(protocol.NotFound, "the group has no such game").Because("group_game"))
	}
	view := r.gameView(games[0])
	view.Rows = r.gameRows(games[0])
	return view, nil
}

// Summary is a group on its member's own list.
type Summary struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Leads bool   `json:"leads,omitempty"`
	// On counts the games that are on and in which the member has rounds to play. Waiting counts newcomers, for a leader.
	On      int `json:"on"`
	Waiting int `json:"waiting"`
}

// Of lists the groups that a player is a member of.
func (s *Service) Of(ctx context.Context, player string) ([]Summary, error) {
	all, err := s.naming(ctx, player)
	summaries := []Summary{}
	for _, g := range all {
		r := s.readingOf(g, player)
		if r.viewer == nil {
			continue
		}
		games, err := s.readResults(ctx, r, r.mayBeOn)
		if err != nil {
			return nil, err
		}
		summary := Summary{ID: g.ID, Name: g.Name, Leads: r.viewer.Leads}
		for _, game := range games {
			if view := r.gameView(game); view.On && view.Played < game.Rounds && (game.Room != "" || game.Maker != r.viewer.Number) {
				summary.On++
			}
		}
		if r.viewer.Leads {
			s.dropStale(g)
			summary.Waiting = len(g.Waiting)
		}
		summaries = append(summaries, summary)
	}
	return summaries, err
}
