package rooms

import "github.com/lightsout/lightsout/server/internal/migrate/oldroom"

// drainMS is how long before a room's last entry a player may have gone, and still be taken for one whom a draining
// node sent away.
const drainMS = 15_000

// The waits that an old room had, and the gap that is an outage in a new one.
var usualWaits = waits{AbsenceMS: oldroom.AbsenceMS, ArrivalMS: 8000, IntermissionMS: 6000, LobbyMS: 30_000, OutageMS: 3000}

var optionsOfKind = map[string]options{
	oldroom.KindMatch:     {Binding: true},
	oldroom.KindDaily:     {Attempt: true, HideProgress: true},
	oldroom.KindGhost:     {SameBoard: true},
	oldroom.KindChallenge: {Attempt: true, Unlisted: true},
}

// converter works on a room that has all that format 2 kept.
type converter struct {
	*oldroom.Room
	// deserted says that the players had gone well before the older release stopped.
	deserted bool
}

func (c converter) state() state {
	s := state{
		Format: format, ID: c.ID, Watch: c.Watch, Secret: c.Secret, Config: c.Config, Origin: c.Origin,
		Options: optionsOfKind[c.Origin.Kind], Waits: usualWaits, V: c.V, Now: c.Now, Released: c.deserted,
		Seats: c.seats(), Serial: c.Serial, Round: c.round(), Next: c.Next, Deals: c.Deals, Unsaved: c.records(),
		UsedAt: c.Now,
		Host:   c.Host, HostAwaySince: c.HostAwaySince, Creator: c.Creator, Moderators: c.Moderators, Locked: c.Locked,
		Guests: c.Guests, Kicked: c.Kicked, Muted: c.Muted, Waiting: c.Waiting, Admitted: c.Admitted,
		Chat: chat{LastID: c.Chat.LastID, Room: channelOf(c.Chat.Room), Spectators: channelOf(c.Chat.Spectators),
			Speakers: c.Chat.Speakers},
		Nonces: c.Nonces, EndedSockets: c.EndedSockets,
	}
	if c.Round.Phase == oldroom.Editing {
		s.Drawing = c.Round.Shared
	}
	switch c.Config.Mode {
	case oldroom.Race:
		s.Race = c.race()
	case oldroom.Event:
		s.Event = c.event()
	default:
		s.Coop = c.coop()
	}
	return s
}

func channelOf(old oldroom.Channel) channel {
	return channel{Lines: old.Lines, Bucket: old.Bucket, Evicted: old.Forgotten}
}

func (c converter) seats() []*seat {
	seats := make([]*seat, len(c.Seats))
	for i, old := range c.Seats {
		if old != nil {
			seats[i] = &seat{
				Number: old.Number, Order: old.Order, ID: old.ID, Name: old.Name, OwnName: old.OwnName, Links: old.Links,
				SeenAt: c.seenAt(old), Ready: old.Ready, Deputy: old.Deputy, Bot: old.Bot, Undo: old.Play.Undo,
				RoundTripMS: old.RoundTripMS, ChatBucket: old.ChatBucket, HeavyBucket: old.HeavyBucket,
			}
		}
	}
	return seats
}

func (c converter) seenAt(s *oldroom.Seat) int64 {
	if s.Online() {
		return c.Now
	}
	return s.OfflineSince
}

func (c converter) round() round {
	old := &c.Round
	converted := round{
		Number: old.Number, Phase: old.Phase, Puzzle: old.Puzzle, StartsAt: old.StartsAt, FinishedAt: old.FinishedAt, NextAt: old.NextAt,
		Assisted: old.Assisted, Timeline: old.Timeline, Truncated: old.Truncated,
		Winner: old.Winner, Ending: old.Ending, Results: old.Results, Abandoned: old.Abandoned,
	}
	if old.Interrupted && old.Phase == oldroom.Playing {
		// Nobody noted how long that outage was. Any length keeps the round off the leaderboards.
		converted.OutageMS = 1
	}
	switch {
	case c.Event != nil:
		converted.PausedAt = c.Event.PausedAt
	case old.Phase == oldroom.Finished && !old.Abandoned:
		converted.ReplayID = c.ReplayID()
		for _, racer := range old.Racers {
			converted.Results = append(converted.Results, racer.Result)
		}
	}
	return converted
}

