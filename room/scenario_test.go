package room_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

var update = flag.Bool("update", false, "rewrite the scenarios' expected output")

// TestScenarios runs testdata/scenarios, whose README describes the steps.
func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("testdata/scenarios/*.txt")
	if len(files) == 0 {
		t.Fatal("no scenarios found")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want, err := os.ReadFile(file)
			must(t, err)
			s := runScenario(t, string(want))
			if *update {
				must(t, os.WriteFile(file, []byte(s.out.String()), 0o644))
				return
			}
			got, expected := strings.Split(s.out.String(), "\n"), strings.Split(string(want)+"\n", "\n")
			for i := range got {
				if got[i] != expected[i] {
					t.Fatalf("%s:%d:\n got %s\nwant %s", file, i+1, got[i], expected[i])
				}
			}
		})
	}
}

func runScenario(t *testing.T, text string) *scenario {
	s := &scenario{t: t}
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "  ") {
			s.out.WriteString(line)
		}
		if step, ok := strings.CutPrefix(line, "> "); ok {
			s.step(strings.Fields(step))
		}
	}
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const scenarioStart = 1_000_000

type scenario struct {
	t    *testing.T
	out  strings.Builder
	room *room.Room
	now  int64
	// logs has one log for each room that the scenario has opened.
	logs    [][]stamped
	sockets []string
	sent    map[string]uint64
}

func (s *scenario) say(format string, args ...any) { fmt.Fprintf(&s.out, "  "+format+"\n", args...) }

// options holds a step's KEY=VALUE words.
type options map[string]string

func (o options) number(key string, fallback int) int {
	if number, err := strconv.Atoi(o[key]); err == nil {
		return number
	}
	return fallback
}

func (o options) list(key string) []string {
	return strings.FieldsFunc(o[key], func(r rune) bool { return r == ',' })
}

func (s *scenario) step(all []string) {
	var words []string
	opts := options{}
	for _, word := range all {
		if key, value, ok := strings.Cut(word, "="); ok {
			opts[key] = value
		} else {
			words = append(words, word)
		}
	}
	switch words[0] {
	case "open":
		s.open(words[1], opts)
	case "join":
		s.sockets = append(s.sockets, words[1])
		client, _, _ := strings.Cut(words[1], "'")
		player, _, _ := strings.Cut(client, ".")
		s.append(&room.Join{Socket: s.socket(words[1]), Node: uint64(opts.number("node", 1)), Player: player, Name: player, Client: client})
	case "drop":
		s.append(&room.Gone{Socket: s.socket(words[1]), SilentMS: s.duration(cmp.Or(opts["silent"], "0s"))})
	case "kill":
		s.append(&room.Gone{Node: uint64(opts.number("node", 1))})
	case "wait":
		s.wait(s.duration(words[1]))
	case "outage":
		s.now += s.duration(words[1])
	case "beat":
		s.append(&room.Tick{})
	case "release":
		s.append(&room.Release{})
	case "ping":
		s.append(&room.RoundTrip{Socket: s.socket(words[1]), MS: opts.number("ms", 0)})
	case "stages":
		need := s.room.Needs().Stages
		s.append(&room.DealStages{Serial: need.Serial, Stages: s.stages(need.Playlist)})
	case "again":
		log := s.logs[len(s.logs)-1]
		s.apply(log[len(log)-1].Data)
	case "deal":
		puzzle, _ := s.solve(words[1], s.room.Config())
		s.append(&room.Deal{Serial: s.room.Needs().Puzzle.Serial, Puzzle: *puzzle})
	case "shares":
		s.dealShares(words[1], words[2:])
	case "plan":
		need := s.room.Needs().Plans[0]
		plan := &room.Plan{Seat: need.Seat, Serial: need.Serial}
		must(s.t, json.Unmarshal([]byte(words[1]), &plan.Presses))
		s.append(plan)
	case "needs":
		for _, need := range s.room.Needs().Plans {
			s.say("seat %d plans %s at %d,%d", need.Seat, strings.Join(need.Board.Rows(), "/"), need.Corner.X, need.Corner.Y)
		}
	case "save":
		s.save()
	case "say":
		s.append(&room.Say{Nonce: uint64(s.out.Len()), Player: words[1], Name: words[1], Text: words[2]})
	case "draw":
		s.draw(words[1], s.board(words[2]), opts["wiring"])
	case "evict":
		s.append(&room.Evict{Player: words[1]})
	case "show":
		s.show(opts.number("seat", room.Spectator))
	default:
		s.command(words[0], words[1], words[2:], opts)
	}
}

func (s *scenario) duration(text string) (ms int64) {
	parsed, err := time.ParseDuration(text)
	must(s.t, err)
	return parsed.Milliseconds()
}

