package challenge

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
)

const (
	// A view of more than smallView results needs one of maxLargeViews slots while it is read and sent.
	smallView     = 200
	maxLargeViews = 8
)

var errBusy = protocol.Errorf(protocol.Busy, "too many large challenges are being read; try again")

// Heading is what anyone who has a challenge's link may know, besides its standings.
type Heading struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Maker    Person `json:"maker"`
	EndsAt   int64  `json:"ends_at"`
	Over     bool   `json:"over"`
	Group    string `json:"group,omitempty"`
	Practice bool   `json:"practice,omitempty"`
	// Number is its place in a chain of answers, from 2.
	Number int `json:"number,omitempty"`
	// Answers and Answer are the ids of the challenges before and after this one, for those who are in it.
	Answers string `json:"answers,omitempty"`
	Answer  string `json:"answer,omitempty"`
}

func (c *challenge) heading(own *participant, now int64) Heading {
	heading := Heading{ID: c.ID, Title: c.Title, Maker: c.Maker, EndsAt: c.EndsAt, Over: c.over(now)}
	heading.Group, heading.Practice, heading.Number = c.Group, c.Practice, c.Number
	if own != nil {
		heading.Answers, heading.Answer = c.Answers, c.Answer
	}
	return heading
}

// View is a challenge as one viewer may see it.
type View struct {
	Heading
	// At is when it was read, which is what MarkSeen takes.
	At int64 `json:"at"`
	// Playlist has a board only where the viewer may see it.
	Playlist []protocol.PlaylistItem `json:"playlist"`
	Rows     []protocol.Standing     `json:"rows"`
	// Players counts those who have finished and those who have yet to.
	Players  int       `json:"players"`
	Finished int       `json:"finished"`
	Waiting  []Waiting `json:"waiting"`
	ToBeat   *Total    `json:"to_beat,omitempty"`
	You      *You      `json:"you,omitempty"`
}

// Waiting is someone who has yet to finish.
type Waiting struct {
	Person
	Played int `json:"played"`
	// Failed counts their attempts at the next board of homework.
	Failed int `json:"failed,omitempty"`
}

// Total sums up the best of those who have finished. TimeMS and Presses are those of their clears.
type Total struct {
	Person
	Cleared int   `json:"cleared"`
	Presses int   `json:"presses"`
	TimeMS  int64 `json:"time_ms"`
}

// You is the viewer's own part.
type You struct {
	Played int `json:"played"`
	// Next is the board that Play would give, from 1, or zero. Room is set once that has been asked for.
	Next      int                `json:"next,omitempty"`
	Room      string             `json:"room,omitempty"`
	CanAnswer bool               `json:"can_answer"`
	Row       *protocol.Standing `json:"row,omitempty"`
	// CanLook says that they are its maker, and can choose between playing and seeing everything.
	CanLook bool `json:"can_look,omitempty"`
	// Scores are their running scores against others in this challenge.
	Scores []Score `json:"scores"`
	// RefusesMaker says that they take no further challenges from this one's maker.
	RefusesMaker bool `json:"refuses_maker,omitempty"`
}

