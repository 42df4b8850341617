package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

var reactions = []string{"👍", "🎉", "😮", "😅", "🤔", "❤️"}

type chat struct {
	LastID           uint64
	Room, Spectators channel
	// Speakers are the latest to have spoken under a chat_gap_ms, the earliest first.
	Speakers []speaker `json:",omitempty"`
}

type speaker struct {
	ID string
	At int64
}

type channel struct {
	Lines  []protocol.Line `json:",omitempty"`
	Bucket bucket          `json:"Pace,omitempty"`
	// Forgotten is the id of the last line that made way for newer ones.
	Forgotten uint64 `json:",omitempty"`
}

func (c *chat) channel(name protocol.Channel) *channel {
	if name == protocol.ChannelSpectators {
		return &c.Spectators
	}
	return &c.Room
}

func (c *chat) heardFrom(player string) bool {
	return slices.ContainsFunc(slices.Concat(c.Room.Lines, c.Spectators.Lines), func(line protocol.Line) bool {
		return line.Player == player
	})
}

func (r *Room) chat(from connection, c *Command) *protocol.Error {
	if c.Refusal != nil {
		return c.Refusal
	}
	if !from.seat.ChatBucket.allow(r.s.Now, playerChatRate) {
		return errTooFast("a player's chat", playerChatRate).Because("chat")
	}
	return r.post(protocol.Line{Channel: protocol.ChannelRoom, Player: from.seat.ID, Name: from.seat.Name, Text: c.Command.Text})
}

func (s *Say) applyTo(r *Room) {
	if !r.firstSight(s.Nonce) {
		return
	}
	if err := r.post(protocol.Line{Channel: protocol.ChannelSpectators, Player: s.Player, Name: r.shownName(s.Player, s.Name), Text: s.Text}); err != nil {
		r.emit(Event{Kind: Refused, Socket: s.Socket, Err: err})
	}
}

func (r *Room) post(line protocol.Line) *protocol.Error {
	if slices.Contains(r.s.Muted, line.Player) {
		return refusal(protocol.Muted, "the host has muted you")
	}
	if r.s.Config.ChatOff && !r.Moderates(line.Player) {
		return refusal(protocol.Muted, "the host has turned chat off").Because("chat_off")
	}
	if err := r.checkChatGap(line.Player); err != nil {
		return err
	}
	target := r.s.Chat.channel(line.Channel)
	if !target.Bucket.allow(r.s.Now, roomChatRate) {
		return errTooFast("a room's chat", roomChatRate).Because("room_chat")
	}
	r.noteSpeaker(line.Player)
	r.s.Chat.LastID++
	line.ID, line.At, line.Reaction = r.s.Chat.LastID, r.s.Now, slices.Contains(reactions, line.Text)
	if !line.Reaction {
		if r.features.moderates && len(target.Lines) == maxChatLines {
			target.Forgotten = target.Lines[0].ID
		}
		target.Lines = keepLast(target.Lines, line, maxChatLines)
	}
	r.emit(Event{Kind: Said, Line: &line})
	return nil
}

func (r *Room) checkChatGap(player string) *protocol.Error {
	gap := int64(r.s.Config.ChatGapMS)
	for _, earlier := range r.s.Chat.Speakers {
		if left := earlier.At + gap - r.s.Now; earlier.ID == player && left > 0 && !r.Moderates(player) {
			return refusal(protocol.TooFast, "this room allows each person one line every %d ms", gap).Because("chat_gap", "n", wholeSeconds(left))
		}
	}
	return nil
}

func (r *Room) noteSpeaker(player string) {
	gap, talk := int64(r.s.Config.ChatGapMS), &r.s.Chat
	talk.Speakers = slices.DeleteFunc(talk.Speakers, func(earlier speaker) bool { return earlier.At+gap <= r.s.Now })
	if gap > 0 {
		talk.Speakers = keepLast(talk.Speakers, speaker{player, r.s.Now}, maxSpeakers)
	}
}

// deleteLine takes a line that the room no longer has too, since screens keep more than it does.
func (r *Room) deleteLine(from connection, c *Command) *protocol.Error {
	id := c.Command.Line
	if id == 0 || id > r.s.Chat.LastID {
		return refusal(protocol.NotAllowed, "this room has had no line %d", id).Because("no_such_line")
	}
	lines := r.Lines(protocol.ChannelRoom, protocol.ChannelSpectators)
	if i := slices.IndexFunc(lines, func(line protocol.Line) bool { return line.ID == id }); i >= 0 {
		if err := r.checkTarget(from.seat, lines[i].Player); err != nil {
			return err
		}
	}
	r.withdraw(protocol.Line{ID: id})
	return nil
}

func (r *Room) withdrawLines(player string) {
	if r.s.Chat.LastID > 0 {
		r.withdraw(protocol.Line{Player: player})
	}
}

func (r *Room) withdraw(which protocol.Line) {
	for _, target := range []*channel{&r.s.Chat.Room, &r.s.Chat.Spectators} {
		target.Lines = slices.DeleteFunc(target.Lines, func(line protocol.Line) bool { return line.ID == which.ID || line.Player == which.Player })
	}
	r.emit(Event{Kind: Withdrawn, Line: &which})
}

// Withdrew reports whether the room has taken back a line, which a delayed copy of it is yet to do.
func (r *Room) Withdrew(line protocol.Line) bool {
	kept := r.s.Chat.channel(line.Channel)
	return r.features.moderates && !line.Reaction && line.ID > kept.Forgotten &&
		!slices.ContainsFunc(kept.Lines, func(other protocol.Line) bool { return other.ID == line.ID })
}

// Lines gives the channels' recent lines, oldest first.
func (r *Room) Lines(channels ...protocol.Channel) []protocol.Line {
	var lines []protocol.Line
	for _, name := range channels {
		lines = append(lines, r.s.Chat.channel(name).Lines...)
	}
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Compare(a.ID, b.ID) })
	return lines
}

// PlayersHearSpectators is false during a race, when a spectator's word could help.
func (r *Room) PlayersHearSpectators() bool { return r.mode().playersHearSpectators() }
