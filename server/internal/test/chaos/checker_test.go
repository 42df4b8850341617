//go:build unix

package chaos

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// checker holds what a room's viewers sent, were told and saw against the room's stored replays. It uses nothing of
// ours but the wire types, and knows the cross rule, districts and wirings by itself. Each finding starts with its
// kind: lost, extra, misplaced, refused, forgotten, view or result, or the timekeeper's long, short or early.
type checker struct {
	*cluster
	room           string
	replays        map[int]protocol.Replay
	findings       []string
	mayMissEndings bool

	// versions and receipts are what the first viewer saw, which all others must see too.
	versions map[uint64]moment
	receipts map[moment]protocol.Press
}

// moment is a place in a room's history: a round, after some of its presses.
type moment struct{ round, presses int }

func (g *games) check(room string, viewers []*viewer) []string {
	c := &checker{
		cluster: g.cluster, room: room,
		replays: map[int]protocol.Replay{}, versions: map[uint64]moment{}, receipts: map[moment]protocol.Press{},
	}
	c.checkResults(viewers)
	for _, v := range viewers {
		c.checkSent(v)
		c.checkSeen(v)
	}
	c.checkReceipts()
	return c.findings
}

// checkHidden is for a series, whose racers see only their own presses, and whose next round does not
// wait for them to have seen the last one's replay.
func (g *games) checkHidden(room string, racers []*viewer) []string {
	c := &checker{cluster: g.cluster, room: room, replays: map[int]protocol.Replay{}, mayMissEndings: true}
	c.checkResults(racers)
	for _, v := range racers {
		c.checkSent(v)
	}
	return c.findings
}

func (c *checker) report(kind string, round int, format string, args ...any) {
	c.findings = append(c.findings, fmt.Sprintf("%s: room %s, round %d: ", kind, c.room, round)+fmt.Sprintf(format, args...))
}

// checkResults finds each round's replay, and requires one result that follows from its presses.
func (c *checker) checkResults(viewers []*viewer) {
	endings, last := map[int]*protocol.Room{}, 0
	for _, v := range viewers {
		for _, seen := range v.sights {
			room := seen.room
			if room == nil {
				continue
			}
			last = max(last, room.Round)
			if room.Phase != protocol.Finished {
				continue
			}
			first := endings[room.Round]
			if first != nil && (first.FinishedAt != room.FinishedAt || !reflect.DeepEqual(first.Winner, room.Winner) ||
				!slices.Equal(first.Results, room.Results) || first.Replay != "" && room.Replay != "" && first.Replay != room.Replay) {
				c.report("result", room.Round, "it ended both as %+v and as %+v", *first, *room)
			}
			if first == nil || room.Replay != "" {
				endings[room.Round] = room
			}
		}
	}
	for round := 1; round <= last; round++ {
		ending := endings[round]
		if ending == nil || ending.Replay == "" {
			if !c.mayMissEndings {
				c.report("result", round, "nobody saw it end with a replay")
			}
			continue
		}
		c.replays[round] = c.replay(ending.Replay)
		c.checkEnding(ending, c.replays[round])
		if ending.Mode == protocol.Race {
			c.findings = append(c.findings, c.checkRace(fmt.Sprintf("room %s, round %d", c.room, round), ending, viewers)...)
		}
	}
}

// checkEnding knows that the test's rounds end by a clear or by their time, and that its races are duels. Where lag is
// credited, the other racer may go on for that long, and may still win. After an outage they are waited for.
func (c *checker) checkEnding(ending *protocol.Room, replay protocol.Replay) {
	boards, clearedAt, closesAt := newBoards(replay), map[int]int{}, 0
	for i, press := range replay.Presses {
		ms, seat := press[0], press[1]
		_, hasCleared := clearedAt[seat]
		awaited := ms < closesAt || ending.Mode == protocol.Race && ending.OutageMS > 0
		if hasCleared || len(clearedAt) > 0 && !awaited {
			c.report("result", ending.Round, "press %d of %d came after the round was decided", i+1, len(replay.Presses))
			return
		}
		if boards.press(press) {
			clearedAt[seat] = ms
			closesAt = ms + ending.LagCreditMS
		}
	}
	if (len(clearedAt) == 0) != (ending.Ending == protocol.EndedByTime) {
		c.report("result", ending.Round, "it ended as %q with %d boards dark", ending.Ending, len(clearedAt))
	} else if replay.Mode == protocol.Race {
		c.checkWinner(ending, replay, clearedAt)
	}
}

