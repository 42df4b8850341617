package tables

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// playersIndex lists every profile, as id/0.
	playersIndex = "records:players"
	// lapsesIndex lists settled ratings, as player/pool, by when idleness makes them provisional.
	lapsesIndex = "records:lapses"
	starsIndex  = "records:stars"
)

func profileKey(unit string) string { return "profile:" + strings.TrimSuffix(unit, "/0") }

type profile struct {
	ID      string            `json:"id"`
	Ratings map[string]rating `json:"ratings"`
	Fastest map[string]round  `json:"fastest"`
	Recent  []round           `json:"recent"`
	Streak  streak            `json:"streak"`
	Erased  bool              `json:"erased"`
}

type rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
	At         int64   `json:"at"`
	Lapsed     bool    `json:"lapsed"`
}

type streak struct {
	Days   int    `json:"days"`
	Best   int    `json:"best"`
	Last   string `json:"last,omitempty"`
	LastAt int64  `json:"last_at,omitempty"`
}

// completeProfiles makes up for what the releases left out. The first did not list when ratings lapse, note the time of
// a streak's last clear, or delete stars with their player. The second took whoever raced in an event or was unbanned
// off the pools' leaderboards, until their next round.
func (c conversion) completeProfiles(ctx context.Context, units []store.Member) (removed bool, err error) {
	keys := keysOf(units, profileKey)
	var places []store.Member
	err = txn.Run(ctx, c.table, func(t *txn.Txn) error {
		places = nil
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for _, key := range keys {
			p, err := txn.Get[profile](t, key)
			if p != nil {
				places = append(places, p.places()...)
				err = p.complete(t, key)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	return false, c.list(ctx, places)
}

func (p *profile) complete(t *txn.Txn, key string) error {
	if p.Erased {
		starsKey := "stars:" + p.ID
		stars, err := txn.Get[fields](t, starsKey)
		if stars != nil {
			t.Delete(starsKey)
			t.Remove(starsIndex, starsKey)
		}
		return err
	}
	if p.Streak.Last == "" || p.Streak.LastAt != 0 {
		return nil
	}
	// Without the round, the start of its day keeps the streak alive for just as long as the first release did.
	start, err := time.Parse(time.DateOnly, p.Streak.Last)
	if err != nil {
		return fmt.Errorf("the stored value of %s is damaged: %w", key, err)
	}
	p.Streak.LastAt = start.UnixMilli()
	if i := slices.IndexFunc(p.Recent, func(r round) bool { return r.Daily == p.Streak.Last && r.Cleared }); i >= 0 {
		p.Streak.LastAt = p.Recent[i].At
	}
	return setField(t, key, "streak", p.Streak)
}

// places are the members that a profile has in the pools' leaderboards and in lapsesIndex.
func (p *profile) places() (members []store.Member) {
	const (
		sureDeviation, pointsPerUnit = 110, 173.7178
		periodMS, neverPeriods       = 2 * dayMS, 1e4
		provisionalHandicap          = 1 << 32
	)
	for pool, r := range p.Ratings {
		score := -int64(r.Value * 1000)
		if r.Deviation > sureDeviation || r.Lapsed {
			score += provisionalHandicap
		} else {
			growth := r.Volatility * pointsPerUnit
			periods := (sureDeviation*sureDeviation - r.Deviation*r.Deviation) / (growth * growth)
			lapsesAt := r.At + int64(min(periods, neverPeriods)*periodMS) + 1
			members = append(members, store.Member{Index: lapsesIndex, Name: p.ID + "/" + pool, Score: lapsesAt})
		}
		members = append(members, store.Member{Index: "table:rating:" + pool, Name: p.ID, Score: score})
	}
	for pool, best := range p.Fastest {
		members = append(members, store.Member{Index: "table:fastest:" + pool, Name: p.ID, Score: best.TimeMS})
	}
	return members
}
