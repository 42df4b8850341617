package room

import (
	"crypto/sha256"
	"encoding/binary"
)

// Replicas that differed in these would drift apart.
var (
	shades = []string{
		"Amber", "Azure", "Bright", "Bronze", "Cobalt", "Copper", "Coral", "Crimson", "Dappled", "Dawn", "Dusky", "Ember",
		"Frosty", "Gentle", "Gilded", "Glowing", "Golden", "Indigo", "Ivory", "Jade", "Lilac", "Lunar", "Mellow", "Misty",
		"Neon", "Nimble", "Opal", "Polar", "Quiet", "Russet", "Saffron", "Silver", "Solar", "Starry", "Teal", "Velvet",
	}
	creatures = []string{
		"Badger", "Beacon", "Beetle", "Candle", "Comet", "Cricket", "Dormouse", "Falcon", "Ferret", "Finch", "Firefly", "Gecko",
		"Glowworm", "Hedgehog", "Heron", "Kestrel", "Koala", "Lantern", "Lemur", "Lynx", "Marten", "Meteor", "Moth", "Nebula",
		"Newt", "Nightjar", "Ocelot", "Otter", "Owl", "Pangolin", "Prism", "Puffin", "Quasar", "Sparkler", "Tapir", "Wombat",
	}
)

// MadeUpName gives a harmless name, which is always the same for the same player.
func MadeUpName(player string) string {
	sum := sha256.Sum256([]byte(player))
	n := int(binary.LittleEndian.Uint32(sum[:]) >> 1)
	return shades[n%len(shades)] + " " + creatures[n/len(shades)%len(creatures)]
}
