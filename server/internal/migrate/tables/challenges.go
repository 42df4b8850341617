package tables

import (
	"context"
	"fmt"
	"regexp"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// challengesIndex lists the units of every challenge, and the key of every participant.
const challengesIndex = "challenges"

var participantKey = regexp.MustCompile(`^challenge:([a-z0-9]+):[a-z0-9]+$`)

type challenge struct {
	Stages []struct {
		Goal     string
		Solution [][2]int
	} `json:"stages"`
}

// A participant had Room, and has Began. Its runs had At and Cleared, and have Order and Status.
type participant struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Number   int    `json:"number"`
	Expected bool   `json:"expected,omitempty"`
	Room     string `json:"room,omitempty"`
	Began    bool   `json:"began,omitempty"`
	Runs     []run  `json:"runs,omitempty"`
	Bytes    int    `json:"bytes,omitempty"`
}

type run struct {
	At       int64  `json:"at,omitempty"`
	Cleared  bool   `json:"cleared,omitempty"`
	Order    int64  `json:"order,omitempty"`
	Status   string `json:"status,omitempty"`
	Presses  int    `json:"presses"`
	TimeMS   int64  `json:"time_ms,omitempty"`
	ToGo     int    `json:"to_go,omitempty"`
	Progress share  `json:"progress,omitzero"`
	Replay   string `json:"replay,omitempty"`
	Seat     int    `json:"seat,omitempty"`
}

type share struct {
	Done int `json:"done"`
	Of   int `json:"of"`
}

// convertParticipants moves the attempts that are under way to the ledger, and gives runs and their scores today's form.
func (c conversion) convertParticipants(ctx context.Context, members []store.Member) (removed bool, err error) {
	var keys []string
	for _, member := range members {
		if participantKey.MatchString(member.Name) {
			keys = append(keys, member.Name)
		}
	}
	return false, txn.Run(ctx, c.table, func(t *txn.Txn) error {
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for _, key := range keys {
			if err := convertParticipant(t, key); err != nil {
				return err
			}
		}
		return nil
	})
}

func convertParticipant(t *txn.Txn, key string) error {
	p, err := txn.Get[participant](t, key)
	if p == nil || p.Began || p.Room == "" && len(p.Runs) == 0 {
		return err
	}
	id := participantKey.FindStringSubmatch(key)[1]
	// The challenge may just have been evicted, and then its participants follow.
	shared, err := txn.Get[challenge](t, "challenge:"+id)
	if err != nil {
		return err
	}
	for board := range p.Runs {
		r := &p.Runs[board]
		if r.Cleared {
			r.Status = cleared
		}
		if r.Cleared && shared != nil && shared.Stages[board].Goal == "fewest" {
			t.Add(fmt.Sprintf("challenge-clears:%s:%d", id, board), p.ID, costByPresses(r.Presses, r.TimeMS))
		}
		if !r.Cleared && shared != nil {
			// This keeps the points that the run had.
			start := len(shared.Stages[board].Solution)
			r.Progress = share{Done: max(0, start-r.ToGo), Of: start}
		}
		r.Order = r.At
		r.At, r.Cleared = 0, false
	}
	if p.Room != "" {
		t.Put(attemptKey(id, p.ID), attempt{Room: p.Room, Board: len(p.Runs) + 1}, 0)
	}
	p.Room, p.Began = "", true
	t.Put(key, p, 0)
	return nil
}
