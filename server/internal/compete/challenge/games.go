package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// seatTimeout is how long a list waits for its rooms. One that is slower is left out this time.
const seatTimeout = 2 * time.Second

// Games is what leads a player back.
type Games struct {
	// Rooms have the one joined last first.
	Rooms []play.Seat `json:"rooms"`
	// Challenges have new results first, and then those that wait for the player.
	Challenges []Game `json:"challenges"`
}

// Game is a challenge on a player's list.
type Game struct {
	Heading
	Boards int `json:"boards"`
	Played int `json:"played"`
	// YourTurn says that the player has a board left to play. A maker need not begin.
	YourTurn bool `json:"your_turn"`
	Finished int  `json:"finished"`
	// NewResults counts the others who have finished since the player last looked, and Latest is the last of them.
	NewResults int     `json:"new_results"`
	Latest     *Person `json:"latest,omitempty"`
	// Opponent is set where there is exactly one other player. Outcome is then won, lost or drawn once both have finished.
	Opponent *Score `json:"opponent,omitempty"`
	Outcome  string `json:"outcome,omitempty"`
}

// Games reads a player's list. Its cost depends on the list's length, and on no number of players.
func (s *Service) Games(ctx context.Context, player string) (Games, error) {
	l, err := s.readList(ctx, player)
	if err != nil {
		return Games{}, err
	}
	seats, games := make([]*play.Seat, len(l.Rooms)), make([]*Game, len(l.Challenges))
	left := make([]listedRoom, len(l.Rooms))
	var group errgroup.Group
	group.SetLimit(maxListedRooms + workers)
	for i, listed := range l.Rooms {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, seatTimeout)
			defer cancel()
			seat, err := s.Rooms.Seat(ctx, listed.ID, player)
			seats[i] = seat
			if seat == nil && (err == nil || errors.Is(play.Explain(err), play.ErrRoomNotFound)) {
				left[i] = listed
			}
			return nil
		})
	}
	for i, listed := range l.Challenges {
		group.Go(func() (err error) {
			games[i], err = s.game(ctx, l, listed)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Games{}, err
	}
	if slices.ContainsFunc(left, func(listed listedRoom) bool { return listed.ID != "" }) {
		// This only spares the next reading some work, so it may fail.
		_ = s.editList(ctx, player, func(l *list) bool {
			return remove(&l.Rooms, func(listed listedRoom) bool { return slices.Contains(left, listed) })
		})
	}
	all := Games{Rooms: present(seats), Challenges: present(games)}
	slices.SortStableFunc(all.Challenges, func(a, b Game) int { return cmp.Compare(b.urgency(), a.urgency()) })
	return all, nil
}

func present[T any](items []*T) []T {
	kept := []T{}
	for _, item := range items {
		if item != nil {
			kept = append(kept, *item)
		}
	}
	return kept
}

func (g Game) urgency() int {
	switch {
	case g.NewResults > 0:
		return 2
	case g.YourTurn:
		return 1
	}
	return 0
}

// game gives nil for a challenge that is not to be shown.
func (s *Service) game(ctx context.Context, l *list, listed listedChallenge) (none *Game, err error) {
	c, err := txn.ReadOne[challenge](ctx, s.Table, challengeKey(listed.ID))
	if c == nil {
		return none, err
	}
	own, err := txn.ReadOne[participant](ctx, s.Table, participantKey(c.ID, l.ID))
	// Nothing says any more whether a sender who is deleted was refused.
	if own == nil || !own.Began && (c.Maker.ID == "" || slices.Contains(l.Refused, c.Maker.ID)) {
		return none, err
	}
	now := s.Now()
	game := &Game{Heading: c.heading(own, now), Boards: len(c.Stages), Played: len(own.Runs)}
	game.YourTurn = own.Expected && !game.Over && !c.finishedBy(own)
	if c.Practice && own.ID != c.Maker.ID {
		if game.YourTurn {
			return game, nil
		}
		return none, nil
	}
	if err := s.addResults(ctx, game, c, own, listed.SeenAt); err != nil || game.Over && game.NewResults == 0 {
		return none, err
	}
	if c.Numbered == 1 || c.Practice {
		return game, nil
	}
	// A higher number may still be a pair, since it counts those who were deleted or refused an answer.
	pair, err := s.participants(ctx, c.ID, playersIndex(c.ID), 3)
	if len(pair) != 2 {
		return game, err
	}
	for _, other := range pair {
		if other.ID == own.ID {
			continue
		}
		game.Opponent = &append(l.scoresAgainst([]*participant{other}), Score{Person: other.Person})[0]
		if c.finishedBy(own) && c.finishedBy(other) {
			game.Outcome = map[int]string{1: "won", 0: "drawn", -1: "lost"}[c.lead(own, other)]
		}
	}
	return game, err
}

func (s *Service) addResults(ctx context.Context, game *Game, c *challenge, own *participant, seenAt int64) (err error) {
	index := finishedIndex(c.ID)
	game.Finished, err = s.Table.Count(ctx, index, store.MinScore, store.MaxScore)
	if err != nil {
		return err
	}
	game.NewResults, err = s.Table.Count(ctx, index, store.MinScore, -seenAt-1)
	if err != nil {
		return err
	}
	if game.NewResults > 0 && c.finishedBy(own) && own.Runs[len(own.Runs)-1].Order > seenAt {
		game.NewResults--
	}
	if game.NewResults == 0 {
		return nil
	}
	latest, err := s.participants(ctx, c.ID, index, 2)
	if i := slices.IndexFunc(latest, func(p *participant) bool { return p.ID != own.ID }); i >= 0 {
		game.Latest = &latest[i].Person
	}
	return err
}
