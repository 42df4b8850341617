package protocol

import "strings"

// MemberPrefix starts the id of every player for whom the site vouches, and that of no guest.
const MemberPrefix = "0"

// IsMember reports whether a player's id is that of one of the site's members.
func IsMember(id string) bool { return strings.HasPrefix(id, MemberPrefix) }
