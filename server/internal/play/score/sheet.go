package score

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// sheet is the score of one round. When a hidden round ends, a new sheet tells all of it.
type sheet struct {
	round      int
	disclosure room.Disclosure
	start      *board.Board
	circuit    board.Circuit
	fewest     bool

	// The rest belongs to the job while there is one.
	meters map[int]*board.Meter
	scored int
	// percent is each seat's progress, in the coarse steps of a hidden race.
	percent map[int]int
	// head is a message up to the end of its steps, and percents and wasted are the insides of its other two lists.
	// They are only ever appended to, so frames that wait on sockets can share them.
	head, percents, wasted []byte
}

// A recap gives the frame that tells all of a sheet as it once stood.
type recap func() socket.Frame

func (s *sheet) track(ctx context.Context, presses [][4]int) (protocol.Progress, error) {
	// No racer has the spectator's seat, so its meter stays on the start board.
	untouched, err := s.meter(ctx, room.Spectator)
	if err != nil {
		return protocol.Progress{}, err
	}
	scored := protocol.Progress{
		Round: s.round, From: s.scored, Start: untouched.Progress().Start, Exact: untouched.Exact(),
		Steps: make([][5]int, 0, len(presses)), Percent: make([]int, 0, len(presses)), Wasted: []int{},
	}
	for i, press := range presses {
		ms, seat, x, y := press[0], press[1], press[2], press[3]
		meter, err := s.meter(ctx, seat)
		if err != nil {
			return scored, err
		}
		if verdict := meter.Press(x, y); verdict.Wasted {
			scored.Wasted = append(scored.Wasted, s.scored+i)
		}
		progress := meter.Progress()
		scored.Steps = append(scored.Steps, [5]int{ms, seat, x, y, progress.ToGo})
		scored.Percent = append(scored.Percent, progress.Share().Percent())
	}
	s.scored += len(presses)
	return scored, nil
}

func (s *sheet) meter(ctx context.Context, seat int) (_ *board.Meter, err error) {
	if s.meters[seat] == nil {
		s.meters[seat], err = s.circuit.NewMeter(ctx, s.start, s.fewest)
		if err != nil {
			return nil, err
		}
	}
	return s.meters[seat], ctx.Err()
}

func (s *sheet) extendRecap(scored protocol.Progress) recap {
	if s.head == nil {
		s.head = fmt.Appendf(nil, `{"t":"progress","progress":{"round":%d,"from":0,"start":%d,"exact":%t,"steps":[`, s.round,
			scored.Start, scored.Exact)
	}
	s.head = appendItems(s.head, scored.Steps, scored.From > 0)
	s.percents = appendItems(s.percents, scored.Percent, len(s.percents) > 0)
	s.wasted = appendItems(s.wasted, scored.Wasted, len(s.wasted) > 0)
	head, percents, wasted := s.head, s.percents, s.wasted
	// Most recaps are outdated before anyone comes, so the short lists are joined only for the first who does.
	return sync.OnceValue(func() socket.Frame {
		return socket.Frame{Head: head, Body: fmt.Appendf(nil, `],"percent":[%s],"wasted":[%s]}}`, percents, wasted)}
	})
}

// appendItems continues an open JSON list, which may have items already.
func appendItems[T int | [5]int](list []byte, items []T, hasItems bool) []byte {
	if len(items) == 0 {
		return list
	}
	if hasItems {
		list = append(list, ',')
	}
	encoded, _ := json.Marshal(items) // numbers can always be encoded
	return append(list, encoded[1:len(encoded)-1]...)
}

func (s *sheet) raisePercents(scored protocol.Progress) (moved bool) {
	for i, step := range scored.Steps {
		seat := step[1]
		if percent := scored.Percent[i] / standingsStep * standingsStep; percent > s.percent[seat] {
			s.percent[seat] = percent
			moved = true
		}
	}
	return moved
}

func (s *sheet) standings() socket.Frame {
	standings := protocol.Standings{Round: s.round, Percent: [][2]int{}}
	for _, seat := range slices.Sorted(maps.Keys(s.percent)) {
		standings.Percent = append(standings.Percent, [2]int{seat, s.percent[seat]})
	}
	return socket.Encode(protocol.Message{T: protocol.TypeStandings, Standings: &standings})
}
