package board_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/board/textform"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// forms all spell the board 1011/0110/0001.
var forms = []string{
	"1011\n0110\n0001", "1011\r\n0110\r\n0001\r\n", "1011\r0110\r0001", "1011\r\r\n0110\r\r\n0001\r\r\n",
	"\ufeff\n\n  1011  \n  0110\t\n  0001\n\n\x1a", "１０１１\n０１１０\n０００１", "```\n1011\n0110\n0001\n```",
	inUTF16("\ufeff1011\r\n0110\r\n0001\r\n", binary.LittleEndian), inUTF16("\ufeff1011\n0110\n0001", binary.BigEndian),
	"1011/0110/0001", "1011|0110|0001", "1011,0110,0001", "1011 0110 0001", "1011; 0110; 0001", `"1011/0110/0001"`,
	"1 0 1 1 / 0 1 1 0 / 0 0 0 1", "1,0,1,1;0,1,1,0;0,0,0,1", "1 0 1 1; 0 1 1 0; 0 0 0 1",
	"1 0 1 1\n0 1 1 0\n0 0 0 1", "1;0;1;1\n0;1;1;0\n0;0;0;1", "1\t0\t1\t1\n0\t1\t1\t0\n0\t0\t0\t1", "|1|0|1|1|\n|0|1|1|0|\n|0|0|0|1|",
	"\"1\",\"0\",\"1\",\"1\"\n\"0\",\"1\",\"1\",\"0\"\n\"0\",\"0\",\"0\",\"1\"", "1\u00a00\u00a01\u00a01\n0 1 1 0\n0 0 0 1",
	"sep=;\n;;;;\n;1;0;1;1;\n;0;1;1;0;\n;0;0;0;1;\n;;;;", "A,B,C,D\n1,0,1,1\n0,1,1,0\n0,0,0,1",
	"1,0,1,1\r\n0,1,1,0\r\n0,0,0,1\r\n,,,\r\n", ",,,\n1,0,1,1\n0,1,1,0\n0,0,0,1",
	"1.0,0.0,1.0,1.0\n0.0,1.0,1.0,0.0\n0.0,0.0,0.0,1.0", "1,0;0,0;1,0;1,0\n0,0;1,0;1,0;0,0\n0,0;0,0;0,0;1,0",
	"TRUE,FALSE,TRUE,TRUE\nFALSE,TRUE,TRUE,FALSE\nFALSE,FALSE,FALSE,TRUE",
	"3 4\n1011\n0110\n0001", "4x3\n1011\n0110\n0001", "4,3,,\n1,0,1,1\n0,1,1,0\n0,0,0,1", "3 4\n1011/0110/0001",
	"Level 10\n\n1011\n0110\n0001", "# mine\n// par 6\n3 4\n1011\n0110\n0001\n# the end", "Caf\xe9 (hard)\n1011\n0110\n0001",
	"[easy]\n1011\n0110\n0001", "Level(7)\n1011\n0110\n0001", "# a comment\n#.##\n.##.\n...#", "#7\n1011\n0110\n0001",
	`["1011","0110","0001"]`, "[\n  \"1011\",\n  \"0110\",\n  \"0001\"\n]", "[‘1011’, ‘0110’, ‘0001’]",
	"[[1,0,1,1],[0,1,1,0],[0,0,0,1]]", "[[1,\n0,\n1,\n1],\n[0,\n1,\n1,\n0],\n[0,\n0,\n0,\n1]]", "[1,0,1,1]\n[0,1,1,0]\n[0,0,0,1]",
	"[1 0 1 1; 0 1 1 0; 0 0 0 1]", "% mine\nA = [1 0 1 1\n0 1 1 0\n0 0 0 1];", "int b[3][4] = {{1,0,1,1},{0,1,1,0},{0,0,0,1}};",
	"[[1. 0. 1. 1.]\n [0. 1. 1. 0.]\n [0. 0. 0. 1.]]", "array([[1, 0, 1, 1],\n  [0, 1, 1, 0],\n  [0, 0, 0, 1]], dtype=uint8)",
	"b = np.array([[1,0,1,1],[0,1,1,0],[0,0,0,1]])", "((1,0,1,1),(0,1,1,0),(0,0,0,1))",
	"[[True,False,True,True],[False,True,True,False],[False,False,False,True]]", `[["1","0","1","1"],["0","1","1","0"],["0","0","0","1"]]`,
	`{"width":4,"board":["1011","0110","0001"],"presses":[[0,1]]}`,
	"```text\n1011\n0110\n0001\n```", "```c\n1011\n0110\n0001\n```", "~~~\n1011\n0110\n0001\n~~~",
	"Try this:\n```csv\n1,0,1,1\n0,1,1,0\n0,0,0,1\n```\n",
	"```json\n{\"board\":[\"1011\",\"0110\",\"0001\"]}\n```", "```py\nb = [[1,0,1,1],[0,1,1,0],[0,0,0,1]]\n```",
	"\"\"\"1011\n0110\n0001\"\"\"", `["1011","0110","0001",]`, `{"board":["1011","0110","0001",],}`,
	"{\n // mine\n 'board': [[1,0,1,1,],[0,1,1,0],[0,0,0,1]],\n}",
	"b = [\n  # the top\n  [1,0,1,1],\n  # [1,1,1,1],\n  [0,1,1,0],\n  [0,0,0,1],\n]",
	"b = [  # it's mine (hard)\n'1011', # row 1\n'0110',# 2\n'0001']",
	"{{1,0,1,1}, // top\n/* middle */ {0,1,1,0},\n{0,0,0,1}};", "[1 0 1 1 % top\n0 1 1 0\n0 0 0 1]\n% the end",
	"['#.##', # 1\n'.##.',\n'...#']",
	"[[#, ., #, #],\n[., #, #, .],\n[., ., ., #]]", "From https://a.example/b/rect-1x1-gA\n1011\n0110\n0001",
	`{"width":4,"height":3,"board":[1,0,1,1,0,1,1,0,0,0,0,1]}`, `{"Width":"4","Board":"101101100001","rule":null}`,
	"// mine\n" + `{"width":4.0,"board":"101101100001"}`,
	"#.##\n.##.\n...#", "*.**/.**./...*", "o.Oo\n.Oo.\n...O", "x . x x\n. x x .\n. . . x",
	"🟨⬛🟨🟨\n⬛🟨🟨⬛\n⬛⬛⬛🟨", "🟨⬜\ufe0f🟨🟨\n⬜\ufe0f🟨🟨⬜\n⬜⬜⬜🟨",
}

