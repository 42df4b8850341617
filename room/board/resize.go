package board

// Resized gives the board on another size, anchored at its top left corner. New cells are dark.
func (b *Board) Resized(width, height int) *Board {
	resized := New(width, height)
	for _, light := range b.cells(b.words) {
		if resized.Contains(light.X, light.Y) {
			resized.Toggle(light.X, light.Y)
		}
	}
	return resized
}

// Resized is [Board.Resized] for a wiring. New cells are crosses, which their neighbours reach too. It gives nil for a
// size that no wiring may have.
func (w *Wiring) Resized(width, height int) *Wiring {
	if w == nil || checkWiredSize(width, height) != nil {
		return nil
	}
	isOld := func(x, y int) bool { return x < w.width && y < w.height }
	isHole := func(x, y int) bool { return isOld(x, y) && w.Hole(x, y) }
	resized := uniformWiring(0, width, height)
	for i := range resized.patterns {
		x, y := i%width, i/width
		if isOld(x, y) {
			resized.patterns[i] = w.targets(x, y)
		}
		for arms := pattern(crossPattern).within(width, height, x, y); arms != 0 && !isHole(x, y); arms &= arms - 1 {
			dx, dy := offsetOf(arms.lowest())
			if bothOld := isOld(x, y) && isOld(x+dx, y+dy); !bothOld && !isHole(x+dx, y+dy) {
				resized.patterns[i] |= 1 << arms.lowest()
			}
		}
	}
	return resized
}
