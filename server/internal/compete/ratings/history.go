package ratings

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings/glicko"
)

const maxMatches = 100

// History is one player's ratings and matches. It is stored as part of their profile.
type History struct {
	Ratings ByPool `json:"ratings,omitempty"`
	// Matches has the newest first.
	Matches []Match `json:"matches,omitempty"`
}

// Match is a quick match from one player's side.
type Match struct {
	ID string `json:"id"`
	// At is when its last round started.
	At    int64   `json:"at"`
	Pool  string  `json:"pool"`
	Score float64 `json:"score"`
	// Rating is the player's afterwards.
	Rating      int              `json:"rating"`
	Change      int              `json:"change"`
	Provisional bool             `json:"provisional"`
	Unranked    compete.Unranked `json:"unranked,omitempty"`
}

// add notes a match, and gives the points by which it moved the rating. One that is unranked moves nothing.
func (h *History) add(match Match, opponent rating, now int64) (points float64) {
	before := h.Ratings.at(match.Pool, now)
	after := before
	if match.Unranked == "" {
		after.Rating = before.After(glicko.Game{Opponent: opponent.Rating, Score: match.Score})
		after.At = now
		after.tally(match.Score, 1)
		if h.Ratings == nil {
			h.Ratings = ByPool{}
		}
		h.Ratings[match.Pool] = after
	}
	match.Rating, match.Provisional = rounded(after.Value), after.Provisional()
	match.Change = match.Rating - rounded(before.Value)
	h.Matches = append([]Match{match}, h.Matches[:min(len(h.Matches), maxMatches-1)]...)
	return after.Value - before.Value
}

// Absorb takes over another history's ratings and matches, in the pools where this one has no rating.
func (h *History) Absorb(other History) {
	for _, match := range other.Matches {
		if _, own := h.Ratings[match.Pool]; !own {
			h.Matches = append(h.Matches, match)
		}
	}
	slices.SortStableFunc(h.Matches, func(a, b Match) int { return cmp.Compare(b.At, a.At) })
	h.Matches = h.Matches[:min(len(h.Matches), maxMatches)]
	joined := ByPool{}
	maps.Copy(joined, other.Ratings)
	maps.Copy(joined, h.Ratings)
	h.Ratings = joined
}

// TakeBack undoes what a series did to the rating. Later matches are not rated again.
func (h *History) TakeBack(series, pool string, change Change) {
	if i := slices.IndexFunc(h.Matches, func(match Match) bool { return match.ID == series }); i >= 0 {
		if h.Matches[i].Unranked == compete.Struck {
			return // The player was struck, which already removed these points.
		}
		h.Matches[i].Unranked = compete.Struck
	}
	r, known := h.Ratings[pool]
	if !known {
		return
	}
	r.Value -= change.Points
	r.tally(change.Score, -1)
	h.Ratings[pool] = r
	if r.Wins+r.Draws+r.Losses <= 0 {
		delete(h.Ratings, pool)
	}
}

// StrikeMatches removes every rating, and marks every match.
func (h *History) StrikeMatches() {
	h.Ratings = nil
	for i := range h.Matches {
		h.Matches[i].Unranked = compete.Struck
	}
}