func TestParseForms(t *testing.T) {
	for _, form := range forms {
		parsed, err := board.Parse([]byte(form), board.ParseOptions{})
		if err != nil {
			t.Errorf("%q: %v", form, err)
		} else if got := text(parsed.Board); got != "1011/0110/0001" || parsed.Rule != "" {
			t.Errorf("%q: read %s, rule %q", form, got, parsed.Rule)
		}
	}
}

func TestParseEdges(t *testing.T) {
	ten := strings.Repeat("/1000000001", 10)[1:]
	for _, c := range []struct {
		input, want string
		options     board.ParseOptions
		rule        board.Rule
	}{
		{input: "1", want: "1"},
		{input: "1011", want: "1011"},
		{input: "1 0 1", want: "101"},
		{input: "1/0/1", want: "1/0/1"},
		{input: `["1","0","1"]`, want: "1/0/1"},
		{input: `["110011001"]`, want: "110011001"},
		{input: "1 1\n0 1", want: "11/01"},
		{input: "10\n11\n01", want: "10/11/01"},
		{input: "10 10\n" + strings.ReplaceAll(ten, "/", "\n"), want: ten},
		{input: "10\n" + strings.ReplaceAll(ten, "/", "\n"), want: ten},
		{input: "2 2\n10\n01", want: "10/01"},
		{input: "###\n...\n...", want: "111/000/000"},
		{input: "xxx\n...\n...", want: "111/000/000"},
		{input: "..\n..", want: "00/00"},
		{input: "O#\n##", options: board.ParseOptions{Lit: "o"}, want: "10/00"},
		{input: "YN\nNN", options: board.ParseOptions{Lit: "Y"}, want: "10/00"},
		{input: "10\n00", options: board.ParseOptions{Lit: "0"}, want: "01/11"},
		{input: "110011001", options: board.ParseOptions{Width: 3}, want: "110/011/001"},
		{input: "110011001", options: board.ParseOptions{Width: 9}, want: "110011001"},
		{input: "2x2:edb7,8", want: "10/00", rule: board.Cross},
		{input: "Game ID: 2x2:edb7,8", want: "10/00", rule: board.Cross},
		{input: "https://a.example/flip.html#2x2%3Aedb7%2C8", want: "10/00", rule: board.Cross},
		{input: "2x2:8caf,4\n", want: "01/00", rule: board.Rect},
		{input: `{"rule":"RECT","board":["10"]}`, want: "10", rule: board.Rect},
		{input: `{"width":3,"height":2,"board":[1,0,1,0,1,0]}`, want: "101/010"},
		{input: `{"cols":3,"board":[1,0,1,0,1,0]}`, options: board.ParseOptions{Width: 3}, want: "101/010"},
		{input: "https://a.example/b/cross-4x3-thA", want: "1011/0110/0001", rule: board.Cross},
		{input: "Try this one:\n<http://a.example:8080/game/b/torus-4x3-#thA>.", want: "1011/0110/0001", rule: board.Torus},
		{input: "[a.example/b/rect-8x2-__8](https://a.example/b/rect-8x2-__8?from=chat)", want: "11111111/11111111", rule: board.Rect},
		{input: `{"rule":"rect","board":["10"]}`, want: "10", rule: board.Rect},
	} {
		parsed, err := board.Parse([]byte(c.input), c.options)
		if err != nil {
			t.Errorf("%q: %v", c.input, err)
		} else if got := text(parsed.Board); got != c.want || parsed.Rule != c.rule {
			t.Errorf("%q: read %s, rule %q", c.input, got, parsed.Rule)
		}
	}
}

