package identity

import (
	"math/rand/v2"
	"strings"
)

var (
	shades = strings.Fields(`Amber Azure Bright Bronze Cobalt Copper Coral Crimson Dappled Dawn Dusky Ember
		Frosty Gentle Gilded Glowing Golden Indigo Ivory Jade Lilac Lunar Mellow Misty
		Neon Nimble Opal Polar Quiet Russet Saffron Silver Solar Starry Teal Velvet`)
	creatures = strings.Fields(`Badger Beacon Beetle Candle Comet Cricket Dormouse Falcon Ferret Finch Firefly Gecko
		Glowworm Hedgehog Heron Kestrel Koala Lantern Lemur Lynx Marten Meteor Moth Nebula
		Newt Nightjar Ocelot Otter Owl Pangolin Prism Puffin Quasar Sparkler Tapir Wombat`)
)

// MadeUpName gives a harmless name at random.
func MadeUpName() string {
	return shades[rand.N(len(shades))] + " " + creatures[rand.N(len(creatures))]
}
