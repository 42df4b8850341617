package pages

import (
	"bytes"
	"image/png"
	"testing"
)

func FuzzBoardLink(f *testing.F) {
	for _, code := range []string{logo, questionMark, "rect-1x1-gA", "torus-2x2-8A", "cross-256x256-", "cross-999x1-AA", "cross-0x0-"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		found, ok := readLink(code)
		if !ok || found.board == nil {
			return
		}
		picture, err := png.DecodeConfig(bytes.NewReader(paint(found.board)))
		if err != nil || picture.Width != pictureWidth || picture.Height != pictureHeight {
			t.Fatalf("%s gave a picture of %d×%d: %v", code, picture.Width, picture.Height, err)
		}
	})
}
