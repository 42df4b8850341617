package challenge

import (
	"context"
	"errors"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Who may see what of a challenge: a group's members, a maker who does not play, and the pupils of homework.

var (
	errHidden = protocol.Errorf(protocol.Forbidden,
		"a challenge's replay is only for watching, by those who have played its board, until the challenge ends").
		Because("challenge_replay")
	errPrivate = protocol.Errorf(protocol.Forbidden, "a replay of homework is for its player, and for whoever set it").
			Because("homework_replay")
	errLooked = protocol.Errorf(protocol.NotAllowed, "you have looked at this challenge's boards, so you cannot play it").
			Because("challenge_looked")
	errPlays = protocol.Errorf(protocol.NotAllowed, "only a maker who has not begun can look at a challenge's boards").
			Because("challenge_look")
)

// readAs reads a challenge for a player, or for the public. It gives the members of its group too, if it has one.
func (s *Service) readAs(ctx context.Context, id, player string) (*challenge, compete.Members, error) {
	c, err := s.read(ctx, id)
	if err != nil || c.Group == "" {
		return c, nil, err
	}
	members, err := s.Members(ctx, c.Group, player)
	if err != nil {
		return nil, nil, err
	}
	if own := members.Of(player); len(own.Former) > 0 {
		if err := s.inTurn(ctx, id, func(t *txn.Txn) error { return takeOver(t, id, own) }); err != nil {
			return nil, nil, err
		}
		if c, err = s.read(ctx, id); err != nil {
			return nil, nil, err
		}
	}
	if maker := members.Crediting(c.Maker.ID); maker != nil {
		c.Maker.Name = maker.Name
	}
	return c, members, nil
}

// takeOver lets a member go on where the device that they lost had got to.
func takeOver(t *txn.Txn, id string, member *compete.Member) error {
	c, err := load(t, id)
	if err != nil {
		return err
	}
	if known, err := t.Has(participantKey(id, member.Player)); known || err != nil {
		return err
	}
	for _, former := range member.Former {
		old, err := txn.Get[participant](t, participantKey(id, former))
		t.Fail(err)
		if old == nil {
			continue
		}
		removeParticipant(t, id, former)
		p := *old
		p.ID, p.Runs = member.Player, nil
		for _, kept := range old.Runs {
			c.addRun(t, &p, kept)
		}
		c.addParticipant(t, &p)
		if c.Maker.ID == former {
			c.Maker.ID = p.ID
			c.save(t)
		}
		break
	}
	return nil
}

// entrants reads all participants. In a group those are its members, under the names that they have now.
func (s *Service) entrants(ctx context.Context, c *challenge, members compete.Members) ([]*participant, error) {
	participants, err := s.participants(ctx, c.ID, playersIndex(c.ID), MaxPlayers)
	if c.Group == "" {
		return participants, err
	}
	participants = slices.DeleteFunc(participants, func(p *participant) bool { return members.Crediting(p.ID) == nil })
	for _, p := range participants {
		p.Name = members.Crediting(p.ID).Name
	}
	return participants, err
}

// Rows gives the standings of a group's challenge, or nil once that is gone.
func (s *Service) Rows(ctx context.Context, id string, members compete.Members) ([]protocol.Standing, error) {
	c, err := txn.ReadOne[challenge](ctx, s.Table, challengeKey(id))
	if c == nil {
		return nil, err
	}
	participants, err := s.entrants(ctx, c, members)
	return c.rank(participants), err
}

// notBegun gives the members who are no participants. A group's founder need not play.
func notBegun(members compete.Members, participants []*participant) (waiting []Waiting) {
	for _, m := range members {
		begun := slices.ContainsFunc(participants, func(p *participant) bool { return members.Crediting(p.ID) == m })
		if !begun && !m.Founded {
			waiting = append(waiting, Waiting{Person: Person{ID: m.Player, Name: m.Name}})
		}
	}
	return waiting
}

// mayLook is true for a maker who has not begun. An answer's maker is expected to play.
func (c *challenge) mayLook(p *participant) bool {
	return p != nil && p.ID == c.Maker.ID && !p.Expected
}

// Look shows a maker who need not play every board and replay. They then cannot play.
func (s *Service) Look(ctx context.Context, id, player string) error {
	c, _, err := s.readAs(ctx, id, player)
	if err != nil {
		return err
	}
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		p, err := txn.Get[participant](t, participantKey(id, player))
		if err != nil {
			return err
		}
		if !c.mayLook(p) {
			return errPlays
		}
		p.Looked = !c.Practice
		c.saveParticipant(t, p)
		return nil
	})
}

// CheckReplay refuses the replay of a challenge's board to a viewer who may not see it. For a maker who has not begun,
// watching one is looking.
func (s *Service) CheckReplay(ctx context.Context, replay *protocol.Replay, viewer string) error {
	c, _, err := s.readAs(ctx, replay.Challenge, viewer)
	switch {
	case errors.Is(err, errMissing) && replay.Practice:
		return errPrivate
	case errors.Is(err, errMissing):
		return nil
	case err != nil:
		return err
	}
	own, err := txn.ReadOne[participant](ctx, s.Table, participantKey(c.ID, viewer))
	isOwn := func(kept keptRun) bool { return kept.Replay == replay.ID }
	switch {
	case err != nil:
		return err
	case c.Practice && own != nil && (viewer == c.Maker.ID || viewer == replay.Players[0].ID || slices.ContainsFunc(own.Runs, isOwn)):
		return nil
	case c.Practice:
		return errPrivate
	case c.shows(replay.ChallengeBoard-1, own, s.Now()):
		return nil
	case c.mayLook(own):
		return s.Look(ctx, c.ID, viewer)
	}
	return errHidden
}
