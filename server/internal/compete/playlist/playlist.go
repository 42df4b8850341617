// Package playlist holds the ready-made playlists, and writes the standings over any playlist as CSV. A playlist is
// checked by settings.ResolvePlaylist, dealt by puzzles.Pool.Deal, and scored by run.Score and run.Rank.
package playlist

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Named is a ready-made playlist. Its name never changes, so that a page can word it.
type Named struct {
	Name     string                  `json:"name"`
	Playlist []protocol.PlaylistItem `json:"playlist"`
}

func round(rule board.Rule, side, par int, goal protocol.Goal, seconds int) protocol.PlaylistItem {
	return protocol.PlaylistItem{Rule: string(rule), Width: &side, Height: &side, Par: &par, Goal: goal, TimeLimitMS: new(1000 * seconds)}
}

const first, fewest = protocol.FirstToClear, protocol.FewestPresses

// Default is the playlist of an event that names none.
func Default() []protocol.PlaylistItem {
	return []protocol.PlaylistItem{
		round(board.Cross, 4, 3, first, 60),
		round(board.Rect, 5, 4, first, 60),
		round(board.Cross, 5, 4, first, 75),
		round(board.Diagonal, 5, 4, first, 75),
		round(board.Cross, 5, 6, first, 120),
	}
}

// ReadyMade lists the playlists on offer, the easiest first.
func ReadyMade() []Named {
	return []Named{
		{"first_lesson", []protocol.PlaylistItem{
			round(board.Cross, 3, 1, first, 45),
			round(board.Cross, 3, 2, first, 60),
			round(board.Cross, 4, 2, first, 60),
			round(board.Cross, 5, 3, first, 90),
			round(board.Cross, 5, 4, fewest, 120),
		}},
		{"party", Default()},
		{"hard_evening", []protocol.PlaylistItem{
			round(board.Cross, 5, 9, first, 180),
			round(board.Torus, 5, 6, first, 180),
			round(board.Cross, 5, 8, fewest, 240),
			round(board.Diagonal, 6, 8, first, 180),
			round(board.Wired, 5, 6, first, 240),
			round(board.Cross, 7, 14, first, 300),
		}},
	}
}