// checkWinner requires the soonest clear to win. Only clears that an outage held up may be timed before their last
// press, or leave a round without a winner by tying.
func (c *checker) checkWinner(ending *protocol.Room, replay protocol.Replay, clearedAt map[int]int) {
	var soonest []int
	var best int64
	for _, result := range replay.Players {
		ms, cleared := clearedAt[result.Seat]
		mistimed := result.TimeMS > int64(ms) || result.TimeMS < int64(ms) && ending.OutageMS == 0
		if cleared != (result.Status == protocol.Cleared) || mistimed {
			c.report("result", ending.Round, "the boards went dark at %v, and a result is %+v", clearedAt, result)
		}
		credited := result.TimeMS - int64(min(result.CreditMS, ending.LagCreditMS))
		switch {
		case !cleared:
		case len(soonest) == 0 || credited < best:
			soonest, best = []int{result.Seat}, credited
		case credited == best:
			soonest = append(soonest, result.Seat)
		}
	}
	mayLackWinner := len(soonest) == 0 || len(soonest) > 1 && ending.OutageMS > 0
	right := ending.Winner == nil && mayLackWinner || ending.Winner != nil && slices.Contains(soonest, *ending.Winner)
	if !right || !reflect.DeepEqual(ending.Winner, replay.Winner) {
		c.report("result", ending.Round, "the seats %v cleared soonest, and the results are %+v", soonest, ending.Results)
	}
}

// checkSent requires a player's presses in each replay to be those that they sent, once each and in order.
// Only the last presses of a race's loser may be missing, and those must not have had a receipt, which
// checkSeen makes sure of.
func (c *checker) checkSent(v *viewer) {
	if v.player == "" {
		return
	}
	byRound := map[int][]*press{}
	for _, p := range v.presses {
		byRound[p.round] = append(byRound[p.round], p)
		if _, refused := errors.AsType[*protocol.Error](p.answer); p.answer != nil && !refused {
			c.report("forgotten", p.round, "a press of %s ended in: %v", v.player, p.answer)
		}
	}
	for round, replay := range c.replays {
		seat, cleared := -1, false
		for _, player := range replay.Players {
			if player.ID == v.player {
				seat, cleared = player.Seat, player.Status == protocol.Cleared
			}
		}
		sent := byRound[round]
		stored := slices.DeleteFunc(slices.Clone(replay.Presses), func(press [4]int) bool { return press[1] != seat })
		mustAllCount := replay.Mode == protocol.Coop || cleared
		if len(stored) > len(sent) {
			c.report("extra", round, "seat %d sent %d presses, and %d are stored", seat, len(sent), len(stored))
		} else if len(stored) < len(sent) && mustAllCount {
			c.report("lost", round, "seat %d sent %d presses, and %d are stored", seat, len(sent), len(stored))
		}
		for i := range min(len(sent), len(stored)) {
			if sent[i].x != stored[i][2] || sent[i].y != stored[i][3] {
				c.report("misplaced", round, "press %d of seat %d was sent as (%d, %d) and is stored as %v",
					i+1, seat, sent[i].x, sent[i].y, stored[i][2:])
				break
			}
			if _, refused := errors.AsType[*protocol.Error](sent[i].answer); refused {
				c.report("refused", round, "press %d of seat %d is stored, though it was told: %v", i+1, seat, sent[i].answer)
			}
		}
	}
}

// checkSeen requires all that a viewer saw to be a walk forwards through the replays.
func (c *checker) checkSeen(v *viewer) {
	var at moment
	var version uint64
	for _, seen := range v.sights {
		before := at
		var ok bool
		if seen.room != nil {
			at, ok = c.locate(seen.room)
		} else {
			at, ok = c.follow(at, seen.presses)
		}
		if !ok {
			return
		}
		if seen.v < version || at.round < before.round || at.round == before.round && at.presses < before.presses {
			c.report("view", at.round, "a viewer went back from %v at v %d to %v at v %d", before, version, at, seen.v)
			return
		}
		version = seen.v
		if first, known := c.versions[version]; known && first != at {
			c.report("view", at.round, "v %d is both %v and %v", version, first, at)
			return
		}
		c.versions[version] = at
	}
}

