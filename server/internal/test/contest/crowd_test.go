//go:build slow && unix

package contest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
)

var seed = flag.Uint64("seed", 1, "the seed of the crowd's choices")

const (
	crowdSize = 1000
	waves     = 2
	// distracted is a silence long enough that a match could have been made and given up within it.
	distracted = 7 * time.Second
)

// In each wave every player queues, cancels and changes pools at random until they have played one
// match. One of the two nodes is killed a third of the way through the first.
func TestACrowdQueuesWhileANodeIsKilled(t *testing.T) {
	g := onTwoNodes(t)
	crowd := make([]*searcher, crowdSize)
	var matched atomic.Int64
	for i := range crowd {
		crowd[i] = &searcher{player: g.player(), dice: rand.New(rand.NewPCG(*seed, uint64(i))), rooms: map[string]bool{}}
		crowd[i].onMatch = func() {
			if matched.Add(1) == crowdSize/3 {
				g.nodes[0].Kill()
			}
		}
	}
	for range waves {
		var searching sync.WaitGroup
		for _, s := range crowd {
			searching.Go(s.playOneMatch)
		}
		searching.Wait()
		if t.Failed() {
			return
		}
	}
	g.same("the killed node runs", g.nodes[0].Running(), false)
	t.Logf("%d matches were played and %d abandoned", crowdSize*waves/2, checkCrowd(g, crowd))

	var pools struct{ Pools []match.Queue }
	crowd[0].must("GET", "/match/pools", nil, &pools)
	for _, queue := range pools.Pools {
		g.same("still waiting in "+queue.Name, queue.Waiting, 0)
	}
}

// checkCrowd holds what the players were told against the rooms, and the rooms against the ratings.
func checkCrowd(g *game, crowd []*searcher) (abandoned int) {
	byID, rooms := map[string]*searcher{}, map[string][]string{}
	for _, s := range crowd {
		byID[s.ID] = s
		for id := range s.rooms {
			rooms[id] = append(rooms[id], s.ID)
		}
	}
	wins, finished := map[string]int{}, map[string]int{}
	for id, told := range rooms {
		var room protocol.Room
		crowd[0].must("GET", "/rooms/"+id, nil, &room)
		if room.Abandoned {
			abandoned++
			// Someone who was given a second match on top of this one would never hear of it.
			for _, seated := range room.Players {
				if !slices.Contains(told, seated.ID) && byID[seated.ID].longestSilence < distracted {
					g.Errorf("%s was matched in %s, and never told", seated.ID, id)
				}
			}
			continue
		}
		if len(told) != 2 || len(room.Results) != 2 || room.Results[0].ID == room.Results[1].ID || !seriesOver(room) {
			g.Fatalf("%v were sent to %+v", told, room)
		}
		wins[room.Series.Winner]++
		for _, result := range room.Results {
			finished[result.ID]++
		}
	}
	for _, s := range crowd {
		page := s.pageOnce("every match counts", func(page profiles.Page) bool { return len(page.Matches) >= waves })
		var won, lost int
		for _, rating := range page.Ratings {
			won += rating.Wins
			lost += rating.Losses
		}
		g.same(s.ID+"'s rooms, matches, wins and losses",
			[]int{finished[s.ID], len(page.Matches), won, lost}, []int{waves, waves, wins[s.ID], waves - wins[s.ID]})
	}
	return abandoned
}

type searcher struct {
	*player
	dice           *rand.Rand
	onMatch        func()
	rooms          map[string]bool
	longestSilence time.Duration
}

func (s *searcher) pause(longest time.Duration) {
	time.Sleep(time.Duration(s.dice.Int64N(int64(longest))))
}

func (s *searcher) playOneMatch() {
	s.pause(2 * time.Second)
	var err error
	for step, asked := 0, time.Now(); s.ctx.Err() == nil; step++ {
		var status match.Status
		method, body := s.nextRequest(step)
		asking := time.Now()
		err = s.call(method, "/match", body, &status)
		if err == nil {
			s.longestSilence = max(s.longestSilence, time.Since(asked))
			asked = asking
		}
		if status.State == match.Matched {
			if !s.rooms[status.Room] {
				s.rooms[status.Room] = true
				s.onMatch()
			}
			err = s.play(status.Room)
			if err == nil {
				return
			}
		}
		s.pause(min(time.Duration(step+1)*20*time.Millisecond, time.Second))
	}
	s.Errorf("%s is stuck: %v", s.ID, err)
}

// nextRequest dithers at first. In the end everyone asks for one pool, so that nobody is left over.
func (s *searcher) nextRequest(step int) (method string, body any) {
	s.server.URLs[0], s.server.URLs[1] = s.server.URLs[1], s.server.URLs[0]
	pools := []string{"classic", "small", "large", "rect"}
	switch roll := s.dice.IntN(5); {
	case step >= 10:
		return "PUT", object{"pool": pools[0]}
	case roll < 2:
		return "DELETE", nil
	case roll < 3:
		return "GET", nil
	default:
		return "PUT", object{"pool": pools[s.dice.IntN(len(pools))]}
	}
}

// play ends a match quickly: once it has begun, the player in the first seat walks out.
func (s *searcher) play(id string) error {
	c, err := s.server.Join(s.ctx, id, client.Options{Token: s.Token})
	if err != nil {
		return err
	}
	defer c.Close()
	room, err := c.Wait(s.ctx, func(room protocol.Room) bool { return room.Phase != protocol.Lobby })
	if err != nil || room.Abandoned {
		return fmt.Errorf("abandoned (%w)", err)
	}
	if c.You().Seat == 0 {
		_ = c.Do(s.ctx, protocol.Command{T: protocol.TypeLeave}) // the answer can die with the node
		for !seriesOver(room) && s.ctx.Err() == nil {
			s.pause(500 * time.Millisecond)
			_ = s.call("GET", "/rooms/"+id, nil, &room)
		}
		return s.ctx.Err()
	}
	_, err = c.Wait(s.ctx, seriesOver)
	return err
}