// wait beats as a node does that holds the room, though as seldom as the room allows.
func (s *scenario) wait(ms int64) {
	const longestGapMS = 3000
	until := s.now + ms
	for s.now+longestGapMS < until && s.room.WantsBeat(s.now+longestGapMS) {
		s.now += longestGapMS
		s.append(&room.Tick{})
	}
	s.now = until
	s.append(&room.Tick{})
}

// optionsOf are those with which the server opens each kind of room.
var optionsOf = map[protocol.Kind]room.Options{
	protocol.KindMatch:     {Binding: true},
	protocol.KindDaily:     {Attempt: true, HideProgress: true},
	protocol.KindGhost:     {SameBoard: true},
	protocol.KindChallenge: {Attempt: true, Unlisted: true},
}

func (s *scenario) draw(player string, drawing *board.Board, wiring string) {
	entry := &room.Draw{Nonce: uint64(s.out.Len()), Player: player, Board: drawing}
	if wiring != "" {
		must(s.t, json.Unmarshal(fmt.Appendf(nil, `{"width":%d,"height":%d,"patterns":%s}`, drawing.Width(), drawing.Height(), wiring),
			&entry.Wiring))
	}
	s.append(entry)
}

func (s *scenario) socket(name string) uint64 {
	for i := len(s.sockets); i > 0; i-- {
		if s.sockets[i-1] == name {
			return uint64(i)
		}
	}
	s.t.Fatalf("%s has not joined", name)
	return 0
}

func (s *scenario) board(rows string) *board.Board {
	b, err := board.FromRows(strings.Split(rows, "/"))
	must(s.t, err)
	return b
}

func (s *scenario) solve(rows string, config protocol.Config) (*room.Puzzle, *protocol.Error) {
	b := s.board(rows)
	circuit := board.Circuit{Rule: board.Rule(config.Rule), District: config.District}
	if config.Rule == board.Wired {
		circuit = s.room.Circuit()
	}
	solution, err := circuit.Solve(s.t.Context(), b)
	must(s.t, err)
	if !solution.Solvable {
		return nil, &protocol.Error{Code: protocol.Unsolvable}
	}
	return &room.Puzzle{Board: b, Par: len(solution.Presses), Exact: solution.Exact, Wiring: circuit.Wiring}, nil
}

func (s *scenario) settings(rows string, opts options) (settings protocol.Settings) {
	must(s.t, json.Unmarshal([]byte(cmp.Or(opts["with"], "{}")), &settings))
	settings.Board = strings.Split(rows, "/")
	if rounds := opts.number("rounds", 0); rounds > 0 {
		settings.Board, settings.Playlist = nil, slices.Repeat([]protocol.PlaylistItem{{Board: settings.Board}}, rounds)
	}
	return settings
}

func (s *scenario) open(rows string, opts options) {
	settings := s.settings(rows, opts)
	config, err := room.Resolve(settings)
	must(s.t, err)
	opening := &room.Opening{Format: room.Format, Config: config, Edit: settings.Edit, Puzzle: &room.Puzzle{Board: s.board(rows)}}
	if !settings.Edit && !config.Party {
		opening.Puzzle, _ = s.solve(rows, config)
	}
	opening.Drawn = opts["drawn"] == "true"
	if config.Party {
		opening.Puzzle, opening.Items = nil, settings.Playlist
		opening.Playlist = s.stages(settings.Playlist)
	}
	opening.Origin.Kind = protocol.Kind(opts["kind"])
	opening.Options = optionsOf[opening.Origin.Kind]
	if opening.Origin.Kind == "" {
		opening.Host = "ada"
	}
	opening.Origin.Rated = opening.Origin.Kind == protocol.KindMatch
	for _, guest := range opts.list("guests") {
		opening.Guests = append(opening.Guests, room.Guest{ID: guest, Name: guest})
	}
	if opts["ghost"] != "" {
		opening.Bots = []room.Bot{{Level: protocol.BotGhost, Name: "ghost"}}
		must(s.t, json.Unmarshal([]byte(opts["ghost"]), &opening.Bots[0].Presses))
	}
	s.room, s.now, s.sockets, s.sent = new(room.Room), scenarioStart, nil, map[string]uint64{}
	s.logs = append(s.logs, []stamped{{s.now, room.Encode(opening)}})
	must(s.t, s.room.Apply(s.now, room.Encode(opening), nil))
}

