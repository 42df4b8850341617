package profiles

import (
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Bring moves a guest's rounds, best times, streak and ratings to a member. The guest keeps their name, which the
// tables of past days show.
func (s *Service) Bring(ctx context.Context, guest string, member room.Guest) error {
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		from, err := get(t, guest)
		if from == nil || from.Erased {
			return err
		}
		loaded, err := s.Load(t, []protocol.Result{{ID: member.ID, Name: member.Name}})
		if err != nil {
			return err
		}
		loaded[member.ID].absorb(from)
		s.Renew(t, loaded[member.ID], t.Address())
		s.put(t, &Profile{
			ID: guest, Name: from.Name, Since: from.Since, Expires: from.Expires, LastDaily: from.LastDaily, listed: from.listed,
		})
		return nil
	})
}

// absorb keeps the better time and the longer streak. Two ratings do not add up, so in each pool the profile's own stands.
func (p *Profile) absorb(other *Profile) {
	p.Since = min(p.Since, other.Since)
	for _, round := range other.Recent {
		p.Recent = newestFirst(p.Recent, round, maxRecent)
	}
	for _, best := range slices.AppendSeq(other.Bests, maps.Values(other.Fastest)) {
		p.improve(best)
	}
	p.Streak = p.Streak.joined(other.Streak)
	p.Absorb(other.History)
}
