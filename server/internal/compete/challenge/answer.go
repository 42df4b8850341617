package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

var errTooEarly = protocol.Errorf(protocol.NotAllowed,
	"only its maker, or someone who has played it to the end, can answer a challenge, and nobody homework or a group's").
	Because("challenge_answer")

// Answer sends a challenge's people a new one, by default with fresh boards of the same kinds. A challenge has one
// answer: whoever asks again is given the same id.
func (s *Service) Answer(
	ctx context.Context, id string, player room.Guest, terms Terms, playlist []protocol.PlaylistItem,
) (string, error) {
	old, _, err := s.readAs(ctx, id, player.ID)
	if err != nil {
		return "", err
	}
	own, _, err := s.settled(ctx, old, player.ID)
	if err != nil {
		return "", err
	}
	if !old.answerableBy(own, s.Now()) {
		return "", errTooEarly
	}
	people, err := s.participants(ctx, id, playersIndex(id), MaxPlayers)
	if err != nil {
		return "", err
	}
	// Someone who ignored the last challenge is not sent the next, unless that would leave nobody.
	if len(people) > 2 {
		people = slices.DeleteFunc(people, func(p *participant) bool { return !p.Began && p.ID != old.Maker.ID })
	}
	answer, err := s.read(ctx, old.Answer)
	if errors.Is(err, errMissing) {
		answer, err = s.openAnswer(ctx, old, player, terms, playlist, len(people))
	}
	if err != nil {
		return "", err
	}
	defer s.trimAfterAdding(ctx)
	return answer.ID, s.invite(ctx, answer, people)
}

func (s *Service) openAnswer(
	ctx context.Context, old *challenge, player room.Guest, terms Terms, playlist []protocol.PlaylistItem, people int,
) (*challenge, error) {
	terms.Days = cmp.Or(terms.Days, new(int((old.EndsAt-old.At)/day.Milliseconds())))
	alike := playlist == nil
	if alike {
		playlist = old.outline()
	}
	drafted, err := s.draft(ctx, player, terms, playlist)
	if refused, ok := errors.AsType[*protocol.Error](err); ok && alike && refused.Code != protocol.BadText {
		// A board that was given can have a par that the generator does not reach.
		for i := range playlist {
			playlist[i].Par = nil
		}
		drafted, err = s.draft(ctx, player, terms, playlist)
	}
	if err != nil {
		return nil, err
	}
	drafted.Answers, drafted.Numbered, drafted.Uninvited = old.ID, people, people-1
	drafted.Number = max(old.Number, 1) + 1
	var answer *challenge
	err = s.inTurn(ctx, old.ID, func(t *txn.Txn) error {
		current, err := load(t, old.ID)
		if err != nil {
			return err
		}
		answer, err = txn.Get[challenge](t, challengeKey(current.Answer))
		if answer != nil || err != nil {
			return err
		}
		answer = new(*drafted)
		current.Answer = drafted.ID
		if terms.Title == "" && current.Title != "" {
			answer.Title, answer.TitleBy = current.Title, cmp.Or(current.TitleBy, current.Maker.ID)
			t.Add(enteredIndex(answer.TitleBy), answer.ID, answer.At)
		}
		current.save(t)
		// Those who are invited did not ask for it, so only the address is charged for them.
		if invited := answer.Uninvited * answer.participantUsage().Bytes; invited > 0 {
			if err := s.claim(t, "", invited); err != nil {
				return err
			}
		}
		return s.open(ctx, t, *answer, "", nil)
	})
	return answer, err
}

// invite makes people participants of an answer, and puts it on their lists. After an error, call it again.
func (s *Service) invite(ctx context.Context, c *challenge, people []*participant) error {
	if c.Uninvited == 0 {
		return nil
	}
	var invited []*participant
	for _, p := range people {
		if p.ID != c.Maker.ID && len(invited) < c.Uninvited {
			invited = append(invited, &participant{Person: p.Person, Number: len(invited) + 2, Expected: true})
		}
	}
	var group errgroup.Group
	group.SetLimit(workers)
	for some := range slices.Chunk(invited, batch) {
		group.Go(func() error { return txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.addInvited(t, c, some) }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.inTurn(ctx, c.ID, func(t *txn.Txn) error {
		current, err := load(t, c.ID)
		if err == nil {
			current.Uninvited = 0
			current.save(t)
		}
		return err
	})
}

func (s *Service) addInvited(t *txn.Txn, c *challenge, invited []*participant) error {
	var keys []string
	for _, p := range invited {
		keys = append(keys, participantKey(c.ID, p.ID), listKey(p.ID))
	}
	if err := t.Watch(keys...); err != nil {
		return err
	}
	for _, p := range invited {
		known, err := txn.Get[participant](t, participantKey(c.ID, p.ID))
		if err != nil {
			return err
		}
		l, err := loadList(t, p.ID)
		if err != nil {
			return err
		}
		if known == nil && !l.Erased && !slices.Contains(l.Refused, c.Maker.ID) {
			c.addParticipant(t, p)
			l.add(c, p.Name, c.At)
			s.saveList(t, l)
		}
	}
	return nil
}
