package seat

import (
	"iter"
	"slices"
)

// List is indexed by seat number, with nil for a free seat.
type List []*Seat

// All yields the taken seats, by number.
func (l List) All() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range l {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

// Count counts the taken seats that meet a condition.
func (l List) Count(meets func(*Seat) bool) int {
	count := 0
	for s := range l.All() {
		if meets(s) {
			count++
		}
	}
	return count
}

// Any reports whether a taken seat meets a condition.
func (l List) Any(meets func(*Seat) bool) bool {
	return slices.ContainsFunc(l, func(s *Seat) bool { return s != nil && meets(s) })
}

// Taken counts the seats that are not free.
func (l List) Taken() int { return l.Count(func(*Seat) bool { return true }) }

// At gives the seat with a number, or nil if that is free or is no seat's.
func (l List) At(number int) *Seat {
	if number < 0 || number >= len(l) {
		return nil
	}
	return l[number]
}

// Of gives a player's seat, or nil.
func (l List) Of(player string) *Seat {
	for s := range l.All() {
		if s.ID == player {
			return s
		}
	}
	return nil
}

// Add gives the seat the lowest free number.
func (l *List) Add(s *Seat) {
	s.Number = slices.Index(*l, nil)
	if s.Number < 0 {
		s.Number = len(*l)
		*l = append(*l, nil)
	}
	(*l)[s.Number] = s
}

// Clone gives a copy that changes to either leave alone.
func (l List) Clone() List {
	copied := slices.Clone(l)
	for s := range l.All() {
		copied[s.Number] = s.clone()
	}
	return copied
}
