//go:build unix && slow

package outages

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// attempt begins the round that a route gives the player.
func (p *player) attempt(path string) *round {
	p.Helper()
	var given struct{ Room string }
	rig.Must(p.T, p.call(http.MethodPost, path+"/play", nil, &given))
	r := &round{game: p.game, id: given.Room, racers: []*seat{p.join(given.Room)}}
	r.racers[0].do(protocol.TypeReady)
	return r.awaitStart()
}

// sendChallenge gives the path of a new challenge of one board.
func (p *player) sendChallenge(limit time.Duration) string {
	p.Helper()
	var made struct{ ID string }
	rig.Must(p.T, p.call(http.MethodPost, "/challenges", map[string]any{"playlist": []protocol.PlaylistItem{stage(limit)}}, &made))
	return "/challenges/" + made.ID
}

// humanTime is long enough for any of these boards not to be cleared too fast.
const humanTime = 4 * time.Second

// clearAcross plays an attempt, with an outage in the middle.
func (r *round) clearAcross(strike fault) (cleared span, o outage) {
	racer := r.racers[0]
	solution := racer.solution()
	time.Sleep(humanTime)
	o = r.inflict(strike, shortOutage, func() {})
	racer.press(solution[0])
	o.over()
	time.Sleep(longestGap)
	return racer.press(solution[1:]...), o
}

func TestADailyAttemptThatAnOutageTouchedIsOnNoLeaderboard(t *testing.T) {
	t.Parallel()
	eachOutage(t, func(g *game, strike fault) {
		touched, spared := g.player(), g.player()
		r := touched.attempt("/daily/today")
		cleared, o := r.clearAcross(strike)
		round := touched.onlyRound()
		r.mustBeTimed(round.TimeMS, cleared, o)
		if !round.Cleared || round.Unranked != "void" {
			g.Errorf("the player's page has %+v, want a void clear", round)
		}

		later := spared.attempt("/daily/today").racers[0]
		time.Sleep(humanTime)
		later.press(later.solution()...)
		for _, kind := range []string{"daily", "daily_presses"} {
			if spared.awaitRanked(kind + "/" + later.Room().Daily)[touched.ID] {
				g.Errorf("the attempt is on the leaderboard %s", kind)
			}
		}
	})
}

// awaitRanked waits until a leaderboard has the player, and gives everyone on it.
func (p *player) awaitRanked(leaderboard string) map[string]bool {
	p.Helper()
	ranked := map[string]bool{}
	rig.Eventually(p.T, "an attempt without an outage is ranked", func() bool {
		var table struct{ Rows []struct{ ID string } }
		rig.Must(p.T, p.call(http.MethodGet, "/leaderboards/"+leaderboard, nil, &table))
		for _, row := range table.Rows {
			ranked[row.ID] = true
		}
		return ranked[p.ID]
	})
	return ranked
}

func TestAChallengeDoesNotChargeForAnOutage(t *testing.T) {
	t.Parallel()
	eachOutage(t, func(g *game, strike fault) {
		p := g.player()
		challenge := p.sendChallenge(longLimit)
		r := p.attempt(challenge)
		cleared, o := r.clearAcross(strike)
		var table struct{ Rows []protocol.Standing }
		rig.Eventually(g.T, "the challenge has the result", func() bool {
			return p.call(http.MethodGet, challenge, nil, &table) == nil && len(table.Rows) > 0
		})
		r.mustBeTimed(table.Rows[0].Rounds[0].TimeMS, cleared, o)
	})
}

func TestWalkingAwayFromAChallengeSpendsTheAttempt(t *testing.T) {
	t.Parallel()
	// The round must outlast the 10 s for which a node keeps a room that nobody is in.
	const limit = 20 * time.Second
	walkAway := func(g *game, later func()) {
		p := g.player()
		challenge := p.sendChallenge(limit)
		r := p.attempt(challenge)
		r.racers[0].Close()
		g.awaitLetGo()
		time.Sleep(shortOutage)
		later()

		var room protocol.Room
		rig.Eventually(g.T, "the round ends", func() bool {
			return p.call(http.MethodGet, "/rooms/"+r.id, nil, &room) == nil && finished(room)
		})
		var given struct{ Room string }
		var err error
		rig.Eventually(g.T, "the challenge has heard of that", func() bool {
			given.Room = ""
			err = p.call(http.MethodPost, challenge+"/play", nil, &given)
			return given.Room != r.id
		})
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Reason != "challenge_played" {
			g.Errorf("asking to play again gave the room %q and the error %v", given.Room, err)
		}
	}
	together(t, map[string]func(*testing.T){
		"a second node starts": func(t *testing.T) {
			g := onRedis(t)
			walkAway(g, func() { g.addNode() })
		},
		"the only node restarts": func(t *testing.T) {
			g := onEmbedded(t)
			walkAway(g, func() { killNode(g)() })
		},
	})
}
