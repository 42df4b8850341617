package room

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// concealsNames reports whether strangers can enter a room on a server that hides names from them.
func (r *Room) concealsNames() bool { return r.s.HideNames && (r.s.Config.Public || r.s.Origin.Rated) }

// shownName is what the room calls a player. Under made_up_names only its creator and its bots keep their own.
func (r *Room) shownName(player, own string) string {
	if !r.concealsNames() && (!r.s.Config.MadeUpNames || player == r.s.Creator) {
		return own
	}
	if s := r.s.Seats.Of(player); s == nil && own == DeletedName || s != nil && s.IsBot() {
		return own
	}
	return MadeUpName(player)
}

func (r *Room) nameSeat(s *seat.Seat, own string) {
	s.Name = r.shownName(s.ID, own)
	s.OwnName = ""
	if s.Name != own {
		s.OwnName = own
	}
}

// eachName visits every name that outlasts a seat, but for an event's racers. The visit may change it.
func (r *Room) eachName(visit func(player string, name *string)) {
	for line := range r.s.Chat.All() {
		visit(line.Player, &line.Name)
	}
	for i := range r.s.Round.Results {
		visit(r.s.Round.Results[i].ID, &r.s.Round.Results[i].Name)
	}
	r.mode.EachName(visit)
}

func (e *HideNames) applyTo(r *Room) {
	concealed := r.concealsNames()
	r.s.HideNames = e.On
	if r.concealsNames() != concealed {
		r.renameEveryone()
		r.s.AnnounceState()
	}
}

// announceNames tells every screen what to call some players, in the lines and results that it still shows too.
func (r *Room) announceNames(names map[string]string) {
	r.s.Emit(Change{Kind: Renamed, Names: names})
}

func (r *Room) announceAllNames() {
	names := r.Names()
	// Only the host and the moderators may know who is waiting.
	for _, n := range r.s.Waiting {
		delete(names, n.ID)
	}
	for _, barred := range r.s.Barred {
		// Nor are the others told the name of someone who was turned away.
		names[barred.ID] = r.shownName(barred.ID, barred.Name)
		if names[barred.ID] == barred.Name {
			delete(names, barred.ID)
		}
	}
	r.announceNames(names)
}

// renameEveryone follows a change of which names are made up. An event names its racers itself.
func (r *Room) renameEveryone() {
	defer r.announceAllNames()
	if r.s.Event != nil {
		r.eachName(func(player string, name *string) { *name = r.shownName(player, *name) })
		r.renameRacersLines()
		return
	}
	if r.s.Config.MadeUpNames {
		// The replay of a round that is over has the names of its time.
		r.s.Round.ReplayID = ""
		if r.s.Race != nil && r.s.Race.LastRound != nil {
			r.s.Race.LastRound.Replay = ""
		}
	}
	for s := range r.s.Seats.All() {
		r.nameSeat(s, cmp.Or(s.OwnName, s.Name))
	}
	r.eachName(func(player string, name *string) {
		if s := r.s.Seats.Of(player); s != nil {
			*name = s.Name
		} else {
			*name = r.shownName(player, *name)
		}
	})
}

// Names gives everyone whose name the room holds, by id. An Evict takes a player out of it.
func (r *Room) Names() map[string]string {
	names := map[string]string{}
	for _, barred := range r.s.Barred {
		names[barred.ID] = barred.Name
	}
	// Anyone can call themselves as the deleted are called, but a deleted player has no lines.
	for line := range r.s.Chat.All() {
		names[line.Player] = line.Name
	}
	r.eachName(func(player string, name *string) {
		if *name != DeletedName {
			names[player] = *name
		}
	})
	for _, n := range r.s.Waiting {
		names[n.ID] = n.Name
	}
	if r.s.Event != nil {
		for player, name := range r.s.Event.Names() {
			names[player] = name
		}
	}
	for s := range r.s.Seats.All() {
		if s.IsGhost() && r.s.Origin.GhostOf != "" {
			names[r.s.Origin.GhostOf] = s.Name
		}
	}
	for s := range r.s.Seats.All() {
		names[s.ID] = s.Name
	}
	return names
}

func (r *Room) knows(player string) bool {
	_, known := r.Names()[player]
	return known
}

// forget takes an evicted player's lines and name out of the room.
func (r *Room) forget(player string) {
	title := r.s.Origin.Title
	r.withdrawLines(player)
	r.announceNames(map[string]string{player: DeletedName})
	if player == r.s.Remote {
		r.setRemote("")
	}
	r.s.Moderators = without(r.s.Moderators, player)
	if player == r.s.Creator {
		r.s.Creator = ""
		r.s.Origin.Title = ""
	}
	r.s.Barred = r.withoutBarred(player)
	waited := r.stopWaiting(player)
	renamed := r.anonymise(player)
	for s := range r.s.Seats.All() {
		if s.IsGhost() && player == r.s.Origin.GhostOf {
			r.s.Origin.GhostOf = ""
			s.Name = DeletedName
			r.anonymise(s.ID)
			renamed = true
		}
	}
	// While a shared board is in play, its view names only those who have a seat.
	inSharedPlay := r.s.Coop != nil && r.s.Round.Phase == protocol.Playing
	switch {
	case renamed && !inSharedPlay, title != r.s.Origin.Title:
		r.s.AnnounceState()
	case waited:
		r.announceWaiting()
	}
}

// anonymise reports whether it found a name to replace.
func (r *Room) anonymise(player string) (found bool) {
	r.eachName(func(id string, name *string) {
		if id == player && *name != DeletedName {
			*name = DeletedName
			found = true
		}
	})
	return found
}
