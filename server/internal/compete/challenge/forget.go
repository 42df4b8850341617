package challenge

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxExported bounds the challenges in one export.
const maxExported = 2000

// Export is all that this package keeps about a player.
type Export struct {
	Challenges []Exported `json:"challenges"`
	Rooms      []string   `json:"rooms"`
	Scores     []Score    `json:"scores"`
	Refused    []string   `json:"refused"`
}

// Exported is a player's part in one challenge. It holds no board.
type Exported struct {
	Heading
	Name string        `json:"name"`
	Runs []ExportedRun `json:"runs"`
}

// ExportedRun is the result of one attempt.
type ExportedRun struct {
	At      int64  `json:"at"`
	Cleared bool   `json:"cleared"`
	Presses int    `json:"presses"`
	TimeMS  int64  `json:"time_ms,omitempty"`
	ToGo    int    `json:"to_go,omitempty"`
	Replay  string `json:"replay,omitempty"`
	Seat    int    `json:"seat,omitempty"`
}

func (k keptRun) exported() ExportedRun {
	return ExportedRun{
		At: k.Order, Cleared: k.Cleared(), Presses: k.Presses, TimeMS: k.TimeMS, ToGo: k.ToGo, Replay: k.Replay, Seat: k.Seat,
	}
}

// Export gathers a player's challenges, oldest first, and their list.
func (s *Service) Export(ctx context.Context, player string) (Export, error) {
	l, err := s.readList(ctx, player)
	if err != nil {
		return Export{}, err
	}
	export := Export{Rooms: []string{}, Scores: append([]Score{}, l.Scores...), Refused: append([]string{}, l.Refused...)}
	for _, listed := range l.Rooms {
		export.Rooms = append(export.Rooms, listed.ID)
	}
	entered, err := s.First(ctx, enteredIndex(player), maxExported)
	if err != nil {
		return Export{}, err
	}
	parts := make([]*Exported, len(entered))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, member := range entered {
		group.Go(func() error {
			c, err := txn.ReadOne[challenge](ctx, s.Table, challengeKey(member.Name))
			if c == nil {
				return err
			}
			p, err := txn.ReadOne[participant](ctx, s.Table, participantKey(c.ID, player))
			if c.Group != "" {
				// They may have left the group, and its words are for its members.
				c.Title, c.Maker = "", Person{}
			}
			if p != nil {
				parts[i] = &Exported{Heading: c.heading(p, s.Now()), Name: p.Name, Runs: compete.Map(p.Runs, keptRun.exported)}
			}
			return err
		})
	}
	err = group.Wait()
	export.Challenges = present(parts)
	return export, err
}

// Erase deletes a player's list, their runs and others' scores against them. The challenges that they made go on,
// without their name and their title. After an error, call it again.
func (s *Service) Erase(ctx context.Context, player string) error {
	if err := txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.eraseList(t, player) }); err != nil {
		return err
	}
	for {
		entered, err := s.First(ctx, enteredIndex(player), batch)
		if err != nil || len(entered) == 0 {
			return err
		}
		var group errgroup.Group
		group.SetLimit(workers)
		for _, member := range entered {
			group.Go(func() error {
				return s.inTurn(ctx, member.Name, func(t *txn.Txn) error { return leave(t, member.Name, player) })
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
}

// Readmit lets a player who was erased take part again.
func (s *Service) Readmit(ctx context.Context, player string) error {
	return s.editList(ctx, player, func(l *list) bool {
		wasErased := l.Erased
		l.Erased = false
		return wasErased
	})
}

func (s *Service) eraseList(t *txn.Txn, player string) error {
	l, err := loadList(t, player)
	if err != nil {
		return err
	}
	for _, score := range l.Scores {
		theirs, err := loadList(t, score.ID)
		if err != nil {
			return err
		}
		if remove(&theirs.Scores, func(against Score) bool { return against.ID == player }) {
			s.saveList(t, theirs)
		}
	}
	l.Erased = true
	s.saveList(t, l)
	return nil
}

func leave(t *txn.Txn, id, player string) error {
	removeParticipant(t, id, player)
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil {
		return err
	}
	remove(&c.Rivals, func(rival string) bool { return rival == player })
	if cmp.Or(c.TitleBy, c.Maker.ID) == player {
		c.Title, c.TitleBy = "", ""
	}
	if c.Maker.ID == player {
		c.Maker = Person{Name: room.DeletedName}
	}
	c.save(t)
	return nil
}
