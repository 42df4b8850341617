package board

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// A link is the path of a board's page, /b/RULE-WxH-BITS. BITS is the lights in base64url, perhaps in a fragment.
// A wired board adds ~WIRING.
type link struct {
	whole, rule, lights, wiring span
	width, height               int
}

// findLink returns the first link and the text after it. If there is none, whole is nil.
func findLink(text span) (l link, rest span) {
	const base64URL = wordChars + "-"
	for i := range text {
		rest, found := text[i:].cutPrefix("/b/")
		if !found {
			continue
		}
		l.rule, rest = rest.run(lowerCase)
		if rest, found = rest.cutPrefix("-"); !found || len(l.rule) == 0 {
			continue
		}
		if l.width, l.height, rest = cutSides(rest, 3); !rest.startsIn("-") {
			continue
		}
		rest, _ = rest[1:].cutPrefix("#")
		l.lights, rest = rest.run(base64URL)
		for _, tilde := range []string{"~", "%7E", "%7e"} {
			if wiring, found := rest.cutPrefix(tilde); found {
				l.wiring, rest = wiring.run(base64URL)
				break
			}
		}
		l.whole = text[i : len(text)-len(rest)]
		return l, rest
	}
	return link{}, nil
}

// cutSides reads WxH from the start of text. If that is not there, nothing is left.
func cutSides(text span, maxDigits int) (width, height int, rest span) {
	w, rest := text.run(digits)
	rest, found := rest.cutPrefix("x")
	h, rest := rest.run(digits)
	if !found || min(len(w), len(h)) == 0 || max(len(w), len(h)) > maxDigits {
		return 0, 0, nil
	}
	return w.number(), h.number(), rest
}

// parseLink reads a text's first link, which the rest may repeat.
func parseLink(l link, rest span, end char) (Parsed, error) {
	for other, rest := findLink(rest); other.whole != nil; other, rest = findLink(rest) {
		if !slices.EqualFunc(l.whole, other.whole, func(a, b char) bool { return a.rune() == b.rune() }) {
			return Parsed{}, severalBoards(end)
		}
	}
	width, height := l.width, l.height
	lights, err := base64.RawURLEncoding.DecodeString(l.lights.String())
	c := Circuit{Rule: Rule(l.rule.String())}
	if c.Rule == Wired {
		c = Circuit{Wiring: linkWiring(l.wiring.String(), width, height)}
	}
	if err != nil || len(lights) != (width*height+7)/8 || c.Check(width, height) != nil || c.Wiring == nil && len(l.wiring) > 0 {
		return Parsed{}, refuse(CodeMalformed, nowhere, "this link to a board is cut short or damaged: copy it again").because("link")
	}
	return Parsed{Board: hexBits(lights).board(0, width, height), Rule: c.Rule, Wiring: c.Wiring}, nil
}

// A flipID is WxH:MATRIX,GRID, the game ID of Simon Tatham's Flip. Its WxH#SEED, and an ID that is cut short,
// have no matrix.
type flipID struct {
	width, height  int
	matrix, lights span
}

// matchFlip reads a line that is an ID, or ends in # and one, as the web version's links do.
func matchFlip(line span) (flipID, bool) {
	if line = line.trim(anySeparators); !line.hasAny(":#") || line.hasAny(spaces) {
		return flipID{}, false
	}
	for start := len(line) - 1; start >= 0; start-- {
		if start > 0 && line[start-1].rune() != '#' {
			continue
		}
		width, height, rest := cutSides(line[start:], 9)
		if rest.startsIn("cr") {
			rest = rest[1:]
		}
		if seed, found := rest.cutPrefix("#"); found && len(seed) > 0 && len(seed.skip(digits)) == 0 {
			return flipID{}, true
		}
		if rest, found := rest.cutPrefix(":"); found {
			matrix, rest := rest.run(digits + "abcdefABCDEF")
			if lights, found := rest.cutPrefix(","); found && len(matrix) > 0 {
				return flipID{width, height, matrix, lights}, true
			} else if len(rest) == 0 && len(matrix) >= 8 {
				return flipID{}, true
			}
		}
	}
	return flipID{}, false
}

func isFlipID(line span) bool {
	_, found := matchFlip(line)
	return found
}

func parseFlip(lines []span) (Parsed, error) {
	index := slices.IndexFunc(lines, isFlipID)
	for i, line := range lines {
		if i != index && (isFlipID(line) || !hasWords(line)) {
			return Parsed{}, severalBoards(lines[max(i, index)][0])
		}
	}
	id, _ := matchFlip(lines[index])
	width, height, at := id.width, id.height, lines[index][0]
	if id.matrix == nil {
		return Parsed{}, refuse(CodeMalformed, at, "this is not a whole Flip game ID, WxH:MATRIX,GRID: copy it from Flip's Game, Specific").because("flip_id")
	}
	if err := checkSize(width, height); err != nil {
		return Parsed{}, refuse(CodeTooLarge, at, "%v", err).because("board", "max", MaxSide)
	}
	area := int64(width * height)
	matrix, lights := readHexBits(id.matrix.String(), area*area), readHexBits(id.lights.String(), area)
	if matrix == nil || lights == nil {
		return Parsed{}, refuse(CodeMalformed, at, "a %d×%d Flip ID has %d and %d hex digits around its comma, but this has %d and %d characters",
			width, height, (area*area+3)/4, (area+3)/4, len(id.matrix), len(id.lights.String())).because("flip_id")
	}
	for _, shape := range shapes {
		if rule := shape.Rule; rule.Check(width, height) == nil && matrix.isMatrixOf(rule, width, height) {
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
	bit := uint(index * width * height)
	for y := range height {
		for x := 0; x < width; x += wordBits {
			var word uint64
			for i := range min(wordBits, width-x) {
				word |= uint64(h[bit/8]>>(7-bit%8)&1) << (i % wordBits)
				bit++
			}
			b.toggleWord(y*b.stride+x/wordBits, word)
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
