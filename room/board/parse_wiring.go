package board

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
)

// wiring reads a Flip matrix, or gives nil if some press reaches beyond its neighbours.
func (h hexBits) wiring(width, height int) *Wiring {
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

// complete adds the object's wiring or districts to what has been read of it.
func (o *object) complete(p Parsed) (_ Parsed, err error) {
	if p.Rule == Wired {
		p.Rule = ""
		if p.Wiring, err = o.wiring(p.Board); err != nil {
			return Parsed{}, err
		}
	}
	if p.District = int(o.District); p.District != 0 {
		if err := (Circuit{Cross, p.District, p.Wiring}).Check(p.Board.width, p.Board.height); err != nil {
			return Parsed{}, refuse(CodeMalformed, nowhere, "district: %v", err)
		}
	}
	return p, nil
}

// wiring reads the object's wiring for its board.
func (o *object) wiring(b *Board) (*Wiring, error) {
	patterns := make([]int, 0, bytes.Count(o.Wiring, []byte(","))+1)
	if json.Unmarshal(o.Wiring, &patterns) != nil {
		return nil, refuse(CodeMalformed, nowhere, `a wired board needs "wiring", an array of whole numbers`).because("wiring")
	}
	w, err := NewWiring(b.width, b.height, patterns)
	if err != nil {
		return nil, refuse(CodeMalformed, nowhere, "wiring: %v", err).because("wiring")
	}
	return w, nil
}
