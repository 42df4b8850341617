package board

import (
	"fmt"
	"slices"
	"strings"
)

// MaxSide is the greatest width and the greatest height of a board.
const MaxSide = 256

// A Rule says which lights a press toggles. A [Circuit] can say more.
type Rule string

// The rules. [Shapes] says what each does.
const (
	Cross    Rule = "cross"
	Rect     Rule = "rect"
	Torus    Rule = "torus"
	Diagonal Rule = "diagonal"
)

// shapes is the table of rules. Presses, the solver, the checks, the schemas and the browser all follow it: after a
// change, run go generate ./...
var shapes = []Shape{
	{Rule: Cross, Pattern: crossPattern},
	{Rule: Rect, ToCorner: true},
	{Rule: Torus, Pattern: crossPattern, Wraps: true},
	{Rule: Diagonal, Pattern: 0b101_010_101},
}

const crossPattern = 0b010_111_010

// A Shape is what a press toggles under a rule.
type Shape struct {
	Rule Rule
	// Pattern is the lights around the pressed cell, numbered as in [NewWiring]. The solver needs it to hold the cell
	// itself, and to look the same after half a turn.
	Pattern int
	// Wraps continues the pattern at the opposite edge. The solver can wrap only that of [Cross].
	Wraps bool
	// ToCorner toggles the rectangle from the top left corner to the cell, in place of a pattern.
	ToCorner bool
}

// Shapes lists every rule, in the order in which they are offered.
func Shapes() []Shape { return slices.Clone(shapes) }

// MinSide is the least width and the least height of a board. It keeps the lights of a wrapped press distinct.
func (s Shape) MinSide() int {
	if s.Wraps {
		return 3
	}
	return 1
}

// RuleNames lists all that a room or a link may give as its rule: each [Rule], and then [Wired].
func RuleNames() []string {
	var names []string
	for _, shape := range shapes {
		names = append(names, string(shape.Rule))
	}
	return append(names, Wired)
}

// shape is the zero Shape if r is no rule.
func (r Rule) shape() Shape {
	for i := range shapes {
		if shapes[i].Rule == r {
			return shapes[i]
		}
	}
	return Shape{}
}

// ParseRule returns the rule with the given name.
func ParseRule(name string) (Rule, error) {
	if rule := Rule(name).shape().Rule; rule != "" {
		return rule, nil
	}
	return "", fmt.Errorf("unknown rule %.32q: use %s or %s", name, strings.Join(RuleNames()[:len(shapes)], ", "), Wired)
}

// Check returns an error unless r is a rule and can be played at this size.
func (r Rule) Check(width, height int) error {
	if _, err := ParseRule(string(r)); err != nil {
		return err
	}
	if err := checkSize(width, height); err != nil {
		return err
	}
	if least := r.shape().MinSide(); min(width, height) < least {
		return fmt.Errorf("a %s needs a width and a height of at least %d, not %d×%d", r, least, width, height)
	}
	return nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("width and height must each be from 1 to %d, not %d×%d", MaxSide, width, height)
	}
	return nil
}

// HasRecipe reports whether people know a way to clear any board of this rule without thinking. [Chase] follows it.
func (r Rule) HasRecipe() bool {
	shape := r.shape()
	return shape.Pattern == crossPattern || shape.ToCorner
}

// Press toggles the lights that rule assigns to the cell (x, y). It does not allocate.
// The cell must be on the board, and the rule must pass [Rule.Check] for its size.
func (b *Board) Press(rule Rule, x, y int) {
	b.mustContain(x, y)
	switch shape := rule.shape(); {
	case shape.Rule == "":
		panic(fmt.Sprintf("board: unknown rule %q", string(rule)))
	case shape.ToCorner:
		b.toggleToCorner(x, y)
	case shape.Wraps:
		b.toggleWrapped(pattern(shape.Pattern), x, y)
	default:
		b.togglePattern(pattern(shape.Pattern), x, y)
	}
}

func (b *Board) toggleToCorner(x, y int) {
	last := x / wordBits
	for row := range y + 1 {
		for i := range last {
			b.toggleWord(row*b.stride+i, ^uint64(0))
		}
		b.toggleWord(row*b.stride+last, lowBits(x%wordBits+1))
	}
}

func (b *Board) toggleWrapped(p pattern, x, y int) {
	for ; p != 0; p &= p - 1 {
		dx, dy := offsetOf(p.lowest())
		b.Toggle((x+dx+b.width)%b.width, (y+dy+b.height)%b.height)
	}
}
