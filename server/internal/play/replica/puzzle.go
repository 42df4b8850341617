package replica

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/puzzles"
)

// mayChangeGame is false where the room will refuse the command, and say why. The caller holds the lock.
func (m *Member) mayChangeGame() bool {
	live := m.replica.history.live
	return live.RunsRounds(m.Player.ID) && live.BetweenRounds()
}

// prepareStart solves the editor's board, if the room is in the editor.
func (m *Member) prepareStart(entry *room.Command) (err error) {
	r := m.replica
	var drawing *board.Board
	var circuit board.Circuit
	// If the replica has failed, there is no drawing and the socket is closing.
	_ = r.locked(func() {
		live := r.history.live
		if _, phase := live.Round(); phase == protocol.Editing && m.mayChangeGame() {
			drawing, circuit = live.Board(room.Spectator), live.Circuit()
		}
	})
	if drawing == nil {
		return nil
	}
	if err := m.allowSolving(); err != nil {
		return err
	}
	entry.Puzzle, err = r.node.Pool.Adopt(puzzles.ChargedTo(r.node.Workers.Context, m.Payer), circuit, drawing)
	return err
}

// prepareSettings works out a configure's settings and its puzzle.
func (m *Member) prepareSettings(entry *room.Command) (err error) {
	r := m.replica
	var asked protocol.Settings
	if entry.Command.Settings != nil {
		asked = *entry.Command.Settings
		// The puzzle carries the board, so the log need not keep it twice.
		entry.Command.Settings = &protocol.Settings{Edit: asked.Edit}
	}
	var config protocol.Config
	mayChange := false
	_ = r.locked(func() {
		mayChange = m.mayChangeGame()
		if mayChange {
			asked, config, err = r.history.live.Reconfigure(asked)
		}
	})
	if !mayChange || err != nil {
		return err
	}
	if err := m.allowSolving(); err != nil {
		return err
	}
	ctx := puzzles.ChargedTo(r.node.Workers.Context, m.Payer)
	entry.Config, entry.Drawn = &config, asked.Board != nil
	if config.Party {
		entry.Command.Settings = &protocol.Settings{Playlist: asked.Playlist}
		entry.Stages, err = r.node.Pool.Deal(ctx, asked.Playlist, play.NewID)
	} else {
		entry.Puzzle, err = r.node.Pool.ForSettings(ctx, asked, config, play.NewID())
	}
	return err
}
