package board

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// link matches the path of a board's page, /b/RULE-WxH-BITS. BITS is the lights in base64url, perhaps in a fragment.
// A wired board adds ~WIRING.
var link = regexp.MustCompile(`/b/([a-z]+)-(\d{1,3})x(\d{1,3})-#?([\w-]*)(?:(?:~|%7[Ee])([\w-]*))?`)

func parseLink(text span) (Parsed, error) {
	if len(slices.Compact(link.FindAllString(text.String(), -1))) > 1 {
		return Parsed{}, severalBoards(text[len(text)-1])
	}
	match := link.FindStringSubmatch(text.String())
	width, height := number(match[2]), number(match[3])
	lights, err := base64.RawURLEncoding.DecodeString(match[4])
	c := Circuit{Rule: Rule(match[1])}
	if match[1] == Wired {
		c = Circuit{Wiring: linkWiring(match[5], width, height)}
	}
	if err != nil || len(lights) != (width*height+7)/8 || c.Check(width, height) != nil || c.Wiring == nil && match[5] != "" {
		return Parsed{}, refuse(CodeMalformed, nowhere, "this link to a board is cut short or damaged: copy it again").because("link")
	}
	return Parsed{Board: hexBits(lights).board(0, width, height), Rule: c.Rule, Wiring: c.Wiring}, nil
}

// flipID matches WxH:MATRIX,GRID, the game ID of Simon Tatham's Flip, and also its WxH#SEED.
// In the web version's links, the ID follows a #.
var flipID = regexp.MustCompile(`^(?:\S*#)?(\d{1,9})x(\d{1,9})[cr]?(?::([[:xdigit:]]{1,}),(\S*)|:[[:xdigit:]]{8,}|#\d+)$`)

func matchFlip(line span) []string {
	return flipID.FindStringSubmatch(line.trim(anySeparators).String())
}

func isFlipID(line span) bool { return matchFlip(line) != nil }

func parseFlip(lines []span) (Parsed, error) {
	index := slices.IndexFunc(lines, isFlipID)
	for i, line := range lines {
		if i != index && (isFlipID(line) || !wordy(symbols(line))) {
			return Parsed{}, severalBoards(lines[max(i, index)][0])
		}
	}
	match, at := matchFlip(lines[index]), lines[index][0]
	if match[3] == "" {
		return Parsed{}, refuse(CodeMalformed, at, "this is not a whole Flip game ID, WxH:MATRIX,GRID: copy it from Flip's Game, Specific").because("flip_id")
	}
	width, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	height, _ := strconv.Atoi(match[2])
	if err := checkSize(width, height); err != nil {
		return Parsed{}, refuse(CodeTooLarge, at, "%v", err).because("board", "max", MaxSide)
	}
	area := int64(width * height)
	matrix, lights := readHexBits(match[3], area*area), readHexBits(match[4], area)
	if matrix == nil || lights == nil {
		return Parsed{}, refuse(CodeMalformed, at, "a %d×%d Flip ID has %d and %d hex digits around its comma, but this has %d and %d characters",
			width, height, (area*area+3)/4, (area+3)/4, len(match[3]), len(match[4])).because("flip_id")
	}
	for _, rule := range []Rule{Cross, Torus, Rect, Diagonal} {
		if rule.Check(width, height) == nil && matrix.isMatrixOf(rule, width, height) {
			return Parsed{Board: lights.board(0, width, height), Rule: rule}, nil
		}
	}
	if wiring := matrix.wiring(width, height); wiring != nil {
		return Parsed{Board: lights.board(0, width, height), Wiring: wiring}, nil
	}
	return Parsed{}, refuse(CodeUnknownRule, at, "the matrix of this Flip ID is none of our rules, and no wiring: "+
		"in a wiring, of up to %d a side, a press toggles only within its 3×3 neighbourhood", MaxWiredSide).because("flip_shape", "max", MaxWiredSide)
}

// hexBits is a string of bits, the high bit of each byte first.
type hexBits []byte

// readHexBits returns nil unless text is just long enough for count bits.
func readHexBits(text string, count int64) hexBits {
	packed, err := hex.DecodeString(text + strings.Repeat("0", len(text)%2))
	if err != nil || int64(len(text)) != (count+3)/4 {
		return nil
	}
	return packed
}

// board reads the index-th board of the bits.
func (h hexBits) board(index, width, height int) *Board {
	b := New(width, height)
	for i := range width * height {
		if bit := index*width*height + i; h[bit/8]&(0x80>>(bit%8)) != 0 {
			b.Toggle(i%width, i/width)
		}
	}
	return b
}

func (h hexBits) isMatrixOf(rule Rule, width, height int) bool {
	for i := range width * height {
		b := h.board(i, width, height)
		if b.Press(rule, i%width, i/width); !b.Dark() {
			return false
		}
	}
	return true
}
