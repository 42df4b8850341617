// Package daily serves one puzzle a UTC day. The first node to need a day's board draws it from a
// secret random seed and stores it, so it is the same everywhere and exists nowhere beforehand.
package daily

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	day         = 24 * time.Hour
	archiveDays = 365
	timeLimitMS = 600_000
)

// Shape is all that may be known of a board before it is attempted.
type Shape struct {
	Rule board.Rule `json:"rule"`
	Side int        `json:"side"`
	Par  int        `json:"par"`
}

// The week starts gently and ends hard.
var shapes = map[time.Weekday]Shape{
	time.Monday:    {board.Cross, 5, 5},
	time.Tuesday:   {board.Rect, 6, 9},
	time.Wednesday: {board.Cross, 6, 8},
	time.Thursday:  {board.Torus, 5, 5},
	time.Friday:    {board.Cross, 5, 8},
	time.Saturday:  {board.Rect, 8, 16},
	time.Sunday:    {board.Cross, 7, 11},
}

type puzzle struct {
	Shape
	Board *board.Board `json:"board"`
}

// Service is safe for concurrent use. Its refusals are *protocol.Error.
type Service struct {
	Table store.Table
	// Now is the store's clock, in Unix ms.
	Now func() int64
	// CreateRoom gives store.ErrExists if the opening's id is taken.
	CreateRoom func(context.Context, room.Opening) (protocol.Room, error)
	NewRoomID  func() string
	Records    *records.Service
}

// Day is a daily board as one viewer may see it.
type Day struct {
	Date string `json:"date"`
	Shape
	Today  bool  `json:"today"`
	EndsAt int64 `json:"ends_at"`
	// Board is withheld until the day is over.
	Board *board.Board `json:"board,omitempty"`
	// Earlier and Later are the neighbouring days of the archive, where there are any.
	Earlier string `json:"earlier,omitempty"`
	Later   string `json:"later,omitempty"`

	Attempt *records.Attempt `json:"attempt,omitempty"`
	Streak  records.Streak   `json:"streak"`
	// Share is the viewer's result, to paste into a chat.
	Share string `json:"share,omitempty"`
}

// ParseDate reads "today", or a date from the start of the archive up to today, as the start of that day.
func (s *Service) ParseDate(date string) (time.Time, error) {
	today := s.today()
	if date == "today" {
		return today, nil
	}
	start, err := time.Parse(time.DateOnly, date)
	switch {
	case err != nil:
		return start, (&protocol.Error{Code: protocol.BadRequest, Message: fmt.Sprintf("%.32q is neither today nor a date such as %s", date, dateOf(today))}).
			Because("date")
	case start.After(today):
		return start, (&protocol.Error{Code: protocol.NotFound, Message: "that day has not begun; days change at midnight UTC"}).Because("future_day")
	case today.Sub(start) > archiveDays*day:
		return start, (&protocol.Error{Code: protocol.NotFound, Message: fmt.Sprintf("the archive goes back %d days", archiveDays)}).
			Because("old_day", "days", archiveDays)
	}
	return start, nil
}

func (s *Service) today() time.Time { return time.UnixMilli(s.Now()).UTC().Truncate(day) }

func dateOf(t time.Time) string { return t.Format(time.DateOnly) }

// Day describes a day, with the viewer's own attempt unless viewer is empty.
func (s *Service) Day(ctx context.Context, date, viewer string) (Day, error) {
	start, err := s.ParseDate(date)
	if err != nil {
		return Day{}, err
	}
	today := s.today()
	d := Day{Date: dateOf(start), Today: !start.Before(today), EndsAt: start.Add(day).UnixMilli()}
	p, err := s.puzzleBeside(ctx, start, func(ctx context.Context) (err error) {
		if viewer != "" {
			d.Attempt, d.Streak, err = s.Records.Attempt(ctx, d.Date, viewer)
		}
		return err
	})
	if err != nil {
		return Day{}, err
	}
	d.Shape = p.Shape
	if !d.Today {
		d.Board, d.Later = p.Board, dateOf(start.Add(day))
	}
	if today.Sub(start) < archiveDays*day {
		d.Earlier = dateOf(start.Add(-day))
	}
	d.Share = shareText(d)
	return d, nil
}

// Play returns the room in which to play a day's board: for today the player's one attempt, however
// often they ask, and for an earlier day a new room to practise in.
func (s *Service) Play(ctx context.Context, date string, player room.Guest) (roomID string, err error) {
	start, err := s.ParseDate(date)
	if err != nil {
		return "", err
	}
	practice, attempt := start.Before(s.today()), records.Attempt{Room: s.NewRoomID()}
	p, err := s.puzzleBeside(ctx, start, func(ctx context.Context) (err error) {
		if !practice {
			attempt, err = s.Records.BeginAttempt(ctx, dateOf(start), player.ID, attempt.Room)
		}
		return err
	})
	if err != nil || attempt.Round != nil {
		return attempt.Room, err
	}
	opening := room.Opening{ID: attempt.Room, Puzzle: &room.Puzzle{Board: p.Board, Par: p.Par, Exact: true}}
	settings := protocol.Settings{Rule: string(p.Rule), Width: &p.Side, Height: &p.Side, Par: &p.Par}
	if practice {
		opening.Host, settings.Seats = player.ID, new(1)
	} else {
		opening.Guests = []room.Guest{player}
		opening.Options = room.Options{Attempt: true, HideProgress: true}
		opening.Origin = protocol.Origin{Kind: protocol.KindDaily, Daily: dateOf(start)}
		settings.Mode, settings.TimeLimitMS = protocol.Race, new(timeLimitMS)
	}
	if opening.Config, err = room.Resolve(settings); err != nil {
		return "", err
	}
	if _, err := s.CreateRoom(ctx, opening); err != nil && !errors.Is(err, store.ErrExists) {
		return "", err
	}
	return opening.ID, nil
}

// puzzleBeside is puzzleOf together with another job.
func (s *Service) puzzleBeside(ctx context.Context, start time.Time, job func(context.Context) error) (p *puzzle, err error) {
	err = store.Together(ctx, s.Table, job, func(ctx context.Context) (err error) { p, err = s.puzzleOf(ctx, start); return err })
	return p, err
}

// puzzleOf draws a day's board if nobody has yet. These sizes take far too little time to need the solver's pool.
func (s *Service) puzzleOf(ctx context.Context, start time.Time) (p *puzzle, err error) {
	key := "daily:" + dateOf(start)
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		if p, err = txn.Get[puzzle](t, key); p != nil || err != nil {
			return err
		}
		var seed [8]byte
		_, _ = rand.Read(seed[:]) // never fails
		shape := shapes[start.Weekday()]
		drawn, err := board.Generate(ctx, shape.Rule, shape.Side, shape.Side, shape.Par, binary.LittleEndian.Uint64(seed[:]))
		p = &puzzle{Shape: shape, Board: drawn.Board}
		t.Put(key, p, start.Add((archiveDays+2)*day).Sub(s.today()))
		return err
	})
	return p, err
}
