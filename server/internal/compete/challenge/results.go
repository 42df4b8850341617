package challenge

import (
	"context"
	"errors"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxRivals is how many of a challenge's first finishers are compared in pairs for their running scores.
const maxRivals = 8

// Save stores any finished round, and enters it in its challenge if it has one. Saving it again does nothing.
func (s *Service) Save(ctx context.Context, record room.Record) error {
	c, err := s.read(ctx, record.Replay.Challenge)
	if errors.Is(err, errMissing) {
		return s.Records.Save(ctx, record)
	} else if err != nil {
		return err
	}
	if err := s.Records.SaveFrom(ctx, record, c.EndsAt); err != nil {
		return err
	}
	replay, result := record.Replay, record.Replay.Players[0]
	run := Run{Cleared: result.Status == protocol.Cleared, Presses: result.Presses, TimeMS: result.TimeMS, Replay: replay.ID, Seat: result.Seat}
	if !run.Cleared {
		if err := records.Annotate(ctx, &replay); err != nil {
			return err
		}
		if run.ToGo = len(c.Stages[replay.ChallengeBoard-1].Solution); len(replay.ToGo) > 0 {
			run.ToGo = replay.ToGo[len(replay.ToGo)-1]
		}
	}
	// The first is given back, since the server's absence decided it. The second began when the board was no secret.
	counts := (run.Cleared || !record.Unranked) && !c.over(replay.StartedAt)
	enter := func(t *txn.Txn) error {
		e, err := txn.Get[entry](t, entryKey(c.ID, result.ID))
		if e == nil || e.Room != record.Room {
			return err
		}
		if e.Room, run.At = "", s.Now(); counts {
			c.addRun(t, e, run)
		}
		c.saveEntry(t, e)
		if c.finishedBy(e) {
			return s.finish(t, c.ID, e)
		}
		return nil
	}
	if replay.ChallengeBoard == len(c.Stages) && len(c.Rivals) < maxRivals {
		return s.inTurn(ctx, c.ID, enter)
	}
	return txn.Run(ctx, s.Table, enter)
}

func (c *challenge) addRun(t *txn.Txn, e *entry, run Run) {
	board := len(e.Runs)
	if score := run.TimeMS; run.Cleared {
		if c.Stages[board].Goal == protocol.FewestPresses {
			score += int64(run.Presses) * (protocol.MaxTimeLimitMS + 1)
		}
		t.Add(clearsIndex(c.ID, board), e.ID, score)
	}
	if e.Runs = append(e.Runs, run); c.finishedBy(e) {
		t.Add(finishedIndex(c.ID), e.ID, -run.At)
	}
}

// finish scores a player who has just played the last board against each of the first finishers.
func (s *Service) finish(t *txn.Txn, id string, e *entry) error {
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil || len(c.Rivals) >= maxRivals {
		t.Ignore(challengeKey(id))
		return err
	}
	own, err := loadList(t, e.ID)
	if err != nil {
		return err
	}
	for _, player := range c.Rivals {
		rival, err := txn.Get[entry](t, entryKey(id, player))
		if err != nil {
			return err
		}
		theirs, err := loadList(t, player)
		if err != nil {
			return err
		}
		// A transaction that is bound to conflict can read a rival from before they finished.
		if c.finishedBy(rival) && !theirs.Erased && !own.Erased {
			lead := c.lead(e, rival)
			own.score(player, lead)
			theirs.score(e.ID, -lead)
			s.saveList(t, theirs)
		}
	}
	s.saveList(t, own)
	c.Rivals = append(c.Rivals, e.ID)
	c.save(t)
	return nil
}

// lead is positive if a would be placed before b with nobody else playing, and zero if they would tie.
func (c *challenge) lead(a, b *entry) int {
	rows := c.rank([]*entry{a, b})
	if rows[0].ID == a.ID {
		return rows[1].Place - rows[0].Place
	}
	return rows[0].Place - rows[1].Place
}

// rank gives a row to each entry that has a result, as in an event in which a board not yet played was missed.
func (c *challenge) rank(entries []*entry) []protocol.Standing {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return len(e.Runs) == 0 })
	rows := make([]protocol.Standing, len(entries))
	for i, e := range entries {
		rows[i] = protocol.Standing{Racer: e.Number, ID: e.ID, Name: e.Name, Rounds: slices.Repeat([]protocol.RoundScore{{Absent: true}}, len(c.Stages))}
	}
	var limitsMS []int
	for board, stage := range c.Stages {
		var played []int
		for i, e := range entries {
			if board < len(e.Runs) {
				played = append(played, i)
			}
		}
		runs := make([]run.Run, len(played))
		for n, i := range played {
			kept := entries[i].Runs[board]
			runs[n] = run.Run{Presses: kept.Presses, TimeMS: kept.TimeMS, ToGo: kept.ToGo, Order: kept.At}
			if kept.Cleared {
				runs[n].Status = protocol.Cleared
			}
		}
		for n, score := range run.Score(stage.Goal, len(stage.Solution), runs) {
			score.Replay = entries[played[n]].Runs[board].Replay
			rows[played[n]].Rounds[board] = score
		}
		limitsMS = append(limitsMS, stage.TimeLimitMS)
	}
	run.Rank(limitsMS, rows)
	for i := range rows {
		rows[i].Gained = 0
	}
	return rows
}
