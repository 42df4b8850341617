//go:build slow

package board_test

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// A bulkText is about as long as a text may be, in a shape that is hard on some stage of the parser.
type bulkText struct{ name, text string }

// filled repeats the middle for as long as the whole stays within the limit.
func filled(start, middle, end string) string {
	return start + strings.Repeat(middle, (board.MaxTextBytes-len(start)-len(end))/len(middle)) + end
}

// spelt writes the largest board with a word for each state of a cell.
func spelt(dark, lit, cellBreak, rowBreak string) string {
	rows := scrambled(board.Cross, board.MaxSide, board.MaxSide, 30_000, seeded(10)).Rows()
	words := strings.NewReplacer("0", dark+cellBreak, "1", lit+cellBreak)
	for y, row := range rows {
		rows[y] = strings.TrimSuffix(words.Replace(row), cellBreak)
	}
	return strings.Join(rows, rowBreak)
}

func largestFlipID() string {
	const side, area = 45, 45 * 45
	matrix := make([]byte, (area*area+7)/8)
	for press := range area {
		b := board.New(side, side)
		b.Press(board.Rect, press%side, press/side)
		for i, mark := range strings.Join(b.Rows(), "") {
			bit := press*area + i
			matrix[bit/8] |= byte(mark-'0') << (7 - bit%8)
		}
	}
	return fmt.Sprintf("%dx%[1]d:%s,%s", side, hex.EncodeToString(matrix)[:(area*area+3)/4], strings.Repeat("8", (area+3)/4))
}

func bulkTexts() []bulkText { return append(bulkBoards(), bulkRefusals()...) }

func bulkBoards() []bulkText {
	pad, zeros := strings.Repeat(" ", 12), strings.Repeat("0", 29)
	indented := "[\n[\n" + pad + spelt("0", "1", ",\n"+pad, "\n],\n[\n"+pad) + "\n]\n]"
	return []bulkText{
		{"padded CSV", spelt("0", "1", ",  "+pad, "\r\n")},
		{"padded line", spelt("0", "1", "  "+pad, " / ")},
		{"booleans", spelt("FALSE", "TRUE", ",         ", "\n")},
		{"decimals", spelt("0.000000000e+00", "1.000000000e+00", " ", "\n")[:255*4096]},
		{"decimal commas", spelt("0,"+zeros, "1,"+zeros, ";", "\n")[:128*8192]},
		{"emoji", spelt("⬛\ufe0f", "🟨", "\u00a0\u00a0\u00a0\u00a0", "\n")},
		{"UTF-16", inUTF16("\ufeff"+spelt("0", "1", "\t     ", "\r\n"), binary.LittleEndian)},
		{"array", indented},
		{"array with remarks", "b = [[" + spelt("0", "1", ", ", "], # "+strings.Repeat("remark", 500)+"\n[") + "]]"},
		{"flat array", `{"width":256,"board":[` + spelt("0", "1", ",\n"+pad, ",\n"+pad) + "]}"},
		{"array on a line", filled("[ /* mine */ [1,0],", " ", "[0,1]]")},
		{"object", `{"rule":"torus","board":` + indented + ",}"},
		{"Flip ID", largestFlipID()},
		{"wide margin", filled("", " ", spelt("0", "1", "", "\n"))},
		{"long title", filled("", "the_longest_of_all_titles ", "\n10\n01")},
		{"many titles", filled("", "# a_longer_title_of_the_board_below\n", "10\n01")},
		{"long size line", filled("2", " ", "2\n10\n01")},
		{"blank lines", filled("10\n01", "\n ", "")},
		{"empty rows", filled("1,0\n0,1", "\n,", "")},
		{"fences", filled("", "```c\n", "10\n01")},
		{"closers", filled("[1]", ")", "")},
		{"many links", filled("", "/b/cross-4x3-thA?from=chat_with_the_others ", "")},
		{"many keys", filled(`{"board":["1"]`, `,"a":0`, "}")},
	}
}

func bulkRefusals() []bulkText {
	var everyMark strings.Builder
	for r := rune(0x20000); everyMark.Len() < board.MaxTextBytes; r++ {
		everyMark.WriteRune(r)
	}
	return []bulkText{
		{"one row", filled("", "01", "")},
		{"two rows on a line", filled("0 ", "0", "")},
		{"many rows", filled("", "0110100110010110\n", "")},
		{"many rows on a line", filled("", "0110100110010110/", "")},
		{"many strings", filled("[", `"01101001100101",`, "]")},
		{"many lines of strings", filled("[", "'01101001100101',\n", "]")},
		{"too many cells", filled("", "1,", "")},
		{"every mark", everyMark.String()},
		{"two letters", filled("", "жЯ", "")},
		{"not UTF-8", filled("", "\xe9", "")},
		{"open remarks", filled("[", "/*_______________________________ #_______________ ", "")},
		{"long link", filled("/b/cross-4x3-", "A", "")},
		{"Flip seeds", filled("", "1x1#", "")},
		{"long wiring", filled(`{"board":["1"],"wiring":[`, "0,", "0]}")},
		{"list for a width", filled(`{"board":["1"],"width":[`, "0,", "0]}")},
		{"list for a rule", filled(`{"board":["1"],"rule":[`, "{},", "0]}")},
	}
}

// The bound is on all that is allocated, most of which is garbage at once.
func TestTheLongestTextsAreReadInBoundedMemory(t *testing.T) {
	for _, bulk := range bulkBoards() {
		data := []byte(bulk.text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := board.Parse(data, board.ParseOptions{})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err != nil || used > 160<<20 {
			t.Errorf("%s took %d MiB: %v", bulk.name, used>>20, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, bulk := range bulkTexts() {
		b.Run(bulk.name, func(b *testing.B) {
			data := []byte(bulk.text)
			b.ReportAllocs()
			for b.Loop() {
				_, _ = board.Parse(data, board.ParseOptions{Wirings: true})
			}
		})
	}
}