// View calls use with a challenge as a player sees it, or the public if viewer is empty. use must not keep it.
func (s *Service) View(ctx context.Context, id, viewer string, use func(View) error) error {
	c, members, err := s.readAs(ctx, id, viewer)
	if err != nil {
		return err
	}
	var own *participant
	var attempt *attempts.Attempt
	if viewer != "" {
		// A room that cannot be read just now is no reason to withhold the standings.
		own, attempt, err = s.settled(ctx, c, viewer)
		if own == nil && err != nil {
			return err
		}
	}
	if c.Numbered*len(c.Stages) > smallView {
		select {
		case s.largeViews <- struct{}{}:
			defer func() { <-s.largeViews }()
		case <-ctx.Done():
			return errBusy
		}
	}
	now := s.Now()
	participants, err := s.entrants(ctx, c, members)
	if err != nil {
		return err
	}
	if c.Practice && (own == nil || viewer != c.Maker.ID) {
		participants = slices.DeleteFunc(participants, func(p *participant) bool { return p.ID != viewer })
		members = nil
	}
	if s.HideNames && own == nil && c.over(s.Now()) && c.Group == "" {
		c.hideNames(participants)
	}
	view := c.view(participants, own, now)
	view.Waiting = append(view.Waiting, notBegun(members, participants)...)
	view.Players = view.Finished + len(view.Waiting)
	if viewer != "" {
		l, err := s.readList(ctx, viewer)
		if err != nil {
			return err
		}
		view.You = c.you(own, attempt, now)
		view.You.Scores = l.scoresAgainst(participants)
		view.You.RefusesMaker = slices.Contains(l.Refused, c.Maker.ID)
		if i := slices.IndexFunc(view.Rows, func(row protocol.Standing) bool { return row.ID == viewer }); i >= 0 {
			view.You.Row = &view.Rows[i]
		}
	}
	return use(view)
}

// hideNames gives everyone in the challenge a made-up name.
func (c *challenge) hideNames(participants []*participant) {
	if c.Maker.ID != "" {
		c.Maker.Name = room.MadeUpName(c.Maker.ID)
	}
	for _, p := range participants {
		p.Name = room.MadeUpName(p.ID)
	}
}

func (c *challenge) view(participants []*participant, own *participant, now int64) View {
	view := View{Heading: c.heading(own, now), At: now, Playlist: c.outline(), Rows: c.rank(participants), Waiting: []Waiting{}}
	for board, stage := range c.Stages {
		if c.shows(board, own, now) {
			view.Playlist[board].Board, view.Playlist[board].Wiring = stage.Puzzle.Board.Rows(), stage.Puzzle.Wiring.Patterns()
		}
	}
	for _, p := range participants {
		if c.finishedBy(p) {
			view.Finished++
		} else if p.Expected {
			view.Waiting = append(view.Waiting, Waiting{Person: p.Person, Played: len(p.Runs), Failed: p.Failed})
		}
	}
	for _, row := range view.Rows {
		for board := range row.Rounds {
			round := &row.Rounds[board]
			if own == nil || own.ID != c.Maker.ID && own.ID != row.ID {
				round.TooFast, round.Struck = false, false
			}
			if !c.shows(board, own, now) && !c.mayLook(own) {
				round.Replay = ""
			}
		}
		if view.ToBeat == nil && !c.Practice && !row.Rounds[len(row.Rounds)-1].Absent {
			view.ToBeat = totalOf(row)
		}
	}
	return view
}

func totalOf(row protocol.Standing) *Total {
	total := &Total{Person: Person{ID: row.ID, Name: row.Name}}
	for _, round := range row.Rounds {
		if round.Cleared {
			total.Cleared++
			total.Presses += round.Presses
			total.TimeMS += round.TimeMS
		}
	}
	return total
}

func (c *challenge) you(own *participant, attempt *attempts.Attempt, now int64) *You {
	you := &You{CanAnswer: c.answerableBy(own, now), CanLook: c.mayLook(own) && !c.shows(0, own, now)}
	if own != nil {
		you.Played = len(own.Runs)
	}
	if attempt.Open() && attempt.Board == you.Played+1 {
		you.Room = attempt.Room
	}
	if !c.over(now) && !c.finishedBy(own) && (own != nil && !own.Looked || own == nil && c.Numbered < MaxPlayers) {
		you.Next = you.Played + 1
	}
	return you
}

func (c *challenge) answerableBy(p *participant, now int64) bool {
	return p != nil && c.isContest() && (p.ID == c.Maker.ID || c.finishedBy(p) || len(p.Runs) > 0 && c.over(now))
}

// Teaser is the public's View without its standings, for a link's preview.
func (s *Service) Teaser(ctx context.Context, id string) (teaser View, err error) {
	err = s.View(ctx, id, "", func(view View) error {
		teaser = View{Heading: view.Heading, Playlist: view.Playlist, ToBeat: view.ToBeat}
		return nil
	})
	return teaser, err
}
