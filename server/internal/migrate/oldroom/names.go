package oldroom

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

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

// shownName is what the room calls a player. Under made_up_names only its creator and its bots keep their own.
func (r *Room) shownName(player, own string) string {
	if !r.Config.MadeUpNames || player == r.Creator {
		return own
	}
	if s := r.seatOf(player); s == nil && own == deletedName || s != nil && s.Bot != nil {
		return own
	}
	sum := sha256.Sum256([]byte(player))
	n := int(binary.LittleEndian.Uint32(sum[:]) >> 1)
	return shades[n%len(shades)] + " " + creatures[n/len(shades)%len(creatures)]
}

func (r *Room) nameSeat(s *Seat, own string) {
	s.Name = r.shownName(s.ID, own)
	s.OwnName = ""
	if s.Name != own {
		s.OwnName = own
	}
}

// eachName visits every name that outlasts a seat, but for an event's entrants. The visit may change it.
func (r *Room) eachName(visit func(player string, name *string)) {
	round, series := &r.Round, &r.Series
	for _, channel := range []*Channel{&r.Chat.Room, &r.Chat.Spectators} {
		for i := range channel.Lines {
			visit(channel.Lines[i].Player, &channel.Lines[i].Name)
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
	for i := range series.Players {
		visit(series.Players[i].ID, &series.Players[i].Name)
	}
	if series.Left.ID != "" {
		visit(series.Left.ID, &series.Left.Name)
	}
	if r.Event != nil && r.Event.HostName != "" {
		visit(r.Host, &r.Event.HostName)
	}
}

func (r *Room) relabel(rename func(player, name string) string) {
	// The results are shared with the round's record.
	r.Round.Results = slices.Clone(r.Round.Results)
	r.eachName(func(player string, name *string) { *name = rename(player, *name) })
}

// knowsName reports whether the room holds the name of a player who has no seat.
func (r *Room) knowsName(player string) bool {
	known := r.Chat.heardFrom(player) || r.isWaiting(player) || r.ghostOf(player) != nil
	r.eachName(func(id string, name *string) { known = known || id == player && *name != deletedName })
	return known && r.isFormat2()
}

// ghostOf gives the seat of the ghost that repeats a player's presses, or nil.
func (r *Room) ghostOf(player string) *Seat {
	for s := range r.seats() {
		if s.isGhost() && player != "" && player == r.Origin.GhostOf {
			return s
		}
	}
	return nil
}

// forget takes an evicted player's lines and name out of the room.
func (r *Room) forget(player string) {
	r.Chat.withdraw(Line{Player: player})
	waited := r.isWaiting(player)
	r.stopWaiting(player)
	theirs := []string{player}
	ghost := r.ghostOf(player)
	renamed := ghost != nil
	if ghost != nil {
		theirs = append(theirs, ghost.ID)
		ghost.Name = deletedName
		r.Origin.GhostOf = ""
	}
	r.relabel(func(id, name string) string {
		if !slices.Contains(theirs, id) {
			return name
		}
		renamed = renamed || name != deletedName
		return deletedName
	})
	r.Moderators = without(r.Moderators, player)
	if player == r.Creator {
		r.Creator = ""
	}
	if waited || renamed && (r.Config.Mode != Coop || r.Round.Phase != Playing) {
		r.changed()
	}
}