var refusals = []struct {
	input, code, says string
	options           board.ParseOptions
}{
	{input: " \n", code: textform.CodeEmpty, says: "at least one cell"},
	{input: "[]", code: textform.CodeEmpty},
	{input: "hello there", code: textform.CodeEmpty},
	{input: "O#\n#O", code: textform.CodeLitAmbiguous, says: "--lit"},
	{input: "XO\nox", code: textform.CodeLitAmbiguous},
	{input: "⬜⬛\n⬛⬛", code: textform.CodeLitAmbiguous},
	{input: "OO\nOO", code: textform.CodeLitAmbiguous},
	{input: "110011001", code: textform.CodeWidthNeeded, says: "--width 3"},
	{input: "[1,1,0,0,1,1,0,0,1]", code: textform.CodeWidthNeeded},
	{input: "110\n01\n111", code: textform.CodeRagged, says: "line 2, column 3"},
	{input: "11\n011\n111", code: textform.CodeRagged, says: "line 2, column 3"},
	{input: "1100\n0121\n0010", code: textform.CodeThirdMark, says: "line 2, column 3: '2' is a third mark beside '0' and '1'"},
	{input: "11O0\n0101\n0010", code: textform.CodeThirdMark, says: "line 1, column 3"},
	{input: "l1OO\n0101\n0010", code: textform.CodeThirdMark},
	{input: "1100\n0101\n00l0", code: textform.CodeThirdMark, says: "line 3, column 3"},
	{input: "# . O .\n# . . #\n. . # #", code: textform.CodeThirdMark},
	{input: "1100 top row\n0101\n0010", code: textform.CodeMalformed, says: "line 1"},
	{input: "1100\n0101\n0010 last row", code: textform.CodeMalformed, says: "line 3"},
	{input: "#DIV/0!,1,0,0\n0,1,0,1\n0,0,1,0", code: textform.CodeMalformed, says: "line 1"},
	{input: "#VALUE!;1\n0;1\n0;0", code: textform.CodeMalformed, says: "line 1, column 1"},
	{input: "1 0 1\n0 1 1\nnull 1 0", code: textform.CodeMalformed, says: "line 3"},
	{input: "5 5\n110\n011", code: textform.CodeSizeMismatch, says: "line 1, column 1"},
	{input: "11\n01\n\n10\n11", code: textform.CodeSeveralBoards, says: "line 4, column 1"},
	{input: "Level 1\n110\n011\nLevel 2\n101\n111", code: textform.CodeSeveralBoards, says: "line 4"},
	{input: "11/01\n10/11", code: textform.CodeSeveralBoards, says: "line 2"},
	{input: "110 011\n101 111", code: textform.CodeSeveralBoards},
	{input: "[[1,0],[0,1]]\n[[1,1],[0,1]]", code: textform.CodeSeveralBoards, says: "line 2"},
	{input: "[[[1,0],[0,1]],[[1,1],[0,1]]]", code: textform.CodeSeveralBoards},
	{input: `[["10","01"],["11","01"]]`, code: textform.CodeSeveralBoards},
	{input: "2x2:edb7,8\n2x2:edb7,4", code: textform.CodeSeveralBoards},
	{input: "[[1,0],[0,1]", code: textform.CodeMalformed, says: "never closed"},
	{input: "1,,0\n0,,1", code: textform.CodeMalformed, says: "line 1, column 3"},
	{input: "1,0,\n,0,1", code: textform.CodeMalformed},
	{input: "11 \n 11", code: textform.CodeMalformed, says: "blanks"},
	{input: "1,1,1,1,1\n,,,,\n1,1,1,1,1\n,,,,\n1,1,1,1,1", code: textform.CodeMalformed, says: "line 2"},
	{input: "1\t0\n\t\n0\t1", code: textform.CodeMalformed, says: "line 2"},
	{input: "1,1,1\n1,1,1\n,,", code: textform.CodeMalformed, says: "blanks may be dark"},
	{input: "1;1\n1;1\n;", code: textform.CodeMalformed, says: "blanks"},
	{input: `{"cols":3,"rows":2,"board":[1,0,1,0,1,0]}`, code: textform.CodeWidthNeeded},
	{input: `{"width":-3,"board":[1,0,1,0,1,0]}`, code: textform.CodeWidthNeeded},
	{input: `{"width":4,"board":[1,0,1,0,1,0]}`, code: textform.CodeBadOption},
	{input: `{"width":3,"height":3,"board":[1,0,1,0,1,0]}`, code: textform.CodeSizeMismatch},
	{input: `{"width":"3","height":"2","board":["1","0","1","0","1","0"]}`, code: textform.CodeSizeMismatch},
	{input: `{"width":2,"height":3,"board":["101","010"]}`, code: textform.CodeSizeMismatch},
	{input: `{"rule":["rect"],"board":["10"]}`, code: textform.CodeUnknownRule},
	{input: "https://a.example/b/cross-4x3-th", code: textform.CodeMalformed, says: "link"},
	{input: "/b/cross-0x0-", code: textform.CodeMalformed, says: "link"},
	{input: "/b/cross-4x3-thA or /b/cross-4x3-thQ", code: textform.CodeSeveralBoards},
	{input: "PK\x03\x04", code: textform.CodeMalformed, says: "not a text file"},
	{input: inUTF16("10\n01", binary.LittleEndian), code: textform.CodeMalformed, says: "save the board as plain text"},
	{input: "2x2:edb,8", code: textform.CodeMalformed},
	{input: "5x5c#12345", code: textform.CodeMalformed},
	{input: "2x2:8421,8", code: textform.CodeUnknownRule},
	{input: strings.Repeat("1", 257), code: textform.CodeTooLarge, says: "256"},
	{input: strings.Repeat("1\n", 257), code: textform.CodeTooLarge, says: "256"},
	{input: "10\n01", options: board.ParseOptions{Lit: "x"}, code: textform.CodeBadOption},
	{input: "10\n01", options: board.ParseOptions{Width: 4}, code: textform.CodeBadOption},
	{input: "10101", options: board.ParseOptions{Width: 2}, code: textform.CodeBadOption},
}

