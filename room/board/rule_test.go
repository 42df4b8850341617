package board_test

import (
	"math/bits"
	"regexp"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func TestEveryShapeIsOneThatTheSolverTakes(t *testing.T) {
	const centre, cross = 0b000_010_000, 0b010_111_010
	for _, shape := range board.Shapes() {
		halfTurned := int(bits.Reverse16(uint16(shape.Pattern)) >> 7)
		switch {
		case !regexp.MustCompile(`^[a-z]+$`).MatchString(string(shape.Rule)):
			t.Errorf("%q does not fit in a link", shape.Rule)
		case shape.ToCorner != (shape.Pattern == 0):
			t.Errorf("%s needs either a pattern or ToCorner", shape.Rule)
		case shape.Pattern != halfTurned || shape.Pattern != 0 && shape.Pattern&centre == 0:
			t.Errorf("the pattern of %s must hold its centre, and look the same after half a turn", shape.Rule)
		case shape.Wraps && shape.Pattern != cross:
			t.Errorf("%s wraps, which only the cross can", shape.Rule)
		}
	}
}
