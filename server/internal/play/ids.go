package play

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"regexp"
	"strings"
)

var (
	roomIDForm  = regexp.MustCompile(`^[a-z2-7]{16}$`)
	watchIDForm = regexp.MustCompile(`^w[a-z2-7]{17}$`)
)

// NewRoomID gives 80 random bits.
func NewRoomID() string { return strings.ToLower(rand.Text()[:16]) }

// WatchID is a one-way function of the room's id. The store keeps the room under it, so both ids lead there
// without a look-up, and the store's keys and our logs give no way to a seat.
func WatchID(roomID string) string {
	sum := sha256.Sum256([]byte("watch " + roomID))
	return "w" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:17])
}

// KeyOf gives the key in the store of the room with this id or watch id.
func KeyOf(id string) (string, error) {
	switch {
	case roomIDForm.MatchString(id):
		return WatchID(id), nil
	case watchIDForm.MatchString(id):
		return id, nil
	}
	return "", ErrRoomNotFound
}

// NewID gives a number that is not zero and will not recur, for a node, a socket, a nonce or a seed.
func NewID() uint64 {
	var random [8]byte
	rand.Read(random[:])
	return binary.LittleEndian.Uint64(random[:]) | 1
}
