package room_test

import (
	"fmt"
	"maps"
	"slices"

	"pgregory.net/rapid"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// gameMaker plays at random, on boards so small that rounds keep ending.
type gameMaker struct {
	t       *rapid.T
	room    room.Room
	log     []stamped
	now     int64
	sockets uint64
	// storeIsSlow holds back answers to the room's records, so that they pile up.
	storeIsSlow bool
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "choice") }

// exampleLogs gives the same games every time, and then a quarter as many events.
func exampleLogs(games int) (logs [][]stamped) {
	for seed := range games {
		logs = append(logs, rapid.Custom(anyGame).Example(seed))
	}
	for seed := range games / 4 {
		logs = append(logs, rapid.Custom(anyEvent).Example(seed))
	}
	return logs
}

func anyGame(t *rapid.T) []stamped {
	g := &gameMaker{t: t, now: 1000, storeIsSlow: pick(t, false, false, false, false, true)}
	config := g.config()
	opening := &room.Opening{
		Format: room.Format, Secret: "s", Host: "p0", Config: config, Waits: anyWaits(t),
		Puzzle: g.puzzle(config), Edit: pick(t, false, false, false, true),
	}
	opening.Edit = opening.Edit && config.Shares == "" && !config.Party
	switch {
	case config.Party:
		opening.Items, opening.Playlist = twoItems, g.stages(config)
	case config.Mode == protocol.Race && !opening.Edit && pick(t, false, true):
		g.arrange(opening)
	case config.Shares == "" && pick(t, false, false, false, true):
		opening.Bots = []room.Bot{{Level: protocol.BotHard}}
	}
	g.append(opening)
	g.join("p0")
	g.join("p1")
	for range pick(t, 150, 60, 10) {
		g.step()
	}
	return g.log
}

// anyWaits decides whether the longest pauses of a game, which has no beats, are outages.
func anyWaits(t *rapid.T) room.Waits { return room.Waits{OutageMS: pick[int64](t, 1e9, 1e9, 60_000)} }

// arrange makes the room one of those that the server opens for its players.
func (g *gameMaker) arrange(opening *room.Opening) {
	opening.Host, opening.Guests = "", []room.Guest{{ID: "p0"}}
	opening.Origin.Kind = pick(g.t, protocol.KindMatch, protocol.KindChallenge, protocol.KindDaily, protocol.KindGhost, protocol.KindMatch)
	opening.Options = optionsOf[opening.Origin.Kind]
	switch opening.Origin.Kind {
	case protocol.KindMatch:
		opening.Origin.Rated, opening.Guests = true, append(opening.Guests, room.Guest{ID: pick(g.t, "p1", "p1", "p1", "p2")})
	case protocol.KindDaily:
		opening.Config.BestOf = 1
	case protocol.KindGhost:
		opening.Bots = []room.Bot{{Level: protocol.BotGhost, Name: "G", Presses: [][3]int{{300, 0, 0}, {1500, 1, 0}, {8000, 0, 0}}}}
	case protocol.KindChallenge:
		opening.ID, opening.Config.BestOf, opening.Config.HideBoards = "r", 1, true
		opening.Origin.Challenge, opening.Origin.ChallengeBoard, opening.Origin.ChallengeBoards = "c", 1, 2
		if pick(g.t, true, false) {
			opening.Origin.GhostOf = "p3"
			opening.Bots = []room.Bot{{Level: protocol.BotGhost, Name: "G", Presses: [][3]int{{300, 0, 0}, {1500, 1, 0}}}}
		}
	}
}

func (g *gameMaker) append(entry room.Entry) {
	g.log = append(g.log, stamped{g.now, room.Encode(entry)})
	replay(g.t, &g.room, g.log[len(g.log)-1:], nil)
}