func TestParseRefusals(t *testing.T) {
	for _, c := range refusals {
		_, err := board.Parse([]byte(c.input), c.options)
		if refusal, ok := errors.AsType[*board.ParseError](err); !ok || refusal.Code != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.40q: got %#v, want %s with %q", c.input, err, c.code, c.says)
		}
	}
	if _, err := board.Parse([]byte(strings.Repeat("1,", 100_000)), board.ParseOptions{}); !strings.Contains(fmt.Sprint(err),
		"more cells") {
		t.Errorf("past the number of cells: %v", err)
	}
	if _, err := board.Parse(make([]byte, board.MaxTextBytes+1), board.ParseOptions{}); !strings.Contains(fmt.Sprint(err), "1 MiB") {
		t.Errorf("past the limit: %v", err)
	}
}

// Small boards are where a row is most easily taken for a size or a title.
func TestParseReadsEverySmallBoardBack(t *testing.T) {
	for size := range 16 {
		w, h := size%4+1, size/4+1
		for lights := range 1 << min(w*h, 9) {
			b := board.New(w, h)
			for i := range w * h {
				if lights>>(i%9)&1 == 1 {
					b.Toggle(i%w, i/w)
				}
			}
			asJSON, _ := json.Marshal(b)
			lines := strings.Join(b.Rows(), "\n")
			spaced := strings.ReplaceAll(strings.Join(strings.Split(lines, ""), ","), ",\n,", "\n")
			dotted := strings.NewReplacer("0", ".", "1", "*").Replace(lines)
			for _, form := range []string{lines, text(b), string(asJSON), spaced, dotted, "Puzzle\n" + lines} {
				if parsed, err := board.Parse([]byte(form), board.ParseOptions{}); err != nil || !parsed.Board.Equal(b) {
					t.Fatalf("%q: %v, %v", form, parsed.Board, err)
				}
			}
		}
	}
}