func (s *scenario) command(socket, kind string, args []string, opts options) {
	client, _, _ := strings.Cut(socket, "'")
	round, _ := s.room.Round()
	c := protocol.Command{
		T: kind, N: uint64(opts.number("n", int(s.sent[client])+1)), Round: opts.number("round", round),
		On: opts["on"] != "false", Revert: opts["revert"] == "true", Fresh: opts["fresh"] == "true",
	}
	if opts["n"] == "" {
		s.sent[client]++
	}
	if opts["seen"] != "" {
		c.Seen = new(uint64(opts.number("seen", 0)))
	}
	entry := &room.Command{Socket: s.socket(socket)}
	switch kind {
	case protocol.TypePress:
		c.X, _ = strconv.Atoi(args[0])
		c.Y, _ = strconv.Atoi(args[1])
	case protocol.TypeModerate:
		must(s.t, json.Unmarshal([]byte(args[0]), &c.Settings))
	case protocol.TypeDeleteLine:
		c.Line, _ = strconv.ParseUint(args[0], 10, 64)
	case protocol.TypeHint:
		c.X, c.Y = opts.number("x", -1), opts.number("y", -1)
	case protocol.TypeStart:
		if len(args) == 0 {
			break
		}
		entry.Puzzle, entry.Refusal = s.solve(args[0], s.room.Config())
	case protocol.TypeConfigure:
		c.Settings = new(s.settings(args[0], opts))
		config, err := s.room.Amend(*c.Settings)
		must(s.t, err)
		entry.Config = &config
		entry.Puzzle, entry.Refusal = s.solve(args[0], config)
	default:
		arg := strings.Join(args, " ")
		c.Text, c.Player, c.Op, c.Level = arg, arg, protocol.EditOp(arg), protocol.BotLevel(arg)
	}
	entry.Command = c
	s.append(entry)
}

func (s *scenario) stages(playlist []protocol.PlaylistItem) (stages []room.Stage) {
	for _, item := range playlist {
		start := s.board(strings.Join(item.Board, "/"))
		solution, err := board.Solve(s.t.Context(), board.Cross, start)
		must(s.t, err)
		stages = append(stages, room.Stage{
			Rule: "cross", Goal: protocol.FirstToClear, TimeLimitMS: 120_000,
			Puzzle: room.Puzzle{Board: start, Par: len(solution.Presses), Exact: true}, Solution: solution.Presses,
		})
	}
	return stages
}

func (s *scenario) dealShares(owners string, newBoard []string) {
	need := s.room.Needs().Shares
	if need == nil {
		s.say("no shares are needed")
		return
	}
	s.say("%s", words(fmt.Sprint("for ", need.Players), when(need.Fixed, "on this very board"),
		when(need.Puzzle == nil, fmt.Sprintf("on a new %d×%d %s of par %d", need.Config.Width, need.Config.Height, need.Config.Rule,
			need.Config.TargetPar))))
	deal := &room.DealShares{Serial: need.Serial}
	for _, owner := range strings.ReplaceAll(owners, "/", "") {
		deal.Owners = append(deal.Owners, int(owner-'0'))
	}
	if len(newBoard) > 0 {
		deal.Puzzle, _ = s.solve(newBoard[0], need.Config)
	}
	s.append(deal)
}

func (s *scenario) save() {
	for _, record := range s.room.Needs().Records {
		replay := record.Replay
		s.say("record: %s in %d ms, presses %v, rated %t%s%s", strings.Join(replay.Board, "/"), replay.DurationMS, replay.Presses,
			replay.Rated && !record.Unranked, when(record.Unranked, ", unranked"), when(record.CutShort, ", cut short"))
		if record.Series != nil {
			s.say("series of %v won by %q", record.Series.Players, record.Series.Winner)
		}
		s.append(&room.Saved{Key: record.Key()})
	}
}

func (s *scenario) append(entry room.Entry) { s.apply(room.Encode(entry)) }

// apply goes through a snapshot each time, so every scenario also shows that one loses nothing.
func (s *scenario) apply(data []byte) {
	snapshot, err := s.room.Snapshot()
	must(s.t, err)
	s.room, err = room.Restore(snapshot)
	must(s.t, err)
	s.logs[len(s.logs)-1] = append(s.logs[len(s.logs)-1], stamped{s.now, data})
	must(s.t, s.room.Apply(s.now, data, s.describe))
}

func (s *scenario) describe(e room.Change) {
	to := "a spectator"
	if e.Socket != 0 {
		to = s.sockets[e.Socket-1]
	}
	switch e.Kind {
	case room.Pressed:
		s.say("v%d press %v", e.V, e.Press)
	case room.PlayerChanged:
		s.say("v%d player %s", s.room.Version(room.Spectator), describePlayer(s.room.Player(room.Spectator, e.Seat)))
	case room.StateChanged:
		s.say("%s", describeRoom(s.room.View(room.Spectator)))
	case room.Welcomed:
		you, _ := s.room.You(e.Socket)
		s.say("%s: welcome %+v", to, you)
	case room.Acked:
		s.say("%s: ack %d", to, e.N)
	case room.Refused:
		s.say("%s: refused %d %s", to, e.N, e.Err.Code)
	case room.Closed:
		s.say("%s: closed %s", to, cmp.Or(e.Err, &protocol.Error{Code: "normally"}).Code)
	case room.Said:
		s.say("line %d to %s from %s: %s", e.Line.ID, e.Line.Channel, e.Line.Name, e.Line.Text)
	case room.Withdrawn:
		s.say("withdrawn: %s", cmp.Or(e.Line.Player, fmt.Sprint("line ", e.Line.ID)))
	case room.HintGranted:
		s.say("%s", words(to+": hint", when(s.room.Config().District != 0, "in the district at ", e.Press.X, ",", e.Press.Y)))
	}
}

