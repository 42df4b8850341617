package oldroom

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// Board is a grid of lights. Its JSON is a list of rows of 0 and 1.
type Board struct {
	width, height int
	lights        []bool
	lit           int
}

func newBoard(width, height int) *Board {
	return &Board{width: width, height: height, lights: make([]bool, width*height)}
}

func (b *Board) clone() *Board {
	return &Board{width: b.width, height: b.height, lights: slices.Clone(b.lights), lit: b.lit}
}

func (b *Board) dark() bool             { return b.lit == 0 }
func (b *Board) contains(x, y int) bool { return x >= 0 && x < b.width && y >= 0 && y < b.height }
func (b *Board) isLit(x, y int) bool    { return b.lights[y*b.width+x] }

func (b *Board) toggle(x, y int) {
	if b.isLit(x, y) {
		b.lit--
	} else {
		b.lit++
	}
	b.lights[y*b.width+x] = !b.isLit(x, y)
}

func (b *Board) rows() []string {
	rows := make([]string, b.height)
	for y := range rows {
		row := []byte(strings.Repeat("0", b.width))
		for x := range row {
			if b.isLit(x, y) {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// MarshalJSON writes the rows.
func (b *Board) MarshalJSON() ([]byte, error) { return json.Marshal(b.rows()) }

var errBoard = errors.New("a board is rows of 0 and 1, all of one length")

// UnmarshalJSON reads the rows.
func (b *Board) UnmarshalJSON(data []byte) error {
	var rows []string
	if err := json.Unmarshal(data, &rows); err != nil || len(rows) == 0 || max(len(rows), len(rows[0])) > maxSide {
		return errBoard
	}
	*b = *newBoard(len(rows[0]), len(rows))
	for y, row := range rows {
		if len(row) != b.width || strings.Trim(row, "01") != "" {
			return errBoard
		}
		for x := range len(row) {
			if row[x] == '1' {
				b.toggle(x, y)
			}
		}
	}
	return nil
}

// Wiring gives each cell a pattern: the lights that its press toggles, with bit 3·(dy+1) + (dx+1) for the one at (dx, dy).
type Wiring struct {
	Width    int   `json:"width"`
	Height   int   `json:"height"`
	Patterns []int `json:"patterns"`
}

const (
	patternBits     = 9
	crossPattern    = 0b010_111_010
	diagonalPattern = 0b101_010_101
)

// isHole reports whether a cell toggles nothing and nothing toggles it. A nil wiring has no holes.
func (w *Wiring) isHole(x, y int) bool {
	if w == nil {
		return false
	}
	for bit := range patternBits {
		nearX, nearY := x+bit%3-1, y+bit/3-1
		if nearX < 0 || nearX >= w.Width || nearY < 0 || nearY >= w.Height {
			continue
		}
		toggles := w.Patterns[y*w.Width+x]>>bit&1 == 1
		isToggled := w.Patterns[nearY*w.Width+nearX]>>(patternBits-1-bit)&1 == 1
		if toggles || isToggled {
			return false
		}
	}
	return true
}

// area is the part of a board that a press can reach: its district, or all of it.
type area struct{ left, top, width, height int }

func (r *Room) areaOf(b *Board, x, y int) area {
	if side := r.Config.District; side != 0 {
		return area{x - x%side, y - y%side, side, side}
	}
	return area{0, 0, b.width, b.height}
}

// toggleLights makes a press by the round's rule.
func (r *Room) toggleLights(b *Board, at Cell) {
	x, y := at.XY()
	a := r.areaOf(b, x, y)
	pattern := crossPattern
	switch wiring := r.Round.Puzzle.Wiring; {
	case wiring != nil:
		pattern = wiring.Patterns[y*wiring.Width+x]
	case r.Config.Rule == "diagonal":
		pattern = diagonalPattern
	case r.Config.Rule == "rect":
		for row := a.top; row <= y; row++ {
			for column := a.left; column <= x; column++ {
				b.toggle(column, row)
			}
		}
		return
	}
	for bit := range patternBits {
		column, row := x-a.left+bit%3-1, y-a.top+bit/3-1
		if r.Config.Rule == "torus" {
			column, row = (column+a.width)%a.width, (row+a.height)%a.height
		}
		if pattern>>bit&1 == 1 && column >= 0 && column < a.width && row >= 0 && row < a.height {
			b.toggle(a.left+column, a.top+row)
		}
	}
}

// closed reports whether a cell lies in a dark district, which takes no more presses.
func (r *Room) closed(at Cell) bool {
	if r.Config.District == 0 {
		return false
	}
	x, y := at.XY()
	a := r.areaOf(r.Round.Shared, x, y)
	for i := range a.width * a.height {
		if r.Round.Shared.isLit(a.left+i%a.width, a.top+i/a.width) {
			return false
		}
	}
	return true
}

func (p *Puzzle) fits(config Config) bool {
	if p == nil || p.Board == nil || p.Board.width != config.Width || p.Board.height != config.Height {
		return false
	}
	if config.Rule == wired {
		return p.Wiring != nil && p.Wiring.Width == config.Width && p.Wiring.Height == config.Height
	}
	return p.Wiring == nil
}

func (p *Puzzle) playable(config Config) bool { return p.fits(config) && !p.Board.dark() }
