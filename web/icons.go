package web

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// iconSides are what iOS and the manifest ask for.
var iconSides = []int{180, 192, 512}

// drawIcon draws icon.svg's lamps as a PNG, small enough within it for a launcher to cut it to a circle.
func drawIcon(side int) ([]byte, error) {
	const shades = 8 // from the panel's colour to a lamp's, for smooth corners
	panel, dark, lit := [3]int{0x14, 0x16, 0x2b}, [3]int{0x2c, 0x30, 0x54}, [3]int{0xff, 0xc5, 0x3d}
	var palette color.Palette
	for _, lamp := range [][3]int{dark, lit} {
		for shade := range shades {
			mix := func(i int) uint8 { return uint8(panel[i] + (lamp[i]-panel[i])*shade/(shades-1)) }
			palette = append(palette, color.RGBA{mix(0), mix(1), mix(2), 0xff})
		}
	}
	icon := image.NewPaletted(image.Rect(0, 0, side, side), palette)
	pitch := float64(side) / 5
	half, radius := 0.42*pitch, 0.15*pitch
	// nearest gives the lamp, from -1 to 1, that is closest along one axis, and the distance past its straight edge's end.
	nearest := func(pixel int) (lamp, beyond float64) {
		offset := float64(pixel) + 0.5 - float64(side)/2
		lamp = min(max(math.Round(offset/pitch), -1), 1)
		return lamp, max(math.Abs(offset-lamp*pitch)-(half-radius), 0)
	}
	for y := range side {
		for x := range side {
			column, dx := nearest(x)
			row, dy := nearest(y)
			shade := uint8(math.Round(min(max(radius+0.5-math.Hypot(dx, dy), 0), 1) * (shades - 1)))
			if column == 0 || row == 0 {
				shade += shades
			}
			icon.SetColorIndex(x, y, shade)
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, icon)
	return file.Bytes(), err
}