func (c converter) records() []oldroom.Record {
	for i := range c.Unsaved {
		if c.IsAttempt() {
			c.Unsaved[i].Room = c.ID
		}
	}
	return c.Unsaved
}

func (c converter) coop() *coop {
	old := &c.Round
	if old.Phase == oldroom.Editing {
		return &coop{}
	}
	converted := &coop{Board: old.Shared, Renumbered: old.Renumbered, Recent: old.Recent, Credit: old.Credit}
	for _, s := range c.Seats {
		if s == nil || s.Play.Number == nil {
			continue
		}
		seated := participantOf(s.ID, s.Play)
		if s.Bot != nil {
			seated.Bot = s.Bot.Level
		}
		converted.Participants = append(converted.Participants, seated)
	}
	for _, p := range old.Departed {
		departed := participantOf(p.ID, p.Play)
		departed.Departed = true
		departed.Name, departed.Bot, departed.Undo = p.Name, p.Bot, p.Play.Undo
		converted.Participants = append(converted.Participants, departed)
	}
	return converted
}

func participantOf(player string, play oldroom.Play) participant {
	return participant{
		Number: *play.Number, ID: player, Presses: play.Presses, Districts: play.Districts,
		Odd: play.Odd, Claims: play.Claims, LastAt: play.LastAt,
	}
}

// sentAway reports whether a racer who is still going lost their socket as the older release shut down. Marked as cut
// off, they get what today's outages give: the round waits for a clear that they made meanwhile.
func (c converter) sentAway(seatNumber int, status string) bool {
	underWay := c.Round.Phase == oldroom.Countdown || c.Round.Phase == oldroom.Playing
	if c.deserted || !underWay || status != "" || seatNumber < 0 {
		return false
	}
	s := c.Seats[seatNumber]
	return !s.Online() && len(s.Links) > 0 && c.Now-s.OfflineSince <= drainMS
}

func (c converter) race() *race {
	converted := &race{Series: c.Series, Heat: heat{DecidedAt: c.Round.DecidedAt}}
	for _, old := range c.Round.Racers {
		converted.Racers = append(converted.Racers, racer{Seat: old.Seat, Name: old.Name, Bot: old.Bot, Left: old.Left})
		converted.Heat.Stops = max(converted.Heat.Stops, old.Stopped)
		converted.Heat.Runs = append(converted.Heat.Runs, run{
			Player: old.ID, Board: old.Board, Status: old.Status, Presses: old.Presses, TimeMS: old.TimeMS, CreditMS: old.CreditMS,
			Order: old.Stopped, CutOff: c.sentAway(old.Seat, old.Status),
		})
	}
	return converted
}

func (c converter) event() *event {
	old := c.Event
	converted := &event{
		Playlist: old.Playlist, Code: old.Code, HostName: old.HostName, Arrivals: old.Arrivals, Heat: heat{Stops: old.Stops},
		Scored: old.Scored, ScoredAt: old.ScoredAt, PressesKept: old.PressesKept,
		Revision: old.Revision, Stored: old.Stored, Unsaved: old.Unsaved,
	}
	for _, e := range old.Entrants {
		kept := entrant{Entrant: *e}
		if e.Run != nil {
			kept.Run = nil
			kept.Timeline = e.Run.Timeline
			converted.Heat.Runs = append(converted.Heat.Runs, c.runOf(e))
		}
		converted.Entrants = append(converted.Entrants, kept)
	}
	return converted
}

func (c converter) runOf(e *oldroom.Entrant) run {
	old := e.Run
	solution := old.Solution.Rows(c.Config.Width, c.Config.Height)
	made := progress{
		Fewest: c.Config.Goal == "fewest", Start: len(c.Event.Playlist[c.Round.Number-1].Solution), ToGo: old.ToGo, Nearest: old.Nearest,
	}
	left := made.Nearest
	if made.Fewest {
		left = made.ToGo
	}
	return run{
		Player: e.ID, Board: old.Board, Unranked: !old.Ranked, Status: old.Status, Presses: old.Presses, TimeMS: old.TimeMS, ToGo: old.ToGo,
		Order: old.Stopped, CutOff: c.sentAway(e.Seat, old.Status),
		Progress: share{Done: max(0, made.Start-left), Of: made.Start},
		Tracking: &tracking{Solution: solution, Progress: made, GainedMS: old.NearestMS, PressedMS: old.PressedMS},
	}
}
