package pages

import (
	"regexp"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// link is a puzzle that a path holds, as RULE-WxH-BITS: the lights row by row, high bit first, in base64url.
// A wired one adds ~WIRING.
type link struct {
	rule          string
	width, height int
	// board is nil if the lights are in the link's fragment, which a server never sees.
	board  *board.Board
	wiring *board.Wiring
}

var linkForm = regexp.MustCompile(`^([a-z]+)-(\d{1,3})x(\d{1,3})-([\w-]+(?:~[\w-]+)?)?$`)

func readLink(code string) (found link, ok bool) {
	parts := linkForm.FindStringSubmatch(code)
	if parts == nil {
		return link{}, false
	}
	found.rule = parts[1]
	found.width, _ = strconv.Atoi(parts[2]) // the form allows only digits
	found.height, _ = strconv.Atoi(parts[3])
	if _, err := room.Resolve(protocol.Settings{Rule: found.rule, Width: &found.width, Height: &found.height}); err != nil {
		return link{}, false
	}
	if parts[4] == "" {
		return found, true
	}
	parsed, err := board.Parse([]byte("/b/"+code), board.ParseOptions{Wirings: true})
	found.board, found.wiring = parsed.Board, parsed.Wiring
	return found, err == nil
}
