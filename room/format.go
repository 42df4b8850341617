package room

import (
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// Format is the newest version of entries and snapshots. A room's first entry pins its version, and with
// it the meaning of every later entry and the limits in limits.go.
const Format = 2

// ErrNewerFormat is returned for a room that a later release opened.
var ErrNewerFormat = errors.New("the room has a newer format than this build knows")

// features names every way in which the formats' rules differ. Rules ask it, and never the format's number.
type features struct {
	// remembersEndedSockets makes a repeated Join harmless even after its socket has ended.
	remembersEndedSockets bool
	// resumes says that the room knows the Resume entry.
	resumes bool
	// keepsParticipants lets a player's presses in a round, and their wins in a series, outlast their seat. A series
	// then also ends when fewer than two of its players remain.
	keepsParticipants bool
	// freezesResults makes a finished round of any mode show its results and its ending.
	freezesResults bool
	// creditsLag says that the room knows the lag_credit_ms setting and the RoundTrip entry.
	creditsLag bool
	// forfeitsOnlyToPeople lets a racer stay away for as long as no other person waits, and shows the deadline.
	forfeitsOnlyToPeople bool
	// freesUnusedSeats gives away within seconds a seat whose player has gone before anything was played.
	freesUnusedSeats bool
	// rewires says that the room knows the rules diagonal and wired, and districts.
	rewires bool
	// creditsHelp makes a co-op round count each player's presses that helped.
	creditsHelp bool
	// hostsEvents says that the room knows the mode event, and a race's tie_break and host_starts.
	hostsEvents bool
	// hostsChallenges says that the room knows the kind challenge.
	hostsChallenges bool
	// moderates says that the room knows the house rules, moderators and the waiting room, and that lines and names
	// go with a player who is put out.
	moderates bool
}

func featuresOf(format int) features {
	return features{
		remembersEndedSockets: format >= 2,
		resumes:               format >= 2,
		keepsParticipants:     format >= 2,
		freezesResults:        format >= 2,
		creditsLag:            format >= 2,
		forfeitsOnlyToPeople:  format >= 2,
		freesUnusedSeats:      format >= 2,
		rewires:               format >= 2,
		creditsHelp:           format >= 2,
		hostsEvents:           format >= 2,
		hostsChallenges:       format >= 2,
		moderates:             format >= 2,
	}
}

// knows reports whether the format has the entry's type. A node of an earlier release would stop at any other.
func (f features) knows(entry Entry) bool {
	switch entry.(type) {
	case *Resume:
		return f.resumes
	case *RoundTrip:
		return f.creditsLag
	}
	return true
}

// supported drops the settings that the format lacks, as a node of an earlier release does.
func (f features) supported(config protocol.Config) protocol.Config {
	if !f.creditsLag {
		config.LagCreditMS = 0
	}
	config.KeepHost = config.KeepHost && f.moderates
	return config
}

// check is checkConfig for a room of this format.
func (f features) check(config protocol.Config) *protocol.Error {
	if !f.hostsEvents && (config.Mode == protocol.Event || config.TieBreak || config.HostStarts) {
		return refusal(protocol.BadSettings, "this room is older than tie_break and host_starts; open a new room for them").Because("old_settings")
	}
	if !f.moderates && settings.KeepHouseRules(protocol.Config{}, f.supported(config)) != (protocol.Config{}) {
		return refusal(protocol.BadSettings, "this room is older than the house rules; open a new room for them").Because("old_settings")
	}
	if !f.rewires && config.ClientFormat() > 1 {
		return refusal(protocol.BadSettings, "this room is older than the rules diagonal and wired, and districts; open a new room for them").
			Because("old_room")
	}
	return settings.Check(config)
}
