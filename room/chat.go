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
}

type channel struct {
	Lines  []protocol.Line `json:",omitempty"`
	Bucket bucket          `json:"Pace,omitempty"`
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
	if err := r.post(protocol.Line{Channel: protocol.ChannelSpectators, Player: s.Player, Name: s.Name, Text: s.Text}); err != nil {
		r.emit(Event{Kind: Refused, Socket: s.Socket, Err: err})
	}
}

func (r *Room) post(line protocol.Line) *protocol.Error {
	if slices.Contains(r.s.Muted, line.Player) {
		return refusal(protocol.Muted, "the host has muted you")
	}
	if r.s.Config.ChatOff && line.Player != r.s.Host {
		return refusal(protocol.Muted, "the host has turned chat off").Because("chat_off")
	}
	target := r.s.Chat.channel(line.Channel)
	if !target.Bucket.allow(r.s.Now, roomChatRate) {
		return errTooFast("a room's chat", roomChatRate).Because("room_chat")
	}
	r.s.Chat.LastID++
	line.ID, line.At, line.Reaction = r.s.Chat.LastID, r.s.Now, slices.Contains(reactions, line.Text)
	if !line.Reaction {
		target.Lines = keepLast(target.Lines, line, maxChatLines)
	}
	r.emit(Event{Kind: Said, Line: &line})
	return nil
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
