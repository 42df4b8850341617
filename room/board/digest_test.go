package board_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

// These digests hold work on speed to the same answers. Only a change that means to alter an answer may alter one.

// These sizes have the most solutions to choose among. The digests are the first release's, but for the rule that it lacks.
func TestSeedsKeepTheirBoardsAndSolutions(t *testing.T) {
	for _, c := range []struct {
		rule   board.Rule
		side   int
		digest string
	}{
		{"cross", 19, "d412eb2be82c4d4a"}, {"cross", 30, "87916298c774c224"}, {"cross", 32, "34c9bb8e5c1be48c"},
		{"cross", 39, "bed2d7f6c12f8df7"}, {"torus", 17, "ae3301980cfaf9f0"}, {"diagonal", 29, "93f9484b9c134456"},
	} {
		digest := sha256.New()
		for _, par := range []int{0, 1, 30, 49, 80, 120, 400} {
			for seed := range uint64(3) {
				puzzle, err := board.Generate(t.Context(), c.rule, c.side, c.side, par, seed)
				if err != nil {
					fmt.Fprintln(digest, err)
					continue
				}
				fmt.Fprintln(digest, puzzle.Board.Rows(), puzzle.Par, puzzle.Exact, mustSolve(t, c.rule, puzzle.Board).Presses)
			}
		}
		if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != c.digest {
			t.Errorf("%s %d: the digest is %s", c.rule, c.side, got)
		}
	}
}

// slips are what a mutation puts into a text: the pieces of every form's grammar.
var slips = strings.Split("0~1~2~10~ ~\t~\n~\n\n~,~;~|~/~\"~[~]~{~}~(~)~#~%~//~/*~*/~=~.~x~×~e~E+0~,0~:~-~no~ON~ſ~ab~é~\xff~dtype=~```~c~/b/~%7e~2x2#5", "~")

// mutant makes a few random slips in a text.
func mutant(text string, below func(int) int) string {
	for range 1 + below(3) {
		from := below(len(text) + 1)
		to := min(from+below(3), len(text))
		text = text[:from] + strings.Repeat(slips[below(len(slips))], below(3)) + text[to:]
	}
	return text
}

func sampleTexts() []string {
	texts := append([]string{"2x2:edb7,8", "see a.example/#2x2:8421,8", "Try /b/wired-1x1-#gA~CAA", `{"board":["110"],"wiring":[48,24,0]}`}, forms...)
	for _, c := range refusals {
		texts = append(texts, c.input)
	}
	return texts
}

func TestTextsKeepTheirBoardsAndErrors(t *testing.T) {
	digest, random := sha256.New(), seeded(11)
	for _, text := range sampleTexts() {
		for range 100 {
			digest.Write(outcome(mutant(text, random.IntN)))
		}
	}
	for _, bulk := range bulkTexts() {
		digest.Write(outcome(bulk.text))
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "2faac1d3bda51e6c" {
		t.Errorf("the digest is %s", got)
	}
}
