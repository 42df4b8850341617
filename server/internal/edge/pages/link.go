package pages

import (
	"regexp"
	"strconv"

	"github.com/lightsout/lightsout/room/board"
)

// link is a puzzle that a path holds, as RULE-WxH-BITS: the lights row by row, high bit first, in base64url.
type link struct {
	rule          board.Rule
	width, height int
	// board is nil if the lights are in the link's fragment, which a server never sees.
	board *board.Board
}

var linkForm = regexp.MustCompile(`^(cross|rect|torus)-(\d{1,3})x(\d{1,3})-([\w-]*)$`)

func readLink(code string) (found link, ok bool) {
	parts := linkForm.FindStringSubmatch(code)
	if parts == nil {
		return link{}, false
	}
	found.rule = board.Rule(parts[1])
	found.width, _ = strconv.Atoi(parts[2]) // the form allows only digits
	found.height, _ = strconv.Atoi(parts[3])
	if found.rule.Check(found.width, found.height) != nil {
		return link{}, false
	}
	if parts[4] == "" {
		return found, true
	}
	parsed, err := board.Parse([]byte("/b/"+code), board.ParseOptions{})
	found.board = parsed.Board
	return found, err == nil
}
