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

// paint makes a PNG of a board. Its cost does not grow with the board.
func paint(lights *board.Board) []byte {
	cell := min(maxCell, boardSide/max(lights.Width(), lights.Height()))
	left, top := (pictureWidth-cell*lights.Width())/2, (pictureHeight-cell*lights.Height())/2
	lamps := map[bool][]uint8{false: lamp(cell, false), true: lamp(cell, true)}
	picture := image.NewPaletted(image.Rect(0, 0, pictureWidth, pictureHeight), palette)
	for y := range lights.Height() {
		for x := range lights.Width() {
			pixels := lamps[lights.Lit(x, y)]
			for row := range cell {
				copy(picture.Pix[picture.PixOffset(left+x*cell, top+y*cell+row):], pixels[row*cell:][:cell])
			}
		}
	}
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture) // a buffer takes every write
	return encoded.Bytes()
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
