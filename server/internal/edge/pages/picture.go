package pages

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/lightsout/lightsout/room/board"
)

const (
	// The size that chats expect. The board keeps to the middle square, since some crop to it.
	pictureWidth, pictureHeight = 1200, 630
	boardSide                   = 540
	maxCell                     = 150
	// Cells smaller than minShapedCell are plain squares.
	minShapedCell = 8

	// The palette has this many shades from the background to a dark lamp, then as many to a lit one.
	shades = 128
)

var palette = func() (all color.Palette) {
	background := [3]int{20, 22, 43}
	for _, lamp := range [][3]int{{38, 42, 76}, {255, 197, 61}} {
		for shade := range shades {
			mix := func(i int) uint8 { return uint8(background[i] + (lamp[i]-background[i])*shade/(shades-1)) }
			all = append(all, color.RGBA{mix(0), mix(1), mix(2), math.MaxUint8})
		}
	}
	return all
}()

// paint makes a PNG of a board, with its holes, its patterns and the streets between its districts. Its cost does
// not grow with the board.
func paint(lights *board.Board, circuit board.Circuit) []byte {
	streetsBefore := func(cells int) int {
		if circuit.District == 0 {
			return 0
		}
		return cells / circuit.District
	}
	side := max(lights.Width(), lights.Height())
	// A street is a third of a cell wide, and at least a pixel.
	cell := min(maxCell, 3*boardSide/(3*side+streetsBefore(side-1)))
	street := max(1, cell/3)
	offset := func(cells int) int { return cells*cell + streetsBefore(cells)*street }
	left, top := (pictureWidth-offset(lights.Width()-1)-cell)/2, (pictureHeight-offset(lights.Height()-1)-cell)/2
	patterns := circuit.Wiring.Patterns()
	lamps := map[bool][]uint8{false: lamp(cell, false), true: lamp(cell, true)}
	picture := image.NewPaletted(image.Rect(0, 0, pictureWidth, pictureHeight), palette)
	for y := range lights.Height() {
		for x := range lights.Width() {
			if circuit.Wiring.Hole(x, y) {
				continue
			}
			pixels, corner := lamps[lights.Lit(x, y)], image.Pt(left+offset(x), top+offset(y))
			for row := range cell {
				copy(picture.Pix[picture.PixOffset(corner.X, corner.Y+row):], pixels[row*cell:][:cell])
			}
			if patterns != nil {
				paintPattern(picture, corner, cell, patterns[y*lights.Width()+x], lights, x, y)
			}
		}
	}
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture) // a buffer takes every write
	return encoded.Bytes()
}

// paintPattern marks the lamp at (x, y) with a dot for each light that its press toggles.
func paintPattern(picture *image.Paletted, corner image.Point, cell, pattern int, lights *board.Board, x, y int) {
	const darkInk, dimGold = shades - 1, shades + shades/2
	ink := uint8(dimGold)
	if lights.Lit(x, y) {
		ink = darkInk
	}
	dot, pitch := cell/7, cell/5
	for bit := range 9 {
		dx, dy := bit%3-1, bit/3-1
		if pattern>>bit&1 == 0 || !lights.Contains(x+dx, y+dy) {
			continue
		}
		for i := range dot * dot {
			picture.SetColorIndex(corner.X+(cell-dot)/2+dx*pitch+i%dot, corner.Y+(cell-dot)/2+dy*pitch+i/dot, ink)
		}
	}
}

// lamp draws one cell: a rounded square, with a glow if it is lit.
func lamp(cell int, lit bool) []uint8 {
	const gap, corner, glow = 0.07, 0.2, 0.3
	size := float64(cell)
	straight := size * (0.5 - gap - corner)
	pixels := make([]uint8, cell*cell)
	for i := range pixels {
		dx, dy := math.Abs(float64(i%cell)+0.5-size/2), math.Abs(float64(i/cell)+0.5-size/2)
		outside := math.Hypot(max(0, dx-straight), max(0, dy-straight)) - size*corner
		strength := min(1, max(0, 0.5-outside))
		if cell < minShapedCell {
			strength = 1
		}
		if lit {
			fading := min(1, max(0, 1-outside/(size*gap)))
			strength, pixels[i] = max(strength, glow*fading*fading), shades
		}
		pixels[i] += uint8(strength * (shades - 1))
	}
	return pixels
}
