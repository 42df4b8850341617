package board_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// rules are all those of the table, so that a new one is tested like the rest.
var rules = func() (all []board.Rule) {
	for _, shape := range board.Shapes() {
		all = append(all, shape.Rule)
	}
	return all
}()

func mustBoard(t testing.TB, rows string) *board.Board {
	t.Helper()
	b, err := board.FromRows(strings.Split(rows, "/"))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func text(b *board.Board) string { return strings.Join(b.Rows(), "/") }

func mustSolve(t testing.TB, rule board.Rule, b *board.Board) board.Solution {
	t.Helper()
	solution, err := board.Solve(t.Context(), rule, b)
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func pressed(rule board.Rule, b *board.Board, presses []board.Cell) *board.Board {
	b = b.Clone()
	for _, c := range presses {
		b.Press(rule, c.X, c.Y)
	}
	return b
}

// scrambled presses n distinct cells of a dark board.
func scrambled(rule board.Rule, width, height, n int, random *rand.Rand) *board.Board {
	b := board.New(width, height)
	for _, i := range random.Perm(width * height)[:n] {
		b.Press(rule, i%width, i/width)
	}
	return b
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// toggles states the rules a second time, independently of the package.
func toggles(rule board.Rule, width, height int, press, light board.Cell) bool {
	dx, dy := max(press.X-light.X, light.X-press.X), max(press.Y-light.Y, light.Y-press.Y)
	switch rule {
	case board.Cross:
		return dx+dy <= 1
	case board.Rect:
		return light.X <= press.X && light.Y <= press.Y
	case board.Torus:
		return min(dx, width-dx)+min(dy, height-dy) <= 1
	case board.Diagonal:
		return dx == dy && dx <= 1
	}
	panic("say here what a press toggles under the rule " + rule)
}

func ruleToggles(rule board.Rule, b *board.Board) func(press, light board.Cell) bool {
	return func(press, light board.Cell) bool { return toggles(rule, b.Width(), b.Height(), press, light) }
}

// equations is the whole system: a packed row for each light, a bit for each press, and a last
// bit for whether the light is on.
func equations(toggles func(press, light board.Cell) bool, b *board.Board) [][]uint64 {
	w, n := b.Width(), b.Width()*b.Height()
	rows := make([][]uint64, n)
	for i := range rows {
		rows[i] = make([]uint64, n/64+1)
		for j := range n {
			if toggles(board.Cell{X: j % w, Y: j / w}, board.Cell{X: i % w, Y: i / w}) {
				rows[i][j/64] |= 1 << (j % 64)
			}
		}
		if b.Lit(i%w, i/w) {
			rows[i][n/64] |= 1 << (n % 64)
		}
	}
	return rows
}

// eliminate brings rows to echelon form and returns the pivot column of each that has one.
func eliminate(rows [][]uint64) (pivots []int) {
	for column := range rows {
		word, mask, rank := column/64, uint64(1)<<(column%64), len(pivots)
		var pivot []uint64
		for i := rank; i < len(rows); i++ {
			switch {
			case rows[i][word]&mask == 0:
			case pivot == nil:
				rows[rank], rows[i] = rows[i], rows[rank]
				pivot, pivots = rows[rank][word:], append(pivots, column)
			default:
				row := rows[i][word:][:len(pivot)]
				for j, w := range pivot {
					row[j] ^= w
				}
			}
		}
	}
	return pivots
}

// substitute completes x, whose free unknowns are set, to a solution. It reports false if there is none.
func substitute(rows [][]uint64, pivots []int, x []uint64) bool {
	n := len(rows)
	for _, row := range rows[len(pivots):] {
		if row[n/64] != 0 {
			return false
		}
	}
	for i := len(pivots) - 1; i >= 0; i-- {
		sum := rows[i][n/64] >> (n % 64)
		for j := pivots[i] / 64; j < len(x); j++ {
			sum ^= rows[i][j] & x[j]
		}
		x[pivots[i]/64] |= uint64(bits.OnesCount64(sum)&1) << (pivots[i] % 64)
	}
	return true
}

// oracle finds the nullity by elimination, and par (-1 if unsolvable) by visiting every solution.
func oracle(toggles func(press, light board.Cell) bool, b *board.Board) (nullity, par int) {
	rows := equations(toggles, b)
	pivots := eliminate(rows)
	nullity = len(rows) - len(pivots)
	x := make([]uint64, len(rows[0]))
	if !substitute(rows, pivots, x) {
		return nullity, -1
	}
	var steps [][]uint64
	for column := range rows {
		if done := column - len(steps); done < len(pivots) && pivots[done] == column {
			continue
		}
		step := make([]uint64, len(x))
		step[column/64] = 1 << (column % 64)
		substitute(rows, pivots, step)
		for j := range step {
			step[j] ^= x[j]
		}
		steps = append(steps, step)
	}
	// A press that toggles nothing is zero in x already, and trying it would only double the work.
	steps = slices.DeleteFunc(steps, func(step []uint64) bool { return weightOf(step) == 1 })
	par = len(rows)
	for gray := uint(1); ; gray++ {
		par = min(par, weightOf(x))
		if gray == 1<<len(steps) {
			return nullity, par
		}
		for j, word := range steps[bits.TrailingZeros(gray)] {
			x[j] ^= word
		}
	}
}

func weightOf(x []uint64) (weight int) {
	for _, word := range x {
		weight += bits.OnesCount64(word)
	}
	return weight
}
