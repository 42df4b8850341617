package oldroom

import "slices"

// reactions are shown for a moment, and not kept.
var reactions = []string{"👍", "🎉", "😮", "😅", "🤔", "❤️"}

func (c *Chat) lines() []Line { return slices.Concat(c.Room.Lines, c.Spectators.Lines) }

func (c *Chat) heardFrom(player string) bool {
	return slices.ContainsFunc(c.lines(), func(line Line) bool { return line.Player == player })
}

func (c *Chat) withdraw(which Line) {
	for _, target := range []*Channel{&c.Room, &c.Spectators} {
		target.Lines = slices.DeleteFunc(target.Lines, func(line Line) bool { return line.ID == which.ID || line.Player == which.Player })
	}
}

func (r *Room) chat(from *Seat, c *command) bool {
	if c.Refusal != nil || !from.ChatBucket.take(r.Now, playerChatRate) {
		return false
	}
	return r.post(&r.Chat.Room, Line{Channel: "room", Player: from.ID, Name: from.Name, Text: c.Command.Text})
}

// say is a spectator's line.
type say struct {
	Nonce              uint64
	Player, Name, Text string
}

func (s *say) applyTo(r *Room) {
	if isNew := r.noteNonce(s.Nonce); isNew {
		r.post(&r.Chat.Spectators, Line{Channel: "spectators", Player: s.Player, Name: r.shownName(s.Player, s.Name), Text: s.Text})
	}
}

func (r *Room) post(target *Channel, line Line) bool {
	chat, gap := &r.Chat, int64(r.Config.ChatGapMS)
	gapIsOver := func(earlier Speaker) bool { return earlier.At+gap <= r.Now }
	tooSoon := slices.ContainsFunc(chat.Speakers, func(earlier Speaker) bool { return earlier.ID == line.Player && !gapIsOver(earlier) })
	if slices.Contains(r.Muted, line.Player) || (r.Config.ChatOff || tooSoon) && !r.moderates(line.Player) {
		return false
	}
	if !target.Bucket.take(r.Now, roomChatRate) {
		return false
	}
	chat.Speakers = slices.DeleteFunc(chat.Speakers, gapIsOver)
	if gap > 0 {
		chat.Speakers = keepLast(chat.Speakers, Speaker{line.Player, r.Now}, maxSpeakers)
	}
	chat.LastID++
	if slices.Contains(reactions, line.Text) {
		return true
	}
	if r.isFormat2() && len(target.Lines) == maxChatLines {
		target.Forgotten = target.Lines[0].ID
	}
	line.ID = chat.LastID
	line.At = r.Now
	target.Lines = keepLast(target.Lines, line, maxChatLines)
	return true
}

func (r *Room) deleteLine(from *Seat, c *command) bool {
	id := c.Command.Line
	protected := slices.ContainsFunc(r.Chat.lines(), func(line Line) bool { return line.ID == id && !r.mayActOn(from, line.Player) })
	if id == 0 || id > r.Chat.LastID || protected {
		return false
	}
	r.Chat.withdraw(Line{ID: id})
	return true
}
