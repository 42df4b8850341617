package replays

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// standingsPrefix starts the key of standings, which is also their name in the quota.
const standingsPrefix = "standings:"

func standingsKey(id string) string { return standingsPrefix + id }

// placedIndex lists the standings that name a player, so that deleting the player can reach them all.
func placedIndex(player string) string { return "placed:" + player }

// storedStandings are an event's. The quota removes them, together with the members of indexes that lead to them.
type storedStandings struct {
	Standings protocol.Scoreboard `json:"standings"`
	// Revision is higher for later standings of the same event.
	Revision int   `json:"revision"`
	Expires  int64 `json:"expires"`
	// TitleBy is the host, if the standings have a title, which goes when they do.
	TitleBy string `json:"title_by,omitempty"`
	txn.Usage
}

var errNoStandings = protocol.Errorf(protocol.NotFound, "there are no such standings; they may have expired").Because("standings")

// Standings loads an event's, or gives a *protocol.Error.
func (s *Service) Standings(ctx context.Context, id string) (protocol.Scoreboard, error) {
	if !compete.WellFormed(id) {
		return protocol.Scoreboard{}, errNoStandings
	}
	stored, err := txn.ReadOne[storedStandings](ctx, s.Table, standingsKey(id))
	if stored == nil {
		return protocol.Scoreboard{}, cmp.Or[error](err, errNoStandings)
	}
	return stored.Standings, nil
}

// putStandings does nothing if later ones are stored.
func (s *Service) putStandings(t *txn.Txn, record *room.EventRecord) error {
	key, lifetime := standingsKey(record.Standings.ID), s.Limits().ResultTTL
	old, err := txn.Get[storedStandings](t, key)
	if err != nil || old != nil && old.Revision > record.Revision {
		return err
	}
	stored := storedStandings{Standings: public(record.Standings), Revision: record.Revision, Expires: s.Expiry("", lifetime)}
	if err := s.listTitle(t, &stored, record.Host); err != nil {
		return err
	}
	stored.Bytes = txn.Size(stored) + listingBytes*len(stored.Standings.Rows)
	unclaimed := stored.Bytes
	if old != nil && !old.Spare {
		unclaimed -= old.Bytes
	}
	stored.Spare = unclaimed > 0 && !s.claim(t, unclaimed, record.Host, record.Address, lifetime)
	if old != nil {
		t.Refund(s.quota(), old.Usage)
		carryOver(t, old.Standings, stored.Standings.Rows)
	}
	if stored.Standings.Over && (old == nil || !old.Standings.Over) {
		s.Concluded(t, stored.Standings)
	}
	t.Charge(s.quota(), stored.Usage)
	t.Put(key, stored, 0)
	t.List(s.quota(), key, stored.Expires, stored.Spare)
	return nil
}

func (s *Service) listTitle(t *txn.Txn, stored *storedStandings, host string) error {
	if stored.Standings.Title == "" {
		return nil
	}
	erased, err := s.ErasedAmong(t, host)
	if len(erased) > 0 {
		stored.Standings.Title = ""
		return err
	}
	stored.TitleBy = host
	t.Add(placedIndex(host), stored.Standings.ID, s.Now())
	return err
}

// carryOver keeps deleted players nameless, and unlists those whom the host has removed.
func carryOver(t *txn.Txn, old protocol.Scoreboard, rows []protocol.Standing) {
	byRacer := map[int]*protocol.Standing{}
	for i := range rows {
		byRacer[rows[i].Racer] = &rows[i]
	}
	for _, was := range old.Rows {
		switch row := byRacer[was.Racer]; {
		case row == nil:
			t.Remove(placedIndex(was.ID), old.ID)
		case was.ID == "":
			row.ID, row.Name = "", was.Name
		}
	}
}

// public copies standings without what is for the host alone, and without those who have yet to race.
func public(standings protocol.Scoreboard) protocol.Scoreboard {
	rows := []protocol.Standing{}
	for _, row := range standings.Rows {
		if slices.ContainsFunc(row.Rounds, func(round protocol.RoundScore) bool { return !round.Absent }) {
			row.Rounds = slices.Clone(row.Rounds)
			for i := range row.Rounds {
				row.Rounds[i].TooFast = false
			}
			rows = append(rows, row)
		}
	}
	standings.Rows = rows
	return standings
}
