package challenge

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// These bound a player's list. But for those whom they refuse, the oldest is dropped.
const (
	maxListedRooms      = 8
	maxListedChallenges = 30
	maxScores           = 50
	maxRefused          = 100
)

func listKey(player string) string { return "games:" + player }

// Lists that hold only rooms are spare.
var listQuota = txn.Quota{What: "lists of games", Index: "games", Spare: "games:casual"}

// A list is what is kept for one player across challenges and rooms. Its parts have the newest first.
type list struct {
	Person
	Rooms      []listedRoom      `json:"rooms,omitempty"`
	Challenges []listedChallenge `json:"challenges,omitempty"`
	Scores     []Score           `json:"scores,omitempty"`
	Refused    []string          `json:"refused,omitempty"`
	Sent       []sentReplay      `json:"sent,omitempty"`
	// Kept says that the quota never evicts it.
	Kept bool `json:"kept,omitempty"`
	// Erased marks what is left of a deleted player, so that nothing under way adds to it.
	Erased bool `json:"erased,omitempty"`
}

type listedRoom struct {
	ID string `json:"id"`
	At int64  `json:"at"`
}

type listedChallenge struct {
	ID string `json:"id"`
	// SeenAt is the time up to which the player knows its results.
	SeenAt int64 `json:"seen_at"`
}

// A sentReplay is a round of the player's whose board is that of a challenge, until a time.
type sentReplay struct {
	Replay string `json:"replay"`
	Until  int64  `json:"until"`
}

// Score is a player's running score against another. The name is never stored, so it goes with its player.
type Score struct {
	Person
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

func putFirst[T any](items []T, item T, limit int) []T {
	return slices.Insert(items[:min(len(items), limit-1)], 0, item)
}

func loadList(t *txn.Txn, player string) (*list, error) {
	l, err := txn.Get[list](t, listKey(player))
	return cmp.Or(l, &list{Person: Person{ID: player}}), err
}

func (s *Service) readList(ctx context.Context, player string) (*list, error) {
	l, err := txn.ReadOne[list](ctx, s.Table, listKey(player))
	return cmp.Or(l, &list{Person: Person{ID: player}}), err
}

func (s *Service) saveList(t *txn.Txn, l *list) {
	if l.Erased {
		l = &list{Erased: true, Person: Person{ID: l.ID}}
	}
	limits := s.Limits()
	if len(l.Challenges)+len(l.Scores)+len(l.Refused) > 0 && !l.Kept {
		l.Kept = t.Claim(listQuota, txn.Claim{Limit: limits.MaxPlayers, Address: t.Address(), Period: limits.PlayerTTL}) == nil
	}
	t.Put(listKey(l.ID), l, limits.PlayerTTL)
	t.List(listQuota, listKey(l.ID), s.Expiry("", limits.PlayerTTL), !l.Kept)
}

// editList changes a player's list, and stores it if change reports that it differs.
func (s *Service) editList(ctx context.Context, player string, change func(*list) bool) error {
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		l, err := loadList(t, player)
		if err == nil && change(l) {
			s.saveList(t, l)
		}
		return err
	})
}

// remove takes out the items that match, and reports whether there were any.
func remove[T any](items *[]T, matches func(T) bool) bool {
	before := len(*items)
	*items = slices.DeleteFunc(*items, matches)
	return len(*items) < before
}

func (l *list) add(c *challenge, name string, seenAt int64) {
	// A group's page leads to its challenges, and its names must stay in it.
	if c.Group != "" {
		return
	}
	remove(&l.Challenges, func(listed listedChallenge) bool { return listed.ID == c.ID })
	l.Name = name
	l.Challenges = putFirst(l.Challenges, listedChallenge{ID: c.ID, SeenAt: seenAt}, maxListedChallenges)
}

// score counts a result against a rival, or with a count of -1 takes it back.
func (l *list) score(rival string, lead, count int) {
	score := Score{Person: Person{ID: rival}}
	if i := slices.IndexFunc(l.Scores, func(known Score) bool { return known.ID == rival }); i >= 0 {
		score = l.Scores[i]
		l.Scores = slices.Delete(l.Scores, i, i+1)
	}
	switch {
	case lead > 0:
		score.Wins = max(0, score.Wins+count)
	case lead < 0:
		score.Losses = max(0, score.Losses+count)
	default:
		score.Draws = max(0, score.Draws+count)
	}
	l.Scores = putFirst(l.Scores, score, maxScores)
}

func (l *list) scoresAgainst(participants []*participant) []Score {
	scores := []Score{}
	for _, score := range l.Scores {
		if i := slices.IndexFunc(participants, func(p *participant) bool { return p.ID == score.ID }); i >= 0 {
			score.Name = participants[i].Name
			scores = append(scores, score)
		}
	}
	return scores
}

// MarkSeen notes that a player knows a challenge's results up to a time, or all of them if that is zero.
func (s *Service) MarkSeen(ctx context.Context, player, id string, at int64) error {
	at = min(cmp.Or(at, s.Now()), s.Now())
	return s.editList(ctx, player, func(l *list) bool {
		i := slices.IndexFunc(l.Challenges, func(listed listedChallenge) bool { return listed.ID == id && listed.SeenAt < at })
		if i >= 0 {
			l.Challenges[i].SeenAt = at
		}
		return i >= 0
	})
}

// Dismiss takes a room or a challenge off a player's list, until they play in it again.
func (s *Service) Dismiss(ctx context.Context, player, id string) error {
	return s.editList(ctx, player, func(l *list) bool {
		return remove(&l.Rooms, func(listed listedRoom) bool { return listed.ID == id }) ||
			remove(&l.Challenges, func(listed listedChallenge) bool { return listed.ID == id })
	})
}

// Refuse keeps a sender's challenges off a player's list.
func (s *Service) Refuse(ctx context.Context, player, sender string) error {
	if !compete.WellFormed(sender) || sender == player {
		return protocol.Errorf(protocol.BadRequest, "%.40q is not another player's id", sender)
	}
	full := false
	err := s.editList(ctx, player, func(l *list) bool {
		known := slices.Contains(l.Refused, sender)
		full = !known && len(l.Refused) >= maxRefused
		if known || full {
			return false
		}
		l.Refused = putFirst(l.Refused, sender, maxRefused)
		return true
	})
	if err == nil && full {
		return protocol.Errorf(protocol.NotAllowed, "you can refuse at most %d players; allow one again first", maxRefused).
			Because("too_many_refused", "max", maxRefused)
	}
	s.trimAfterAdding(ctx)
	return err
}

// Allow undoes Refuse.
func (s *Service) Allow(ctx context.Context, player, sender string) error {
	return s.editList(ctx, player, func(l *list) bool { return remove(&l.Refused, func(id string) bool { return id == sender }) })
}

// Refused lists those whom a player refuses. One of whom nothing is kept has no name.
func (s *Service) Refused(ctx context.Context, player string) ([]Person, error) {
	l, err := s.readList(ctx, player)
	if err != nil {
		return nil, err
	}
	people, keys := make([]Person, len(l.Refused)), make([]string, len(l.Refused))
	for i, id := range l.Refused {
		people[i].ID = id
		keys[i] = listKey(id)
	}
	known, err := txn.Read[Person](ctx, s.Table, keys...)
	for i, person := range known {
		if person != nil {
			people[i].Name = person.Name
		}
	}
	return people, err
}
