package board

import (
	"errors"
	"fmt"
)

// The sides that a district may have.
const (
	MinDistrict = 3
	MaxDistrict = 8
)

// A Circuit says what each press on a board toggles: by a rule, by a rule within districts, or by a wiring.
// Its methods are this package's functions of the same names, for any of the three.
type Circuit struct {
	// Rule is empty if there is a Wiring.
	Rule Rule
	// District, unless it is 0, cuts the board into squares of this side. The rule applies within each as if
	// it were the whole board.
	District int
	Wiring   *Wiring
}

// NewCircuit reads a circuit as rooms and replays give it: the name of a rule or [Wired], the side of a district
// or 0, and the numbers for [NewWiring] or nil. The result passes [Circuit.Check].
func NewCircuit(rule string, width, height, district int, wiring []int) (c Circuit, err error) {
	c.District = district
	switch {
	case rule == Wired && wiring == nil:
		return c, errors.New("the rule wired needs a wiring")
	case rule == Wired:
		c.Wiring, err = NewWiring(width, height, wiring)
		if err != nil {
			return c, fmt.Errorf("wiring: %w", err)
		}
	case wiring != nil:
		return c, fmt.Errorf("a wiring goes with the rule wired, not %.32q", rule)
	default:
		c.Rule = Rule(rule)
	}
	return c, c.Check(width, height)
}

// Name is the rule's name, or [Wired].
func (c Circuit) Name() string {
	if c.Wiring != nil {
		return Wired
	}
	return string(c.Rule)
}

// Check returns an error unless the circuit can be played at this size.
func (c Circuit) Check(width, height int) error {
	switch w := c.Wiring; {
	case w != nil && (c.Rule != "" || c.District != 0):
		return errors.New("a wiring goes with neither a rule nor districts")
	case w != nil && (w.width != width || w.height != height):
		return fmt.Errorf("the wiring is %d×%d, but the board is %d×%d", w.width, w.height, width, height)
	case w != nil:
		return checkWiredSize(width, height)
	case c.District != 0 && (c.District < MinDistrict || c.District > MaxDistrict):
		return fmt.Errorf("a district is from %d to %d a side, not %d", MinDistrict, MaxDistrict, c.District)
	case c.District != 0 && (width%c.District != 0 || height%c.District != 0):
		return fmt.Errorf("districts of side %d do not divide a %d×%d board", c.District, width, height)
	}
	return c.Rule.Check(width, height)
}

// Press is [Board.Press]. The circuit must pass [Circuit.Check] for the board's size.
func (c Circuit) Press(b *Board, x, y int) {
	switch {
	case c.Wiring != nil:
		b.mustContain(x, y)
		b.togglePattern(c.Wiring.targets(x, y), x, y)
	case c.District != 0:
		b.mustContain(x, y)
		var words [MaxDistrict]uint64
		change, corner := Board{width: c.District, height: c.District, stride: 1, words: words[:c.District]}, c.Corner(x, y)
		change.Press(c.Rule, x-corner.X, y-corner.Y)
		b.overlay(&change, corner)
	default:
		b.Press(c.Rule, x, y)
	}
}
