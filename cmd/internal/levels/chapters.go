package main

import (
	"slices"
	"strings"

	"github.com/lightsout/lightsout/room/board"
)

// Stars are stored by a level's number, so a chapter that was released stays as it is, and new ones go at the end.
var chapters = []chapter{
	{"patterns", showing(awayFromEdges,
		square(board.Cross, 5, 1, 2, 2, 3, 3, 4), square(board.Cross, 6, 2, 3, 4, 4), square(board.Cross, 7, 4, 5),
	)},
	{"edges", showing(mostlyAtEdges,
		square(board.Cross, 4, 2, 3, 4), square(board.Cross, 5, 2, 3, 4, 4, 5, 6), square(board.Cross, 6, 4, 5, 6),
	)},
	{"chasing", slices.Concat(
		showing(chasedFromTop, square(board.Cross, 4, 3, 4), square(board.Cross, 5, 5, 6, 7, 8), square(board.Cross, 6, 8, 10)),
		showing(chasedFromAnotherSide, square(board.Cross, 5, 6, 7, 8), square(board.Cross, 6, 8)),
	)},
	{"shortcuts", showing(shorterThanChase,
		square(board.Cross, 4, 2, 3, 3, 4, 4, 5), square(board.Cross, 5, 5, 5, 6, 6, 7, 7, 8, 8),
	)},
	{"rect", pictures(
		"###./###./..../....",
		"####/####/##../##..",
		"..../.##./.##./....",
		"####/###./##../#...",
		"#####/#...#/#...#/#...#/#####",
		"#####/#####/..#../..#../..#..",
		"#...#/#...#/#####/#...#/#...#",
		"..#../..#../#####/..#../..#..",
		"##..##/##..##/..##../..##../##..##/##..##",
		"..#../.###./#####/.#.#./.#.#.",
		"#.#.#/#####/.###./.###./#####",
		".##.##./#######/#######/.#####./..###../...#...",
	)},
	{"torus", showing(mostlyAtEdges,
		square(board.Torus, 5, 1, 2, 2, 3, 3, 4, 4, 5), square(board.Torus, 4, 3, 4), square(board.Torus, 6, 4, 5, 6, 6),
	)},
	{"diagonal", slices.Concat(
		square(board.Diagonal, 5, 1, 2, 3, 3, 4, 5, 6), square(board.Diagonal, 6, 4, 5, 6, 8), square(board.Diagonal, 7, 6, 7, 8),
	)},
	{"holes", slices.Concat(
		wired("+++/+ +/+++", 2, 3),
		wired(" +++ /+++++/++ ++/+++++/ +++ ", 3, 6),
		wired("  +  / +++ /+++++/ +++ /  +  ", 3, 5),
		wired("+++++/+ + +/+++++/+ + +/+++++", 4, 7),
		wired("++ ++/++ ++/+++++/++ ++/++ ++", 4, 6),
		wired("  ++  /  ++  /++++++/++++++/  ++  /  ++  ", 6),
		wired(" ++ ++ /+++++++/+++++++/ +++++ /  +++  /   +   ", 5, 8),
		wired(" +++++ /+++++++/+  +  +/+++++++/ ++ ++ / +++++ ", 7, 9),
	)},
	{"wirings", slices.Concat(
		wired("+-+/|x|/+-+", 2, 3),
		wired("|--|/|--|/|--|/|--|", 3, 4),
		wired("x++x/+xx+/+xx+/x++x", 4, 5),
		wired("o-+-o/|x-x|/+|o|+/|x-x|/o-+-o", 4, 6, 8),
		wired("+x+x+/x+x+x/+x+x+/x+x+x/+x+x+", 5, 7),
		tangled(3, 3), tangled(4, 5), tangled(5, 6), tangled(5, 8),
	)},
}

// showing keeps slots to the boards that show an idea.
func showing(idea func(level) bool, groups ...[]slot) []slot {
	slots := slices.Concat(groups...)
	for i := range slots {
		slots[i].shows = idea
	}
	return slots
}

func awayFromEdges(l level) bool { return l.shortest[0]&l.rim() == 0 }

func mostlyAtEdges(l level) bool { return (l.shortest[0]&l.rim()).size()*3 >= l.par()*2 }

func chasedFromTop(l level) bool { return l.chase(0) == l.par() }

// chasedFromAnotherSide leaves lights after a chase from the top. Any chase that clears it makes par, so that
// following the chapter's advice never costs a star.
func chasedFromAnotherSide(l level) bool {
	return l.chase(0) == 0 && l.chanceOfChase() > 0 && !slices.ContainsFunc(sides, func(side turn) bool { return l.chase(side) > l.par() })
}

// shorterThanChase is cleared by a chase from the top, but at par from no side.
func shorterThanChase(l level) bool { return l.chase(0) >= l.par()+2 && l.chanceOfChase() == 0 }

func slotsOn(f *field, pars []int) (slots []slot) {
	for _, par := range pars {
		slots = append(slots, slot{field: f, par: par, shows: func(level) bool { return true }})
	}
	return slots
}

func square(rule board.Rule, side int, pars ...int) []slot {
	return slotsOn(newField(board.Circuit{Rule: rule}, side, side), pars)
}

// pictures are rect boards, under which any drawing can be cleared.
func pictures(drawings ...string) (slots []slot) {
	for _, drawing := range drawings {
		rows := strings.Split(drawing, "/")
		slots = append(slots, slot{field: newField(board.Circuit{Rule: board.Rect}, len(rows[0]), len(rows)), lights: marked(rows, '#')})
	}
	return slots
}

// patternOf gives the marks of a drawn wiring their patterns. A space is a hole.
var patternOf = map[byte]int{'+': 0b010_111_010, 'x': 0b101_010_101, '-': 0b000_111_000, '|': 0b010_010_010, 'o': 0b111_111_111}

func wired(drawing string, pars ...int) []slot {
	rows := strings.Split(drawing, "/")
	width, height := len(rows[0]), len(rows)
	patterns := make([]int, width*height)
	for cell := range patterns {
		for bit := range 9 {
			if x, y := cell%width+bit%3-1, cell/width+bit/3-1; x >= 0 && x < width && y >= 0 && y < height && rows[y][x] != ' ' {
				patterns[cell] |= patternOf[rows[cell/width][cell%width]] & (1 << bit)
			}
		}
	}
	return slotsOn(newField(board.Circuit{Wiring: must(board.NewWiring(width, height, patterns))}, width, height), pars)
}

// tangled has a wiring such as a room deals.
func tangled(side, par int) []slot {
	return slotsOn(newField(board.Circuit{Wiring: must(board.GenerateWiring(side, side, uint64(par)))}, side, side), []int{par})
}

// must is for errors that only a slip in the table above can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
