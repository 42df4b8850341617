package room

import (
	"github.com/lightsout/lightsout/room/internal/coop"
	"github.com/lightsout/lightsout/room/internal/event"
	"github.com/lightsout/lightsout/room/internal/game"
)

// These are declared below this package, where the modes can use them too.
type (
	// Puzzle is a start board with its par.
	Puzzle = game.Puzzle
	// Stage is one round of a playlist, with its board dealt.
	Stage = game.Stage
	// Options are the ways in which a race that the server arranges differs from one that a player opens.
	Options = game.Options
	// Waits are how long a room waits for things.
	Waits = game.Waits
	// Record is what outlives a round.
	Record = game.Record
	// SeriesResult is in the record that ends a series.
	SeriesResult = game.SeriesResult
	// EventRecord is what outlives an event so far.
	EventRecord = event.Record
	// SharesNeed asks for a DealShares.
	SharesNeed = coop.SharesNeed
	// Change is one change of a room, or one answer to a socket.
	Change = game.Change
	// FreedSeat is in the change that a player's leaving makes.
	FreedSeat = game.FreedSeat
)

// The kinds of Change, which [game.ChangeKind] describes.
const (
	Pressed       = game.Pressed
	PlayerChanged = game.PlayerChanged
	StateChanged  = game.StateChanged
	Welcomed      = game.Welcomed
	Acked         = game.Acked
	Refused       = game.Refused
	Closed        = game.Closed
	Said          = game.Said
	HintGranted   = game.HintGranted
	NeedsChanged  = game.NeedsChanged
	Withdrawn     = game.Withdrawn
	Interrupted   = game.Interrupted
	Renamed       = game.Renamed
	Expelled      = game.Expelled
)

// Spectator is the viewer who has no seat. Any other viewer is a seat number. Where the room has a Delay,
// the caller must show spectators only a copy of the room that runs that far behind.
const Spectator = game.Spectator

// DeletedName stands in for the name of a player who is no longer on the server.
const DeletedName = game.DeletedName
