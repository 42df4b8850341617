package protocol

import "time"

// Limits that a client keeps to.
const (
	MaxMessageBytes   = 4 << 10
	MessagesPerSecond = 30
	MessageBurst      = 100
	MaxUnconfirmed    = 64
	// MaxClientLength, MaxNameLength and MaxChatLength count characters.
	MaxClientLength = 32
	MaxNameLength   = 32
	MaxChatLength   = 280

	HelloTimeout = 10 * time.Second
	// The server pings a spectator after PingInterval of silence, and drops them after SpectatorSilence.
	PingInterval     = 20 * time.Second
	SpectatorSilence = 60 * time.Second
	// These are the same for a player.
	PlayerPingInterval = 7 * time.Second
	PlayerSilence      = 15 * time.Second
)

// Limits of a room's settings.
const (
	MaxCoopSide         = 256
	MaxRaceSide         = 32
	MaxCoopSeats        = 1000
	MaxRaceSeats        = 16
	MaxCountdownMS      = 30_000
	MinTimeLimitMS      = 1000
	MaxTimeLimitMS      = 3_600_000
	MaxSpectatorDelayMS = 120_000
	MaxLagCreditMS      = 500
	// DefaultLagCreditMS is that of a room which a player opens.
	DefaultLagCreditMS = 400
	MaxEventSeats      = 1000
	MaxPlaylistRounds  = 20
	MaxPlaylistSide    = 16
	MaxTeams           = 16
	MaxAutoAdvanceMS   = 600_000
	MaxPressGapMS      = 60_000
	MaxChatGapMS       = 300_000
)

// MaxServerMessageBytes bounds any one message of the server's, for a client's read limit.
const MaxServerMessageBytes = 2 << 20