// locate finds the moment that a whole room shows, and compares its boards and counts with the replay's.
func (c *checker) locate(room *protocol.Room) (at moment, ok bool) {
	at.round = room.Round
	replay, known := c.replays[room.Round]
	if !known || room.Phase != protocol.Playing && room.Phase != protocol.Finished {
		return at, known
	}
	for _, player := range room.Players {
		at.presses += player.Presses
	}
	if at.presses > len(replay.Presses) {
		c.report("lost", room.Round, "a viewer was shown %d presses, and %d are stored", at.presses, len(replay.Presses))
		return at, false
	}
	boards, counts := newBoards(replay), map[int]int{}
	for _, press := range replay.Presses[:at.presses] {
		boards.press(press)
		counts[press[1]]++
	}
	for _, player := range room.Players {
		shown := room.Board
		if room.Mode == protocol.Race {
			shown = player.Board
		}
		if player.Presses != counts[player.Seat] || !slices.Equal(shown, boards.rows(player.Seat)) {
			c.report("view", room.Round, "after %d presses, seat %d was shown %d presses and %v",
				at.presses, player.Seat, player.Presses, shown)
			return at, false
		}
	}
	return at, true
}

// follow moves on by a delta, whose presses must be the replay's next.
func (c *checker) follow(at moment, presses []protocol.Press) (moment, bool) {
	stored := c.replays[at.round].Presses
	for _, press := range presses {
		if at.presses >= len(stored) || !slices.Equal(stored[at.presses][1:], []int{press.Seat, press.X, press.Y}) {
			c.report("view", at.round, "a viewer saw %v as press %d, which is not what is stored", press, at.presses+1)
			return at, false
		}
		if first, known := c.receipts[at]; known && first != press {
			c.report("view", at.round, "press %d has the receipts %v and %v", at.presses+1, first, press)
		}
		c.receipts[at] = press
		at.presses++
	}
	return at, true
}

// checkReceipts requires each client's n to rise through the history.
func (c *checker) checkReceipts() {
	last := map[int]uint64{}
	for _, round := range slices.Sorted(maps.Keys(c.replays)) {
		for i := range c.replays[round].Presses {
			if press, seen := c.receipts[moment{round, i}]; seen {
				if press.N <= last[press.Link] {
					c.report("extra", round, "link %d has n %d after n %d", press.Link, press.N, last[press.Link])
				}
				last[press.Link] = press.N
			}
		}
	}
}

// boards is a round's lights: one set for all in co-op, and one for each seat in a race.
type boards struct {
	replay protocol.Replay
	lights map[int][][]byte
}

func newBoards(replay protocol.Replay) boards { return boards{replay, map[int][][]byte{}} }

func (b boards) of(seat int) [][]byte {
	if b.replay.Mode == protocol.Coop {
		seat = 0
	}
	if b.lights[seat] == nil {
		for _, row := range b.replay.Board {
			b.lights[seat] = append(b.lights[seat], []byte(row))
		}
	}
	return b.lights[seat]
}

// press takes [ms, seat, x, y], and reports whether that seat's board is dark afterwards.
func (b boards) press(press [4]int) (dark bool) {
	dark = true
	for y, row := range b.of(press[1]) {
		for x := range row {
			if b.toggles(press[2], press[3], x, y) {
				row[x] ^= '0' ^ '1'
			}
			dark = dark && row[x] == '0'
		}
	}
	return dark
}

func (b boards) toggles(pressX, pressY, x, y int) bool {
	dx, dy := x-pressX, y-pressY
	if side := b.replay.District; side != 0 && (x/side != pressX/side || y/side != pressY/side) {
		return false
	}
	if b.replay.Wiring != nil {
		return dx*dx+dy*dy <= 2 && b.replay.Wiring[pressY*b.replay.Width+pressX]>>(3*(dy+1)+dx+1)&1 == 1
	}
	return dx*dx+dy*dy <= 1
}

func (b boards) rows(seat int) (rows []string) {
	for _, row := range b.of(seat) {
		rows = append(rows, string(row))
	}
	return rows
}
