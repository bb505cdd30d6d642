package render

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"

	"gomokubot/internal/gametest"
)

func TestLZWAgreesWithTheStandardLibrary(t *testing.T) {
	gametest.SkipIfShort(t)
	var packer lzwPacker
	check := func(pixels []uint8) {
		t.Helper()
		var want bytes.Buffer
		writer := lzw.NewWriter(&want, lzw.LSB, 8)
		if _, err := writer.Write(pixels); err != nil {
			t.Fatal(err)
		}
		writer.Close()
		if !bytes.Equal(packer.pack(pixels), want.Bytes()) {
			t.Fatalf("%d pixels, starting %v, pack differently", len(pixels), pixels[:min(len(pixels), 20)])
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	runs := func(length, colors, longest int) (pixels []uint8) {
		for len(pixels) < length {
			pixels = append(pixels, bytes.Repeat([]uint8{uint8(random.IntN(colors))}, 1+random.IntN(longest))...)
		}
		return pixels[:length]
	}
	for _, colors := range []int{1, 2, 256} {
		for _, longest := range []int{1, 10, 2000} {
			check(runs(300_000, colors, longest))
		}
	}
	// Some of these end just as the codes grow wider, or run out.
	noise := runs(4200, 256, 1)
	for length := range noise {
		check(noise[:length+1])
	}
}