var circuitForms = []string{
	"2x2:8421,8", "/b/wired-2x1-gA~GAYA", "/b/diagonal-1x1-gA", `{"board":["110"],"wiring":[48,24,0]}`,
	`{"district":3,"board":["100100","010010","000000"]}`,
}

func FuzzParse(f *testing.F) {
	for _, form := range slices.Concat(forms, circuitForms) {
		f.Add([]byte(form), "", 0)
	}
	for _, c := range refusals {
		f.Add([]byte(c.input), c.options.Lit, c.options.Width)
	}
	f.Fuzz(func(t *testing.T, data []byte, lit string, width int) {
		parsed, err := board.Parse(data, board.ParseOptions{Lit: lit, Width: width, Wirings: true})
		if err != nil {
			if refusal, ok := errors.AsType[*board.ParseError](err); !ok || refusal.Code == "" || strings.Contains(err.Error(), "\n") {
				t.Fatalf("not a one-line ParseError: %#v", err)
			}
			return
		}
		c := board.Circuit{District: parsed.District, Wiring: parsed.Wiring}
		if c.Wiring == nil {
			c.Rule = board.Cross
		}
		if c.Check(parsed.Board.Width(), parsed.Board.Height()) != nil {
			t.Fatalf("%+v does not fit its board", parsed)
		}
		rows := strings.Join(parsed.Board.Rows(), "\n")
		again, err := board.Parse([]byte(rows), board.ParseOptions{Width: parsed.Board.Width()})
		if err != nil || !again.Board.Equal(parsed.Board) {
			t.Fatalf("%q does not read back: %v", rows, err)
		}
	})
}

func TestParseReadsTheLargestBoard(t *testing.T) {
	b := scrambled(board.Cross, board.MaxSide, board.MaxSide, 30_000, seeded(10))
	var cells [][]int
	for _, row := range b.Rows() {
		cells = append(cells, nil)
		for _, mark := range row {
			cells[len(cells)-1] = append(cells[len(cells)-1], int(mark-'0'))
		}
	}
	indented, _ := json.MarshalIndent(cells, "", "    ")
	emoji := strings.NewReplacer("0", "⬛\ufe0f", "1", "🟨", "/", "\n").Replace(text(b))
	for _, form := range []string{string(indented), emoji} {
		if parsed, err := board.Parse([]byte(form), board.ParseOptions{}); err != nil || !parsed.Board.Equal(b) {
			t.Errorf("%.20q: %v", form, err)
		}
	}
}
