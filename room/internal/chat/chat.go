// Package chat keeps a room's recent lines, and limits how fast they come.
package chat

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
)

const (
	maxLines    = 50
	maxSpeakers = 1024
)

var (
	channelRate = bound.Rate{EveryMS: 50, Burst: 60}
	reactions   = []string{"👍", "🎉", "😮", "😅", "🤔", "❤️"}
)

// Chat has one channel for the room and one for its spectators.
type Chat struct {
	LastID           uint64
	Room, Spectators channel
	// Speakers are the latest to have spoken while the room had a gap between lines, the earliest first.
	Speakers []speaker `json:",omitempty"`
}

type speaker struct {
	ID string
	At int64
}

type channel struct {
	Lines  []protocol.Line `json:",omitempty"`
	Bucket bound.Bucket    `json:",omitempty"`
	// Evicted is the id of the last line that was dropped for a newer one.
	Evicted uint64 `json:",omitempty"`
}

func (c *Chat) channel(name protocol.Channel) *channel {
	if name == protocol.ChannelSpectators {
		return &c.Spectators
	}
	return &c.Room
}

// CheckGap refuses a player whose last line is less than gapMS old.
func (c *Chat) CheckGap(player string, now, gapMS int64) *protocol.Error {
	for _, earlier := range c.Speakers {
		if left := earlier.At + gapMS - now; earlier.ID == player && left > 0 {
			return protocol.Errorf(protocol.TooFast, "this room allows each person one line every %d ms", gapMS).
				Because("chat_gap", "n", bound.WholeSeconds(left))
		}
	}
	return nil
}

// Post gives the line its id. Unless it is a reaction, it is sealed and kept.
func (c *Chat) Post(line *protocol.Line, gapMS int64, sealOf func(protocol.Line) string) *protocol.Error {
	target := c.channel(line.Channel)
	if !target.Bucket.Take(line.At, channelRate) {
		return channelRate.Exceeded("a room's chat").Because("room_chat")
	}
	c.Speakers = slices.DeleteFunc(c.Speakers, func(earlier speaker) bool { return earlier.At+gapMS <= line.At })
	if gapMS > 0 {
		c.Speakers = bound.Append(c.Speakers, speaker{line.Player, line.At}, maxSpeakers)
	}
	c.LastID++
	line.ID = c.LastID
	line.Reaction = slices.Contains(reactions, line.Text)
	if line.Reaction {
		return nil
	}
	line.Seal = sealOf(*line)
	if len(target.Lines) == maxLines {
		target.Evicted = target.Lines[0].ID
	}
	target.Lines = bound.Append(target.Lines, *line, maxLines)
	return nil
}

// Withdraw drops the line with the ID of which, or all lines by its Player.
func (c *Chat) Withdraw(which protocol.Line) {
	matches := func(line protocol.Line) bool { return line.ID == which.ID || line.Player == which.Player }
	c.Room.Lines = slices.DeleteFunc(c.Room.Lines, matches)
	c.Spectators.Lines = slices.DeleteFunc(c.Spectators.Lines, matches)
}

// Clear drops every line.
func (c *Chat) Clear() {
	c.Room, c.Spectators, c.Speakers = channel{}, channel{}, nil
}

// Withdrew reports whether a line was posted and then withdrawn.
func (c *Chat) Withdrew(line protocol.Line) bool {
	kept := c.channel(line.Channel)
	isLine := func(other protocol.Line) bool { return other.ID == line.ID }
	return !line.Reaction && line.ID > kept.Evicted && !slices.ContainsFunc(kept.Lines, isLine)
}

// Lines gives the channels' recent lines, oldest first.
func (c *Chat) Lines(channels ...protocol.Channel) []protocol.Line {
	var lines []protocol.Line
	for _, name := range channels {
		lines = append(lines, c.channel(name).Lines...)
	}
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Compare(a.ID, b.ID) })
	return lines
}

// All yields the lines of both channels. The caller may change their names.
func (c *Chat) All() iter.Seq[*protocol.Line] {
	return func(yield func(*protocol.Line) bool) {
		for _, lines := range [][]protocol.Line{c.Room.Lines, c.Spectators.Lines} {
			for i := range lines {
				if !yield(&lines[i]) {
					return
				}
			}
		}
	}
}

// HeardFrom reports whether a kept line is the player's.
func (c *Chat) HeardFrom(player string) bool {
	for line := range c.All() {
		if line.Player == player {
			return true
		}
	}
	return false
}

// Clone gives a copy that changes to either leave alone.
func (c Chat) Clone() Chat {
	c.Room.Lines = slices.Clone(c.Room.Lines)
	c.Spectators.Lines = slices.Clone(c.Spectators.Lines)
	c.Speakers = slices.Clone(c.Speakers)
	return c
}
