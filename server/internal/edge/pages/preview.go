package pages

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// preview is what a link shows in a chat. It is built from a spectator's view or a replay, and nothing
// else, so it can hold no secret. A name comes last in its text, where its direction disturbs nothing,
// and is never in the picture.
type preview struct {
	title, description string
	// source is the path, under /preview, that shows the board. Without one the logo stands in.
	source  string
	board   *board.Board
	circuit board.Circuit
	// room is set for a room's page, and is no part of the link's preview.
	room *protocol.Room
}

// Two boards that are pictures, as codes of board links.
const (
	logo         = "cross-3x3-XQA"
	questionMark = "cross-5x7-dEIiAIA"
)

func (p *preview) show(rows []string, rule string, district int, wiring []int) (err error) {
	p.board, err = board.FromRows(rows)
	if err == nil {
		p.circuit, err = board.NewCircuit(rule, p.board.Width(), p.board.Height(), district, wiring)
	}
	return err
}

func (p preview) picturePath() string {
	if p.source == "" {
		return "/preview/b/" + logo
	}
	return "/preview" + p.source
}

// lights gives what the picture shows.
func (p preview) lights() (*board.Board, board.Circuit) {
	code := logo
	switch {
	case p.board == nil:
		code = questionMark
	case !p.board.Dark():
		return p.board, p.circuit
	}
	link, _ := readLink(code) // both codes are sound
	return link.board, board.Circuit{}
}

var errMembersOnly = protocol.Errorf(protocol.Forbidden, "this is for the members of a group")

func (p *Pages) invitation(ctx context.Context, id string) (preview, error) {
	return p.room(ctx, id, "Join")
}

func (p *Pages) broadcast(ctx context.Context, id string) (preview, error) {
	return p.room(ctx, id, "Watch")
}

func (p *Pages) room(ctx context.Context, id, verb string) (preview, error) {
	view, err := p.Rooms.View(ctx, id)
	if err != nil {
		return preview{}, err
	}
	if view.Group != "" {
		return preview{}, errMembersOnly
	}
	if view.Mode == protocol.Event {
		return event(view, verb), nil
	}
	game := "a shared board"
	if view.Mode == protocol.Race {
		game = "a race"
	}
	shown := preview{
		title:       fmt.Sprintf("%s %s in Lights Out", verb, game),
		description: fmt.Sprintf("%s. %s", boardTitle(view.Rule, view.Width, view.Height, view.District), situation(view)),
		// Chat services store a picture's address, so it holds the watch id, with which nobody can join.
		source: "/w/" + view.Watch, room: &view,
	}
	if host := slices.IndexFunc(view.Players, func(player protocol.Player) bool { return player.ID == view.Host }); host >= 0 {
		shown.description += " Host: " + view.Players[host].Name
	}
	if view.Board != nil {
		err = shown.show(view.Board, view.Rule, view.District, view.Wiring)
	}
	return shown, err
}

func event(view protocol.Room, verb string) preview {
	shown := preview{
		room:        &view,
		title:       verb + " an event in Lights Out",
		description: fmt.Sprintf("Round %d of %d, with %d of %d seats taken.", view.Round, view.Rounds, view.Summary.Racers, view.Seats),
	}
	if view.HostName != "" {
		shown.description += " Host: " + view.HostName
	}
	return shown
}

func (p *Pages) standings(ctx context.Context, id string) (preview, error) {
	standings, err := p.Replays.Standings(ctx, id, "")
	if err != nil {
		return preview{}, err
	}
	shown := preview{title: "The standings of a Lights Out event"}
	if len(standings.Rows) > 0 {
		best, lead := standings.Rows[0], "In the lead"
		if standings.Over {
			lead = "First"
		}
		shown.description = fmt.Sprintf("After round %d of %d. %s of %d: %s",
			len(best.Rounds), len(standings.Playlist), lead, len(standings.Rows), best.Name)
	}
	return shown, nil
}

func situation(view protocol.Room) string {
	seats := fmt.Sprintf("%d of %d seats taken", len(view.Players), view.Seats)
	switch view.Phase {
	case protocol.Editing:
		return seats + ", and the board is being drawn."
	case protocol.Lobby, protocol.Countdown:
		return seats + ", and the board is secret until the start."
	case protocol.Finished:
		return fmt.Sprintf("%s, and round %d is over.", seats, view.Round)
	default:
		return fmt.Sprintf("%s, and round %d is under way.", seats, view.Round)
	}
}

