package pngenc

import (
	"bytes"
	"image"
)

// findTwins returns for each row how far up the nearest one is that looks the same in the middle column of tiles.
func (t *Tiling) findTwins(background *image.Paletted) []int {
	left, right := t.edges[t.columns()/2], t.edges[t.columns()/2+1]
	inner := func(y int) []byte {
		return background.Pix[background.PixOffset(left, y):background.PixOffset(right, y)]
	}
	twins := make([]int, background.Rect.Dy())
	for y := range twins {
		for up := min(y, farthestRepeat/t.stride(), keptRows-1); up > 0; up-- {
			if bytes.Equal(inner(y), inner(y-up)) {
				twins[y] = up
			}
		}
	}
	return twins
}

// train sets the code that suits a picture. What is cheapest to write depends
// on the code, so it starts with an even one, and counts what that chooses.
func (t *Tiling) train(sample *image.Paletted) {
	t.code = newCode(new(counts))
	tiles, cut := t.cutAll(sample)
	var used counts
	for step := range new(joiner).steps(t, tiles) {
		if step.repeat.length > 0 {
			used.addRepeat(step.repeat)
			continue
		}
		for pixel, r := range newParser(cut[tiles[step.tile]], t.stride(), t.code).tokens(step.row) {
			if used.addRepeat(r); r.length == 0 {
				used.symbols[pixel]++
			}
		}
	}
	t.code = newCode(&used)
}
