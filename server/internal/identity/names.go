package identity

import (
	"crypto/rand"

	"github.com/lightsout/lightsout/room"
)

// MadeUpName gives a harmless name at random.
func MadeUpName() string { return room.MadeUpName(rand.Text()) }