func (s *scenario) show(viewer int) {
	view := s.room.View(viewer)
	s.say("%s", describeRoom(view))
	for _, player := range view.Players {
		s.say("  %s", describePlayer(player))
	}
	if view.Series != nil {
		for _, row := range view.Series.Points {
			s.say("  standing %d: %s %d (+%d)", row.Place, row.Name, row.Points, row.Gained)
		}
	}
	for _, result := range view.Results {
		s.say("  %s: %s", cmp.Or(when(result.Place > 0, "place ", result.Place), fmt.Sprint("number ", result.Seat)),
			words(result.Name, string(result.Status), fmt.Sprint(result.Presses, " presses"),
				when(result.CreditMS > 0, "credit=", result.CreditMS),
				when(result.Helped > 0, "helped=", result.Helped), when(result.Districts > 0, "districts=", result.Districts)))
	}
	if last := view.LastRound; last != nil {
		for i, result := range last.Results {
			s.say("  in round %d, place %d: %s", last.Round, result.Place, words(result.Name, strings.Join(last.Boards[i], "/")))
		}
	}
	for _, line := range s.room.Lines(protocol.ChannelRoom, protocol.ChannelSpectators) {
		s.say("  kept: %s", line.Text)
	}
}

func words(all ...string) string { return strings.Join(strings.Fields(strings.Join(all, " ")), " ") }

func when(condition bool, parts ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprint(parts...)
}

func describeRoom(v protocol.Room) string {
	winner, series := "", ""
	if v.Winner != nil {
		winner = fmt.Sprint("winner=", *v.Winner)
	}
	if v.Series != nil {
		series = words(fmt.Sprint("played=", v.Series.Played), when(v.Series.Over, "series-to=", cmp.Or(v.Series.Winner, "nobody")),
			when(v.Series.Left.ID != "", "left=", v.Series.Left.ID))
	}
	return words(
		fmt.Sprintf("v%d round %d %s", v.V, v.Round, v.Phase), strings.Join(v.Board, "/"), when(v.Wiring != nil, "wiring=", v.Wiring),
		when(v.Host != "ada" && v.Kind == "", "host=", v.Host), winner, series,
		when(v.Phase == protocol.Countdown, "until=", v.StartsAt-scenarioStart), when(v.NextAt != 0, "next=", v.NextAt-scenarioStart),
		when(v.StoppedAt != 0, "stopped=", v.StoppedAt-scenarioStart), when(v.OutageMS != 0, "outage=", v.OutageMS),
		when(v.Ending == protocol.EndedByTime || v.Ending == protocol.EndedByForfeit, "by=", v.Ending),
		when(v.Owners != nil, "owners=", v.Owners), when(v.InSight != nil, "sight=", strings.Join(v.InSight, "/")),
		when(v.Shown != nil, "shown=", v.Shown), when(v.BestStreak > 0, "streak=", v.Streak, "/", v.BestStreak),
		when(v.Locked, "locked"), when(v.Waiting > 0, "waiting=", v.Waiting), when(v.Assisted, "assisted"), when(v.Abandoned, "abandoned"),
		when(v.Replay != "" || v.LastRound != nil && v.LastRound.Replay != "", "replay"),
	)
}

func describePlayer(p protocol.Player) string {
	return words(fmt.Sprint(p.Seat), p.ID, when(!p.Online, "offline"), when(p.Ready, "ready"), when(p.Racing, "racing"),
		when(p.Hidden, "hidden"), when(p.HandicapMS > 0, "handicap=", p.HandicapMS), when(p.Waits, "waits"), when(p.Hints, "hints"),
		strings.Join(p.Board, "/"), when(p.Presses > 0, "presses=", p.Presses), string(p.Status), when(p.TimeMS > 0, p.TimeMS, "ms"),
		when(p.Wins > 0, "wins=", p.Wins), when(p.Muted, "muted"), when(p.Moderator, "moderator"), when(p.Deputy, "deputy"),
		when(p.Bot == "" && p.Name != p.ID, "as ", p.Name), when(p.PingMS > 0, "ping=", p.PingMS),
		when(p.ForfeitsAt > 0, "forfeits=", p.ForfeitsAt-scenarioStart))
}
