package groups

import (
	"context"
	"errors"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A group keeps its closed terms whole, the latest first, as far as they fit in maxGames.
const (
	maxGamesInTerm = 100
	maxGames       = 200
)

// Kind is the kind of a game.
type Kind string

// Homework earns no points, and only its maker sees how the others did.
const (
	Event     Kind = "event"
	Party     Kind = "party"
	Challenge Kind = "challenge"
	Homework  Kind = "homework"
)

// Game is the heading of a game, as it is stored and shown.
type Game struct {
	// ID is a challenge's own.
	ID    string `json:"id"`
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	At    int64  `json:"at"`
	Term  int    `json:"term"`
	// Maker is a member's number.
	Maker  int `json:"maker"`
	Rounds int `json:"rounds"`
	// Room is an event's or a party's, and EndsAt a challenge's.
	Room   string `json:"room,omitempty"`
	EndsAt int64  `json:"ends_at,omitempty"`
}

// results are one game's so far.
type results struct {
	// Revision, Over and Standings are an event's.
	Revision  int    `json:"revision,omitempty"`
	Over      bool   `json:"over,omitempty"`
	Standings string `json:"standings,omitempty"`
	At        int64  `json:"at"`
	// Scores have the best first.
	Scores []score `json:"scores"`
}

type score struct {
	Member int `json:"m"`
	Points int `json:"p,omitempty"`
	// Rounds counts those that the member has played. In homework that means cleared.
	Rounds int `json:"r,omitempty"`
}

func (r *results) of(member int) *score {
	if i := slices.IndexFunc(r.Scores, func(s score) bool { return s.Member == member }); i >= 0 {
		return &r.Scores[i]
	}
	return nil
}

func (r *results) enter(member int) *score {
	if r.of(member) == nil {
		r.Scores = append(r.Scores, score{Member: member})
	}
	return r.of(member)
}

func (g *group) game(id string) *Game {
	if i := slices.IndexFunc(g.Games, func(game Game) bool { return game.ID == id }); i >= 0 {
		return &g.Games[i]
	}
	return nil
}

func (g *group) gamesOf(term int) []Game {
	return slices.DeleteFunc(slices.Clone(g.Games), func(game Game) bool { return game.Term != term })
}

func (g *group) dropGames(t *txn.Txn, goes func(Game) bool) {
	for _, game := range g.Games {
		if goes(game) {
			t.Delete(resultsKey(g.ID, game.ID))
		}
	}
	g.Games = slices.DeleteFunc(g.Games, goes)
}

// Start adds a leader's game to the open term, and then has open make its room or its challenge. open is given the
// leader's name in the group.
func (s *Service) Start(ctx context.Context, id, leader string, game Game, open func(name string) error) error {
	var name string
	err := s.lead(ctx, id, leader, func(t *txn.Txn, g *group) error {
		if len(g.gamesOf(g.Term)) >= maxGamesInTerm {
			return protocol.Errorf(protocol.NotAllowed, "a term has at most %d games; close it first", maxGamesInTerm).
				Because("term_full", "max", maxGamesInTerm)
		}
		if len(g.Games) >= maxGames {
			oldest := g.Games[0].Term
			g.dropGames(t, func(old Game) bool { return old.Term == oldest })
		}
		maker := g.Members.Of(leader)
		name = maker.Name
		game.At, game.Term, game.Maker = s.Now(), g.Term, maker.Number
		g.Games = append(g.Games, game)
		g.Expires = s.Expiry("", lifetime)
		return nil
	})
	if err != nil {
		return err
	}
	if err := open(name); err != nil {
		// If this fails too, the leader can remove the game.
		_ = s.RemoveGame(context.WithoutCancel(ctx), id, leader, game.ID)
		return err
	}
	return nil
}

// RemoveGame takes a game and its points out of the table.
func (s *Service) RemoveGame(ctx context.Context, id, leader, game string) error {
	return s.lead(ctx, id, leader, func(t *txn.Txn, g *group) error {
		g.dropGames(t, func(each Game) bool { return each.ID == game })
		return nil
	})
}

// CloseTerm begins a new table. A term without a game stays open, so a second request does nothing.
func (s *Service) CloseTerm(ctx context.Context, id, leader string) error {
	return s.lead(ctx, id, leader, func(_ *txn.Txn, g *group) error {
		if len(g.gamesOf(g.Term)) > 0 {
			g.Term++
		}
		return nil
	})
}

// note changes a game's results, unless the game or its group is gone.
func (s *Service) note(t *txn.Txn, id, game string, change func(compete.Members, *results) error) error {
	g, err := load(t, id)
	if errors.Is(err, errMissing) || err == nil && g.game(game) == nil {
		return nil
	} else if err != nil {
		return err
	}
	r, err := txn.Get[results](t, resultsKey(id, game))
	if err != nil {
		return err
	}
	if r == nil {
		r = new(results)
	}
	r.At = s.Now()
	if err := change(g.Members, r); err != nil {
		return err
	}
	r.Scores = slices.DeleteFunc(r.Scores, func(each score) bool { return g.Members.Numbered(each.Member) == nil })
	t.Put(resultsKey(id, game), r, 0)
	return nil
}

func roundsPlayed(row protocol.Standing) (rounds int) {
	for _, round := range row.Rounds {
		if !round.Absent {
			rounds++
		}
	}
	return rounds
}

// NoteEvent takes an event's standings, unless it has later ones. A member who changed devices midway has both parts.
func (s *Service) NoteEvent(ctx context.Context, game string, revision int, standings protocol.Scoreboard) error {
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		return s.note(t, standings.Group, game, func(members compete.Members, r *results) error {
			if revision < r.Revision {
				return nil
			}
			*r = results{Revision: revision, Over: standings.Over, Standings: standings.ID, At: standings.At}
			for _, row := range standings.Rows {
				if m := members.Crediting(row.ID); m != nil && roundsPlayed(row) > 0 {
					own := r.enter(m.Number)
					own.Points += row.Points
					own.Rounds += roundsPlayed(row)
				}
			}
			return nil
		})
	})
}

// NoteParty adds the points of one round. The transaction must see to it that each round comes once.
func (s *Service) NoteParty(t *txn.Txn, origin protocol.Origin, players []protocol.Result) error {
	// The room may have moved on to a game without points.
	if !slices.ContainsFunc(players, func(p protocol.Result) bool { return p.Points > 0 }) {
		return nil
	}
	return s.note(t, origin.Group, origin.GroupGame, func(members compete.Members, r *results) error {
		for _, player := range players {
			if m := members.Crediting(player.ID); m != nil {
				own := r.enter(m.Number)
				own.Points += player.Points
				own.Rounds++
			}
		}
		return nil
	})
}

// NoteChallenge takes a challenge's rows afresh, since everyone's points change as others play. They are read while the
// transaction watches the results, so older rows never replace newer ones.
func (s *Service) NoteChallenge(t *txn.Txn, id, challenge string, read func(compete.Members) ([]protocol.Standing, error)) error {
	return s.note(t, id, challenge, func(members compete.Members, r *results) error {
		rows, err := read(members)
		if rows == nil {
			return err
		}
		r.Scores = nil
		for _, row := range rows {
			if m := members.Crediting(row.ID); m != nil {
				*r.enter(m.Number) = score{Member: m.Number, Points: row.Points, Rounds: roundsPlayed(row)}
			}
		}
		return err
	})
}
