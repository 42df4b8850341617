package tables

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// replaysIndex lists replays and standings by when they expire, once for each unit of their size.
const replaysIndex = "records:replays"

// standingsUnit matches the first unit of standings that are stored as a replay. Their id is one letter longer than a replay's.
var standingsUnit = regexp.MustCompile(`^(s[a-z2-7]{16})/0$`)

type oldStandings struct {
	Standings json.RawMessage `json:"standings"`
	Revision  int             `json:"revision"`
	Expires   int64           `json:"expires"`
	Units     int             `json:"weight"`
}

type newStandings struct {
	Standings json.RawMessage `json:"standings"`
	Revision  int             `json:"revision"`
	Expires   int64           `json:"expires"`
	Units     int             `json:"units"`
}

// separateStandings gives standings a key of their own, with the same id, size and expiry.
func (c conversion) separateStandings(ctx context.Context, units []store.Member) (removed bool, err error) {
	for _, unit := range units {
		match := standingsUnit.FindStringSubmatch(unit.Name)
		if match == nil {
			continue
		}
		id := match[1]
		old, err := txn.ReadOne[oldStandings](ctx, c.table, "replay:"+id)
		if err != nil {
			return false, err
		}
		if old == nil || old.Standings == nil {
			continue
		}
		// The players come first, since only the old key leads back here after a stop.
		if err := c.relistPlayers(ctx, id, old.Standings); err != nil {
			return false, err
		}
		if err := c.moveStandings(ctx, id, *old); err != nil {
			return false, err
		}
		removed = true
	}
	return removed, nil
}

// relistPlayers moves standings from each player's list of replays to their list of standings.
func (c conversion) relistPlayers(ctx context.Context, id string, encoded json.RawMessage) error {
	var standings struct {
		Rows []struct {
			ID string `json:"id"`
		} `json:"rows"`
	}
	if err := json.Unmarshal(encoded, &standings); err != nil {
		return fmt.Errorf("the standings %s are damaged: %w", id, err)
	}
	for rows := range slices.Chunk(standings.Rows, batch) {
		var played []store.Member
		for _, row := range rows {
			played = append(played, store.Member{Index: "played:" + row.ID, Name: id})
		}
		found, err := c.find(ctx, played)
		var change store.Change
		for i, listed := range found {
			if listed != nil {
				change.Add = append(change.Add, store.Member{Index: "placed:" + rows[i].ID, Name: id, Score: listed.Score})
				change.Remove = append(change.Remove, played[i])
			}
		}
		if len(change.Add) > 0 {
			err = c.table.Commit(ctx, change)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c conversion) moveStandings(ctx context.Context, id string, old oldStandings) error {
	return txn.Run(ctx, c.table, func(t *txn.Txn) error {
		t.Delete("replay:" + id)
		t.Put("standings:"+id, newStandings(old), 0)
		for unit := range old.Units {
			name := fmt.Sprintf("%s/%d", id, unit)
			t.Remove(replaysIndex, name)
			t.Add(replaysIndex, "standings:"+name, old.Expires)
		}
		return nil
	})
}
