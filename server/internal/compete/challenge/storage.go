package challenge

import (
	"context"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func challengeKey(id string) string           { return "challenge:" + id }
func participantKey(id, player string) string { return challengeKey(id) + ":" + player }

// playersIndex lists a challenge's participants by their numbers.
func playersIndex(id string) string { return "challenge-players:" + id }

// finishedIndex lists those who have played every board, the latest first.
func finishedIndex(id string) string { return "challenge-finished:" + id }

// clearsIndex lists those who have cleared a board, the best first.
func clearsIndex(id string, board int) string {
	return fmt.Sprintf("challenge-clears:%s:%d", id, board)
}

// enteredIndex lists the challenges that a player is in or wrote the title of, so that an export or a deletion reaches them all.
func enteredIndex(player string) string { return "challenge-entered:" + player }

// A challenge is what all of its players share.
type challenge struct {
	ID      string `json:"id"`
	Title   string `json:"title,omitempty"`
	Maker   Person `json:"maker"`
	At      int64  `json:"at"`
	EndsAt  int64  `json:"ends_at"`
	Expires int64  `json:"expires"`
	txn.Usage
	Stages []room.Stage `json:"stages"`
	// Group is the id of the group whose members alone may see it.
	Group string `json:"group,omitempty"`
	// Practice makes it homework.
	Practice bool `json:"practice,omitempty"`
	// Concluded says that its final table has been handed on.
	Concluded bool `json:"concluded,omitempty"`
	// TitleBy is who wrote the title, if it was taken over from the challenge that this one answers.
	TitleBy string `json:"title_by,omitempty"`
	// Numbered is how many numbers have been given to participants, or kept for those who are invited.
	Numbered int `json:"numbered"`
	// Uninvited is how many of the people of the challenge that this one answers may not be in it yet.
	Uninvited int `json:"uninvited,omitempty"`
	// Answers and Answer are the ids of the challenges before and after this one.
	Answers string `json:"answers,omitempty"`
	Answer  string `json:"answer,omitempty"`
	// Number is its place in that chain. It is zero for the first.
	Number int `json:"number,omitempty"`
	// Rivals are the first to finish, whose results against each other are in their running scores.
	Rivals []string `json:"rivals,omitempty"`
}

// A participant is one player's part in a challenge.
type participant struct {
	Person
	Number int `json:"number"`
	txn.Usage
	// Expected is false for a maker until they play, since a teacher need not.
	Expected bool `json:"expected,omitempty"`
	// Began says that they have asked for a board.
	Began bool `json:"began,omitempty"`
	// Looked marks a maker who has chosen to see the boards, and so cannot play them.
	Looked bool `json:"looked,omitempty"`
	// Failed counts their attempts at the next board of homework.
	Failed int `json:"failed,omitempty"`
	// Runs has one for each board that they have played, in order.
	Runs []keptRun `json:"runs,omitempty"`
}

// A keptRun is the result of one attempt. Its Order is when it was entered, in Unix ms.
type keptRun struct {
	run.Run
	Replay string `json:"replay,omitempty"`
	Seat   int    `json:"seat,omitempty"`
	// Struck says that the operator has struck it.
	Struck bool `json:"struck,omitempty"`
	// Void says that its time may leave out an outage, in which its player could think and press on.
	Void bool `json:"void,omitempty"`
	// Tries and Assisted are set in homework, which has no clock to be too fast for.
	Tries    int  `json:"tries,omitempty"`
	Assisted bool `json:"assisted,omitempty"`
}

func (k keptRun) tooFast() bool { return k.TooFast() && !k.Void && k.Tries == 0 }

// counts reports whether the run is a clear that a person can have made, and that was not struck.
func (k keptRun) counts() bool { return k.Cleared() && !k.Struck && !k.tooFast() }

// ranked is the run as it is placed. A clear that does not count is like one that got nowhere.
func (k keptRun) ranked(stage room.Stage) run.Run {
	if k.Cleared() && !k.counts() {
		return run.Run{Presses: k.Presses, ToGo: len(stage.Solution), Order: k.Order}
	}
	return k.Run
}

// origin names one of the boards, counted from 0, to its room and to the ledger of attempts.
func (c *challenge) origin(board int) protocol.Origin {
	return protocol.Origin{
		Kind: protocol.KindChallenge, Challenge: c.ID, ChallengeBoard: board + 1, ChallengeBoards: len(c.Stages),
		Group: c.Group, Practice: c.Practice,
	}
}

func (c *challenge) over(now int64) bool            { return now >= c.EndsAt }
func (c *challenge) finishedBy(p *participant) bool { return p != nil && len(p.Runs) == len(c.Stages) }

// shows reports whether a board, counted from 0, may be seen by a participant, who is nil for anyone else.
func (c *challenge) shows(board int, p *participant, now int64) bool {
	return c.over(now) || p != nil && (board < len(p.Runs) || p.Looked || c.Practice && p.ID == c.Maker.ID)
}

// isContest is false where nobody answers back, and no running scores are kept.
func (c *challenge) isContest() bool { return c.Group == "" && !c.Practice }

func (c *challenge) outline() []protocol.PlaylistItem {
	items := make([]protocol.PlaylistItem, len(c.Stages))
	for i, stage := range c.Stages {
		items[i] = stage.Outline()
	}
	return items
}

func (c *challenge) save(t *txn.Txn) {
	t.Put(challengeKey(c.ID), c, 0)
	t.Add(quotaIndex, challengeKey(c.ID), c.Expires)
	if !c.Concluded {
		t.Add(endingIndex, c.ID, c.EndsAt)
	}
	if c.Numbered == 1 && c.Maker.ID != "" && c.Group == "" {
		t.Add(unjoinedIndex(c.Maker.ID), c.ID, c.At)
	} else {
		t.Remove(unjoinedIndex(c.Maker.ID), c.ID)
	}
}

// addParticipant stores a new one, for whom room has been found.
func (c *challenge) addParticipant(t *txn.Txn, p *participant) {
	p.Usage = c.participantUsage()
	t.Charge(quota(), p.Usage)
	c.saveParticipant(t, p)
}

func (c *challenge) saveParticipant(t *txn.Txn, p *participant) {
	t.Put(participantKey(c.ID, p.ID), p, 0)
	t.Add(quotaIndex, participantKey(c.ID, p.ID), c.Expires)
	t.Add(playersIndex(c.ID), p.ID, int64(p.Number))
	t.Add(enteredIndex(p.ID), c.ID, c.At)
}

func removeParticipant(t *txn.Txn, id, player string) {
	p, err := txn.Get[participant](t, participantKey(id, player))
	t.Fail(err)
	if p != nil {
		t.Refund(quota(), p.Usage)
	}
	t.Remove(unjoinedIndex(player), id)
	t.Delete(participantKey(id, player))
	attempts.Forget(t, protocol.Origin{Challenge: id}, player)
	t.Remove(quotaIndex, participantKey(id, player))
	t.Remove(playersIndex(id), player)
	t.Remove(finishedIndex(id), player)
	t.Remove(enteredIndex(player), id)
	for board := range protocol.MaxPlaylistRounds {
		t.Remove(clearsIndex(id, board), player)
	}
}

func (s *Service) read(ctx context.Context, id string) (*challenge, error) {
	if !compete.WellFormed(id) {
		return nil, errMissing
	}
	return found(txn.ReadOne[challenge](ctx, s.Table, challengeKey(id)))
}

func load(t *txn.Txn, id string) (*challenge, error) {
	return found(txn.Get[challenge](t, challengeKey(id)))
}

func found(c *challenge, err error) (*challenge, error) {
	if c == nil && err == nil {
		return nil, errMissing
	}
	return c, err
}

// participants reads the first of those in one of a challenge's indexes.
func (s *Service) participants(ctx context.Context, id, index string, limit int) ([]*participant, error) {
	members, err := s.First(ctx, index, limit)
	if err != nil {
		return nil, err
	}
	keys := compete.Map(members, func(member store.Member) string { return participantKey(id, member.Name) })
	participants, err := txn.Read[participant](ctx, s.Table, keys...)
	return slices.DeleteFunc(participants, func(p *participant) bool { return p == nil }), err
}
