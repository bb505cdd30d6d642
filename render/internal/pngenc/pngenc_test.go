package pngenc

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

// paint adds plain areas, noise and copies of its own parts to a picture, in any amounts.
func paint(random *rand.Rand, picture *image.Paletted) *image.Paletted {
	side := picture.Rect.Dx()
	for range random.IntN(8) {
		area := image.Rect(random.IntN(side), random.IntN(side), random.IntN(side), random.IntN(side))
		kind, index, colors := random.IntN(3), random.IntN(256), 1+random.IntN(256)
		shift := image.Pt(random.IntN(40), random.IntN(40))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				choices := [...]uint8{uint8(index), uint8(random.IntN(colors)), picture.ColorIndexAt(x-shift.X, y-shift.Y)}
				picture.SetColorIndex(x, y, choices[kind])
			}
		}
	}
	return picture
}

// anyEdges are even or uneven, from the narrowest tiles to the widest.
func anyEdges(random *rand.Rand) []int {
	const narrowestTile, widestTile = 3, 256
	anyWidth := func(widest int) int { return narrowestTile + random.IntN(widest-narrowestTile+1) }
	edges, widest, even := []int{0}, anyWidth(widestTile), random.IntN(2) == 0
	for last, end := 0, 1+random.IntN(500); last < end && len(edges) <= mostColumns; edges = append(edges, last) {
		if even {
			last += widest
		} else {
			last += anyWidth(widest)
		}
	}
	return edges
}

func checkFile(t *testing.T, file []byte, want *image.Paletted) {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file)) // It checks both checksums too.
	if err != nil {
		t.Fatal(err)
	}
	if got := decoded.(*image.Paletted); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Fatal("the file holds another picture")
	}
}

func FuzzAFileHoldsItsPicture(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		edges := anyEdges(random)
		side := edges[len(edges)-1]
		background := paint(random, image.NewPaletted(image.Rect(0, 0, side, side), palette.Plan9))
		over := func() *image.Paletted {
			copied := *background
			copied.Pix = bytes.Clone(background.Pix)
			return paint(random, &copied)
		}
		// The picture is unlike the sample, so it needs the codes that the sample did not use.
		tiling, picture := NewTiling(edges, background, over()), over()
		tiles := slices.Clone(tiling.Background())
		for i := range tiles {
			if tiling.pixelsOf(picture, i) != tiling.pixelsOf(background, i) {
				tiles[i] = tiling.Cut(picture, i)
			}
		}
		checkFile(t, tiling.Encode(tiles), picture)
		checkFile(t, Encode(picture), picture)
	})
}

// Counts that double at each step would give Huffman's tree a level for each symbol.
func TestACodeIsCompleteAndShortEnoughForAnyCounts(t *testing.T) {
	counts := make([]int, symbolCount)
	for symbol := range 40 {
		counts[symbol] = 1 << symbol
	}
	room := 1 << longestHuffman
	for _, b := range huffman(counts) {
		if b.len() < 1 || b.len() > longestHuffman {
			t.Fatalf("a code has %d bits", b.len())
		}
		room -= 1 << (longestHuffman - b.len())
	}
	if room != 0 {
		t.Errorf("the codes leave room for %d more, which zlib refuses", room)
	}
}
