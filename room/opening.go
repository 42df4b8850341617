package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/event"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/settings"
)

// Opening is a room's first entry.
type Opening struct {
	Format    int
	ID, Watch string
	// Secret makes the ids of the room's replays unguessable.
	Secret string
	Host   string
	Config protocol.Config
	// Address is as in the game's records.
	Address string `json:",omitempty"`
	// KeepHostOnArrival turns the setting keep_host on once Host has joined.
	KeepHostOnArrival bool `json:",omitempty"`
	// HideNames is as the entry of that name sets it.
	HideNames bool `json:",omitempty"`
	// Origin is shown and recorded, and decides nothing of the game.
	Origin  protocol.Origin
	Options Options `json:",omitzero"`
	Waits   Waits   `json:",omitzero"`
	// Puzzle is the first round's, or with Edit the editor's board.
	Puzzle *Puzzle
	Edit   bool
	// Drawn says that a person gave the puzzle.
	Drawn bool `json:",omitempty"`
	// Guests are seated from the start. Nobody else is then let in, and the room has no host.
	Guests []Guest
	Bots   []Bot
	// Playlist is an event's or a party's, which have no Puzzle. Items are what a party's was dealt from, and Code is an event's.
	Items    []protocol.PlaylistItem `json:",omitempty"`
	Playlist []Stage                 `json:",omitempty"`
	Code     string                  `json:",omitempty"`
}

// Guest is a player for whom a seat is kept.
type Guest struct{ ID, Name string }

// Bot is a player that the server plays. A ghost has Presses, [ms from the start, x, y], and needs no plan.
type Bot struct {
	Level   protocol.BotLevel
	Name    string
	Presses [][3]int
}

func (b Bot) isGhost() bool { return b.Level == protocol.BotGhost && len(b.Presses) > 0 }

// Check says why the opening makes no room, as a *protocol.Error where that is the asker's doing.
func (o *Opening) Check() error {
	if err := settings.Check(o.Config); err != nil {
		return err
	}
	if err := checkPrivate(o.Config, o.Origin); err != nil {
		return err
	}
	if o.Config.Mode == protocol.Event {
		return o.checkEvent()
	}
	if o.Config.Party {
		return cmp.Or(checkStages(o.Playlist, o.Config), o.checkBots())
	}
	if len(o.Playlist) > 0 || !o.Puzzle.Fits(o.Config) || o.Edit && o.Config.Shares != "" {
		return errors.New("the opening needs one puzzle, which fits its settings")
	}
	if err := o.checkOptions(); err != nil {
		return err
	}
	return o.checkBots()
}

func (o *Opening) checkEvent() error {
	if o.Edit || len(o.Guests)+len(o.Bots) > 0 || o.Options != (Options{}) {
		return errors.New("an event has no editor, guests, bots or options")
	}
	return checkStages(o.Playlist, o.Config)
}

func checkStages(stages []Stage, config protocol.Config) error {
	if len(stages) < 1 || len(stages) > protocol.MaxPlaylistRounds {
		return fmt.Errorf("a playlist has 1 to %d rounds", protocol.MaxPlaylistRounds)
	}
	for i, stage := range stages {
		if !canBePlayed(stage, config) {
			return fmt.Errorf("round %d of the playlist cannot be played", i+1)
		}
	}
	return nil
}

func canBePlayed(stage Stage, config protocol.Config) bool {
	start := stage.Puzzle.Board
	if start == nil || len(stage.Solution) == 0 {
		return false
	}
	config = stage.ApplyTo(config)
	offBoard := func(press board.Cell) bool { return !start.Contains(press.X, press.Y) }
	return settings.Check(config) == nil && stage.Puzzle.Playable(config) && !slices.ContainsFunc(stage.Solution, offBoard)
}

func (o *Opening) checkOptions() error {
	switch {
	case o.Options == Options{}:
	case o.Config.Mode != protocol.Race || o.Edit || len(o.Guests) == 0:
		return errors.New("options are for a race of guests")
	case o.Options.Binding && (o.Options.Attempt || len(o.Guests)+len(o.Bots) < 2):
		return errors.New("a match is a race of at least two")
	case o.Options.Attempt && (len(o.Guests) > 1 || len(o.Bots) > 1 || len(o.Bots) == 1 && !o.Bots[0].isGhost()):
		return errors.New("an attempt is a race of one guest and at most one ghost")
	}
	return nil
}

func (o *Opening) checkBots() error {
	limit, seats := botLimit(o.Config), o.Config.Seats
	if len(o.Bots) > 0 && o.Config.Shares != "" {
		return protocol.Errorf(protocol.BadSettings, "bots take no shares").Because("shares_bots")
	}
	if len(o.Bots) > min(limit, seats-1) || len(o.Guests)+len(o.Bots) > seats {
		return protocol.Errorf(protocol.BadSettings, "bots: at most %d, and fewer than the %d seats", limit, seats).
			Because("too_many_bots", "max", min(limit, seats-1))
	}
	for _, bot := range o.Bots {
		if botNames[bot.Level] == "" && !bot.isGhost() {
			return errBotLevel(protocol.BadSettings)
		}
	}
	return nil
}

func (r *Room) open(at int64, o *Opening) error {
	if r.isOpen() {
		return nil
	}
	if err := checkFormat(o.Format); err != nil {
		return err
	}
	if err := o.Check(); err != nil {
		return fmt.Errorf("opening the room: %w", err)
	}
	r.sockets = map[uint64]connection{}
	r.s = state{
		Format: Format, Watch: o.Watch, Creator: o.Host, HostAwaySince: at, UsedAt: at, Released: true,
		KeepHostOnArrival: o.KeepHostOnArrival, HideNames: o.HideNames,
		Game: game.Game{
			ID: o.ID, Secret: o.Secret, Config: o.Config, Origin: o.Origin, Options: o.Options, Waits: o.Waits.WithDefaults(),
			Address: o.Address, Now: at, Host: o.Host, Deals: 1, Listener: r.s.Listener,
		},
	}
	for _, guest := range o.Guests {
		r.s.Guests = append(r.s.Guests, guest.ID)
		// An attempt waits for its player's word, since they get only one.
		s := r.takeSeat(guest.ID, guest.Name)
		s.Ready = !o.Options.Attempt
		r.nameSeat(s, guest.Name)
	}
	for _, bot := range o.Bots {
		r.seatBot(bot)
	}
	switch {
	case o.Config.Mode == protocol.Event:
		r.s.Event = event.New(&r.s.Game, o.Playlist, o.Code)
		r.mode = r.s.Event
		r.mode.BeginRound(1, o.Playlist[0].Puzzle)
	case o.Config.Party:
		r.startParty(1, o.Items, o.Playlist)
	default:
		r.noteDrawn(*o.Puzzle, o.Drawn && !o.Edit)
		r.startOver(1, *o.Puzzle, o.Edit)
	}
	r.followUp()
	return nil
}

// applyTo is never reached: Apply opens the room itself, since that can fail.
func (*Opening) applyTo(*Room) {}
