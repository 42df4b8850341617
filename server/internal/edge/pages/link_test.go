package pages

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/room/board"
)

func FuzzBoardLink(f *testing.F) {
	for _, code := range []string{
		logo, questionMark, "rect-1x1-gA", "torus-2x2-8A", "cross-256x256-", "cross-999x1-AA", "cross-0x0-",
		"diagonal-1x1-gA", "wired-2x1-gA~GAYA", "wired-2x1-gA",
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		found, ok := readLink(code)
		if !ok || found.board == nil {
			return
		}
		picture, err := png.DecodeConfig(bytes.NewReader(paint(found.board, board.Circuit{Wiring: found.wiring})))
		if err != nil || picture.Width != pictureWidth || picture.Height != pictureHeight {
			t.Fatalf("%s gave a picture of %d×%d: %v", code, picture.Width, picture.Height, err)
		}
	})
}

func TestAWiredLinkHoldsItsWiring(t *testing.T) {
	if found, ok := readLink("wired-2x1-gA~GAYA"); !ok || !slices.Equal(found.wiring.Patterns(), []int{48, 24}) || !found.board.Lit(0, 0) {
		t.Errorf("got %+v, %v", found, ok)
	}
	for _, code := range []string{"wired-2x1-gA", "wired-2x1-gA~GAY", "wired-33x1-", "cross-2x1-gA~GAYA"} {
		if _, ok := readLink(code); ok {
			t.Errorf("%s was read", code)
		}
	}
}

func TestAPictureShowsHolesPatternsAndDistricts(t *testing.T) {
	lights := board.New(6, 3)
	wired := func(first int) board.Circuit {
		wiring, _ := board.NewWiring(6, 3, append([]int{first}, slices.Repeat([]int{16}, 17)...))
		return board.Circuit{Wiring: wiring}
	}
	seen := map[string]int{}
	for i, circuit := range []board.Circuit{{}, {District: 3}, wired(0), wired(16), wired(48)} {
		picture := string(paint(lights, circuit))
		if other, repeated := seen[picture]; repeated {
			t.Errorf("circuits %d and %d look the same", other, i)
		}
		seen[picture] = i
	}
	// Streets are at least a pixel wide, so some sizes outgrow the middle square. None may leave the picture.
	for _, side := range []int{135, 162, 243, 255} {
		paint(board.New(side, side), board.Circuit{District: 3})
	}
}
