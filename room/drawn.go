package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Reconfigure is [Room.Amend], and also completes the changes with the board and the wiring that outlast them.
func (r *Room) Reconfigure(changes protocol.Settings) (protocol.Settings, protocol.Config, error) {
	config, err := r.Amend(changes)
	if err != nil {
		return changes, config, err
	}
	if config.Party {
		if changes.Playlist == nil {
			changes.Playlist = r.s.Race.Playlist()
		}
		return changes, config, nil
	}
	// A board that is given without a wiring is meant for the present one.
	wiring := r.s.Round.Puzzle.Wiring
	keepsWiring := config.KeepsWiring || changes.Board != nil
	if kept := r.carried(config, changes.Edit); kept != nil && changes.Board == nil && (changes.Edit || changes.Wiring == nil) {
		changes.Board, wiring = kept.Board.Rows(), kept.Wiring
		keepsWiring = true
	}
	fits := config.Rule == board.Wired && wiring != nil && board.Circuit{Wiring: wiring}.Check(config.Width, config.Height) == nil
	if keepsWiring && fits && changes.Wiring == nil {
		changes.Wiring = wiring.Patterns()
		config.KeepsWiring = r.s.Config.KeepsWiring
	}
	return changes, config, nil
}

// carried gives the board that a person drew or gave, if it outlasts a change to these settings, and otherwise nil.
// The editor opens on it, at any size. A round keeps it until it has been played, unless it needs another puzzle.
func (r *Room) carried(next protocol.Config, edit bool) *Puzzle {
	drawn, old := r.s.Drawn, r.s.Config
	if r.s.Drawing != nil {
		drawn = &Puzzle{Board: r.s.Drawing, Wiring: r.s.Round.Puzzle.Wiring}
	}
	samePuzzle := next.Rule == old.Rule && next.Width == old.Width && next.Height == old.Height &&
		next.District == old.District && next.TargetPar == old.TargetPar && next.KeepsWiring == old.KeepsWiring
	if stays := edit || samePuzzle && r.awaitsDrawn(); drawn == nil || !stays {
		return nil
	}
	return &Puzzle{Board: drawn.Board.Resized(next.Width, next.Height), Wiring: drawn.Wiring.Resized(next.Width, next.Height)}
}

// awaitsDrawn reports whether the round is on a board that a person drew or gave, and is not over.
func (r *Room) awaitsDrawn() bool {
	round := &r.s.Round
	return r.s.Drawn != nil && round.Phase != protocol.Finished && r.s.Drawn.Board.Equal(round.Puzzle.Board)
}

// noteDrawn follows the choice of a round's puzzle by a host.
func (r *Room) noteDrawn(puzzle Puzzle, drawn bool) {
	r.s.Drawn = nil
	if drawn {
		r.s.Drawn = &puzzle
	}
}
