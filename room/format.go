package room

import "errors"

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
}

func featuresOf(format int) features {
	return features{
		remembersEndedSockets: format >= 2,
		resumes:               format >= 2,
	}
}
