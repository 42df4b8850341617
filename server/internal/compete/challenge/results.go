package challenge

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/replays"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxRivals is how many of a challenge's first finishers are compared in pairs for their running scores.
const maxRivals = 8

// Enter gives a challenge the run of a round that has just spent an attempt in it, and says until when the round's
// board is hidden. It does nothing for a round of no challenge.
func (s *Service) Enter(ctx context.Context, t *txn.Txn, record room.Record, spent compete.Spent) (hiddenUntil int64, err error) {
	replay := record.Replay
	if replay.Challenge == "" {
		return 0, nil
	}
	result := replay.Players[0]
	if err := t.Watch(challengeKey(replay.Challenge), participantKey(replay.Challenge, result.ID)); err != nil {
		return 0, err
	}
	c, err := txn.Get[challenge](t, challengeKey(replay.Challenge))
	if c == nil {
		return 0, err
	}
	p, err := txn.Get[participant](t, participantKey(c.ID, result.ID))
	if err != nil {
		return 0, err
	}
	// A round that began after the end was played when the board was no secret.
	counts := spent != "" && p != nil && len(p.Runs) == replay.ChallengeBoard-1 && !c.over(replay.StartedAt)
	if counts {
		kept, err := s.runOf(ctx, replay, c.Stages[len(p.Runs)])
		if err != nil {
			return 0, err
		}
		kept.Void = record.Unranked
		if c.Practice {
			c.addTry(t, p, kept, replay.Assisted)
		} else {
			c.addRun(t, p, kept)
		}
		c.saveParticipant(t, p)
	}
	if counts && c.isContest() && c.finishedBy(p) && len(c.Rivals) < maxRivals {
		return c.EndsAt, s.finish(t, c, p)
	}
	// Results need not conflict with those who join.
	t.Ignore(challengeKey(c.ID))
	return c.EndsAt, nil
}

// runOf leaves out why a run that is no clear ended. People play at different times, so none held out longer than another.
func (s *Service) runOf(ctx context.Context, replay protocol.Replay, stage room.Stage) (keptRun, error) {
	result := replay.Players[0]
	kept := keptRun{Run: run.OfResult(result), Replay: replay.ID, Seat: result.Seat}
	kept.Order = s.Now()
	if kept.Cleared() {
		return kept, nil
	}
	kept.Status = ""
	kept.ToGo = len(stage.Solution)
	last, err := replays.Annotate(ctx, &replay)
	if len(replay.ToGo) > 0 {
		kept.ToGo = last.ToGo
		kept.Progress = last.Share()
	}
	return kept, err
}

// addTry keeps a run of homework only if it cleared the board, which is otherwise played again.
func (c *challenge) addTry(t *txn.Txn, p *participant, kept keptRun, assisted bool) {
	p.Failed++
	if kept.Cleared() {
		kept.Tries, kept.Assisted = p.Failed, assisted
		p.Failed = 0
		c.addRun(t, p, kept)
	}
}

func (c *challenge) addRun(t *txn.Txn, p *participant, kept keptRun) {
	board := len(p.Runs)
	if kept.counts() {
		t.Add(clearsIndex(c.ID, board), p.ID, kept.Cost(c.Stages[board].Goal))
	}
	p.Began = true
	p.Runs = append(p.Runs, kept)
	if c.finishedBy(p) {
		t.Add(finishedIndex(c.ID), p.ID, -kept.Order)
	}
}

// finish scores a player who has just played the last board against each of the first finishers.
func (s *Service) finish(t *txn.Txn, c *challenge, p *participant) error {
	own, err := loadList(t, p.ID)
	if err != nil {
		return err
	}
	for _, player := range c.Rivals {
		rival, err := txn.Get[participant](t, participantKey(c.ID, player))
		if err != nil {
			return err
		}
		theirs, err := loadList(t, player)
		if err != nil {
			return err
		}
		// A transaction that is bound to conflict can read a rival from before they finished.
		if c.finishedBy(rival) && !theirs.Erased && !own.Erased {
			lead := c.lead(p, rival)
			own.score(player, lead, 1)
			theirs.score(p.ID, -lead, 1)
			s.saveList(t, theirs)
		}
	}
	s.saveList(t, own)
	c.Rivals = append(c.Rivals, p.ID)
	c.save(t)
	return nil
}

// lead is positive if a would be placed before b with nobody else playing, and zero if they would tie.
func (c *challenge) lead(a, b *participant) int {
	rows := c.rank([]*participant{a, b})
	if rows[0].ID == a.ID {
		return rows[1].Place - rows[0].Place
	}
	return rows[0].Place - rows[1].Place
}

// rank gives a row to each participant who has a result, as in an event in which a board not yet played was missed.
func (c *challenge) rank(participants []*participant) []protocol.Standing {
	participants = slices.DeleteFunc(slices.Clone(participants), func(p *participant) bool { return len(p.Runs) == 0 })
	rows := compete.Map(participants, func(p *participant) protocol.Standing {
		absent := slices.Repeat([]protocol.RoundScore{{Absent: true}}, len(c.Stages))
		return protocol.Standing{Racer: p.Number, ID: p.ID, Name: p.Name, Rounds: absent}
	})
	for board, stage := range c.Stages {
		var played []int
		var runs []run.Run
		for i, p := range participants {
			if board < len(p.Runs) {
				played = append(played, i)
				runs = append(runs, p.Runs[board].ranked(stage))
			}
		}
		for n, score := range run.Score(stage.Goal, runs) {
			kept := participants[played[n]].Runs[board]
			score.Replay, score.TooFast, score.Struck = kept.Replay, kept.tooFast(), kept.Struck
			score.Tries, score.Assisted = kept.Tries, kept.Assisted
			if c.Practice {
				score.Points, score.Place = 0, 0
			}
			rows[played[n]].Rounds[board] = score
		}
	}
	run.Rank(compete.Map(c.Stages, func(stage room.Stage) int { return stage.TimeLimitMS }), rows)
	for i := range rows {
		rows[i].Gained = 0
	}
	if c.Practice {
		// Homework has no winner.
		slices.SortFunc(rows, func(a, b protocol.Standing) int { return cmp.Compare(a.Name, b.Name) })
		for i := range rows {
			rows[i].Place = 1
		}
	}
	return rows
}