func (p *Pages) replay(ctx context.Context, id string) (preview, error) {
	replay, err := p.Replays.Load(ctx, id)
	if err != nil {
		return preview{}, err
	}
	shown := preview{title: "A Lights Out replay", description: puzzleTitle(replay) + " " + outcome(replay), source: "/replay/" + replay.ID}
	err = shown.show(replay.Board, replay.Rule, replay.District, replay.Wiring)
	return shown, err
}

func (p *Pages) challenge(ctx context.Context, id string) (preview, error) {
	teaser, err := p.Challenges.Teaser(ctx, id)
	if err != nil {
		return preview{}, err
	}
	if teaser.Practice {
		return preview{title: "Lights Out homework", description: teaser.Title, source: "/b/" + questionMark}, nil
	}
	first := teaser.Playlist[0]
	parts := []string{fmt.Sprintf("%s, par %d.", boardTitle(first.Rule, *first.Width, *first.Height, 0), *first.Par)}
	if len(teaser.Playlist) > 1 {
		parts = []string{fmt.Sprintf("%d boards, one attempt at each.", len(teaser.Playlist))}
	}
	switch best := teaser.ToBeat; {
	case teaser.Over:
		parts = append(parts, "It has ended, and is open for practice.")
	case best == nil:
		parts = append(parts, "Nobody has finished yet.")
	case best.Cleared < len(teaser.Playlist):
		parts = append(parts, fmt.Sprintf("To beat: %d of %d cleared.", best.Cleared, len(teaser.Playlist)))
	case len(teaser.Playlist) == 1 && first.Goal == protocol.FewestPresses:
		parts = append(parts, fmt.Sprintf("To beat: %d presses.", best.Presses))
	default:
		parts = append(parts, fmt.Sprintf("To beat: %s.", clock(best.TimeMS)))
	}
	shown := preview{title: "A Lights Out challenge", source: "/b/" + questionMark}
	if teaser.Title != "" {
		shown.title += ": " + teaser.Title
	}
	shown.description = strings.Join(append(parts, "You are challenged by "+teaser.Maker.Name), " ")
	return shown, nil
}

// ghost keeps the board back, since whoever opens the link is about to race on it.
func (p *Pages) ghost(ctx context.Context, id string) (preview, error) {
	replay, err := p.Replays.Load(ctx, id)
	if err != nil {
		return preview{}, err
	}
	description := puzzleTitle(replay) + " Race the ghost of this round, press for press."
	return preview{title: "Beat my time in Lights Out", description: description, source: "/b/" + questionMark}, nil
}

func outcome(replay protocol.Replay) string {
	if replay.Mode == protocol.Coop {
		return fmt.Sprintf("Cleared in %s.", clock(replay.DurationMS))
	}
	if replay.StandingsID != "" {
		return fmt.Sprintf("Place %d in a round of an event: %s", replay.Players[0].Place, replay.Players[0].Name)
	}
	if replay.Challenge != "" {
		return fmt.Sprintf("Board %d of a challenge, played by %s", replay.ChallengeBoard, replay.Players[0].Name)
	}
	for _, racer := range replay.Players {
		switch {
		case replay.Winner == nil || *replay.Winner != racer.Seat:
		case racer.Status == protocol.Cleared:
			return fmt.Sprintf("Won in %s by %s", clock(racer.TimeMS), racer.Name)
		default:
			return "Won by " + racer.Name
		}
	}
	return "A race that nobody won."
}

func puzzle(_ context.Context, code string) (preview, error) {
	link, ok := readLink(code)
	if !ok {
		return preview{}, protocol.Errorf(protocol.NotFound, "that is not the whole of a board's link")
	}
	shown := preview{title: "A Lights Out puzzle"}
	shown.description = boardTitle(link.rule, link.width, link.height, 0) + ". Can you turn off every light?"
	if link.board != nil {
		shown.source, shown.board, shown.circuit.Wiring = "/b/"+code, link.board, link.wiring
	}
	return shown, nil
}

func boardTitle(rule string, width, height, district int) string {
	if rule == string(board.Rect) {
		rule = "rectangle"
	}
	if district != 0 {
		rule += fmt.Sprintf(" in districts of %d×%[1]d", district)
	}
	return fmt.Sprintf("%d×%d %s", width, height, strings.ToUpper(rule[:1])+rule[1:])
}

func puzzleTitle(replay protocol.Replay) string {
	bound := ""
	if !replay.ParExact {
		bound = "at most "
	}
	return fmt.Sprintf("%s, par %s%d.", boardTitle(replay.Rule, replay.Width, replay.Height, replay.District), bound, replay.Par)
}

func clock(ms int64) string { return fmt.Sprintf("%d:%02d.%d", ms/60_000, ms/1000%60, ms/100%10) }
