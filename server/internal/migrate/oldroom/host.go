package oldroom

import "slices"

func (r *Room) configure(from *Seat, c *command) bool {
	edit := string(c.Command.Settings["edit"]) == "true"
	switch {
	case r.underWay() && r.Round.StartsAt != 0, edit && from.ID != r.Host, c.Refusal != nil, len(r.Unsaved) >= maxUnsaved:
		return false
	case c.Config == nil, c.Config.Mode == Event, !r.allows(*c.Config), !c.Puzzle.fits(*c.Config), !edit && c.Puzzle.Board.dark():
		return false
	case r.seated() > c.Config.Seats, r.countSeats((*Seat).isBot) > botLimit(*c.Config):
		return false
	}
	number := r.Round.Number
	if r.Round.Phase == Playing || r.Round.Phase == Finished {
		number++
	}
	old, config := r.Config, *c.Config
	if from.ID != r.Host {
		config.HouseRules = old.HouseRules
		config.Public = old.Public
	}
	r.adopt(config)
	r.enforceHouseRules(old)
	r.resetSeries()
	r.unreadyAll()
	r.beginRound(number, *c.Puzzle, edit)
	return true
}

func (r *Room) moderate(from *Seat, c *command) bool {
	if c.Refusal != nil || !c.Command.Settings.areAllHouseRules() {
		return false
	}
	old := r.Config
	config := c.Command.Settings.applyTo(old, houseRuleNames...)
	if from.ID != r.Host && (config.KeepHost != old.KeepHost || config.HostLeads != old.HostLeads) || !r.allows(config) {
		return false
	}
	if config != old {
		r.Config = config
		r.enforceHouseRules(old)
		r.changed()
	}
	return true
}

func (r *Room) enforceHouseRules(old Config) {
	if !r.Config.WaitingRoom {
		r.Waiting, r.Admitted = nil, nil
	}
	if r.Config.MadeUpNames == old.MadeUpNames {
		return
	}
	for s := range r.seats() {
		if s.OwnName != "" {
			s.Name = s.OwnName
		}
		r.nameSeat(s, s.Name)
	}
	r.relabel(func(player, name string) string {
		if s := r.seatOf(player); s != nil {
			return s.Name
		}
		return r.shownName(player, name)
	})
}

func (r *Room) lock(_ *Seat, c *command) bool {
	if r.Locked != c.Command.On {
		r.Locked = c.Command.On
		r.changed()
	}
	return true
}

func (r *Room) mute(from *Seat, c *command) bool {
	player := c.Command.Player
	s := r.seatOf(player)
	unknown := s == nil && !r.Chat.heardFrom(player) && !slices.Contains(r.Muted, player)
	if unknown || s == from && (c.Command.On || player != r.Host) || !r.mayActOn(from, player) {
		return false
	}
	r.setMuted(player, c.Command.On)
	if s != nil {
		r.changed()
	}
	return true
}

func (r *Room) setMuted(player string, muted bool) {
	r.Muted = without(r.Muted, player)
	if muted {
		r.Muted = keepLast(r.Muted, player, maxBarred)
	}
}

func (r *Room) kick(from *Seat, c *command) bool {
	player := c.Command.Player
	s := r.seatOf(player)
	if !r.mayActOn(from, player) || s == from {
		return false
	}
	if s == nil {
		removed := r.removeUnseated(player)
		if departed := r.departed(player); removed && departed != nil && c.Command.Revert && r.canRevert() {
			r.takeBack(&departed.Play, *departed.Play.Number)
		}
		return removed
	}
	if c.Command.Revert && r.canRevert() {
		r.takeBackFromSeat(s)
	}
	if s.Bot == nil {
		r.bar(s.ID)
	}
	r.freeSeat(s)
	return true
}

// removeUnseated removes a spectator who has spoken, or a player who left before they could be removed.
func (r *Room) removeUnseated(player string) bool {
	if !r.knowsName(player) {
		return false
	}
	r.bar(player)
	r.stopWaitingAndTell(player)
	return true
}

func (r *Room) bar(player string) {
	r.Kicked = keepLast(r.Kicked, player, maxBarred)
	r.setMuted(player, true)
	if r.isFormat2() {
		r.Moderators = without(r.Moderators, player)
		r.Chat.withdraw(Line{Player: player})
	}
}

func (r *Room) revert(from *Seat, c *command) bool {
	s, departed := r.seatOf(c.Command.Player), r.departed(c.Command.Player)
	switch {
	case !r.mayActOn(from, c.Command.Player), s == nil && departed == nil, !r.canRevert():
		return false
	case s != nil:
		r.takeBackFromSeat(s)
	default:
		r.takeBack(&departed.Play, *departed.Play.Number)
	}
	return true
}

func (r *Room) appoint(from *Seat, c *command) bool {
	player, on := c.Command.Player, c.Command.On
	s, named := r.seatOf(player), slices.Contains(r.Moderators, player)
	switch {
	case !named && (s == nil || s.Bot != nil), s == from && on:
		return false
	case named == on:
		return true
	}
	if on && len(r.Moderators) == maxModerators {
		absent := slices.IndexFunc(r.Moderators, func(id string) bool { return r.seatOf(id) == nil })
		if absent < 0 {
			return false
		}
		r.Moderators = slices.Delete(r.Moderators, absent, absent+1)
	}
	r.Moderators = without(r.Moderators, player)
	if on {
		r.Moderators = append(r.Moderators, player)
	}
	if s != nil {
		r.changed()
	}
	return true
}

// admit lets in one newcomer or all of them, or turns them away for good.
func (r *Room) admit(_ *Seat, c *command) bool {
	before := slices.Clone(r.Waiting)
	for _, n := range before {
		if c.Command.Player != "" && c.Command.Player != n.ID {
			continue
		}
		r.stopWaiting(n.ID)
		if c.Command.On {
			r.Admitted = keepLast(r.Admitted, n.ID, maxAdmitted)
		} else {
			r.bar(n.ID)
		}
	}
	if len(r.Waiting) < len(before) {
		r.changed()
	}
	return true
}
