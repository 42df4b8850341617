package play

import (
	"fmt"

	"github.com/lightsout/lightsout/protocol"
)

// ChallengeFormat is the first format of rooms, and of the store, that knows challenges.
const ChallengeFormat = 2

// CheckClient refuses a client whose format, where 0 means 1, is below the one that a room or a replay needs.
func CheckClient(format, needed int) *protocol.Error {
	if max(1, format) >= needed {
		return nil
	}
	return &protocol.Error{
		Code:    protocol.UpgradeNeeded,
		Message: fmt.Sprintf("this game needs a client of format %d: reload the page, or give that format in the hello or the query", needed),
	}
}

// CheckNodes refuses a request that needs a newer format than every live node knows.
func CheckNodes(format, needed int) error {
	if format >= needed {
		return nil
	}
	return (&protocol.Error{Code: protocol.Unavailable, Message: "this kind of game must wait until the upgrade of every server has finished"}).Because("upgrading")
}
