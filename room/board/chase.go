package board

import (
	"context"
	"slices"
)

// Chase returns presses that clear b in the order a person would make them, which is seldom the
// shortest way. Under [Cross] and [Torus] it chases the lights down, fixes the top and chases them
// again. Under [Rect] it always presses the last lit cell. A rule without such a recipe gets a
// shortest solution. Only the final press leaves the board dark. It returns [ErrUnsolvable] if none would.
func Chase(ctx context.Context, rule Rule, b *Board) ([]Cell, error) {
	s, err := systemFor(ctx, Circuit{Rule: rule}, b)
	if err != nil {
		return nil, err
	}
	solution := s.solveAny(b.words)
	if solution == nil {
		return nil, ErrUnsolvable
	}
	if s.shape.ToCorner {
		presses := b.cells(solution)
		slices.Reverse(presses)
		return presses, nil
	}
	first := s.newSet()
	if rule.HasRecipe() {
		s.chase(first, b.words)
	} else {
		solution, _, err = s.shorten(ctx, b, solution)
		if err != nil {
			return nil, err
		}
	}
	// What the first chase leaves to do is a seed and the chase that it forces, in reading order.
	solution.add(first)
	presses, rest := append(b.cells(first), b.cells(solution)...), b.Clone()
	for i, c := range presses {
		if rest.Dark() {
			return presses[:i], nil
		}
		rest.Press(rule, c.X, c.Y)
	}
	return presses, nil
}
