// Package daily serves one puzzle a UTC day. The first node to need a day's board draws it from a
// secret random seed and stores it, so it is the same everywhere and exists nowhere beforehand.
package daily

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	day         = compete.Day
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
	compete.Env
	Attempts *attempts.Ledger
	// Streak gives a player's as it stands now.
	Streak func(ctx context.Context, player string) (profiles.Streak, error)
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

	Attempt *Attempt        `json:"attempt,omitempty"`
	Streak  profiles.Streak `json:"streak"`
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
		return start, protocol.Errorf(protocol.BadRequest, "%.32q is neither today nor a date such as %s", date, dateOf(today)).
			Because("date")
	case start.After(today):
		return start, protocol.Errorf(protocol.NotFound, "that day has not begun; days change at midnight UTC").Because("future_day")
	case today.Sub(start) > archiveDays*day:
		return start, protocol.Errorf(protocol.NotFound, "the archive goes back %d days", archiveDays).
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
	var reads []func(context.Context) error
	if viewer != "" {
		reads = s.readsOfViewer(&d, viewer)
	}
	p, err := s.puzzleBeside(ctx, start, reads...)
	if err != nil {
		return Day{}, err
	}
	d.Shape = p.Shape
	if !d.Today {
		d.Board = p.Board
		d.Later = dateOf(start.Add(day))
	}
	if today.Sub(start) < archiveDays*day {
		d.Earlier = dateOf(start.Add(-day))
	}
	d.Share = shareText(d)
	return d, nil
}

// readsOfViewer gives the jobs that add a viewer's own part to a day.
func (s *Service) readsOfViewer(d *Day, viewer string) []func(context.Context) error {
	return []func(context.Context) error{
		func(ctx context.Context) error {
			kept, err := s.Attempts.ReadDays(ctx, viewer, d.Date)
			if err == nil {
				d.Attempt = s.shown(kept[0])
			}
			return err
		},
		func(ctx context.Context) (err error) {
			d.Streak, err = s.Streak(ctx, viewer)
			return err
		},
	}
}

// Play returns the room in which to play a day's board: for today the player's one attempt, however
// often they ask, and for an earlier day a new room to practise in.
func (s *Service) Play(ctx context.Context, date string, player room.Guest) (roomID string, err error) {
	start, err := s.ParseDate(date)
	if err != nil {
		return "", err
	}
	if start.Before(s.today()) {
		return s.practise(ctx, start, player)
	}
	origin := protocol.Origin{Kind: protocol.KindDaily, Daily: dateOf(start)}
	var attempt attempts.Attempt
	begin := func(ctx context.Context) error {
		return txn.Run(ctx, s.Table, func(t *txn.Txn) (err error) {
			attempt, _, err = s.Attempts.Begin(t, origin, player.ID)
			return err
		})
	}
	p, err := s.puzzleBeside(ctx, start, begin)
	if err != nil {
		return "", err
	}
	opening, err := p.opening(protocol.Settings{Mode: protocol.Race, TimeLimitMS: new(timeLimitMS)})
	if err != nil {
		return "", err
	}
	opening.Guests = []room.Guest{player}
	opening.Origin = origin
	opening.Options = room.Options{Attempt: true, HideProgress: true}
	_, err = s.Attempts.OpenRoom(ctx, attempt, opening)
	return attempt.Room, err
}

func (s *Service) practise(ctx context.Context, start time.Time, player room.Guest) (roomID string, err error) {
	p, err := s.puzzleOf(ctx, start)
	if err != nil {
		return "", err
	}
	opening, err := p.opening(protocol.Settings{Seats: new(1)})
	if err != nil {
		return "", err
	}
	opening.ID = play.NewRoomID()
	opening.Host = player.ID
	_, err = s.Attempts.Rooms.Create(ctx, opening)
	return opening.ID, err
}

func (p *puzzle) opening(settings protocol.Settings) (room.Opening, error) {
	settings.Rule, settings.Width, settings.Height, settings.Par = string(p.Rule), &p.Side, &p.Side, &p.Par
	config, err := room.Resolve(settings)
	return room.Opening{Config: config, Puzzle: &room.Puzzle{Board: p.Board, Par: p.Par, Exact: true}}, err
}

// puzzleBeside is puzzleOf together with other jobs.
func (s *Service) puzzleBeside(ctx context.Context, start time.Time, jobs ...func(context.Context) error) (p *puzzle, err error) {
	read := func(ctx context.Context) (err error) {
		p, err = s.puzzleOf(ctx, start)
		return err
	}
	err = store.Together(ctx, s.Table, append(jobs, read)...)
	return p, err
}

// puzzleOf draws a day's board if nobody has yet. These sizes take far too little time to need the solver's pool.
func (s *Service) puzzleOf(ctx context.Context, start time.Time) (p *puzzle, err error) {
	key := "daily:" + dateOf(start)
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		p, err = txn.Get[puzzle](t, key)
		if p != nil || err != nil {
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
