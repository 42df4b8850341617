package room

import (
	"crypto/subtle"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/seat"
)

var playerChatRate = bound.Rate{EveryMS: 1000, Burst: 8}

func (r *Room) chat(from *seat.Seat, c *Command) *protocol.Error {
	if c.Refusal != nil {
		return c.Refusal
	}
	if !from.ChatBucket.Take(r.s.Now, playerChatRate) {
		return playerChatRate.Exceeded("a player's chat").Because("chat")
	}
	return r.post(protocol.Line{Channel: protocol.ChannelRoom, Player: from.ID, Name: from.Name, Text: c.Command.Text})
}

func (s *Say) applyTo(r *Room) {
	if !r.firstSight(s.Nonce) {
		return
	}
	line := protocol.Line{Channel: protocol.ChannelSpectators, Player: s.Player, Name: r.shownName(s.Player, s.Name), Text: s.Text}
	if err := r.post(line); err != nil {
		r.s.Emit(Change{Kind: Refused, Socket: s.Socket, Err: err})
	}
}

func (r *Room) post(line protocol.Line) *protocol.Error {
	if err := r.checkSpeaker(line.Player); err != nil {
		return err
	}
	line.At = r.s.Now
	if err := r.s.Chat.Post(&line, int64(r.s.Config.ChatGapMS), r.sealOf); err != nil {
		return err
	}
	r.s.Emit(Change{Kind: Said, Line: &line})
	return nil
}

// sealOf shows that a player said this in this room. Screens keep more lines than the room does, and any can be reported.
func (r *Room) sealOf(line protocol.Line) string {
	return r.s.SecretID(fmt.Sprintf("line %d %s %s", line.ID, line.Player, line.Text))
}

// Sealed reports whether a line's seal is the one that the room gave to its id, its player and its text.
func (r *Room) Sealed(line protocol.Line) bool {
	return subtle.ConstantTimeCompare([]byte(line.Seal), []byte(r.sealOf(line))) == 1
}

func (r *Room) checkSpeaker(player string) *protocol.Error {
	switch {
	case r.isMuted(player):
		return protocol.Errorf(protocol.Muted, "the host has muted you")
	case r.Moderates(player):
		return nil
	case r.s.Config.ChatOff:
		return protocol.Errorf(protocol.Muted, "the host has turned chat off").Because("chat_off")
	}
	return r.s.Chat.CheckGap(player, r.s.Now, int64(r.s.Config.ChatGapMS))
}

// deleteLine takes a line that the room no longer has too, since screens keep more than it does.
func (r *Room) deleteLine(from *seat.Seat, c *Command) *protocol.Error {
	id := c.Command.Line
	if id == 0 || id > r.s.Chat.LastID {
		return protocol.Errorf(protocol.NotAllowed, "this room has had no line %d", id).Because("no_such_line")
	}
	for line := range r.s.Chat.All() {
		if err := r.checkTarget(from, line.Player); line.ID == id && err != nil {
			return err
		}
	}
	r.withdraw(protocol.Line{ID: id})
	return nil
}

func (*Shelve) applyTo(r *Room) { r.s.Chat.Clear() }

func (r *Room) withdrawLines(player string) {
	if r.s.Chat.LastID > 0 {
		r.withdraw(protocol.Line{Player: player})
	}
}

func (r *Room) withdraw(which protocol.Line) {
	r.s.Chat.Withdraw(which)
	r.s.Emit(Change{Kind: Withdrawn, Line: &which})
}

// Withdrew reports whether the room has taken back a line, which a delayed copy of it is yet to do.
func (r *Room) Withdrew(line protocol.Line) bool { return r.s.Chat.Withdrew(line) }

// Lines gives the channels' recent lines, oldest first.
func (r *Room) Lines(channels ...protocol.Channel) []protocol.Line {
	return r.s.Chat.Lines(channels...)
}

// PlayersHearSpectators is false while a spectator's word could help a racer.
func (r *Room) PlayersHearSpectators() bool {
	return r.s.Coop != nil || r.s.Race != nil && !r.s.Round.UnderWay()
}
