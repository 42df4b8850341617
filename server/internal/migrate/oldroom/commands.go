package oldroom

import "slices"

// command is a player's command, with what the node worked out for it.
type command struct {
	Socket  uint64
	Command sent
	Config  *Config
	Puzzle  *Puzzle
	// Refusal is set if the node had found fault with the command.
	Refusal *struct{}
}

// sent is the command as the client sent it.
type sent struct {
	T                             string
	N, Line                       uint64
	Round, X, Y, MS, Team         int
	Text, Op, Player, Level, Name string
	Fresh, On, Revert             bool
	Settings                      changes
	seen                          *uint64
}

// rank is what a command asks of its sender. The host has every rank.
type rank int

const (
	anyPlayer rank = iota
	moderator
	deputy
	host
)

type handler struct {
	run   func(r *Room, from *Seat, c *command) bool
	rank  rank
	heavy bool
	// needsFormat2 marks a command that format 1 lacks.
	needsFormat2 bool
}

// handlers are the commands of co-op and a race, but for press and leave.
var handlers = map[string]handler{
	"ready":     {run: (*Room).ready},
	"undo":      {run: (*Room).undo},
	"resign":    {run: (*Room).resignCommand},
	"chat":      {run: (*Room).chat},
	"hint":      {run: (*Room).hint, heavy: true},
	"edit":      {run: (*Room).edit, rank: host, heavy: true},
	"start":     {run: (*Room).start, rank: deputy, heavy: true},
	"restart":   {run: (*Room).restart, rank: deputy, heavy: true},
	"configure": {run: (*Room).configure, rank: deputy, heavy: true},
	"lock":      {run: (*Room).lock, rank: moderator, heavy: true},
	"mute":      {run: (*Room).mute, rank: moderator, heavy: true},
	"kick":      {run: (*Room).kick, rank: moderator, heavy: true},
	"revert":    {run: (*Room).revert, rank: moderator, heavy: true},
	"add_bot":   {run: (*Room).addBot, rank: host, heavy: true},

	"moderate":    {run: (*Room).moderate, rank: moderator, heavy: true, needsFormat2: true},
	"delete_line": {run: (*Room).deleteLine, rank: moderator, heavy: true, needsFormat2: true},
	"admit":       {run: (*Room).admit, rank: moderator, heavy: true, needsFormat2: true},
	"appoint":     {run: (*Room).appoint, rank: host, heavy: true, needsFormat2: true},
}

// applyTo is where each n is processed exactly once.
func (c *command) applyTo(r *Room) {
	from, ok := r.sockets[c.Socket]
	if !ok || c.Command.N <= from.link.Acked {
		return
	}
	if c.Command.N != from.link.Acked+1 {
		r.disconnect(from.seat, from.link)
		r.followUp()
		return
	}
	from.link.Acked++
	switch c.Command.T {
	case "press":
		r.press(from.seat, &c.Command)
	case "leave":
		r.freeSeat(from.seat)
	default:
		if r.dispatch(from.seat, c) {
			r.mode().advance()
		}
	}
}

func (r *Room) dispatch(from *Seat, c *command) bool {
	h, known := handlers[c.Command.T]
	if r.Config.Mode == Event {
		h, known = eventHandlers[c.Command.T]
	}
	if !known || h.needsFormat2 && !r.isFormat2() || !r.holds(from, h.rank) {
		return false
	}
	if h.heavy && !from.HeavyBucket.take(r.Now, heavyRate) {
		return false
	}
	return h.run(r, from, c)
}

// noteNonce remembers the nonce of an entry that has no n, and reports whether it is new.
func (r *Room) noteNonce(nonce uint64) bool {
	if slices.Contains(r.Nonces, nonce) {
		return false
	}
	r.Nonces = keepLast(r.Nonces, nonce, maxNonces)
	return true
}

func (r *Room) holds(s *Seat, needed rank) bool {
	return needed == anyPlayer || s.ID == r.Host || needed == moderator && r.moderates(s.ID) || needed == deputy && s.Deputy
}

func (r *Room) moderates(player string) bool {
	return player != "" && player == r.Host || slices.Contains(r.Moderators, player)
}

func (r *Room) hostIsKept() bool {
	return r.Config.KeepHost && r.Creator != "" && r.Host == r.Creator && r.hostPasses()
}

// mayActOn keeps a moderator from acting against the host or another moderator.
func (r *Room) mayActOn(from *Seat, player string) bool {
	return from.ID == r.Host || player == from.ID || !r.moderates(player)
}

// mayLead reports whether the seat may ask for a hint or a new round.
func (r *Room) mayLead(s *Seat) bool { return !r.Config.HostLeads || r.holds(s, deputy) }

// reviewDeputies marks who stands in for a kept host who is away: the moderators who are here, or else the heir.
func (r *Room) reviewDeputies() {
	if !r.isFormat2() || !r.hostPasses() {
		return
	}
	var heir *Seat
	if s := r.seatOf(r.Host); r.hostIsKept() && (s == nil || !s.Online()) {
		heir = r.heir()
	}
	for s := range r.seats() {
		if standsIn := heir != nil && (s == heir || s.present() && r.moderates(s.ID)); standsIn != s.Deputy {
			s.Deputy = standsIn
			r.changed()
		}
	}
}
