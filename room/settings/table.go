package settings

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// table has a row for each field of protocol.Settings. The checks and defaults follow it as they are, and the schema,
// the manual and the browser's forms once you run go generate ./...
var table = []Setting{
	{
		Name: "mode", Values: oneOf(protocol.Coop, protocol.Race, protocol.Event), Modes: everyMode,
		About: "`coop`: one board for all. `race`: each player has a copy. " +
			"`event`: [one host and many racers](events-protocol.md), which neither becomes nor comes from another mode",
	},
	{
		Name: "rule", Values: oneOf(board.RuleNames()...), Modes: everyMode, InEvent: ByRound,
		About: "[what a press toggles](../playing/playing.md)",
	},
	{
		Name: "wiring", Modes: everyMode, InEvent: ByRound, Unset: "generated each round",
		About: "makes the rule `wired`: [a number for each cell](../playing/boards.md#wirings). " +
			"The room keeps it, and shows `keeps_wiring`, " +
			"until its rule or size changes or `configure` gives `[]`. A large one does not fit a socket's message, so draw it with `PUT`",
	},
	{
		Name: "width", Values: sides(protocol.MaxCoopSide), In: smallerSides, Modes: everyMode, InEvent: ByRound, explain: explainSize,
		About: "by default that of `board`, if one is given. At least 3 under a rule that wraps, and at most 32 under `wired`",
	},
	{
		Name: "height", Values: sides(protocol.MaxCoopSide), In: smallerSides, Modes: everyMode, InEvent: ByRound, explain: explainSize,
		About: "as `width`",
	},
	{
		Name: "district", Values: Values{Min: board.MinDistrict, Max: board.MaxDistrict, OrZero: true}, Modes: coop,
		explain: explainDistrict,
		About: "the side of the districts, which divides the width and the height. " +
			"Not under `wired`. A change to a race or to `wired` drops it",
	},
	{
		Name: "shares", Values: offOr(protocol.NoShares, protocol.OpenShares, protocol.HiddenShares), Modes: coop, Unset: "`none`",
		About: "[each player owns some of the cells](shares-protocol.md). For up to 8 seats and 16×16, without districts or new bots. " +
			"`hidden` is not for `rect`. A change to a race, to districts or to the editor drops it",
	},
	{
		Name: "par", ShownAs: "target_par", Values: Values{Min: 1, Max: Unbounded, OrZero: true}, Modes: everyMode, InEvent: ByRound,
		Unset: "suits the size",
		About: "generated boards have exactly this par; 422 `par_unreachable` if none is found. The room shows it as `target_par`",
	},
	{
		Name: "board", Modes: everyMode, InEvent: ByRound, Unset: "generated",
		About: "the first round's board; 422 `unsolvable` or `already_solved` unless `edit` is set",
	},
	{
		Name: "edit", Modes: coopAndRace,
		About: "open in the editor, on `board` or on a dark board",
	},
	{
		Name: "bots", Modes: coopAndRace, Unset: "none",
		About: "levels of bots to seat in a new room: `beginner`, `easy`, `medium`, `hard`, `perfect`. " +
			"Up to 15, or 64 with districts, where they add to the default `seats`",
	},
	{
		Name: "playlist", Modes: raceAndEvent, InEvent: AtOpening, Unset: "none, or in an event `party`",
		About: "1 to 20 rounds, each with any of `rule`, `width`, `height`, `par`, `board`, `wiring`, `goal` and `time_limit_ms`, " +
			"which have a race's meanings and defaults, up to 16×16. A refusal names the round, in `values.round` too. " +
			"It makes a race [a party](party-protocol.md)",
	},
	{
		Name: "scoring", Values: oneOf(protocol.ByPoints, protocol.ByKnockout), Modes: event, InEvent: AtOpening,
		Forms: []Form{NewEventForm},
		About: "how the rounds are [scored](events-protocol.md#scoring)",
	},
	{
		Name: "teams", Values: Values{Min: 2, Max: protocol.MaxTeams, OrZero: true}, Modes: event, InEvent: AtOpening,
		explain: explainTeams,
		Forms:   []Form{NewEventForm}, Presets: []int{0, 2, 3, 4, 5, 6, 8},
		About: "how many teams there are. They are numbered from 1, and a newcomer is dealt to the smallest",
	},
	{
		Name: "auto_advance_ms", Values: Values{Max: protocol.MaxAutoAdvanceMS}, Modes: event,
		Forms: []Form{EventForm}, Presets: []int{0, 10_000, 20_000, 30_000, 60_000},
		About: "each round after the first starts by itself this long after the last. " +
			"The room shows `next_at`. With 0 it waits for the host",
	},
	{
		Name: "seats", Values: Values{Min: 1, Max: protocol.MaxCoopSeats, Default: 16}, Modes: everyMode, explain: explainSeats,
		In: map[protocol.Mode]Values{
			protocol.Race:  {Min: 2, Max: protocol.MaxRaceSeats, Default: 2},
			protocol.Event: {Min: 1, Max: protocol.MaxEventSeats, Default: 100},
		},
		Forms: []Form{EventForm},
		About: "how many may play. In an event the host is not counted, and being offline costs nobody their seat",
	},
	{
		Name: "countdown_ms", Values: Values{Max: protocol.MaxCountdownMS, Default: 3000}, Modes: raceAndEvent,
		About: "the wait before the board is shown",
	},
	{
		Name: "goal", Values: oneOf(protocol.FirstToClear, protocol.FewestPresses), Modes: raceAndEvent, InEvent: ByRound,
		Forms: []Form{GameForm},
		About: "`first` to clear, or `fewest` presses, where time breaks ties",
	},
	{
		Name: "best_of", Values: Values{Choices: []any{1, 3, 5, 7}, Default: 1}, Modes: race, Forms: []Form{GameForm},
		About: "the most rounds of a series",
	},
	{
		Name: "handicap", Modes: race, Forms: []Form{GameForm}, Unset: "true with a `playlist`",
		About: "[whoever has been faster starts later](party-protocol.md#the-handicap)",
	},
	{
		Name: "time_limit_ms", Values: Values{Min: protocol.MinTimeLimitMS, Max: protocol.MaxTimeLimitMS, Default: 300_000},
		Modes: raceAndEvent, InEvent: ByRound, Forms: []Form{GameForm},
		About: "the longest that a round lasts",
	},
	{
		Name: "spectator_delay_ms", Values: Values{Max: protocol.MaxSpectatorDelayMS}, Modes: raceAndEvent, InEvent: AtOpening,
		Forms: []Form{GameForm, NewEventForm},
		About: "spectators see the room this much later",
	},
	{
		Name: "lag_credit_ms", Values: Values{Max: protocol.MaxLagCreditMS}, Modes: race, InEvent: Dropped,
		About: "each racer is credited their round trip, up to this many ms", Unset: "400",
	},
	{
		Name: "hide_boards", In: map[protocol.Mode]Values{protocol.Event: {Default: true}}, Modes: race, InEvent: Dropped,
		Forms: []Form{GameForm},
		About: "show rivals' progress in place of their boards. An event always does",
	},
	{
		Name: "hints", Modes: race, Forms: []Form{GameForm},
		About: "allow hints. Co-op always does",
	},
	{
		Name: "tie_break", Modes: race, Forms: []Form{GameForm},
		About: "a series that is level on wins goes to the lowest sum of places, and then the least total time. " +
			"A round that was not cleared counts at the time limit, and one that was missed as the worst place",
	},
	{
		Name: "host_starts", Modes: race, InEvent: Dropped, Forms: []Form{GameForm},
		About: "a lobby waits for the host's `start`, however many are ready",
	},
	{
		Name: "public", Modes: coopAndRace, Forms: []Form{GameForm},
		About: "listed in the lobby",
	},
	{
		Name: "chat_gap_ms", Values: Values{Max: protocol.MaxChatGapMS}, Modes: everyMode, HouseRule: true,
		Forms: []Form{HouseRulesForm}, Presets: []int{0, 5000, 15_000, 60_000},
		About: "a line or reaction sooner than this after the same person's last is `too_fast`, except from the host and the moderators",
	},
	{
		Name: "press_gap_ms", Values: Values{Max: protocol.MaxPressGapMS}, Modes: coop, HouseRule: true,
		Forms: []Form{HouseRulesForm}, Presets: []int{0, 1000, 3000, 10_000, 30_000},
		About: "a press or undo sooner than this after the same player's last in the round is `too_fast`",
	},
	{
		Name: "chat_off", Modes: everyMode, HouseRule: true, Forms: []Form{HouseRulesForm, EventForm},
		About: "only the host and the moderators may chat",
	},
	{
		Name: "made_up_names", Modes: everyMode, HouseRule: true, Forms: []Form{HouseRulesForm, EventForm},
		About: "everyone but the room's creator and the bots gets a made-up name, spectators too, so a page need not ask for one. " +
			"A name that an event's host has given stays",
	},
	{
		Name: "waiting_room", Modes: coopAndRace, HouseRule: true, Forms: []Form{HouseRulesForm},
		About: "a newcomer's `hello` is refused with `room_locked` and the reason `waiting` until they are admitted, " +
			"so their client asks again every few seconds. One that has not for 15 s is taken to have gone. " +
			"The room's `waiting` counts them, up to 100, " +
			"and `GET /api/v1/rooms/{id}/waiting` lists them for the host and the moderators",
	},
	{
		Name: "host_leads", Modes: coopAndRace, HouseRule: true, Forms: []Form{HouseRulesForm},
		About: "only the host or a deputy may send `ready` in `finished`, and `hint` unless that deputy is no moderator",
	},
	{
		Name: "keep_host", Modes: coopAndRace, InEvent: Dropped, HouseRule: true,
		Unset: "true once the creator has joined",
		About: "the creator stays host until they leave, and their seat is never given away. While they are offline, " +
			"the online moderators are marked `deputy`. With none, the longest-seated online player is after a minute",
	},
	{
		Name: "choose_teams", Modes: event, Forms: []Form{EventForm},
		About: "racers may change team until their first round. Otherwise the first `start` evens out teams that people have left",
	},
}

var (
	coop         = []protocol.Mode{protocol.Coop}
	race         = []protocol.Mode{protocol.Race}
	event        = []protocol.Mode{protocol.Event}
	coopAndRace  = []protocol.Mode{protocol.Coop, protocol.Race}
	raceAndEvent = []protocol.Mode{protocol.Race, protocol.Event}
	everyMode    = []protocol.Mode{protocol.Coop, protocol.Race, protocol.Event}
)

// oneOf makes the first word the default.
func oneOf[Word ~string](words ...Word) Values {
	values := Values{Default: string(words[0])}
	for _, word := range words {
		values.Choices = append(values.Choices, string(word))
	}
	return values
}

// offOr is for a setting that a room shows only while it is on.
func offOr[Word ~string](words ...Word) Values {
	return Values{Choices: append(oneOf(words...).Choices, "")}
}

func sides(most int) Values { return Values{Min: 1, Max: most, Default: 5} }

var smallerSides = map[protocol.Mode]Values{protocol.Race: sides(protocol.MaxRaceSide), protocol.Event: sides(protocol.MaxPlaylistSide)}