func (g *gameMaker) config() protocol.Config {
	t := g.t
	config := protocol.Config{
		Mode: pick(t, protocol.Race, protocol.Coop), Rule: pick(t, "cross", "rect", "diagonal", "wired"), Width: pick(t, 2, 3), Height: 1,
		Seats:       pick(t, 2, 3, 4),
		CountdownMS: pick(t, 0, 100), TimeLimitMS: pick(t, 100_000, 2000), Goal: pick(t, protocol.FirstToClear, protocol.FewestPresses),
		BestOf: pick(t, 1, 3), HideBoards: pick(t, false, true), Hints: pick(t, false, true), SpectatorDelayMS: pick(t, 0, 0, 500),
		LagCreditMS: pick(t, 0, 400),
	}
	if pick(t, false, false, true) {
		rules := g.houseRules()
		config.KeepHost, config.MadeUpNames, config.PressGapMS = true, *rules.MadeUpNames, *rules.PressGapMS
	}
	config.KeepsWiring = config.Rule == board.Wired && pick(t, false, true)
	if config.Mode == protocol.Coop && config.Rule != board.Wired && pick(t, false, true) {
		config.Width, config.Height, config.District = 6, 3, 3
	} else if config.Mode == protocol.Coop && config.Rule != "rect" {
		config.Shares = pick(t, "", protocol.OpenShares, protocol.HiddenShares)
	}
	if config.Mode == protocol.Race {
		config.Party, config.Handicap = pick(t, false, false, true), pick(t, false, true)
		config.KeepsWiring = config.KeepsWiring && !config.Party
	}
	return config
}

var twoItems = make([]protocol.PlaylistItem, 2)

func (g *gameMaker) stages(config protocol.Config) (stages []room.Stage) {
	for range twoItems {
		config.Rule = pick(g.t, "cross", "rect")
		puzzle := g.puzzle(config)
		solution, err := board.Solve(g.t.Context(), board.Rule(config.Rule), puzzle.Board)
		if err != nil {
			g.t.Fatal(err)
		}
		stages = append(stages, room.Stage{
			Rule: config.Rule, Goal: pick(g.t, protocol.FirstToClear, protocol.FirstToClear, protocol.FewestPresses),
			TimeLimitMS: config.TimeLimitMS, Puzzle: *puzzle, Solution: solution.Presses,
		})
	}
	return stages
}

// shares deals the cells out in turn, which the room has no reason to doubt.
func (g *gameMaker) shares(need *room.SharesNeed) *room.DealShares {
	deal := &room.DealShares{Serial: need.Serial}
	if need.Puzzle == nil || !need.Fixed && pick(g.t, false, true) {
		deal.Puzzle = g.puzzle(need.Config)
	}
	for cell := range need.Config.Width * need.Config.Height {
		deal.Owners = append(deal.Owners, cell%need.Players)
	}
	return deal
}

func (g *gameMaker) houseRules() *protocol.Settings {
	flag := func() *bool { return new(pick(g.t, false, true)) }
	return &protocol.Settings{
		ChatOff: flag(), MadeUpNames: flag(), KeepHost: flag(), HostLeads: flag(), WaitingRoom: flag(),
		ChatGapMS: new(pick(g.t, 0, 1000)), PressGapMS: new(pick(g.t, 0, 0, 15)),
	}
}

func (g *gameMaker) puzzle(config protocol.Config) *room.Puzzle {
	var patterns []int
	if config.Rule == board.Wired {
		// A third cell is a hole.
		patterns = []int{pick(g.t, 16, 48), pick(g.t, 16, 24), 0}[:min(3, config.Width)]
		patterns = append(patterns, make([]int, config.Width*config.Height-len(patterns))...)
	}
	circuit, err := board.NewCircuit(config.Rule, config.Width, config.Height, config.District, patterns)
	if err != nil {
		g.t.Fatal(err)
	}
	puzzle := &room.Puzzle{Board: board.New(config.Width, config.Height), Exact: true, Wiring: circuit.Wiring}
	for corner := range circuit.Corners(puzzle.Board) {
		circuit.Press(puzzle.Board, corner.X+pick(g.t, 0, 1), 0)
		puzzle.Par++
	}
	return puzzle
}

func (g *gameMaker) player() string { return pick(g.t, "p0", "p1", "p2", "p3") }

func (g *gameMaker) join(player string) {
	g.sockets++
	g.append(&room.Join{Socket: g.sockets, Node: pick[uint64](g.t, 1, 2), Player: player, Name: pick(g.t, "A", "B"),
		Client: pick(g.t, "a", "b", "a", fmt.Sprint(g.sockets))})
}

