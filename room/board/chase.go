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

// isChasedDown reports whether the rule's recipe is the chase from top to bottom.
func (r Rule) isChasedDown() bool { return r.shape().Pattern == crossPattern }

// ChasedDown reports whether the press that has just been made was a step of the chase: it put out the light above
// it, in the highest row that the chase had yet to clear.
func (c Circuit) ChasedDown(b *Board, at Cell) bool {
	if !c.Rule.isChasedDown() || b.Lit(at.X, at.Y-1) {
		return false
	}
	corner, lights := c.around(b, at)
	above, first := at.Y-corner.Y-1, 0
	if c.Rule.shape().Wraps {
		// The top row of a torus is next to its bottom row, and is left lit with it.
		first = 1
	}
	return above >= first && lights.rowsDark(first, above)
}

// rowsDark reports whether the rows from one up to another, which is left out, have no light.
func (b *Board) rowsDark(from, to int) bool {
	isLit := func(word uint64) bool { return word != 0 }
	return from >= to || !slices.ContainsFunc(b.words[from*b.stride:to*b.stride], isLit)
}
