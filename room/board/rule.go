package board

import "fmt"

// MaxSide is the greatest width and the greatest height of a board.
const MaxSide = 256

// minTorusSide keeps the five lights of a wrapped press distinct.
const minTorusSide = 3

// A Rule says which lights a press toggles. A [Circuit] can say more.
type Rule string

const (
	// Cross toggles the cell and its four neighbours, where they exist.
	Cross Rule = "cross"
	// Rect toggles the rectangle from the top left corner to the cell.
	Rect Rule = "rect"
	// Torus is Cross with the edges wrapped.
	Torus Rule = "torus"
	// Diagonal toggles the cell and its four diagonal neighbours, where they exist.
	Diagonal Rule = "diagonal"
)

// ParseRule returns the rule with the given name.
func ParseRule(name string) (Rule, error) {
	switch rule := Rule(name); rule {
	case Cross, Rect, Torus, Diagonal:
		return rule, nil
	default:
		return "", fmt.Errorf("unknown rule %.32q: use cross, rect, torus or diagonal", name)
	}
}

// Check returns an error unless r is a rule and can be played at this size.
func (r Rule) Check(width, height int) error {
	if _, err := ParseRule(string(r)); err != nil {
		return err
	}
	if err := checkSize(width, height); err != nil {
		return err
	}
	if r == Torus && min(width, height) < minTorusSide {
		return fmt.Errorf("a torus needs a width and a height of at least %d, not %d×%d", minTorusSide, width, height)
	}
	return nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("width and height must each be from 1 to %d, not %d×%d", MaxSide, width, height)
	}
	return nil
}

// Press toggles the lights that rule assigns to the cell (x, y). It does not allocate.
// The cell must be on the board, and the rule must pass [Rule.Check] for its size.
func (b *Board) Press(rule Rule, x, y int) {
	b.mustContain(x, y)
	switch rule {
	case Cross:
		for _, c := range [...]Cell{{x, y}, {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
			if b.Contains(c.X, c.Y) {
				b.Toggle(c.X, c.Y)
			}
		}
	case Torus:
		b.Toggle(x, y)
		b.Toggle((x+b.width-1)%b.width, y)
		b.Toggle((x+1)%b.width, y)
		b.Toggle(x, (y+b.height-1)%b.height)
		b.Toggle(x, (y+1)%b.height)
	case Diagonal:
		b.togglePattern(diagonalPattern, x, y)
	case Rect:
		last := x / wordBits
		for row := range y + 1 {
			for i := range last {
				b.toggleWord(row*b.stride+i, ^uint64(0))
			}
			b.toggleWord(row*b.stride+last, lowBits(x%wordBits+1))
		}
	default:
		panic(fmt.Sprintf("board: unknown rule %q", string(rule)))
	}
}