func (g *gameMaker) step() {
	t := g.t
	g.now += pick[int64](t, 0, 10, 10, 10, 10, 200, 200, 7000, 61_000)
	sockets := slices.Sorted(maps.Keys(maps.Collect(g.room.Sockets())))
	switch roll := rapid.IntRange(0, 39).Draw(t, "roll") * 7 % 40; {
	case len(sockets) == 0 || roll >= 37:
		g.join(g.player())
	case roll < 27:
		g.command(pick(t, sockets...))
	case roll < 33:
		g.serveNeeds()
	case roll == 33:
		g.append(pick[room.Entry](t, &room.Gone{Socket: pick(t, sockets...)}, &room.Gone{Node: 2}, &room.Evict{Player: g.player()}))
	case roll == 34:
		g.append(&room.Say{Nonce: uint64(len(g.log)), Player: g.player(), Text: "hi"})
	case roll == 35:
		drawn := g.puzzle(g.config())
		g.append(&room.Draw{Nonce: uint64(len(g.log)), Player: g.player(), Board: drawn.Board, Wiring: drawn.Wiring})
	default:
		ping := &room.RoundTrip{Socket: pick(t, sockets...), MS: pick(t, 20, 300, 900)}
		g.append(pick[room.Entry](t, &room.Tick{}, &room.Release{}, ping))
	}
}

func (g *gameMaker) serveNeeds() {
	needs := g.room.Needs()
	if need := needs.Puzzle; need != nil {
		g.append(&room.Deal{Serial: need.Serial, Puzzle: *g.puzzle(need.Config)})
	}
	if need := needs.Shares; need != nil {
		g.append(g.shares(need))
	}
	if need := needs.Stages; need != nil {
		g.append(&room.DealStages{Serial: need.Serial, Stages: g.stages(g.room.Config())})
	}
	for _, need := range needs.Plans {
		g.append(&room.Plan{Seat: need.Seat, Serial: need.Serial, Presses: [][3]int{{50, need.Corner.X + pick(g.t, 0, 1), 0}, {900, 1, 0}}})
	}
	for _, record := range needs.Records {
		if !g.storeIsSlow {
			g.append(&room.Saved{Key: record.Key()})
		}
	}
}

func (g *gameMaker) command(socket uint64) {
	t := g.t
	you, _ := g.room.You(socket)
	round, phase := g.room.Round()
	usual := map[protocol.Phase]string{protocol.Playing: "press", protocol.Editing: "start"}[phase]
	if usual == "" {
		usual = "ready"
	}
	c := protocol.Command{
		T: usual, N: you.Acked + 1, Round: round, X: pick(t, 0, 1, 2), Text: fmt.Sprint("line ", len(g.log)),
		Op:     pick(t, protocol.EditInvert, protocol.EditFill, protocol.EditClear, "smudge"),
		Player: g.player(), On: pick(t, false, true), Revert: pick(t, false, true), Fresh: pick(t, false, true),
		Level: pick(t, protocol.BotEasy, protocol.BotEasy, protocol.BotGhost),
	}
	if g.room.Config().District != 0 {
		c.X = pick(t, 0, 1, 3, 4)
	}
	if pick(t, false, false, true) {
		c.T = pick(t, "undo", "press", "hint", "chat", "add_bot", "configure", "restart", "revert", "resign", "edit", "lock", "mute",
			"kick", "leave", "ready", "start", "dance", "show")
	}
	if pick(t, false, false, false, false, false, false, false, true) {
		c.T, c.Line = pick(t, "moderate", "appoint", "admit", "delete_line", "chat"), pick[uint64](t, 1, 2, 3)
	}
	if pick(t, false, true) {
		c.Seen = new(g.room.Version(you.Seat) - 1)
	}
	entry := &room.Command{Socket: socket, Command: c}
	switch rapid.IntRange(0, 59).Draw(t, "mishap") * 7 % 60 {
	case 41:
		entry.Command.N += pick[uint64](t, 1, ^uint64(0))
	case 43:
		entry.Command.Round--
	case 47:
		entry.Refusal = &protocol.Error{Code: protocol.Busy, Message: "from the node"}
	}
	switch c.T {
	case protocol.TypeModerate:
		entry.Command.Settings = g.houseRules()
	case protocol.TypeStart:
		entry.Puzzle = g.puzzle(g.room.Config())
	case protocol.TypeConfigure:
		entry.Config, entry.Command.Settings = new(g.config()), &protocol.Settings{Edit: pick(t, false, false, true)}
		entry.Puzzle = g.puzzle(*entry.Config)
		if entry.Config.Party {
			entry.Command.Settings.Playlist, entry.Stages = twoItems, g.stages(*entry.Config)
		}
	}
	g.append(entry)
	if (c.T == protocol.TypeChat || c.T == protocol.TypeLock) && pick(t, false, false, false, true) {
		// A burst meets the room's limits on rates.
		for range pick(t, 10, 10, 10, 105) {
			entry.Command.N++
			g.append(entry)
		}
	}
}
