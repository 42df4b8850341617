package room

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Snapshot encodes the room, for Restore.
func (r *Room) Snapshot() ([]byte, error) { return json.Marshal(&r.s) }

// Restore gives the room that a snapshot was taken of.
func Restore(snapshot []byte) (*Room, error) {
	var version struct{ Format int }
	if err := json.Unmarshal(snapshot, &version); err != nil {
		return nil, fmt.Errorf("reading a room's snapshot: %w", err)
	}
	if version.Format > Format {
		return nil, ErrNewerFormat
	}
	var restored state
	if err := json.Unmarshal(snapshot, &restored); err != nil {
		return nil, fmt.Errorf("reading a room's snapshot: %w", err)
	}
	return roomOf(restored), nil
}

// Clone gives a copy that later entries to either room leave alone. It costs a small part of a Snapshot, so a
// caller that holds a lock can clone under it and encode afterwards.
func (r *Room) Clone() *Room { return roomOf(r.s.clone()) }

// roomOf works out the fields that follow from a state.
func roomOf(s state) *Room {
	r := &Room{s: s, features: featuresOf(s.Format), sockets: map[uint64]connection{}}
	for s := range r.seats() {
		for _, l := range s.Links {
			if l.Socket != 0 {
				r.sockets[l.Socket] = connection{s, l}
			}
		}
	}
	r.deadline = r.nextDeadline().at
	return r
}

// clone shares what never changes once it is made: puzzles, records, guests, scripts and past presses.
func (s state) clone() state {
	s.Seats = cloneEach(s.Seats, (*seat).detach)
	s.Kicked, s.Muted, s.Unsaved = slices.Clone(s.Kicked), slices.Clone(s.Muted), slices.Clone(s.Unsaved)
	s.Nonces, s.EndedSockets = slices.Clone(s.Nonces), slices.Clone(s.EndedSockets)
	s.Chat.Room.Lines, s.Chat.Spectators.Lines = slices.Clone(s.Chat.Room.Lines), slices.Clone(s.Chat.Spectators.Lines)
	s.Moderators, s.Waiting, s.Admitted = slices.Clone(s.Moderators), slices.Clone(s.Waiting), slices.Clone(s.Admitted)
	s.Chat.Speakers = slices.Clone(s.Chat.Speakers)
	s.Series.Players = slices.Clone(s.Series.Players)
	s.Event = s.Event.clone()
	round := &s.Round
	if round.Shared != nil {
		round.Shared = round.Shared.Clone()
	}
	round.Racers = cloneEach(round.Racers, func(racer *racer) { racer.Board = racer.Board.Clone() })
	round.Departed = cloneEach(round.Departed, func(p *participant) { p.Play.detach() })
	round.Timeline, round.Recent = slices.Clip(round.Timeline), slices.Clone(round.Recent)
	round.Credit = credit{Odd: slices.Clone(round.Credit.Odd), Claimed: slices.Clone(round.Credit.Claimed)}
	return s
}

// detach gives a copied seat lists of its own.
func (s *seat) detach() {
	s.Links = cloneEach(s.Links, func(*link) {})
	s.Play.detach()
	if s.Bot != nil {
		s.Bot = new(*s.Bot)
		s.Bot.Plan = slices.Clone(s.Bot.Plan)
	}
}

func (p *play) detach() {
	p.Undo, p.Odd, p.Claims = slices.Clone(p.Undo), slices.Clone(p.Odd), slices.Clone(p.Claims)
}

// cloneEach copies a list and what its elements point to, and has detach finish each copy.
func cloneEach[T any](list []*T, detach func(*T)) []*T {
	list = slices.Clone(list)
	for i, element := range list {
		if element != nil {
			list[i] = new(*element)
			detach(list[i])
		}
	}
	return list
}
