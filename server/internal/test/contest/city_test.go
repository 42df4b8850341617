//go:build slow && unix

package contest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// followHints clears the district that holds a cell by asking for hints, unless somebody else gets there first.
func (p *player) followHints(room string, x, y int) (s seat, err error) {
	hints := make(chan protocol.Hint, 1)
	s.player = p
	s.Client, err = p.server.Join(p.ctx, room, client.Options{Token: p.Token, OnMessage: func(m protocol.Message) {
		if m.Hint != nil {
			hints <- *m.Hint
		}
	}})
	if err != nil {
		return s, err
	}
	p.Cleanup(s.Close)
	for hint := (protocol.Hint{}); err == nil && hint.ToGo != 1; {
		err = s.Do(p.ctx, protocol.Command{T: protocol.TypeHint, X: x, Y: y})
		if err != nil {
			break
		}
		select {
		case hint = <-hints:
		case <-p.ctx.Done():
			return s, p.ctx.Err()
		}
		if hint.X/5 != x/5 || hint.Y/5 != y/5 {
			break
		}
		err = s.Press(p.ctx, hint.X, hint.Y)
		if reasonOf(err) == "district_done." {
			return s, nil
		}
	}
	return s, err
}

func TestThreePeopleAndFortyBotsClearACityThroughTwoNodes(t *testing.T) {
	t.Parallel()
	g := onTwoNodes(t)
	people := []*player{g.player(), g.player(), g.player()}
	var city protocol.Room
	people[0].must("POST", "/rooms",
		object{"width": 40, "height": 40, "district": 5, "bots": slices.Repeat([]string{"perfect"}, 40)}, &city)

	// The people take three of the central districts, which bots come to last.
	seats, errs := make([]seat, 3), make([]error, 3)
	var working sync.WaitGroup
	for i, at := range [][2]int{{17, 17}, {22, 17}, {17, 22}} {
		working.Go(func() { seats[i], errs[i] = people[i].followHints(city.ID, at[0], at[1]) })
	}
	working.Wait()
	rig.Must(t, errors.Join(errs...))
	end := seats[0].await(recorded)
	for _, s := range seats {
		g.same("the board at the end", s.await(recorded).Board, end.Board)
	}

	var helped, districts int
	for _, result := range end.Results {
		helped += result.Helped
		districts += result.Districts
		if result.Bot != "" && result.Districts == 0 {
			t.Errorf("%+v did not have a district to themselves", result)
		}
	}
	g.same("players and districts", []int{len(end.Results), districts}, []int{43, 64})
	if helped < city.Par {
		t.Errorf("%d presses helped, but par is %d", helped, city.Par)
	}
	var replay protocol.Replay
	people[1].must("GET", "/replays/"+end.Replay, nil, &replay)
	g.same("the replay", []any{replay.District, replay.Players, len(replay.Solution), replay.ToGoExact},
		[]any{5, end.Results, city.Par, true})
	g.same("presses to go, first and last", []int{replay.ToGo[0], replay.ToGo[len(replay.ToGo)-1]}, []int{city.Par - 1, 0})
	g.same("the round's district", people[2].pageOnce("the round counts", played).Recent[0].District, 5)
}

func reasonOf(err error) string {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return string(refusal.Code) + "." + refusal.Reason
	}
	return fmt.Sprint(err)
}
