package textform

import (
	"net/url"
	"regexp"
	"slices"
)

// link matches the path of a board's page, /b/RULE-WxH-BITS. BITS is the lights in base64url, perhaps in a fragment.
// A wired board adds ~WIRING.
var link = regexp.MustCompile(`/b/([a-z]+)-(\d{1,3})x(\d{1,3})-#?([\w-]*)(?:(?:~|%7[Ee])([\w-]*))?`)

// A Link is the parts of a link to a board. Lights and Wiring are in base64url.
type Link struct {
	Rule           string
	Width, Height  int
	Lights, Wiring string
}

// readLink reads a text's first link, which the rest may repeat.
func readLink(text span) (*Link, error) {
	source := text.String()
	if len(slices.Compact(link.FindAllString(source, -1))) > 1 {
		return nil, severalBoards(text[len(text)-1])
	}
	match := link.FindStringSubmatch(source)
	return &Link{Rule: match[1], Width: number(match[2]), Height: number(match[3]), Lights: match[4], Wiring: match[5]}, nil
}

// flipID matches WxH:MATRIX,GRID, the game ID of Simon Tatham's Flip, and also its WxH#SEED.
// In the web version's links, the ID follows a #. In its dialogs, it follows a label.
var flipID = regexp.MustCompile(`^(?:\pL[\pL ]*: *)?(?:\S*#)?(\d{1,9})x(\d{1,9})[cr]?(?::([[:xdigit:]]{1,}),(\S*)|:[[:xdigit:]]{8,}|#\d+)$`)

// A FlipID is the parts of a game ID. Matrix and Lights are meant to be hex digits.
type FlipID struct {
	At             Place
	Width, Height  int
	Matrix, Lights string
}

func isFlipID(line span) bool {
	return line.hasAny(":#") && matchFlipID(line) != nil
}

// matchFlipID undoes the escapes of a link first.
func matchFlipID(line span) []string {
	text := line.trim(anySeparators).String()
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	return flipID.FindStringSubmatch(text)
}

func readFlipID(lines []span) (*FlipID, error) {
	index := slices.IndexFunc(lines, isFlipID)
	for i, line := range lines {
		if i != index && (isFlipID(line) || !wordy(symbols(line))) {
			return nil, severalBoards(lines[max(i, index)][0])
		}
	}
	at := lines[index][0].Place
	match := matchFlipID(lines[index])
	if match[3] == "" {
		return nil, at.Refuse(CodeMalformed, "this is not a whole Flip game ID, WxH:MATRIX,GRID: copy it from Flip's Game, Specific").
			Because("flip_id")
	}
	return &FlipID{At: at, Width: number(match[1]), Height: number(match[2]), Matrix: match[3], Lights: match[4]}, nil
}
