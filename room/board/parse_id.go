package board

import (
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/lightsout/lightsout/room/board/textform"
)

func fromLink(l *textform.Link) (Parsed, error) {
	lights, err := base64.RawURLEncoding.DecodeString(l.Lights)
	c := Circuit{Rule: Rule(l.Rule)}
	if l.Rule == Wired {
		c = Circuit{Wiring: linkWiring(l.Wiring, l.Width, l.Height)}
	}
	if err != nil || len(lights) != (l.Width*l.Height+7)/8 || c.Check(l.Width, l.Height) != nil || c.Wiring == nil && l.Wiring != "" {
		return Parsed{}, textform.Nowhere.Refuse(textform.CodeMalformed, "this link to a board is cut short or damaged: copy it again").
			Because("link")
	}
	return Parsed{Board: bitString(lights).board(0, l.Width, l.Height), Rule: c.Rule, Wiring: c.Wiring}, nil
}

// linkWiring reads nine bits a cell, high bit first, in base64url. It gives nil unless they fit the size.
func linkWiring(text string, width, height int) *Wiring {
	packed, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || checkWiredSize(width, height) != nil || len(packed) != (width*height*patternBits+7)/8 {
		return nil
	}
	w := uniformWiring(0, width, height)
	for bit := range width * height * patternBits {
		p := &w.patterns[bit/patternBits]
		*p = *p<<1 | pattern(packed[bit/8]>>(7-bit%8)&1)
	}
	return w
}

func fromFlipID(id *textform.FlipID) (Parsed, error) {
	width, height := id.Width, id.Height
	if err := checkSize(width, height); err != nil {
		return Parsed{}, id.At.Refuse(textform.CodeTooLarge, "%v", err).Because("board", "max", MaxSide)
	}
	area := int64(width * height)
	matrix, lights := readHexBits(id.Matrix, area*area), readHexBits(id.Lights, area)
	if matrix == nil || lights == nil {
		return Parsed{}, id.At.Refuse(textform.CodeMalformed,
			"a %d×%d Flip ID has %d and %d hex digits around its comma, but this has %d and %d characters",
			width, height, (area*area+3)/4, (area+3)/4, len(id.Matrix), len(id.Lights)).Because("flip_id")
	}
	for _, shape := range shapes {
		if rule := shape.Rule; rule.Check(width, height) == nil && matrix.isMatrixOf(rule, width, height) {
			return Parsed{Board: lights.board(0, width, height), Rule: rule}, nil
		}
	}
	if wiring := matrix.wiring(width, height); wiring != nil {
		return Parsed{Board: lights.board(0, width, height), Wiring: wiring}, nil
	}
	return Parsed{}, id.At.Refuse(textform.CodeUnknownRule, "the matrix of this Flip ID is none of our rules, and no wiring: "+
		"in a wiring, of up to %d a side, a press toggles only within its 3×3 neighbourhood", MaxWiredSide).
		Because("flip_shape", "max", MaxWiredSide)
}

// A bitString has the high bit of each byte first.
type bitString []byte

// readHexBits returns nil unless text is just long enough for count bits.
func readHexBits(text string, count int64) bitString {
	packed, err := hex.DecodeString(text + strings.Repeat("0", len(text)%2))
	if err != nil || int64(len(text)) != (count+3)/4 {
		return nil
	}
	return packed
}

// board reads the index-th board of the bits.
func (h bitString) board(index, width, height int) *Board {
	b := New(width, height)
	for i := range width * height {
		if bit := index*width*height + i; h[bit/8]&(0x80>>(bit%8)) != 0 {
			b.Toggle(i%width, i/width)
		}
	}
	return b
}

func (h bitString) isMatrixOf(rule Rule, width, height int) bool {
	for i := range width * height {
		b := h.board(i, width, height)
		b.Press(rule, i%width, i/width)
		if !b.Dark() {
			return false
		}
	}
	return true
}

// wiring reads a Flip matrix, or gives nil if some press reaches beyond its neighbours.
func (h bitString) wiring(width, height int) *Wiring {
	if checkWiredSize(width, height) != nil {
		return nil
	}
	w := uniformWiring(0, width, height)
	for i := range w.patterns {
		toggled := h.board(i, width, height)
		for _, light := range toggled.cells(toggled.words) {
			dx, dy := light.X-i%width, light.Y-i/width
			if max(dx, -dx, dy, -dy) > 1 {
				return nil
			}
			w.patterns[i] |= 1 << (3*(dy+1) + dx + 1)
		}
	}
	return w
}
