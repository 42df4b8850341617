package challenge

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// WithholdSent takes off a player's page the links to rounds that they have sent as a challenge which is still open.
func (s *Service) WithholdSent(ctx context.Context, page *profiles.Page) error {
	l, err := s.readList(ctx, page.ID)
	if err != nil {
		return err
	}
	withhold(page, func(round compete.Round) bool {
		return slices.ContainsFunc(l.Sent, func(sent sentReplay) bool { return sent.Replay == round.Replay && s.Now() < sent.Until })
	})
	return nil
}

// WithholdHidden takes off a player's page the links to their attempts in challenges that are still open.
func (s *Service) WithholdHidden(ctx context.Context, page *profiles.Page) error {
	since := s.Now() - maxDays*day.Milliseconds()
	mayBeHidden := func(round compete.Round) bool { return round.Kind == protocol.KindChallenge && round.At >= since }
	if !slices.ContainsFunc(slices.Concat(page.Recent, page.Bests), mayBeHidden) {
		return nil
	}
	entered, err := s.Table.Range(ctx, store.Query{Index: enteredIndex(page.ID), Min: since, Max: store.MaxScore, Limit: compete.Batch})
	if err != nil {
		return err
	}
	keys := func(key func(id string) string) []string {
		return compete.Map(entered, func(member store.Member) string { return key(member.Name) })
	}
	challenges, err := txn.Read[struct {
		EndsAt int64 `json:"ends_at"`
	}](ctx, s.Table, keys(challengeKey)...)
	if err != nil {
		return err
	}
	parts, err := txn.Read[participant](ctx, s.Table, keys(func(id string) string { return participantKey(id, page.ID) })...)
	isHidden := map[string]bool{}
	for i, p := range parts {
		if p != nil && challenges[i] != nil {
			for _, kept := range p.Runs {
				isHidden[kept.Replay] = s.Now() < challenges[i].EndsAt
			}
		}
	}
	withhold(page, func(round compete.Round) bool {
		hidden, known := isHidden[round.Replay]
		// Of a player with very many, only the oldest were read.
		return mayBeHidden(round) && (hidden || !known && len(entered) == compete.Batch)
	})
	return err
}

func withhold(page *profiles.Page, hidden func(compete.Round) bool) {
	for _, rounds := range [][]compete.Round{page.Recent, page.Bests} {
		for i, round := range rounds {
			if hidden(round) {
				rounds[i].Replay = ""
			}
		}
	}
}
