package room

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Opening is a room's first entry.
type Opening struct {
	Format    int
	ID, Watch string
	// Secret makes the ids of the room's replays unguessable.
	Secret string
	Host   string
	Config protocol.Config
	Origin protocol.Origin
	// Puzzle is the first round's, or with Edit the editor's board.
	Puzzle *Puzzle
	Edit   bool
	// Guests are seated from the start, and nobody else is let in.
	Guests []Guest
	Bots   []Bot
	// Playlist and Code are an event's, which has no Puzzle.
	Playlist []Stage `json:",omitempty"`
	Code     string  `json:",omitempty"`
}

// Guest is a player for whom a seat is kept.
type Guest struct{ ID, Name string }

// Bot is a player that the server plays. A ghost has Presses, [ms from the start, x, y], and needs no plan.
type Bot struct {
	Level   protocol.BotLevel
	Name    string
	Presses [][3]int
}

// Check says why the opening makes no room, as a *protocol.Error where that is the asker's doing.
func (o *Opening) Check() error {
	if err := featuresOf(cmp.Or(o.Format, Format)).check(o.Config); err != nil {
		return err
	}
	if err := checkPlaylist(o.Playlist, o.Config); err != nil {
		return err
	}
	if o.Config.Mode == protocol.Event {
		if o.Edit || len(o.Guests)+len(o.Bots) > 0 || o.Origin.Kind != "" {
			return errors.New("an event has no editor, guests, bots or kind")
		}
		return nil
	}
	if !o.Puzzle.fits(o.Config) {
		return errors.New("the opening's puzzle does not fit its settings")
	}
	if o.Origin.Kind == protocol.KindMatch && (o.Config.Mode != protocol.Race || len(o.Guests)+len(o.Bots) < 2) {
		return errors.New("a match is a race of at least two")
	}
	if o.Origin.Kind == protocol.KindChallenge {
		if err := o.checkChallenge(); err != nil {
			return err
		}
	}
	if limit := botLimit(o.Config); len(o.Bots) > limit || len(o.Guests)+len(o.Bots) > o.Config.Seats || len(o.Bots) == o.Config.Seats {
		return refusal(protocol.BadSettings, "bots: at most %d, and fewer than the %d seats", limit, o.Config.Seats).
			Because("too_many_bots", "max", min(limit, o.Config.Seats-1))
	}
	for _, bot := range o.Bots {
		if ghost := bot.Level == protocol.BotGhost && hasGhosts(o.Origin.Kind); !ghost && botNames[bot.Level] == "" {
			return errBotLevel(protocol.BadSettings)
		}
	}
	return nil
}

func (r *Room) open(at int64, o *Opening) error {
	switch {
	case r.s.Format != 0:
		return nil
	case o.Format > Format:
		return ErrNewerFormat
	case o.Format < 1:
		return errors.New("the opening has no format")
	}
	if err := o.Check(); err != nil {
		return fmt.Errorf("opening the room: %w", err)
	}
	r.features, r.sockets = featuresOf(o.Format), map[uint64]connection{}
	r.s = state{
		Format: o.Format, ID: o.ID, Watch: o.Watch, Secret: o.Secret, Config: r.features.supported(o.Config), Origin: o.Origin,
		Now: at, Host: o.Host, HostAwaySince: at, Deals: 1,
	}
	if r.features.moderates {
		r.s.Creator = o.Host
	}
	for _, guest := range o.Guests {
		r.s.Guests = append(r.s.Guests, guest.ID)
		r.takeSeat(guest.ID, guest.Name).Ready = !r.isAttempt()
	}
	for _, bot := range o.Bots {
		r.seatBot(bot)
	}
	if o.Config.Mode == protocol.Event {
		r.s.Event, o.Puzzle = &eventState{Playlist: o.Playlist, Code: o.Code}, &o.Playlist[0].Puzzle
	}
	r.beginRound(1, *o.Puzzle, o.Edit)
	if o.Origin.Kind == protocol.KindMatch {
		r.s.Series.Binding = true
		r.s.Round.NextAt = at + arrivalMS
	}
	r.followUp()
	return nil
}

// applyTo is never reached: Apply opens the room itself, since that can fail.
func (*Opening) applyTo(*Room) {}

func (p *Puzzle) fits(config protocol.Config) bool {
	if p == nil || p.Board == nil || p.Board.Width() != config.Width || p.Board.Height() != config.Height {
		return false
	}
	if config.Rule == board.Wired {
		return board.Circuit{Wiring: p.Wiring}.Check(config.Width, config.Height) == nil
	}
	return p.Wiring == nil
}

func (p *Puzzle) playable(config protocol.Config) bool { return p.fits(config) && !p.Board.Dark() }
