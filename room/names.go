package room

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// These are part of Format, like the limits.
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

// shownName is what the room calls a player. Under made_up_names only its creator and its bots keep their own.
func (r *Room) shownName(player, own string) string {
	if !r.s.Config.MadeUpNames || player == r.s.Creator {
		return own
	}
	if s := r.seatOf(player); s == nil && own == DeletedName || s != nil && s.Bot != nil {
		return own
	}
	return MadeUpName(player)
}

func (r *Room) nameSeat(s *seat, own string) {
	if s.Name, s.OwnName = r.shownName(s.ID, own), ""; s.Name != own {
		s.OwnName = own
	}
}

// eachName visits every name that outlasts a seat, but for an event's entrants. The visit may change it.
func (r *Room) eachName(visit func(player string, name *string)) {
	round, standing := &r.s.Round, &r.s.Series
	for _, lines := range []*channel{&r.s.Chat.Room, &r.s.Chat.Spectators} {
		for i := range lines.Lines {
			visit(lines.Lines[i].Player, &lines.Lines[i].Name)
		}
	}
	for i := range round.Results {
		visit(round.Results[i].ID, &round.Results[i].Name)
	}
	for _, racer := range round.Racers {
		visit(racer.ID, &racer.Name)
	}
	for _, p := range round.Departed {
		visit(p.ID, &p.Name)
	}
	for i := range standing.Players {
		visit(standing.Players[i].ID, &standing.Players[i].Name)
	}
	if standing.Left.ID != "" {
		visit(standing.Left.ID, &standing.Left.Name)
	}
	if r.s.Event != nil && r.s.Event.HostName != "" {
		visit(r.s.Host, &r.s.Event.HostName)
	}
}

// relabel replaces the names that outlast a seat.
func (r *Room) relabel(rename func(player, name string) string) {
	// The results are shared with the round's record, and with clones of the room.
	r.s.Round.Results = slices.Clone(r.s.Round.Results)
	r.eachName(func(player string, name *string) { *name = rename(player, *name) })
}

// Names gives everyone whose name the room holds, by id. An Evict takes a player out of it, and so it is empty in
// a room of format 1.
func (r *Room) Names() map[string]string {
	if !r.features.moderates {
		return nil
	}
	names := map[string]string{}
	for _, line := range slices.Concat(r.s.Chat.Room.Lines, r.s.Chat.Spectators.Lines) {
		names[line.Player] = line.Name
	}
	r.eachName(func(player string, name *string) {
		if *name != DeletedName {
			names[player] = *name
		}
	})
	for _, newcomer := range r.s.Waiting {
		names[newcomer.ID] = newcomer.Name
	}
	if event, ok := r.event(); ok {
		for _, e := range r.s.Event.Entrants {
			if e.Entered && !e.Deleted {
				names[e.ID] = event.nameOf(e)
			}
		}
	}
	if ghost := r.ghostSeat(); ghost != nil && r.s.Origin.GhostOf != "" {
		names[r.s.Origin.GhostOf] = ghost.Name
	}
	for s := range r.seats() {
		names[s.ID] = s.Name
	}
	return names
}

func (r *Room) ghostSeat() *seat {
	for s := range r.seats() {
		if s.Bot != nil && s.Bot.Level == protocol.BotGhost {
			return s
		}
	}
	return nil
}

// forget takes an evicted player's lines and name out of the room.
func (r *Room) forget(player string) {
	r.withdrawLines(player)
	waited, renamed := r.stopWaiting(player), false
	theirs := []string{player}
	if ghost := r.ghostSeat(); ghost != nil && player == r.s.Origin.GhostOf {
		theirs, renamed = append(theirs, ghost.ID), true
		ghost.Name, r.s.Origin.GhostOf = DeletedName, ""
	}
	r.relabel(func(id, name string) string {
		if !slices.Contains(theirs, id) {
			return name
		}
		renamed = renamed || name != DeletedName
		return DeletedName
	})
	if r.s.Moderators = without(r.s.Moderators, player); player == r.s.Creator {
		r.s.Creator = ""
	}
	// While a shared board is in play, its view names only those who have a seat.
	if renamed && (!r.mode().sharesBoard() || r.s.Round.Phase != protocol.Playing) {
		r.announceState()
	} else if waited {
		r.announceWaiting()
	}
}
