package records

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/dispatch"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Each of these runs in the one transaction that stores its result, so the site and the operator's counts miss none.

func (s *Service) announceRound(t *txn.Txn, record room.Record) {
	s.Activity.Count(t, record.Replay.Players)
	s.Dispatch.Add(t, dispatch.Round(record))
}

func (s *Service) announceSeries(t *txn.Txn, record room.Record) {
	if record.Series != nil {
		s.Dispatch.Add(t, dispatch.Series(record))
	}
}

func (s *Service) announceEvent(t *txn.Txn, standings protocol.Scoreboard) {
	s.Dispatch.Add(t, dispatch.Event(standings))
}

func (s *Service) announceChallenge(t *txn.Txn, origin protocol.Origin, rows []protocol.Standing) {
	if len(rows) > 0 {
		s.Dispatch.Add(t, dispatch.Challenge(origin, rows))
	}
}
